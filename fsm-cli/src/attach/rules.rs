//! The rules that an agent of a game runs on, and the file that they came from.

use std::io;
use std::path::{Path, PathBuf};

use fsm_core::__private::protocol::Origin;
use fsm_core::Definition;

/// Built from what the game sent, since the files on disk may have moved on.
pub fn definition_of(origin: &Origin) -> Result<Definition, String> {
    let machine = origin.files.first().ok_or("the game sent no machine")?;
    let read = |path: &str| {
        // A build script shortens the paths, and an `include` may climb out of what is left of them.
        let files = origin.files.iter().filter(|file| Path::new(path).ends_with(&*file.path));
        let file = files.max_by_key(|file| file.path.len());
        file.map(|file| file.bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    Definition::load_with(&machine.path, read)
        .map_err(|error| format!("cannot read the game's machine: {error}"))
}

/// The file of that name in one of the game's `folders` that holds just what the game runs, or why
/// there is none.
pub(crate) fn file_on_disk(origin: &Origin, folders: &[String]) -> Result<PathBuf, String> {
    let machine = origin.files.first().ok_or("the game sent no machine")?;
    // Bevy's paths start at `assets`.
    let folders =
        folders.iter().map(Path::new).flat_map(|folder| [folder.into(), folder.join("assets")]);
    let paths = folders.map(|folder| folder.join(&*machine.path));
    let mut found =
        paths.filter(|path| fsm_lang::read_file(path).is_ok_and(|bytes| *bytes == *machine.bytes));
    let first = found.next().ok_or("no file on disk holds the rules that the game runs")?;
    match found.find(|other| other.canonicalize().ok() != first.canonicalize().ok()) {
        Some(other) => Err(format!(
            "the game may have loaded either {} or {}",
            first.display(),
            other.display()
        )),
        None => Ok(first),
    }
}

#[cfg(test)]
mod tests {
    use fsm_core::__private::protocol::{Origin, SourceFile};

    #[test]
    fn only_the_one_file_with_the_games_rules_is_tuned() {
        let scratch = tempfile::tempdir().unwrap();
        let folders = ["a", "b"].map(|name| scratch.path().join(name).display().to_string());
        let origin = Origin {
            files: vec![SourceFile::embedded("m.fsm", b"rules")].into(),
            is_compiled: false,
        };
        let find_after = |path: &str, text| {
            let path = scratch.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
            super::file_on_disk(&origin, &[&folders[..], &folders[..]].concat())
        };
        assert!(find_after("a/m.fsm", "other rules").unwrap_err().contains("no file"));
        assert!(find_after("b/assets/m.fsm", "rules").unwrap().ends_with("b/assets/m.fsm"));
        assert!(find_after("a/m.fsm", "rules").unwrap_err().contains("either"));
    }
}
