//! A client of `fsm lsp`.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gen_lsp_types::Uri;
use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Client {
    pub server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// What has been written, but not sent.
    pub unsent: Vec<u8>,
    /// The server's notifications and requests, oldest first.
    pub heard: Vec<(String, Value)>,
    asked: i32,
}

pub fn uri(path: &Path) -> String {
    Uri::from_file_path(path).unwrap().into()
}

impl Client {
    pub fn start(directory: &Path) -> Self {
        let capabilities = json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "publishDiagnostics": { "relatedInformation": true },
        } });
        Self::start_with(json!({ "rootUri": uri(directory), "capabilities": capabilities }))
    }

    pub fn start_with(initialize_params: Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fsm"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut stdout) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut messages = std::iter::from_fn(|| Message::read(&mut stdout).ok().flatten());
            messages.try_for_each(|message| sender.send(message).ok())
        });
        let mut client =
            Self { server, input, output, unsent: Vec::new(), heard: Vec::new(), asked: 0 };
        client.ask("initialize", initialize_params).unwrap();
        client
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.unsent).unwrap();
    }

    pub fn post(&mut self, method: &str, params: Value) -> i32 {
        self.asked += 1;
        Message::from(Request::new(self.asked.into(), method.into(), params))
            .write(&mut self.unsent)
            .unwrap();
        self.asked
    }

    pub fn flush(&mut self) {
        self.input.write_all(&std::mem::take(&mut self.unsent)).unwrap();
    }

    /// Reads one message, and gives it if it is a response.
    fn read(&mut self) -> Option<lsp_server::Response> {
        self.flush();
        match self.output.recv_timeout(TIMEOUT).expect("no message from the server") {
            Message::Response(response) => return Some(response),
            Message::Request(request) => self.heard.push((request.method, request.params)),
            Message::Notification(note) => self.heard.push((note.method, note.params)),
        }
        None
    }

    pub fn answer(&mut self, id: i32) -> Result<Value, ResponseError> {
        loop {
            if let Some(response) = self.read().filter(|response| response.id == id.into()) {
                return response.response_result;
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let id = self.post(method, params);
        self.answer(id)
    }

    /// The next ones for that file.
    pub fn diagnostics(&mut self, uri: &str) -> Value {
        loop {
            let is_it = |(method, params): &(String, Value)| {
                method == "textDocument/publishDiagnostics" && params["uri"] == uri
            };
            if let Some(place) = self.heard.iter().position(is_it) {
                return self.heard.remove(place).1;
            }
            self.read();
        }
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "fsm", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Replaces `length` units from a line and a character.
    pub fn edit(
        &mut self,
        uri: &str,
        version: usize,
        (line, character): (usize, usize),
        length: usize,
        text: &str,
    ) {
        let at = |character| json!({ "line": line, "character": character });
        let change = json!({ "range": { "start": at(character), "end": at(character + length) }, "text": text });
        let document = json!({ "uri": uri, "version": version });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }
}

pub fn at(uri: &str, (line, character): (usize, usize)) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

impl Drop for Client {
    fn drop(&mut self) {
        drop((self.server.kill(), self.server.wait()));
    }
}
