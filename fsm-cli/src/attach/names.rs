//! What agents are called, given that games may give many the same name.

use std::collections::HashMap;

use fsm_core::__private::protocol::Listing;

/// One for each, on one line. A name that is not unique gets the agent's number: `Goblin#12`.
pub(crate) fn labels(agents: &[Listing]) -> Vec<String> {
    let mut counts = HashMap::<_, usize>::new();
    for agent in agents {
        *counts.entry(printable(&agent.name)).or_default() += 1;
    }
    let label = |agent: &Listing| match printable(&agent.name) {
        name if counts[&name] > 1 || name.is_empty() || number_in(&name).is_some() => {
            numbered(agent)
        }
        name => name,
    };
    agents.iter().map(label).collect()
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}

fn numbered(agent: &Listing) -> String {
    format!("{}#{}", printable(&agent.name), agent.id)
}

fn number_in(label: &str) -> Option<u64> {
    label.rsplit_once('#')?.1.parse().ok()
}

/// The agent with this label or name. A numbered label holds even once its namesakes have gone.
pub(super) fn find(agents: &[Listing], wanted: &str) -> Result<u64, String> {
    if let Some(agent) = agents.iter().find(|agent| numbered(agent) == wanted) {
        return Ok(agent.id);
    }
    let named: Vec<_> =
        agents.iter().filter(|agent| printable(&agent.name) == printable(wanted)).collect();
    match named[..] {
        [agent] => Ok(agent.id),
        [] if agents.is_empty() => {
            Err(format!("there is no agent `{wanted}`; the game watches none yet"))
        }
        [] => {
            let labels = labels(agents);
            let help = fsm_lang::suggestion(wanted, labels.iter().map(String::as_str));
            Err(format!("there is no agent `{wanted}`; {help}"))
        }
        [first, ..] => Err(format!(
            "{} agents are called `{wanted}`; give one as `--list` shows it, such as `{}`",
            named.len(),
            numbered(first)
        )),
    }
}
