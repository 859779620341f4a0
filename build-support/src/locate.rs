//! Finds the file that `include_fsm!` names.

use std::path::{Path, PathBuf};
use std::{env, path};

/// A file that exists.
pub(crate) struct Located {
    pub(crate) absolute: PathBuf,
    /// Relative to where the compiler runs, as its own messages are, so editors can follow it.
    pub(crate) shown: String,
}

/// trybuild moves the crate's folder and rust-analyzer may not know the caller, so all are tried.
pub(crate) fn locate(written: &str, caller: Option<&Path>) -> Result<Located, String> {
    let manifest = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let beside = caller.and_then(Path::parent).map(Path::to_owned);
    let folders = [manifest.clone(), beside, manifest.map(|folder| folder.join("src"))];
    let mut places: Vec<PathBuf> = Vec::new();
    for place in
        folders.into_iter().flatten().filter_map(|folder| path::absolute(folder.join(written)).ok())
    {
        if !places.contains(&place) {
            places.push(place);
        }
    }
    let mut found = places.iter().filter(|place| place.is_file());
    let Some(first) = found.next() else {
        return Err(format!("cannot find `{written}`; looked for:{}", list(&places)));
    };
    if let Some(other) = found.find(|other| other.canonicalize().ok() != first.canonicalize().ok())
    {
        let both = list(&[first.clone(), other.clone()]);
        return Err(format!(
            "`{written}` names two files; remove one, or write a longer path:{both}"
        ));
    }
    Ok(Located { shown: shown(first), absolute: first.clone() })
}

fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

fn list(paths: &[PathBuf]) -> String {
    paths.iter().flat_map(|path| ["\n  ".into(), shown(path)]).collect()
}
