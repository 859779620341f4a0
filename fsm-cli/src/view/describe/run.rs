//! The timeline as JSON. Its size does not grow with the run.

use serde_json::{Value as Json, json};

use super::{Look, diagnostics, list};
use crate::view::timeline::{Entry, Happening, Timeline};

/// How many entries of the log are sent on each side of the place that is looked at.
const NEARBY_ENTRIES: usize = 40;

pub(in crate::view) fn timeline(timeline: &Timeline, look: &Look) -> Json {
    let (now, log) = (timeline.now(), timeline.log());
    let skipped = timeline.skipped().map(|skip| {
        let (step, count) = (skip.steps.first(), skip.steps.len());
        json!({ "step": step, "count": count, "diagnostics": diagnostics(&skip.report) })
    });
    let lanes = timeline.track().lanes(timeline.steps()).map(|lane| {
        list(lane.into_iter().map(|(step, state)| json!({ "step": step, "state": state })))
    });
    let (previous, next) = log.neighbours(now.step);
    let upcoming = log.number_after(now.step);
    json!({
        "step": now.step,
        "steps": timeline.steps(),
        "seconds": now.clock.as_secs_f64(),
        "previous": previous.unwrap_or(0),
        "next": next.unwrap_or(timeline.steps()),
        "log": list(log.around(look.history.unwrap_or(upcoming), NEARBY_ENTRIES).map(entry)),
        "entries": { "first": log.numbers().start, "upcoming": upcoming, "end": log.numbers().end },
        "is_trimmed": log.numbers().start > 0,
        "track": list(lanes),
        "skipped": list(skipped),
    })
}

fn entry((number, entry): (usize, &Entry)) -> Json {
    let mut object = match &entry.happening {
        Happening::Change { from, to, effect, reason } => {
            json!({ "effect": effect.label(), "from": from, "to": to, "reason": reason })
        }
        Happening::Action(name) => json!({ "effect": "action", "text": name }),
        Happening::Fault(fault) => json!({ "effect": "fault", "reason": fault }),
        Happening::Message { text, has_fired } => {
            let reason = (!has_fired).then_some("fired no transition");
            json!({ "effect": "message", "text": text, "reason": reason })
        }
        Happening::Command(name) => json!({ "effect": name, "reason": "requested" }),
    };
    object["number"] = number.into();
    object["count"] = entry.count().into();
    object["step"] = entry.step.into();
    object["seconds"] = entry.clock.as_secs_f64().into();
    object
}
