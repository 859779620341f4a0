//! The game's end of a connection: who may ask, how much, and for how long.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Weak};
use std::vec::Vec;
use std::{format, thread};

use super::Secret;
use super::hub::{Hub, Viewer};
use super::protocol::{LEASE, MOST_QUESTION_BYTES, Question};
use super::registry::Registration;

const MOST_CONNECTIONS: usize = 16;

/// Listens until it is dropped.
pub(super) struct Server {
    address: SocketAddr,
    _registration: Registration,
}

pub(super) fn start(folder: &Path) -> io::Result<Arc<Hub>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    let secret = Secret::draw()?;
    let registration = Registration::new(folder, address.port(), secret.text())?;
    let hub = Arc::new(Hub::new(Server { address, _registration: registration }));
    let weak = Arc::downgrade(&hub);
    thread::Builder::new()
        .name("fsm inspector".into())
        .spawn(move || listen(&listener, &weak, &Arc::new(secret)))?;
    Ok(hub)
}

impl Drop for Server {
    /// Only a caller wakes the listener, which then sees that the hub has gone.
    fn drop(&mut self) {
        let _ = TcpStream::connect_timeout(&self.address, core::time::Duration::from_millis(50));
    }
}

/// Each connection holds a clone of `secret`, which so counts them.
fn listen(listener: &TcpListener, hub: &Weak<Hub>, secret: &Arc<Secret>) {
    for (stream, viewer) in listener.incoming().zip(1..).take_while(|_| hub.strong_count() > 0) {
        let Ok(stream) = stream else {
            // As when the process is out of files. Asking again at once would take a whole core.
            thread::sleep(LEASE / 50);
            continue;
        };
        if Arc::strong_count(secret) > MOST_CONNECTIONS {
            let _ = refuse(&stream, "the game has too many viewers");
            continue;
        }
        let (hub, secret) = (hub.clone(), secret.clone());
        let _ = thread::Builder::new().name("fsm viewer".into()).spawn(move || {
            let _ = converse(&stream, &hub, &secret, Viewer(viewer));
            if let Some(hub) = hub.upgrade() {
                hub.release(Viewer(viewer));
            }
        });
    }
}

/// A web page cannot get past the first line, whatever its `Host` and `Origin`.
fn converse(
    stream: &TcpStream,
    hub: &Weak<Hub>,
    secret: &Secret,
    viewer: Viewer,
) -> io::Result<()> {
    stream.set_read_timeout(Some(LEASE))?;
    stream.set_write_timeout(Some(LEASE))?;
    stream.set_nodelay(true)?;
    let mut reader = BufReader::new(stream);
    let given = read_line(&mut reader, secret.text().len() as u64)?;
    if !given.is_some_and(|it| secret.is(&it)) {
        return refuse(stream, "that is not the game's secret");
    }
    loop {
        let Some(line) = read_line(&mut reader, MOST_QUESTION_BYTES)? else {
            return refuse(
                stream,
                &format!("a question holds at most {MOST_QUESTION_BYTES} bytes"),
            );
        };
        let Some(hub) = hub.upgrade() else { return Ok(()) };
        let answer = serde_json::from_slice::<Question>(&line)
            .map_err(|error| format!("cannot read the question: {error}"))
            .and_then(|question| hub.answer(question, viewer));
        // A viewer that does not read must not keep a game's server open.
        drop(hub);
        send(stream, &answer)?;
    }
}

/// None for one that is too long.
fn read_line(reader: &mut impl BufRead, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if reader.take(most + 1).read_until(b'\n', &mut line)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(line.pop_if(|last| *last == b'\n').map(|_| line))
}

fn refuse(stream: &TcpStream, cause: &str) -> io::Result<()> {
    send(stream, &Err::<(), _>(cause))
}

fn send(mut stream: &TcpStream, answer: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(answer)?;
    line.push(b'\n');
    stream.write_all(&line)
}
