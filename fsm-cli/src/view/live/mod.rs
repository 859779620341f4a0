//! The viewer on a running game: its agents, the chosen one's past, and the page's orders.

mod followed;
mod roll;
mod tuning;

use followed::Followed;
use fsm_core::__private::protocol::Steering;
use roll::Roll;
use serde_json::{Value as Json, json};

use super::control::Control;
use super::describe::{self, Look};
use super::routes::Subject;
use super::stage::Stage;
use super::tune::{self, Tuner};
use crate::attach::Link;

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Order {
    /// Shows this agent.
    Choose(u64),
    /// Lists only the agents with this in their names or states.
    Filter(String),
    /// Moves the playhead, and leaves the timeline as it is until `Follow`.
    Seek(usize),
    /// Goes back to the present.
    Follow,
    Hold,
    Step,
    Go,
    Break {
        state: String,
        is_set: bool,
    },
    /// Only `set`, which overrides the parameter.
    Control(Control),
    /// Ends the override of this parameter.
    Release(String),
    Fold {
        state: String,
        is_folded: bool,
    },
    Tune {
        id: tune::Id,
        value: String,
    },
    Undo,
}

pub(super) struct Live {
    roll: Roll,
    agent: Followed,
    stage: Stage,
}

impl Live {
    /// Waits until the game has an agent.
    pub(super) fn open(link: Link) -> Result<Self, String> {
        let mut roll = Roll::new(link);
        let agent = roll.wait_for(Followed::open)?;
        Ok(Self { roll, stage: Stage::new(agent.definition().clone()), agent })
    }

    fn show_rules(&mut self, notice: &str) {
        let definition = self.agent.definition();
        self.stage.diagnostics = describe::diagnostics(definition.warnings().report());
        self.stage.show(definition);
        self.stage.renew(notice);
    }

    fn choose(&mut self, id: u64) -> Result<(), String> {
        let mut agent =
            Followed::open(&mut self.roll.link, id)?.ok_or("that agent has left the game")?;
        agent.tuning.inherit(&mut self.agent.tuning);
        (self.agent, self.roll.is_new) = (agent, false);
        self.show_rules("");
        Ok(())
    }

    fn steer(&mut self, steering: Steering) -> Result<(), String> {
        if self.agent.has_left {
            return Err("this agent has left the game".into());
        }
        self.roll.link.steer(self.agent.listing.id, steering)?;
        self.roll.expire();
        Ok(())
    }

    /// After a refusal, too, the page's knobs may be stale.
    fn tune(
        &mut self,
        change: impl FnOnce(&mut Tuner) -> Result<String, String>,
    ) -> Result<Option<String>, String> {
        self.stage.renew("");
        let remark = self.agent.tuning.change(self.stage.shown(), change)?;
        self.agent.follow();
        Ok(Some(remark))
    }

    fn overriding(&self, parameter: String, bits: Option<u64>) -> Steering {
        Steering::Override { parameter, bits, edition: self.agent.edition() }
    }
}

impl Subject for Live {
    type Order = Order;

    fn catch_up(&mut self) {
        if self.roll.refresh() {
            self.agent.forget();
        }
        if let Some(id) = self.roll.successor(&self.agent.listing.name) {
            _ = self.choose(id);
        }
        if self.roll.trouble.is_none() {
            self.roll.trouble = self.agent.catch_up(&mut self.roll.link).err();
        }
        if self.stage.shown() != self.agent.definition() {
            self.show_rules(self.agent.reload_notice());
        } else if self.agent.tuning.has_waited_in_vain(self.stage.shown()) {
            self.stage.renew(if self.agent.listing.is_held {
                "A held agent takes the new value at its next step."
            } else {
                "The game has not reloaded the file."
            });
        }
    }

    fn obey(&mut self, order: Order) -> Result<Option<String>, String> {
        match order {
            Order::Choose(id) => self.choose(id)?,
            Order::Filter(text) => self.roll.filter = text.to_lowercase(),
            Order::Seek(step) => self.agent.seek(step),
            Order::Follow => self.agent.follow(),
            Order::Hold => self.steer(Steering::Hold)?,
            Order::Step => self.steer(Steering::Step).map(|()| self.agent.follow())?,
            Order::Go => self.steer(Steering::Go).map(|()| self.agent.follow())?,
            Order::Break { state, is_set } => self.steer(Steering::Break { state, is_set })?,
            Order::Control(Control::Set { parameter, value }) => {
                self.agent.follow();
                self.catch_up();
                let bits = super::control::bits(self.agent.definition(), &parameter, &value)?;
                self.steer(self.overriding(parameter, Some(bits)))?;
            }
            Order::Control(_) => {
                return Err("only parameters can be changed in a running game".into());
            }
            Order::Release(parameter) => self.steer(self.overriding(parameter, None))?,
            Order::Fold { state, is_folded } => self.stage.fold(state, is_folded)?,
            Order::Tune { id, value } => return self.tune(|tuner| tuner.tune(id, &value)),
            Order::Undo => return self.tune(Tuner::undo),
        }
        Ok(None)
    }

    fn machine(&self) -> Json {
        let tuning = self.agent.tuning.describe(self.stage.shown());
        self.stage.describe(&self.agent.path(), &tuning)
    }

    fn moment(&self, look: &Look) -> Json {
        let (agent, overrides) = (&self.agent, self.agent.overrides());
        let mut moment = self.stage.moment(&agent.timeline, look);
        // A held agent has not seen a new override yet, and its control must not spring back.
        for (index, _, value) in overrides.iter().filter(|_| agent.is_following) {
            moment["agent"]["values"][index] = value.to_string().into();
        }
        let model = agent.definition().outline().__model();
        let overrides = overrides.iter().map(|(index, text, _)| {
            json!({ "parameter": index, "value": text, "is_kept": model.changes_parameter(*index) })
        });
        moment["game"] = json!({
            "name": self.roll.link.game().name,
            "trouble": self.roll.trouble,
            "roll": self.roll.describe(),
            "agent": (!agent.has_left).then_some(agent.listing.id),
            "agent_name": agent.listing.name,
            "is_following": agent.is_following,
            "is_held": agent.listing.is_held,
            "is_cut_short": agent.is_cut_short,
            "broke_at": agent.controls.broke_at,
            "breaks": agent.controls.breaks,
            "overrides": overrides.collect::<Vec<_>>(),
        });
        moment
    }

    fn script(&self) -> String {
        self.agent.timeline.script()
    }
}
