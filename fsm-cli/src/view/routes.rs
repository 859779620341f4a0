//! What each call of the page asks of what it shows.

use hyper::StatusCode;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::describe::Look;
use super::server::{Call, Reply};

/// What the page shows: a simulated agent, or those of a game.
pub(super) trait Subject {
    type Order: DeserializeOwned;

    /// Takes in what has happened elsewhere, before anything is described.
    fn catch_up(&mut self);

    /// Gives what the user should hear of it. A refused order changes nothing, and the error says why.
    fn obey(&mut self, order: Self::Order) -> Result<Option<String>, String>;

    fn machine(&self) -> Json;

    fn moment(&self, look: &Look) -> Json;

    /// The run up to the playhead.
    fn script(&self) -> String;
}

pub(super) fn answer(call: &Call, subject: &mut impl Subject) -> Reply {
    subject.catch_up();
    route(call, subject).unwrap_or_else(|refusal| refusal)
}

fn route(call: &Call, subject: &mut impl Subject) -> Result<Reply, Reply> {
    Ok(match (&*call.method, &*call.name) {
        ("GET", "machine") => Reply::json(&subject.machine()),
        ("GET", "moment") => Reply::json(&subject.moment(&Look::default())),
        ("POST", "look") => Reply::json(&subject.moment(&read(call)?)),
        ("GET", "script") => Reply::ok("text/plain", subject.script()),
        ("POST", "order") => {
            let refuse = |cause| Reply::refusal(StatusCode::UNPROCESSABLE_ENTITY, cause);
            let remark = subject.obey(read(call)?).map_err(refuse)?;
            subject.catch_up();
            let mut moment = subject.moment(&Look::default());
            if let Some(remark) = remark {
                moment["remark"] = remark.into();
            }
            Reply::json(&moment)
        }
        _ => Reply::not_found(),
    })
}

fn read<T: DeserializeOwned>(call: &Call) -> Result<T, Reply> {
    serde_json::from_slice(&call.body).map_err(|error| {
        Reply::refusal(StatusCode::BAD_REQUEST, format!("cannot read the {}: {error}", call.name))
    })
}
