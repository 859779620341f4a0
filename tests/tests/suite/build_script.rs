//! What the `build.rs` helper writes, and what it says when it cannot.

use std::error::Error as _;
use std::time::SystemTime;
use std::{fs, io};

use fsm_build::{Builder, Error};
use fsm_tests::assert_mentions;
use tempfile::TempDir;

const GOOD: &str = "return { states = { Idle = {} } }";

struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join("machines").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn compile(&self, path: &str) -> Result<(), Error> {
        Builder::new().out_dir(self.0.path()).compile(self.0.path().join(path))
    }

    #[track_caller]
    fn assert_fails_with(&self, path: &str, parts: &[&str]) {
        // `?` in `main` prints the `Debug` form.
        let shown = format!("{:?}", self.compile(path).unwrap_err());
        for part in parts {
            assert!(shown.contains(part), "no {part} in {shown}");
        }
    }
}

#[test]
fn a_folder_is_searched_in_depth_for_visible_fsm_files() {
    let project =
        Project::with(&[("a.fsm", GOOD), ("deep/b.FSM", GOOD), ("._a.fsm", "?"), ("c.txt", "?")]);
    project.compile("machines").unwrap();
    let modules = fs::read_dir(project.0.path().join("fsm")).unwrap();
    let mut modules: Vec<_> = modules.map(|entry| entry.unwrap().file_name()).collect();
    modules.sort();
    assert_eq!(modules, ["a.rs", "b.rs"]);
}

#[test]
fn one_run_reports_the_errors_of_every_file() {
    let typo = "return { initialState = 'Idel', states = { Idle = {} } }";
    let project = Project::with(&[("a.fsm", typo), ("b.fsm", GOOD), ("c.fsm", "")]);
    project.assert_fails_with("machines", &["a.fsm:1:25", "`Idle`", "c.fsm", "empty-file"]);
}

#[test]
fn a_missing_path_is_named() {
    Project::with(&[]).assert_fails_with("nowhere.fsm", &["cannot read", "nowhere.fsm"]);
}

#[test]
fn the_error_has_the_system_s_as_its_source_and_can_cross_threads() {
    let error = Project::with(&[]).compile("nowhere.fsm").unwrap_err();
    let kind = move || error.source()?.downcast_ref().map(io::Error::kind);
    assert_eq!(std::thread::spawn(kind).join().unwrap(), Some(io::ErrorKind::NotFound));
}

#[test]
fn a_denied_warning_is_an_error_and_nothing_is_written() {
    let project = Project::with(&[("a.fsm", "return { states = { Idle = {}, Lost = {} } }")]);
    let folder = project.0.path();
    let builder = Builder::new().out_dir(folder).binary_output(folder).deny_warnings();
    assert_mentions(
        &builder.compile(folder.join("machines")).unwrap_err(),
        &["error[unreachable]"],
    );
    assert!(!folder.join("a.fsmb").exists() && !folder.join("fsm/a.rs").exists());
}

#[test]
fn one_file_by_two_paths_does_not_clash_with_itself() {
    let project = Project::with(&[("a.fsm", GOOD)]);
    project.compile("machines").unwrap();
    project.compile("machines/../machines/a.fsm").unwrap();
}

#[test]
fn two_files_with_one_stem_are_refused() {
    let project = Project::with(&[("east/guard.fsm", GOOD), ("west/guard.fsm", GOOD)]);
    project.assert_fails_with("machines", &["east", "west", "rename one"]);
}

#[test]
fn stems_that_some_systems_take_for_one_are_refused_on_all() {
    for pair in [["a/Guard.fsm", "b/guard.fsm"], ["a/caf\u{E9}.fsm", "b/cafe\u{301}.fsm"]] {
        let project = Project::with(&pair.map(|name| (name, GOOD)));
        project.assert_fails_with("machines", &["would both generate", "rename one"]);
    }
}

#[test]
fn the_output_is_the_same_anywhere_and_is_not_written_again() {
    let text = crate::ERRAND.read("fsm");
    let [first, second] = [(); 2].map(|()| Project::with(&[("errand.fsm", &text)]));
    let [module, twin] = [&first, &second].map(|project| {
        project.compile("machines").unwrap();
        project.0.path().join("fsm/errand.rs")
    });
    assert_eq!(fs::read_to_string(&module).unwrap(), fs::read_to_string(twin).unwrap());

    let file = fs::File::options().write(true).open(&module).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    first.compile("machines").unwrap();
    assert_eq!(fs::metadata(module).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}
