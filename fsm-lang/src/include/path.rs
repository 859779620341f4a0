//! The paths in `include`. They are worked out as text, so that an archive serves as well as a disk.

/// What is wrong with a path, and how to mend it.
pub(super) fn problem(path: &str) -> Option<(&'static str, &'static str)> {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    if path.contains(|c: char| c == '\\' || c.is_control()) {
        Some(("a part's path has `/` between its folders", "write `parts/swing.fsm`"))
    } else if path.starts_with('/') || path.contains(':') {
        Some(("a part's path cannot be absolute", "write it from the folder of this file"))
    } else if !["fsm", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        Some(("a part's path ends in `.fsm` or `.json`", "name the file that it was written in"))
    } else {
        None
    }
}

/// The path that `relative` means when the file at `host` includes it.
pub fn beside(host: &str, relative: &str) -> String {
    // Windows does not accept `/` in a verbatim path, which `canonicalize` returns.
    let separator = if host.starts_with(r"\\?\") { "\\" } else { "/" };
    let (prefix, host) = host.split_at(measure_windows_prefix(host));
    let folder_of = |path: &str| path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let mut path = host[..folder_of(host)].to_owned();
    for step in relative.split('/').filter(|step| !matches!(*step, "" | ".")) {
        let above = path.get(..path.len().saturating_sub(1)).map_or(0, folder_of);
        let can_climb = !matches!(path[above..].trim_end_matches(['/', '\\']), "" | "." | "..");
        if step == ".." && can_climb {
            path.truncate(above);
        } else {
            path.extend([step, separator]);
        }
    }
    path.pop();
    format!("{prefix}{path}")
}

/// The length of the drive or network share that starts `path`, which `..` must not remove.
fn measure_windows_prefix(path: &str) -> usize {
    let component_count = match path.as_bytes() {
        _ if path.starts_with(r"\\?\UNC\") => 6,
        [b'\\', b'\\', ..] => 4,
        [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => 1,
        _ => return 0,
    };
    path.match_indices(['/', '\\']).nth(component_count - 1).map_or(0, |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::beside;

    #[test]
    fn a_windows_path_keeps_its_prefix_and_a_verbatim_one_its_separator() {
        // The host, the relative path and the result.
        for case in [
            r"\\?\C:\ai\orc.fsm | parts/a.fsm | \\?\C:\ai\parts\a.fsm",
            r"\\?\C:\ai\orc.fsm | ./../parts/a.fsm | \\?\C:\parts\a.fsm",
            r"\\?\UNC\nas\game\ai\orc.fsm | ../b/a.fsm | \\?\UNC\nas\game\b\a.fsm",
            r"\\nas\game\orc.fsm | ../a.fsm | \\nas\game\../a.fsm",
            r"C:\orc.fsm | ../a.fsm | C:\../a.fsm",
            r"C:\ai\orc.fsm | parts/a.fsm | C:\ai\parts/a.fsm",
            "ai/orc.fsm | ../../a.fsm | ../a.fsm",
        ] {
            let paths: Vec<_> = case.split(" | ").collect();
            assert_eq!(beside(paths[0], paths[1]), paths[2], "{case}");
        }
    }
}
