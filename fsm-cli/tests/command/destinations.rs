//! Where `-o` and a script's `save` write, and where they refuse to.

use crate::{DOOR, Folder};

#[test]
fn no_output_replaces_an_input() {
    const JSON: &str = r#"{"states": {"Idle": {}}}"#;
    let folder = Folder::new().with("a.json", JSON).with("t/own.script", "save own.script");
    for (arguments, input) in [
        ("build a.json -o a.json", ""),
        ("build a.json -o t/../a.json", ""),
        ("graph door.fsm --format dot -o ./door.fsm", ""),
        ("run door.fsm -", "save door.fsm"),
        ("run door.fsm -", "save a.json\nreload a.json"),
        ("run door.fsm -", "reload a.json\nsave door.fsm"),
        ("run door.fsm t/own.script", ""),
    ] {
        folder.fsm(arguments, input).assert(1, &["would overwrite the input"]);
    }
    let kept = ["a.json", "door.fsm", "t/own.script"].map(|name| folder.read(name));
    assert_eq!(kept, [JSON, DOOR, "save own.script"].map(str::as_bytes));
    folder.fsm("run door.fsm -", "save s.json\nrestore s.json\nsave s.json").assert(0, &[]);
}

#[test]
fn a_read_only_output_is_refused() {
    let directory = Folder::new().with("out.json", "old");
    let path = directory.0.path().join("out.json");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    for (arguments, input) in [
        ("build door.fsm -o out.json", ""),
        ("graph door.fsm --format dot -o out.json", ""),
        ("run door.fsm -", "save out.json"),
    ] {
        directory.fsm(arguments, input).assert(1, &["out.json: it is read-only"]);
        assert_eq!(directory.read("out.json"), b"old");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File};
    use std::io::Write;
    use std::os::unix::fs::symlink;

    use crate::{DOOR, Folder, Outcome};

    /// Runs `fsm graph` with a file size limit of one block, which its output exceeds.
    fn run_over_size_limit(directory: &Folder, shell_setup: &str) -> Outcome {
        let script = format!("{shell_setup} ulimit -c 0; ulimit -f 1; exec \"$0\" \"$@\"");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_fsm")]).current_dir(&directory.0);
        Outcome::of(command.args(["graph", "door.fsm", "-o", "out/door.svg"]))
    }

    #[test]
    fn a_failed_write_keeps_the_old_contents_and_leaves_no_temporary_file() {
        for has_hard_link in [false, true] {
            let directory = Folder::new().with("out/door.svg", "old");
            let get_path = |name| directory.0.path().join(name);
            if has_hard_link {
                fs::hard_link(get_path("out/door.svg"), get_path("link.svg")).unwrap();
            }
            run_over_size_limit(&directory, "trap '' XFSZ;").assert(1, &["cannot write out/door"]);
            assert_eq!(directory.read("out/door.svg"), b"old");
            assert_eq!(get_path("out").read_dir().unwrap().count(), 1);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_process_killed_while_writing_leaves_no_temporary_file() {
        let directory = Folder::new().with("out/door.svg", "old");
        assert_eq!(run_over_size_limit(&directory, "").status, None);
        assert_eq!(directory.read("out/door.svg"), b"old");
        assert_eq!(directory.0.path().join("out").read_dir().unwrap().count(), 1);
    }

    #[test]
    fn an_input_is_known_through_a_link_or_a_redirection() {
        let folder = Folder::new();
        symlink("door.fsm", folder.0.path().join("door.dot")).unwrap();
        folder.fsm("graph door.fsm -o door.dot", "").assert(1, &["would overwrite"]);
        folder.fsm("graph - --format dot -o stdin", DOOR).assert(1, &["would overwrite"]);
        assert_eq!([folder.read("door.fsm"), folder.read("stdin")], [DOOR.as_bytes(); 2]);
    }

    #[test]
    fn links_are_written_through_even_to_a_file_that_is_yet_to_be() {
        let folder = Folder::new().with("out/notes.txt", "");
        let path = |name| folder.0.path().join(name);
        for (link, target) in [("a.json", "out/b"), ("out/b", "c"), ("loop.json", "loop.json")] {
            symlink(target, path(link)).unwrap();
        }
        folder.fsm("build door.fsm -o a.json", "").assert(0, &[]);
        folder.fsm("build door.fsm -o plain.json", "").assert(0, &[]);
        assert_eq!(folder.read("out/c"), folder.read("plain.json"));
        folder.fsm("build door.fsm -o loop.json", "").assert(1, &["loop.json", "circle"]);
        assert!(["a.json", "out/b", "loop.json"].map(path).iter().all(|it| it.is_symlink()));
    }

    #[test]
    fn standard_output_keeps_what_comes_before_and_after() {
        let folder = Folder::new();
        let diagram = folder.fsm("graph door.fsm --format dot", "").out;
        for device in ["/dev/stdout", "/dev/fd/1"] {
            let arguments = format!("graph door.fsm --format dot -o {device}");
            assert_eq!(folder.fsm(&arguments, "").out, diagram);
            let path = folder.0.path().join("log");
            let mut log = File::create(&path).unwrap();
            log.write_all(b"before\n").unwrap();
            let mut command = folder.command(&arguments, "");
            Outcome::of(command.stdout(log.try_clone().unwrap())).assert(0, &[]);
            log.write_all(b"after\n").unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), format!("before\n{diagram}after\n"));
        }
        let out = folder.fsm("run door.fsm - --trace", "start\nsave /dev/stdout\nstop").out;
        assert!(out.starts_with("> start\nenter Closed\n> save /dev/stdout\n{"), "{out}");
    }
}
