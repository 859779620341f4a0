//! `fsm lsp` as a process. `fsm-ide` tests what it says, and `editors` has a real client.

mod capabilities;
mod client;
mod synchronization;

use client::{Client, at, uri};
use serde_json::{Value, json};
use tempfile::TempDir;

const DOOR: &str = "return {\n\tstates = {\n\t\t--[[𝒜é]] Shut = { duration = 1, next = \"Open\" },\n\t\tOpen = {},\n\t},\n}\n";
/// That of the `O` of `"Open"`, in UTF-16.
const TARGET: (usize, usize) = (2, 43);

fn door(text: &str) -> (Client, String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (mut client, file) = (Client::start(folder.path()), uri(&folder.path().join("a dôor.fsm")));
    client.open(&file, text);
    (client, file, folder)
}

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn positions_count_utf_16_units_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let (mut client, file, _folder) = door(&DOOR.replace('\n', line_end));
        assert_eq!(client.diagnostics(&file)["diagnostics"], json!([]));
        let found = client.ask("textDocument/definition", at(&file, TARGET)).unwrap();
        assert_eq!(found, json!([{ "uri": file, "range": range(3, 2, 6) }]));
        let tokens = client.ask("textDocument/semanticTokens/full", at(&file, TARGET)).unwrap();
        assert_eq!(tokens["data"], json!([2, 12, 4, 0, 0, 0, 31, 4, 0, 0, 1, 2, 4, 0, 0]));

        client.edit(&file, 2, TARGET, 1, "𝒜");
        let published = client.diagnostics(&file);
        assert_eq!(
            (&published["version"], &published["diagnostics"][0]["range"]),
            (&json!(2), &range(2, 42, 49))
        );
        let offered = client.ask("textDocument/completion", at(&file, TARGET)).unwrap();
        assert_eq!(offered[1]["textEdit"], json!({ "range": range(2, 43, 48), "newText": "Open" }));
    }
}

#[test]
fn no_bad_message_ends_the_server() {
    let (mut client, file, _folder) = door(DOOR);
    client.unsent.extend(b"Content-Length: 5\r\n\r\n{oopsContent-Length: 2\r\n\r\n[]");
    client.tell("textDocument/didChange", json!({ "textDocument": 7 }));
    client.edit("file:///never/opened.fsm", 2, (0, 0), 0, "x");
    let mut code = |method, params| client.ask(method, params).unwrap_err().code;
    assert_eq!(code("textDocument/hover", json!(null)), -32602);
    assert_eq!(code("textDocument/nothing", json!({})), -32601);
    assert_eq!(code("textDocument/hover", at("file:///never/opened.fsm", (0, 0))), -32803);
    assert_eq!(client.heard.iter().filter(|(method, _)| method == "window/logMessage").count(), 4);
    assert_eq!(client.ask("textDocument/hover", at(&file, (99, 99))).unwrap(), json!(null));
    assert!(
        client
            .ask("textDocument/hover", at(&file, TARGET))
            .unwrap()
            .to_string()
            .contains("state Open")
    );

    client.ask("shutdown", json!(null)).unwrap();
    client.tell("exit", json!(null));
    client.flush();
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn what_comes_while_the_server_is_busy_makes_work_stale() {
    let states =
        (0..3000).map(|n| format!("S{n} = {{ duration = 1, next = 'S{}' }},", (n + 1) % 3000));
    let (mut client, file, _folder) =
        door(&format!("return {{ states = {{\n{} }} }}", states.collect::<Vec<_>>().concat()));
    client.post("textDocument/semanticTokens/full", at(&file, (0, 0)));
    let cancelled = client.post("textDocument/hover", at(&file, (0, 0)));
    client.tell("$/cancelRequest", json!({ "id": cancelled }));
    for version in 2..=50 {
        client.edit(&file, version, (1, 0), 0, " ");
    }
    assert_eq!(client.answer(cancelled).unwrap_err().code, -32800);
    let versions = std::iter::repeat_with(|| client.diagnostics(&file)["version"].clone());
    assert!(versions.take_while(|version| *version != 50).count() < 10);
}

#[test]
fn a_host_follows_its_part_from_the_buffer_back_to_the_disk() {
    let (mut client, host, folder) = door("return { states = { A = { include = 'part.fsm' } } }");
    let problems = |client: &mut Client| client.diagnostics(&host)["diagnostics"].clone();
    assert_eq!(problems(&mut client)[0]["code"], "bad-include");
    let part = folder.path().join("part.fsm");
    std::fs::write(&part, DOOR).unwrap();
    client.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(problems(&mut client), json!([]));

    client.open(&uri(&part), &DOOR.replace("\"Open", "\"Opan"));
    let place = json!({ "uri": uri(&part), "range": range(2, 42, 48) });
    assert_eq!(problems(&mut client)[0]["relatedInformation"][0]["location"], place);
    client.tell("textDocument/didClose", at(&uri(&part), (0, 0)));
    assert_eq!(problems(&mut client), json!([]));
}

#[test]
fn a_name_stays_text_in_a_hover() {
    let (mut client, file, _folder) = door("return { states = { ['````[x](y)'] = {} } }");
    let hover = client.ask("textDocument/hover", at(&file, (0, 24))).unwrap();
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(
        text.starts_with("`````text\nstate ````[x](y)\n") && text.ends_with("\n`````\n"),
        "{text}"
    );
}

#[test]
fn a_rename_that_old_saves_cannot_follow_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let (mut client, orc) = (Client::start(folder.path()), uri(&folder.path().join("orc.fsm")));
    client.open(&orc, "return { variants = {\nScout = {} }, states = { Idle = {} } }");
    let mut asked = at(&orc, (1, 0));
    asked["newName"] = json!("Ranger");
    client.ask("textDocument/rename", asked).unwrap();
    client.ask("shutdown", json!(null)).unwrap();
    let (_, shown) = client.heard.iter().find(|it| it.0 == "window/showMessage").unwrap();
    assert!(shown["message"].as_str().unwrap().contains(r#"Scout = { like = "Ranger" }"#));
}
