//! Converting from `build.rs`.

use std::fs;
use std::io::Read;

use fsm_build::Builder;
use fsm_core::Definition;
use fsm_tests::assert_mentions;
use tempfile::TempDir;

use crate::{ERRAND, KEEPER};

#[test]
fn the_builder_writes_what_convert_does_wherever_it_runs() {
    let [first, second] = [(); 2].map(|()| TempDir::new().unwrap());
    let (built, copy) = (first.path().join("assets/ai"), second.path().join("errand.fsm"));
    let builder = Builder::new().out_dir(first.path()).binary_output(&built).json_output(&built);
    builder.compile(ERRAND.path()).unwrap();
    fs::write(&copy, ERRAND.read("fsm").replace('\n', "\r\n")).unwrap();
    for name in ["errand.fsmb", "errand.json"] {
        let converted = second.path().join(name);
        fsm_build::convert(&copy, &converted).unwrap();
        assert_eq!(fs::read(built.join(name)).unwrap(), fs::read(&converted).unwrap());
        assert_eq!(Definition::load(converted).unwrap().name(), "Runner");
    }
}

#[test]
fn a_failed_build_leaves_the_old_file_and_nothing_else() {
    let folder = TempDir::new().unwrap();
    let [input, output] = ["a.fsm", "a.fsmb"].map(|name| folder.path().join(name));
    fs::write(&input, "return { states = { A = { transitions = { { to = 'B' } } } } }").unwrap();
    fs::write(&output, "old").unwrap();
    assert_mentions(&fsm_build::convert(&input, &output).unwrap_err(), &["a.fsm:1:", "`B`"]);
    assert_mentions(&fsm_build::convert(ERRAND.path(), &input).unwrap_err(), &["must end in"]);
    assert_eq!(fs::read(output).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_reader_of_the_old_file_never_meets_the_new_one() {
    let folder = TempDir::new().unwrap();
    let output = folder.path().join("a.json");
    fs::write(&output, "old").unwrap();
    let (mut reader, mut read) = (fs::File::open(&output).unwrap(), String::new());
    fsm_build::convert(KEEPER.path(), &output).unwrap();
    reader.read_to_string(&mut read).unwrap();
    assert_eq!(read, "old");
    assert_eq!(Definition::load(output).unwrap().name(), "Keeper");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn neither_an_input_nor_another_machines_output_is_overwritten() {
    const JSON: &str = r#"{"states": {"Idle": {}}}"#;
    let folder = TempDir::new().unwrap();
    let [input, output] = ["a.json", "a.fsmb"].map(|name| folder.path().join(name));
    fs::write(&input, JSON).unwrap();
    let builder = Builder::new().out_dir(folder.path()).json_output(folder.path());
    for refused in [fsm_build::convert(&input, &input), builder.compile(&input)] {
        assert_mentions(&refused.unwrap_err(), &["would overwrite the input"]);
    }
    assert_eq!(fs::read_to_string(&input).unwrap(), JSON);

    fsm_build::convert(KEEPER.path(), &output).unwrap();
    assert_mentions(&fsm_build::convert(&input, &output).unwrap_err(), &["would both generate"]);
    assert_eq!(Definition::load(output).unwrap().name(), "Keeper");
}
