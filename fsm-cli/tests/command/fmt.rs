//! `fsm fmt`

use std::fs;

use crate::Folder;

const MESSY: &str = "return{states={Idle={}}}";
const TIDY: &str = "return { states = { Idle = {} } }\n";

#[test]
fn check_lists_what_would_change_and_writes_nothing() {
    let folder = Folder::new().with("ai/messy.fsm", MESSY).with("ai/tidy.fsm", TIDY);
    let outcome = folder.fsm("fmt --check ai", "");
    outcome.assert(1, &["2 files, 1 would change"]);
    assert_eq!(
        (&*outcome.out.replace('\\', "/"), folder.read("ai/messy.fsm")),
        ("ai/messy.fsm\n", MESSY.into())
    );
    folder.fsm("fmt ai", "").assert(0, &["2 files, 1 changed"]);
    assert_eq!(folder.read("ai/messy.fsm"), TIDY.as_bytes());
    folder.fsm("fmt --check ai", "").assert(0, &[]);
}

#[test]
fn a_file_with_a_syntax_error_is_left_alone_and_the_others_are_not() {
    let folder = Folder::new().with("broken.fsm", "return{a=1 b=2}").with("messy.fsm", MESSY);
    let outcome = folder.fsm("fmt broken.fsm missing.fsm messy.fsm", "");
    outcome.assert(1, &["broken.fsm:1:10", "cannot read missing.fsm", "1 changed, 2 left alone"]);
    assert_eq!(
        [folder.read("broken.fsm"), folder.read("messy.fsm")],
        [b"return{a=1 b=2}", TIDY.as_bytes()]
    );
}

#[test]
fn a_dash_is_a_filter() {
    assert_eq!(Folder::new().fsm("fmt -", MESSY).out, TIDY);
    assert_eq!(Folder::new().fsm("fmt -", "return {").out, "");
}

#[test]
#[cfg(unix)]
fn a_file_is_replaced_in_one_step_and_keeps_its_link_and_its_mode() {
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("messy.fsm", MESSY).with("locked.fsm", MESSY);
    let path = |name| folder.0.path().join(name);
    symlink("messy.fsm", path("link.fsm")).unwrap();
    fs::set_permissions(path("messy.fsm"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::set_permissions(path("locked.fsm"), fs::Permissions::from_mode(0o444)).unwrap();
    let (mut reader, mut seen) = (fs::File::open(path("messy.fsm")).unwrap(), String::new());
    folder.fsm("fmt link.fsm locked.fsm", "").assert(1, &["locked.fsm: it is read-only"]);
    reader.read_to_string(&mut seen).unwrap();
    assert_eq!((&*seen, folder.read("messy.fsm")), (MESSY, TIDY.into()));
    assert!(path("link.fsm").is_symlink());
    assert_eq!(path("messy.fsm").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_keeps_its_hard_links() {
    let directory = Folder::new().with("messy.fsm", &format!("{MESSY}{}", " ".repeat(40)));
    let get_path = |name| directory.0.path().join(name);
    fs::hard_link(get_path("messy.fsm"), get_path("link.fsm")).unwrap();
    directory.fsm("fmt messy.fsm", "").assert(0, &[]);
    assert_eq!(directory.read("link.fsm"), TIDY.as_bytes());
}

#[test]
#[cfg(unix)]
fn a_file_keeps_its_extended_attributes() {
    let directory = Folder::new().with("messy.fsm", MESSY);
    let path = directory.0.path().join("messy.fsm");
    if let Err(error) = xattr::set(&path, "user.team", b"ai") {
        return eprintln!("SKIPPED: cannot set an extended attribute: {error}");
    }
    directory.fsm("fmt messy.fsm", "").assert(0, &["1 changed"]);
    assert_eq!(xattr::get(path, "user.team").unwrap().unwrap(), b"ai");
}

#[test]
#[cfg(unix)]
fn another_user_changes_only_a_writable_file_and_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    const OWNER: u32 = 61_001;
    const GROUP: u32 = 61_002;
    const GROUP_MEMBER: u32 = 61_003;

    let directory = Folder::new().with("shared.fsm", MESSY).with("private.fsm", MESSY);
    let get_path = |name| directory.0.path().join(name);
    for (name, mode) in [("shared.fsm", 0o664), ("private.fsm", 0o644), (".", 0o775)] {
        if let Err(error) = chown(get_path(name), Some(OWNER), Some(GROUP)) {
            return eprintln!("SKIPPED: changing a file's owner needs the superuser: {error}");
        }
        fs::set_permissions(get_path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    // The other user may have no access to the build directory. A copy made by this process could
    // be open in a concurrent fork, and then fail to execute with ETXTBSY.
    let mut copy = std::process::Command::new("cp");
    crate::Outcome::of(copy.arg(env!("CARGO_BIN_EXE_fsm")).arg(get_path("fsm"))).assert(0, &[]);
    let mut command = std::process::Command::new(get_path("fsm"));
    command.args(["fmt", "shared.fsm", "private.fsm"]).current_dir(&directory.0);
    crate::Outcome::of(command.uid(GROUP_MEMBER).gid(GROUP))
        .assert(1, &["cannot write private.fsm", "1 changed"]);
    assert_eq!(directory.read("shared.fsm"), TIDY.as_bytes());
    assert_eq!(directory.read("private.fsm"), MESSY.as_bytes());
    let metadata = get_path("shared.fsm").metadata().unwrap();
    assert_eq!((metadata.uid(), metadata.gid()), (OWNER, GROUP));
}
