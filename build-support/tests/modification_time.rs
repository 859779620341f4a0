//! A rebuilt asset has a later modification time, so that synchronization tools copy it.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

#[test]
fn a_changed_binary_is_newer_than_the_previous_one() {
    let directory = tempfile::tempdir().unwrap();
    let get_time =
        |seconds: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000 + seconds);
    let write = |name: &str, text: &str, seconds| {
        let path = directory.path().join(name);
        fs::write(&path, text).unwrap();
        File::options().write(true).open(path).unwrap().set_modified(get_time(seconds)).unwrap();
    };
    write("host.fsm", "return { states = { A = { include = 'part.fsm' } } }", 100);
    // The last part is older than the binary, as after restoring a backup.
    for (state, part_time, expected_time) in [("B", 50, 100), ("C", 200, 200), ("D", 50, 201)] {
        write("part.fsm", &format!("return {{ states = {{ {state} = {{}} }} }}"), part_time);
        let output = directory.path().join("host.fsmb");
        fsm_build::convert(directory.path().join("host.fsm"), &output).unwrap();
        assert_eq!(output.metadata().unwrap().modified().unwrap(), get_time(expected_time));
    }
}
