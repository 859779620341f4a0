//! The server uses only the features that a client declares.

use serde_json::{Value, json};

use super::client::{Client, at};

const URI: &str = "untitled:machine";
const MACHINE: &str = "return { messages = { 'hit' }, states = { A = { states = { B = {} } } },
anyState = { {  } } }";

fn start_client(text_document: &Value, options: &Value) -> Client {
    let capabilities = json!({ "textDocument": text_document });
    let mut client = Client::start_with(
        json!({ "capabilities": capabilities, "initializationOptions": options }),
    );
    client.open(URI, MACHINE);
    client
}

fn complete_key(client: &mut Client, key: &str) -> Value {
    let items = client.ask("textDocument/completion", at(URI, (1, 15))).unwrap();
    items.as_array().unwrap().iter().find(|item| item["label"] == key).unwrap().clone()
}

#[test]
fn a_client_without_capabilities_gets_plain_text_and_flat_symbols() {
    let mut client = start_client(&json!({}), &Value::Null);
    let hover = client.ask("textDocument/hover", at(URI, (0, 24))).unwrap();
    assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "message hit" }));

    let item = complete_key(&mut client, "to");
    assert_eq!(item["documentation"]["kind"], "plaintext");
    assert_eq!((&item["textEdit"]["newText"], item.get("command")), (&json!("to = \""), None));

    let symbols = client.ask("textDocument/documentSymbol", at(URI, (0, 0))).unwrap();
    let summarize =
        |it: &Value| json!([it["name"], it["kind"], it["containerName"], it["location"]["uri"]]);
    assert_eq!(
        symbols.as_array().unwrap().iter().map(summarize).collect::<Value>(),
        json!([["hit", 13, null, URI], ["A", 5, null, URI], ["B", 5, "A", URI]])
    );
}

#[test]
fn a_capable_client_gets_markdown_nested_symbols_and_its_suggest_command() {
    let capabilities = json!({
        "completion": { "completionItem": { "snippetSupport": true, "documentationFormat": ["markdown"] } },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
    });
    let mut client = start_client(&capabilities, &json!({ "suggestCommand": "suggest" }));
    let item = complete_key(&mut client, "to");
    assert_eq!(item["documentation"]["kind"], "markdown");
    assert_eq!(item["textEdit"]["newText"], "to = \"$0\"");
    assert_eq!(item["command"]["command"], "suggest");
    assert_eq!(complete_key(&mut client, "force").get("command"), None);

    let symbols = client.ask("textDocument/documentSymbol", at(URI, (0, 0))).unwrap();
    assert_eq!(symbols[1]["children"][0]["name"], "B");
}
