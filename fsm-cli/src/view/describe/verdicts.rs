//! Why each transition of the active states is or is not firing.

use std::collections::HashMap;

use fsm_core::explain::Explanation;
use fsm_core::outline::MessageInfo;
use fsm_core::{LoadedMachine, StateMachine};
use serde_json::{Value as Json, json};

use super::list;
use crate::view::control::Draft;

type Explained<'a> = Explanation<'a, LoadedMachine>;

/// A transition that waits for a message is judged by that message's draft, if there is one.
pub(super) fn why(machine: &LoadedMachine, drafts: &[Draft]) -> Json {
    let mut by_message = HashMap::new();
    list(machine.explain().iter().map(|general| {
        let index = general.transition.index();
        let cases = general.transition.messages().filter_map(|message| {
            let judged =
                by_message.entry(message.name()).or_insert_with(|| judge(machine, message, drafts));
            Some(match judged.as_ref()? {
                Ok(all) => verdict(all.iter().find(|it| it.transition.index() == index)?),
                Err(cause) => ("blocked", cause.clone()),
            })
        });
        let best = cases.min_by_key(|(status, _)| *status == "blocked");
        let (status, verdict) = best.unwrap_or_else(|| verdict(general));
        json!({ "transition": index, "status": status, "verdict": verdict })
    }))
}

fn judge<'a>(
    machine: &'a LoadedMachine,
    message: MessageInfo<'_, LoadedMachine>,
    drafts: &[Draft],
) -> Option<Result<Vec<Explained<'a>>, String>> {
    let values = match drafts.iter().find(|draft| draft.message == message.name()) {
        Some(draft) => draft.values(message),
        None if message.fields().len() == 0 => Ok(Vec::new()),
        None => return None,
    };
    values.map(|values| Some(machine.explain_message(&message.build(&values)?))).transpose()
}

fn verdict(explained: &Explained<'_>) -> (&'static str, String) {
    let status = match (explained.obstacles.is_empty(), explained.transition.messages().len()) {
        (false, _) => "blocked",
        (true, 0) => "ready",
        (true, _) => "listening",
    };
    (status, explained.verdict().to_string())
}

/// As a script's `why` prints it.
pub(in crate::view) fn why_in_words(machine: &LoadedMachine) -> String {
    let lines: Vec<_> = machine.explain().iter().map(ToString::to_string).collect();
    if lines.is_empty() { "the active states have no transitions".into() } else { lines.join("\n") }
}
