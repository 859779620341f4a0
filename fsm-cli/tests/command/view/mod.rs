//! `fsm view`, as its page sees it.

mod controls;
mod http;
mod reload;
mod reuse;
mod secret;
mod timeline;
mod tune;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::Folder;

/// A server that runs until it is dropped.
struct Viewer {
    process: Child,
    port: u16,
    secret: String,
    folder: Folder,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Viewer {
    /// Shows `door.fsm`.
    fn start(folder: Folder, options: &str) -> Self {
        let command = folder.command(&format!("view door.fsm --no-open {options}"), "");
        Self::of(command, folder)
    }

    fn of(mut command: Command, folder: Folder) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let rest = address.trim_end().trim_start_matches("http://127.0.0.1:");
        let (port, secret) = rest.split_once("/#").unwrap();
        Self { process, port: port.parse().unwrap(), secret: secret.into(), folder }
    }

    fn playing(script: &str) -> Self {
        Self::start(Folder::new().with("run.script", script), "--script run.script")
    }

    /// `headers` each end in a line break.
    fn request(&self, line: &str, headers: &str, body: &str) -> Answer {
        self.bare_request(line, &format!("{headers}Fsm-Secret: {}\r\n", self.secret), body)
    }

    fn bare_request(&self, line: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let head = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n");
        write!(stream, "{head}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn ask(&self, line: &str, body: &str) -> Answer {
        self.request(line, &format!("Host: 127.0.0.1:{}\r\n", self.port), body)
    }

    fn get(&self, what: &str) -> Json {
        self.ask(&format!("GET /api/{what}"), "").json()
    }

    fn order(&self, order: &Json) -> Answer {
        self.ask("POST /api/order", &order.to_string())
    }

    fn run(&self, lines: &str) -> Json {
        self.order(&json!({ "run": lines })).json()
    }

    fn seek(&self, step: usize) -> Json {
        self.order(&json!({ "seek": step })).json()
    }

    fn save(&self, text: &str) -> Json {
        self.save_as("door.fsm", text)
    }

    /// Saves a file, and waits until the server has read all of it.
    fn save_as(&self, path: &str, text: &str) -> Json {
        let folder = self.folder.0.path();
        fs::write(folder.join("new"), text).unwrap();
        self.after(|| fs::rename(folder.join("new"), folder.join(path)).unwrap())
    }

    fn after(&self, edit: impl FnOnce()) -> Json {
        let version = self.get("moment")["version"].take();
        edit();
        let mut polls = (0..3000).inspect(|_| sleep(Duration::from_millis(10)));
        assert!(polls.any(|_| self.get("moment")["version"] != version), "no reload");
        self.get("machine")
    }

    /// Checks that `fsm run` takes the download to the state that is shown, and returns both the
    /// download and what the run printed.
    #[track_caller]
    fn replay(&self) -> (String, String) {
        let script = self.ask("GET /api/script", "").body;
        assert!(script.ends_with(&format!("expect {}\n", leaf(&self.get("moment")))), "{script}");
        let outcome = self.folder.fsm("run door.fsm -", &script);
        outcome.assert(0, &[]);
        (script, outcome.out)
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Answer {
    #[track_caller]
    fn json(&self) -> Json {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

fn leaf(moment: &Json) -> &str {
    moment["agent"]["leaves"][0].as_str().unwrap()
}
