//! The server's texts follow the disk and the editor, or else it offers no edit.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use super::client::{at, uri};
use super::{DOOR, TARGET, door};

#[test]
fn a_host_follows_its_part_on_disk_without_any_file_event() {
    let (mut client, host, directory) =
        door("return { states = { A = { include = 'parts/part.fsm' } } }");
    let get_path = |name| directory.path().join(name);
    let mut wait_for_code = || client.diagnostics(&host)["diagnostics"][0]["code"].clone();
    assert_eq!(wait_for_code(), "bad-include");
    fs::create_dir(get_path("draft")).unwrap();
    fs::write(get_path("draft/part.fsm"), DOOR).unwrap();
    fs::rename(get_path("draft"), get_path("parts")).unwrap();
    assert_eq!(wait_for_code(), Value::Null);
    fs::write(get_path("edited"), DOOR.replace("\"Open", "\"Opan")).unwrap();
    fs::rename(get_path("edited"), get_path("parts/part.fsm")).unwrap();
    assert_eq!(wait_for_code(), "unknown-name");

    let files = client.ask("fsm/machineFiles", json!({ "uri": host })).unwrap();
    assert_eq!(files, json!([host, uri(&get_path("parts/part.fsm"))]));
}

#[test]
fn no_edit_is_offered_after_a_lost_change_until_the_file_is_saved() {
    // A lone surrogate makes the whole message invalid; a number, only its parameters.
    for changed_text in [r#""\ud83d""#, "7"] {
        let (mut client, file, _directory) = door(DOOR);
        client.diagnostics(&file);
        let document = json!({ "uri": file, "version": 2 });
        let body = format!(
            r#"{{"jsonrpc": "2.0", "method": "textDocument/didChange", "params":
            {{"textDocument": {document}, "contentChanges": [{{"text": {changed_text}}}]}}}}"#
        );
        write!(client.unsent, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        client.edit(&file, 3, (0, 0), 0, " ");
        assert_eq!(client.diagnostics(&file)["diagnostics"][0]["code"], "desynchronized");

        let mut params = at(&file, TARGET);
        params["newName"] = json!("Ajar");
        params["options"] = json!({ "tabSize": 4, "insertSpaces": true });
        let methods = ["textDocument/formatting", "textDocument/rename"];
        for method in methods {
            let error = client.ask(method, params.clone()).unwrap_err();
            assert!(error.message.contains("save or reopen the file"), "{error:?}");
        }
        assert_eq!(client.ask("textDocument/completion", params.clone()).unwrap(), Value::Null);

        client.tell("textDocument/didSave", json!({ "textDocument": document, "text": DOOR }));
        for method in methods {
            assert_ne!(client.ask(method, params.clone()).unwrap(), Value::Null);
        }
    }
}
