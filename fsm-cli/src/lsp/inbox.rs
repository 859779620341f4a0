//! The client's messages. They are read ahead, so that work which they make stale can be dropped.

use std::collections::VecDeque;
use std::io::{BufRead, ErrorKind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use lsp_server::{Message, RequestId};

/// Or why what came in its place could not be read.
pub(super) type Incoming = Result<Message, String>;

pub(super) struct Inbox {
    receiver: Receiver<Incoming>,
    waiting: VecDeque<Incoming>,
}

impl Inbox {
    pub(super) fn of<R: BufRead>(open: impl FnOnce() -> R + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut input = open();
            while let Some(read) = Message::read(&mut input).transpose() {
                let is_last =
                    read.as_ref().is_err_and(|error| error.kind() != ErrorKind::InvalidData);
                if sender.send(read.map_err(|error| error.to_string())).is_err() || is_last {
                    break;
                }
            }
        });
        Self { receiver, waiting: VecDeque::new() }
    }

    /// None once the client has gone.
    pub(super) fn next(&mut self) -> Option<Incoming> {
        self.waiting.pop_front().or_else(|| self.receiver.recv().ok())
    }

    /// Waits for a message or the end of the input. Returns false if `timeout` elapses first.
    pub(super) fn wait_for_input(&mut self, timeout: Duration) -> bool {
        if !self.is_empty() {
            return true;
        }
        let received = self.receiver.recv_timeout(timeout);
        !matches!(received.map(|it| self.waiting.push_back(it)), Err(RecvTimeoutError::Timeout))
    }

    pub(super) fn is_empty(&mut self) -> bool {
        self.waiting.extend(self.receiver.try_iter());
        self.waiting.is_empty()
    }

    pub(super) fn is_cancelled(&mut self, request: &RequestId) -> bool {
        let id = serde_json::json!(request);
        !self.is_empty()
            && self.waiting.iter().flatten().any(|message| {
                matches!(message, Message::Notification(it) if it.method == "$/cancelRequest" && it.params["id"] == id)
            })
    }
}
