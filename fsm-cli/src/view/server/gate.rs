//! Who may ask, and how much.

use std::sync::mpsc::Sender;

use fsm_core::__private::Secret;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::{HeaderMap, Method, Request, StatusCode, header};
use tokio::sync::oneshot;

use super::{Call, Reply, TIMEOUT};
use crate::view::assets;

const MOST_BODY_BYTES: usize = 64 << 10;
const SECRET_HEADER: &str = "fsm-secret";

/// A call, and where its answer goes.
pub(super) type Errand = (Call, oneshot::Sender<Reply>);

pub(super) struct Gate {
    pub(super) secret: Secret,
    pub(super) errands: Sender<Errand>,
}

impl Gate {
    pub(super) async fn admit(&self, request: Request<Incoming>) -> Reply {
        let (head, body) = request.into_parts();
        // First, since closing on unread bytes can cost the client our answer.
        let body = tokio::time::timeout(TIMEOUT, read(body)).await.unwrap_or_else(|_| {
            Err(Reply::refusal(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time"))
        });
        if !is_local(&head.headers) {
            return Reply::refusal(StatusCode::FORBIDDEN, "the viewer answers only its own page");
        }
        let Some(name) = head.uri.path().strip_prefix("/api/") else {
            // The page is the same for everyone, and has to load before it can send the secret.
            let asset = assets::find(head.uri.path()).filter(|_| head.method == Method::GET);
            return asset
                .map_or_else(Reply::not_found, |(kind, text)| Reply::ok(kind, text.into()));
        };
        if !head.headers.get(SECRET_HEADER).is_some_and(|given| self.secret.is(given.as_bytes())) {
            let cause = "this needs the secret: open the whole address that `fsm` printed";
            return Reply::refusal(StatusCode::UNAUTHORIZED, cause);
        }
        let call = match body {
            Ok(body) => Call { method: head.method.to_string(), name: name.into(), body },
            Err(refusal) => return refusal,
        };
        let (asker, reply) = oneshot::channel();
        let _ = self.errands.send((call, asker));
        let stopped = |_| Reply::refusal(StatusCode::SERVICE_UNAVAILABLE, "the viewer has stopped");
        reply.await.unwrap_or_else(stopped)
    }
}

/// `Host` gives away a site whose name was pointed at loopback, and `Origin` any other site.
/// The port is not compared with ours, so that a forwarded one works.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let own_origin = format!("http://{host}");
    ["127.0.0.1", "localhost"].contains(&name)
        && port.parse::<u16>().is_ok()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == *own_origin)
}

/// Reads to the end, and keeps no more than shows that there was too much.
async fn read(mut body: Incoming) -> Result<Vec<u8>, Reply> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|error| {
            Reply::refusal(StatusCode::BAD_REQUEST, format!("cannot read the request: {error}"))
        })?;
        if let Some(data) = frame.data_ref().filter(|_| bytes.len() <= MOST_BODY_BYTES) {
            bytes.extend_from_slice(data);
        }
    }
    if bytes.len() > MOST_BODY_BYTES {
        let cause = format!("a request holds at most {MOST_BODY_BYTES} bytes");
        return Err(Reply::refusal(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    Ok(bytes)
}
