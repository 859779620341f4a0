//! `fsm attach`: the agents of a running game.

mod link;
mod names;
mod rules;

use std::fmt::Write;

use fsm_core::__private::protocol::{Listing, News, Origin};
use fsm_core::StateMachine;
pub use link::Link;
pub(crate) use names::labels;
pub use rules::definition_of;
pub(crate) use rules::file_on_disk;

use crate::output::{self, Failure};
use crate::runner::{expect_line, leaves_of};

#[derive(clap::Args)]
pub(crate) struct Attach {
    /// Print each agent and its states, and open no viewer
    #[arg(long, conflicts_with_all = ["script", "port", "no_open"])]
    list: bool,
    /// Print this agent's recent past as a script for `fsm run`, and open no viewer
    #[arg(long, value_name = "NAME", conflicts_with_all = ["port", "no_open"])]
    script: Option<String>,
    /// The game's name or process id, if several are running
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    #[command(flatten)]
    page: crate::view::Page,
}

impl Attach {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let mut link = Link::find(self.game.as_deref()).map_err(Failure::Message)?;
        let text = match &self.script {
            Some(name) => script(&mut link, name),
            None if self.list => list(&mut link),
            None => return crate::view::attach(link, &self.page),
        };
        output::print(text.map_err(Failure::Message)?.as_bytes())
    }
}

fn list(link: &mut Link) -> Result<String, String> {
    let (agents, mut text) = (link.agents()?, String::new());
    if agents.is_empty() {
        output::note(&format!("note: {} watches no agent yet", link.game().name));
    }
    for (label, agent) in labels(&agents).iter().zip(&agents) {
        let _ = writeln!(text, "{label}\t{}", states_of(agent));
    }
    Ok(text)
}

pub(crate) fn states_of(agent: &Listing) -> String {
    let states =
        if agent.leaves.is_empty() { "(not started)".into() } else { agent.leaves.join(", ") };
    if agent.is_held { states + " (held)" } else { states }
}

fn script(link: &mut Link, name: &str) -> Result<String, String> {
    let id = names::find(&link.agents()?, name)?;
    let gone = || format!("{name} has just left the game");
    let Some(News { agent, origin: Some(origin), script, is_cut_short, .. }) =
        link.follow(id, None)?
    else {
        return Err(gone());
    };
    if is_cut_short {
        output::note(CUT_SHORT);
    }
    let leaves = if agent.leaves.is_empty() { first_leaves(&origin)? } else { agent.leaves };
    Ok(script + &expect_line(&leaves))
}

const CUT_SHORT: &str =
    "note: the game keeps less of this agent's past than it asked for, to save memory";

/// `expect` starts a machine that has not started.
fn first_leaves(origin: &Origin) -> Result<Vec<String>, String> {
    let mut machine = definition_of(origin)?.spawn();
    machine.start(&mut ());
    Ok(leaves_of(&machine))
}
