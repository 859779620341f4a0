//! Who is answered, and what is refused.

use serde_json::json;

use super::{Viewer, leaf};
use crate::Folder;

#[test]
fn the_page_is_served_and_may_load_nothing_from_elsewhere() {
    let viewer = Viewer::start(Folder::new(), "");
    let page = viewer.ask("GET /", "");
    assert!(page.body.contains("main.js") && page.head.contains("text/html"), "{}", page.head);
    assert!(page.head.contains("content-security-policy: default-src 'self';"), "{}", page.head);
    assert!(viewer.ask("GET /main.js", "").head.contains("text/javascript"));
    assert!(viewer.get("machine")["diagram"].as_str().unwrap().contains("Closed"));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let viewer = Viewer::start(Folder::new(), "");
    let own = format!("localhost:{}", viewer.port);
    let go = |headers: &str| viewer.request("POST /api/order", headers, r#"{"run":"goto Open"}"#);
    for host in ["game.example", "localhost.game.example", "localhost:80@game.example"] {
        assert_eq!(go(&format!("Host: {host}\r\n")).status, 403, "{host}");
        assert_eq!(viewer.request("GET /", &format!("Host: {host}\r\n"), "").status, 403);
    }
    for origin in ["http://game.example", "null", "http://localhost:1", &format!("https://{own}")] {
        assert_eq!(go(&format!("Host: {own}\r\nOrigin: {origin}\r\n")).status, 403, "{origin}");
    }
    assert_eq!(leaf(&viewer.get("moment")), "Closed");
    assert_eq!(leaf(&go(&format!("Host: {own}\r\nOrigin: http://{own}\r\n")).json()), "Open");
}

#[test]
fn no_request_reads_or_writes_a_file() {
    let viewer = Viewer::start(Folder::new(), "");
    for path in ["/door.fsm", "/../door.fsm", "/%2e%2e/door.fsm", "/page/main.js"] {
        assert_eq!(viewer.ask(&format!("GET {path}"), "").status, 404, "{path}");
    }
    for line in ["save kept.json", "restore door.fsm", "reload typo.fsm"] {
        let answer = viewer.order(&json!({ "run": line }));
        assert!(answer.body.starts_with("the page cannot read or write files"), "{}", answer.body);
    }
    assert!(!viewer.folder.0.path().join("kept.json").exists());
}

#[test]
fn a_bad_order_is_explained_and_changes_nothing() {
    let viewer = Viewer::playing("trigger pushed\nupdate 0.5 4");
    let before = viewer.seek(2);
    let long = json!({ "run": "pop\n".repeat(20_000) }).to_string();
    for (body, status, part) in [
        (&*long, 413, "at most 65536 bytes"),
        ("{", 400, "cannot read the order"),
        (r#"{"seek":-1}"#, 400, "cannot read the order"),
        (r#"{"run":"pop\ngoto Opne"}"#, 422, "unknown state `Opne`"),
        (r#"{"run":"set pushed 3"}"#, 422, "`pushed`"),
        (r#"{"run":"update 1 18446744073709551615"}"#, 422, "the timeline is full"),
    ] {
        let answer = viewer.ask("POST /api/order", body);
        assert_eq!(answer.status, status, "{}", answer.body);
        assert!(answer.body.contains(part), "{}", answer.body);
        assert_eq!(viewer.get("moment"), before);
    }
}

#[test]
fn what_cannot_be_shown_is_an_error() {
    let viewer = Viewer::start(Folder::new(), "");
    let fsm =
        |arguments: &str, input| viewer.folder.fsm(&format!("view --no-open {arguments}"), input);
    fsm(&format!("door.fsm --port {}", viewer.port), "").assert(1, &["another `--port`"]);
    fsm("typo.fsm", "").assert(1, &["Idel"]);
    fsm("nowhere.fsm", "").assert(1, &["cannot read nowhere.fsm"]);
    fsm("door.fsm --script -", "updat 1").assert(1, &["unknown command `updat`"]);
    fsm("door.fsm --script -", "pop\nupdate 1 1000000").assert(1, &["is full", "<stdin>:2"]);
}
