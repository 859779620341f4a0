//! Only the user who started the server gets at the run and the files.

use super::{Viewer, leaf};
use crate::{DOOR, Folder};

#[test]
fn every_call_without_the_secret_is_refused() {
    let (viewer, other) = (Viewer::start(Folder::new(), ""), Viewer::start(Folder::new(), ""));
    let secret = &viewer.secret;
    assert!(secret.len() == 32 && *secret != other.secret, "{secret}");
    let id = &viewer.get("machine")["tuning"]["knobs"][0]["id"];
    let tune = serde_json::json!({ "tune": { "id": id, "value": "2" } }).to_string();
    let calls = [
        ("GET /api/machine", ""),
        ("GET /api/moment", ""),
        ("GET /api/script", ""),
        (&format!("GET /api/script?fsm-secret={secret}"), ""),
        ("GET /api/unknown", ""),
        ("POST /api/look", "{}"),
        ("POST /api/order", r#"{"run":"goto Open"}"#),
        ("POST /api/order", &tune),
    ];
    let wrong = ["", &secret[..31], &format!("{secret}0"), &other.secret];
    let wrong = wrong.map(|given| format!("Fsm-Secret: {given}\r\n"));
    for header in
        wrong.into_iter().chain([String::new(), format!("Cookie: fsm-secret={secret}\r\n")])
    {
        for (line, body) in calls {
            let answer = viewer.bare_request(line, &format!("Host: localhost\r\n{header}"), body);
            assert_eq!(answer.status, 401, "{line} with {header}");
            assert!(answer.body.contains("the whole address"), "{}", answer.body);
        }
    }
    assert_eq!(leaf(&viewer.get("moment")), "Closed");
    assert_eq!(viewer.folder.read("door.fsm"), DOOR.as_bytes());
}

#[test]
fn the_page_needs_no_secret_and_gives_none_away() {
    let viewer = Viewer::start(Folder::new(), "");
    for path in ["/", "/secret.js"] {
        let page = viewer.bare_request(&format!("GET {path}"), "Host: localhost\r\n", "");
        assert_eq!(page.status, 200);
        assert!(!(page.head + &page.body).contains(&viewer.secret));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_private_file_and_never_the_secret() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::time::Duration;

    let folder = Folder::new().with("bin/xdg-open", "#!/bin/sh\necho \"$@\" > opened\n");
    let root = folder.0.path().to_owned();
    fs::set_permissions(root.join("bin/xdg-open"), Permissions::from_mode(0o700)).unwrap();
    let mut command = folder.command("view door.fsm", "");
    command.env("PATH", root.join("bin")).env("TMPDIR", &root);
    let viewer = Viewer::of(command, folder);
    let mut polls = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    let read = |_| fs::read_to_string(root.join("opened")).ok().filter(|it| it.ends_with('\n'));
    let arguments = polls.find_map(read).expect("no browser was opened");
    assert!(!arguments.contains(&viewer.secret), "{arguments}");

    let page = std::path::Path::new(arguments.trim_end());
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let address = format!("url=http://127.0.0.1:{}/#{}", viewer.port, viewer.secret);
    assert!(fs::read_to_string(page).unwrap().contains(&address));
    viewer.get("moment");
    assert!(!page.exists());
}
