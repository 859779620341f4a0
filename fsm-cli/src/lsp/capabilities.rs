//! What the server and its client can each do.

use std::path::PathBuf;

use fsm_ide::{Colour, NameKind};
use serde_json::{Value, json};

use super::documents::path_of;

/// Only the protocol's standard types, which every theme has colours for.
const TOKEN_TYPES: [&str; 11] = [
    "class",
    "parameter",
    "event",
    "property",
    "method",
    "type",
    "enumMember",
    "function",
    "number",
    "keyword",
    "operator",
];

pub(super) fn token_type(colour: Colour) -> u32 {
    let name = match colour {
        Colour::Name(NameKind::State) => "class",
        Colour::Name(NameKind::Parameter | NameKind::Enum) => "parameter",
        Colour::Name(NameKind::Message) => "event",
        Colour::Name(NameKind::Field) => "property",
        Colour::Name(NameKind::Action) => "method",
        Colour::Name(NameKind::Tag | NameKind::Variant) => "type",
        Colour::Name(NameKind::Value | NameKind::Constant) => "enumMember",
        Colour::Function => "function",
        Colour::Number => "number",
        Colour::Keyword => "keyword",
        Colour::Operator => "operator",
    };
    TOKEN_TYPES.iter().position(|&known| known == name).unwrap_or_default() as u32
}

/// The result of `initialize`.
pub(super) fn of_server(client: &Client) -> Value {
    // The protocol allows the options only if the client supports the feature.
    let code_actions = json!({ "codeActionKinds": ["quickfix"] });
    let code_actions = if client.supports_code_actions { code_actions } else { json!(false) };
    let rename = json!({ "prepareProvider": true });
    let rename = if client.supports_prepare_rename { rename } else { json!(true) };
    json!({
        "serverInfo": { "name": "fsm", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 2, "save": { "includeText": true } },
            "completionProvider": { "triggerCharacters": ["\"", "'", ".", "(", "/"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "codeActionProvider": code_actions,
            "renameProvider": rename,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": [] },
                "full": true,
            },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

/// The little that matters of `initialize`. It is picked out, so that no oddity elsewhere in a
/// client's long list keeps the server from starting.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "the capabilities are independent")]
pub(super) struct Client {
    pub(super) takes_snippets: bool,
    pub(super) applies_edits: bool,
    pub(super) supports_hover_markdown: bool,
    pub(super) supports_completion_markdown: bool,
    pub(super) supports_nested_symbols: bool,
    /// Whether it accepts kinds that the first version of the protocol lacks.
    pub(super) supports_newer_symbol_kinds: bool,
    pub(super) supports_newer_completion_kinds: bool,
    pub(super) supports_related_information: bool,
    supports_code_actions: bool,
    supports_prepare_rename: bool,
    /// The editor's command that opens the completion list. The protocol has no standard one.
    pub(super) suggest_command: Option<String>,
}

impl Client {
    pub(super) fn of(initialize: &Value) -> Self {
        let capabilities = &initialize["capabilities"];
        let get = |path: &str| capabilities["textDocument"].pointer(path).unwrap_or(&Value::Null);
        let has_markdown =
            |path| get(path).as_array().is_some_and(|formats| formats.contains(&"markdown".into()));
        let suggest_command = initialize["initializationOptions"]["suggestCommand"].as_str();
        Self {
            takes_snippets: get("/completion/completionItem/snippetSupport") == true,
            applies_edits: capabilities["workspace"]["applyEdit"] == true,
            supports_hover_markdown: has_markdown("/hover/contentFormat"),
            supports_completion_markdown: has_markdown(
                "/completion/completionItem/documentationFormat",
            ),
            supports_nested_symbols: get("/documentSymbol/hierarchicalDocumentSymbolSupport")
                == true,
            supports_newer_symbol_kinds: get("/documentSymbol/symbolKind/valueSet").is_array(),
            supports_newer_completion_kinds: get("/completion/completionItemKind/valueSet")
                .is_array(),
            supports_related_information: get("/publishDiagnostics/relatedInformation") == true,
            supports_code_actions: get("/codeAction/codeActionLiteralSupport").is_object(),
            supports_prepare_rename: get("/rename/prepareSupport") == true,
            suggest_command: suggest_command.map(Into::into),
        }
    }
}

pub(super) fn folders(initialize: &Value) -> Vec<PathBuf> {
    let listed = initialize["workspaceFolders"]
        .as_array()
        .map(|all| all.iter().map(|it| &it["uri"]).collect());
    let addresses: Vec<_> = listed.unwrap_or_else(|| vec![&initialize["rootUri"]]);
    addresses.into_iter().filter_map(|uri| Some(path_of(&uri.as_str()?.parse().ok()?))).collect()
}
