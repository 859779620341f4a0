//! The main loop, which hands each message to its handler and outlives whatever that does.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use fsm_ide::Renamed;
use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::capabilities::{self, Client};
use super::documents::{Documents, path_of};
use super::inbox::Inbox;
use crate::output::Failure;

/// What a handler gives, or why it cannot.
pub(super) type Answer<T> = Result<Option<T>, String>;

type Refusal = (ErrorCode, String);

/// How often an idle server reads the parts of open machines again. A client's file events are not
/// enough: some clients send none, and others omit renamed directories and files behind links.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct Server {
    inbox: Inbox,
    output: Box<dyn Write>,
    /// What waits for the reply to the request in hand to go first.
    outbox: Vec<Message>,
    is_initialized: bool,
    pub(super) client: Client,
    pub(super) documents: Documents,
    /// The renames that each open question is about.
    pub(super) questions: HashMap<RequestId, Vec<Renamed>>,
    asked: i32,
    is_shut_down: bool,
}

impl Server {
    pub(super) fn new(inbox: Inbox, output: Box<dyn Write>) -> Self {
        let (outbox, client, documents, questions, asked) = Default::default();
        let (is_initialized, is_shut_down) = (false, false);
        Self {
            inbox,
            output,
            outbox,
            is_initialized,
            client,
            documents,
            questions,
            asked,
            is_shut_down,
        }
    }

    pub(super) fn run(mut self) -> Result<(), Failure> {
        loop {
            let outcome =
                if let Some(path) = self.documents.unchecked.pop_if(|_| self.inbox.is_empty()) {
                    self.shielded(|server| {
                        server.check(path);
                        Ok(())
                    })
                } else if !self.inbox.wait_for_input(POLL_INTERVAL) {
                    if self.documents.workspace.has_outdated_machine() {
                        self.documents.touch(None);
                    }
                    continue;
                } else {
                    match self.inbox.next() {
                        None => break,
                        Some(Ok(Message::Notification(it))) if it.method == "exit" => break,
                        Some(Ok(message)) => self.handle(message),
                        Some(Err(error)) => {
                            // It may have been a change to any document.
                            self.documents.mark_desynchronized(None);
                            Err((ErrorCode::ParseError, error))
                        }
                    }
                };
            if let Err((_, message)) = outcome {
                self.notify::<lsp::LogMessageNotification>(&lsp::LogMessageParams::new(
                    lsp::MessageType::Error,
                    message,
                ));
            }
            self.outbox
                .drain(..)
                .try_for_each(|it| it.write(&mut self.output))
                .map_err(Failure::Output)?;
        }
        let abrupt = || Failure::Message("the editor left without a `shutdown`".into());
        self.is_shut_down.then_some(()).ok_or_else(abrupt)
    }

    /// What a message that came meanwhile may have made stale is not sent. It is kept, though, so
    /// looking again costs nothing if that message changed no text.
    fn check(&mut self, path: std::path::PathBuf) {
        let Some(news) = self.documents.news(&path) else { return };
        if self.inbox.is_empty() {
            self.documents.note_published(&news);
            self.notify::<lsp::PublishDiagnosticsNotification>(&news);
        } else {
            self.documents.unchecked.push(path);
        }
    }

    fn handle(&mut self, message: Message) -> Result<(), Refusal> {
        match message {
            Message::Request(request) => {
                let id = request.id.clone();
                let response = match self.shielded(|server| server.request(request)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                };
                self.outbox.insert(0, response.into());
                Ok(())
            }
            Message::Notification(_) if !self.is_initialized => Ok(()),
            Message::Notification(notification) => {
                self.shielded(|server| server.notification(notification))
            }
            Message::Response(response) => {
                self.shielded(|server| server.hear(&response).map_err(failed))
            }
        }
    }

    fn shielded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Err((ErrorCode::InternalError, format!("a bug in fsm: {}", cause.unwrap_or("a panic"))))
        })
    }

    fn request(&mut self, Request { id, method, params }: Request) -> Result<Value, Refusal> {
        match (&*method, self.is_initialized) {
            _ if self.is_shut_down => {
                return Err((ErrorCode::InvalidRequest, "the server is shut down".into()));
            }
            ("initialize", false) => {
                (self.is_initialized, self.client) = (true, Client::of(&params));
                self.documents.sends_related_information = self.client.supports_related_information;
                self.documents.workspace.folders = capabilities::folders(&params);
                return Ok(capabilities::of_server(&self.client));
            }
            (_, false) => {
                return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()));
            }
            ("shutdown", _) => {
                (self.is_shut_down, self.documents) = (true, Documents::default());
                return Ok(Value::Null);
            }
            _ if self.inbox.is_cancelled(&id) => {
                return Err((ErrorCode::RequestCanceled, "cancelled".into()));
            }
            ("fsm/machineFiles", _) => {
                let document: lsp::TextDocumentIdentifier = parse(&method, params)?;
                return Ok(serde_json::json!(self.documents.list_machine_files(&document.uri)));
            }
            _ => {}
        }
        macro_rules! route {
            ($($request:ident => $handler:ident,)+) => {$(
                if method == <lsp::$request as lsp::Request>::METHOD.as_str() {
                    let result: <lsp::$request as lsp::Request>::Result =
                        self.$handler(&parse(&method, params)?).map_err(failed)?;
                    return Ok(serde_json::json!(result));
                }
            )+};
        }
        route! {
            CompletionRequest => complete,
            CodeActionRequest => fixes,
            DocumentFormattingRequest => format,
            HoverRequest => hover,
            DefinitionRequest => definition,
            ReferencesRequest => references,
            DocumentHighlightRequest => highlights,
            DocumentSymbolRequest => outline,
            FoldingRangeRequest => folds,
            SemanticTokensRequest => colours,
            PrepareRenameRequest => renamable,
            RenameRequest => rename,
        }
        Err((ErrorCode::MethodNotFound, format!("fsm does not serve `{method}`")))
    }

    fn notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> Result<(), Refusal> {
        match &*method {
            "textDocument/didOpen" => {
                self.documents
                    .open(parse::<lsp::DidOpenTextDocumentParams>(&method, params)?.text_document);
            }
            "textDocument/didChange" => {
                let uri = params["textDocument"]["uri"].as_str().and_then(|uri| uri.parse().ok());
                let result = parse(&method, params)
                    .and_then(|change| self.documents.change(change).map_err(failed));
                result.inspect_err(|_| self.documents.mark_desynchronized(uri.as_ref()))?;
            }
            "textDocument/didSave" => self.documents.save(parse(&method, params)?),
            "textDocument/didClose" => {
                let closed: lsp::DidCloseTextDocumentParams = parse(&method, params)?;
                let nothing = self.documents.close(closed.text_document.uri);
                self.notify::<lsp::PublishDiagnosticsNotification>(&nothing);
            }
            "workspace/didChangeWatchedFiles" => self.documents.touch(None),
            "workspace/didChangeWorkspaceFolders" => {
                let event = parse::<lsp::DidChangeWorkspaceFoldersParams>(&method, params)?.event;
                let folders = &mut self.documents.workspace.folders;
                folders.retain(|folder| event.removed.iter().all(|it| path_of(&it.uri) != *folder));
                folders.extend(event.added.iter().map(|it| path_of(&it.uri)));
            }
            _ => {}
        }
        Ok(())
    }

    fn notify<N: lsp::Notification>(&mut self, params: &N::Params) {
        self.outbox.push(Notification::new(N::METHOD.as_str().into(), params).into());
    }

    pub(super) fn show(&mut self, kind: lsp::MessageType, message: &str) {
        self.notify::<lsp::ShowMessageNotification>(&lsp::ShowMessageParams::new(
            kind,
            message.into(),
        ));
    }

    pub(super) fn ask<R: lsp::Request>(&mut self, params: &R::Params) -> RequestId {
        self.asked += 1;
        self.outbox.push(Request::new(self.asked.into(), R::METHOD.as_str().into(), params).into());
        self.asked.into()
    }
}

fn parse<T: DeserializeOwned>(method: &str, params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| {
        (ErrorCode::InvalidParams, format!("bad parameters for `{method}`: {error}"))
    })
}

fn failed(message: String) -> Refusal {
    (ErrorCode::RequestFailed, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_handler_is_its_request_s_error() {
        let mut server = Server::new(Inbox::of(std::io::empty), Box::new(std::io::sink()));
        let (code, message) = server.shielded::<()>(|_| panic!("off by {}", 1)).unwrap_err();
        assert_eq!(
            (code as i32, &*message),
            (ErrorCode::InternalError as i32, "a bug in fsm: off by 1")
        );
    }
}
