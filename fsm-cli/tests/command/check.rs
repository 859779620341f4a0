//! `fsm check`

use crate::{DOOR, Folder, TYPO};

#[test]
fn a_good_file_passes() {
    Folder::new().fsm("check door.fsm", "").assert(0, &["1 file checked"]);
}

#[test]
fn an_error_has_its_place_its_line_and_a_fix() {
    let outcome = Folder::new().fsm("check typo.fsm", "");
    outcome.assert(1, &["typo.fsm:1:25", TYPO, "`Idle`"]);
    assert_eq!(outcome.out, "");
}

#[test]
fn a_bad_or_missing_file_does_not_stop_the_rest() {
    let outcome = Folder::new().fsm("check nowhere.fsm typo.fsm door.fsm", "");
    outcome.assert(1, &["cannot read nowhere.fsm", "typo.fsm:1:25", "3 files checked, 2 with"]);
}

#[test]
fn a_folder_is_searched_in_depth_for_visible_fsm_files() {
    let folder = Folder::new().with("ai/a.fsm", DOOR).with("ai/deep/b.fsm", DOOR);
    let folder = folder.with("ai/notes.txt", "?").with("ai/.backup/a.fsm", "?");
    folder.fsm("check ai", "").assert(0, &["2 files checked"]);
    folder.fsm("check .", "").assert(1, &["4 files checked, 1 with errors"]);
}

#[test]
fn a_folder_with_no_machine_is_an_error() {
    Folder::new().with("art/a.txt", "").fsm("check art", "").assert(1, &["no .fsm file in art"]);
}

#[test]
fn a_dash_reads_standard_input() {
    Folder::new().fsm("check -", DOOR).assert(0, &[]);
    Folder::new().fsm("check -", TYPO).assert(1, &["<stdin>:1:25"]);
}
