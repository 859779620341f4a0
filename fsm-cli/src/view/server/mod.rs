//! HTTP on loopback. It serves the page, and hands on the calls of whoever may make them.

mod gate;
mod launcher;
mod reply;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use fsm_core::__private::Secret;
use gate::{Errand, Gate};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use launcher::Launcher;
pub(super) use reply::Reply;
use tokio::sync::Semaphore;

use crate::output::{self, Failure};

/// A browser sends the cookies of every other server on this computer, whatever their ports.
const MOST_HEADER_BYTES: usize = 512 << 10;
const MOST_CONNECTIONS: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(90);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// A request under `/api/` that has passed every check.
pub(super) struct Call {
    pub(super) method: String,
    /// What follows `/api/`.
    pub(super) name: String,
    pub(super) body: Vec<u8>,
}

/// Connections have a thread of their own, and hand their calls to the one that serves.
pub(super) struct Server {
    address: String,
    errands: Receiver<Errand>,
    launcher: Option<Launcher>,
}

impl Server {
    /// Port 0 is any that is free.
    pub(super) fn listen(port: u16) -> Result<Self, Failure> {
        let secret = Secret::draw().map_err(|error| {
            Failure::Message(format!("cannot get a secret from the system: {error}"))
        })?;
        Self::bind(port, secret).map_err(|error| {
            Failure::Message(format!("cannot listen on port {port}: {error}; try another `--port`"))
        })
    }

    fn bind(port: u16, secret: Secret) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        // A browser keeps the fragment out of requests and referrers.
        let address = format!("http://{}/#{}", listener.local_addr()?, secret.text());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let (sender, errands) = mpsc::channel();
        let gate = Arc::new(Gate { secret, errands: sender });
        std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, gate)))?;
        Ok(Self { address, errands, launcher: None })
    }

    /// It holds the secret, so it must never be on a command line.
    pub(super) fn address(&self) -> &str {
        &self.address
    }

    pub(super) fn open_browser(&mut self) {
        match Launcher::open(&self.address) {
            Ok(launcher) => self.launcher = Some(launcher),
            Err(error) => output::note(&format!(
                "note: cannot open a browser ({error}); go to {}",
                self.address
            )),
        }
    }

    /// Answers until the process is stopped.
    pub(super) fn serve(mut self, mut answer: impl FnMut(&Call) -> Reply) {
        for (call, asker) in self.errands {
            // The page has the secret now.
            drop(self.launcher.take());
            let _ = asker.send(answer(&call));
        }
    }
}

async fn accept(listener: tokio::net::TcpListener, gate: Arc<Gate>) {
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(permit) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_RETRY).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let gate = gate.clone();
        tokio::spawn(async move {
            let service = service_fn(|request| async {
                Ok::<_, Infallible>(gate.admit(request).await.into_response())
            });
            // A connection that fails concerns only its own client.
            let _ = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(TIMEOUT)
                .max_buf_size(MOST_HEADER_BYTES)
                .serve_connection(TokioIo::new(stream), service)
                .await;
            drop(permit);
        });
    }
}
