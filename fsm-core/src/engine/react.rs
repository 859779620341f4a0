//! Reactions, which run before a round chooses.

use fsm_model::RuleId;

use super::Engine;
use super::pick::Pick;
use super::take::cause;
use crate::agent::fields_of;
use crate::catalog::Space;
use crate::handle::Payload;
use crate::rules::{Choice, Rules};
use crate::store::Store;
use crate::{Behavior, StateMachine};

impl<M, S, R, B> Engine<'_, M, S, R, B>
where
    M: StateMachine,
    S: Store<Value = M::Value>,
    R: Rules<M::Message>,
    B: Behavior<M> + ?Sized,
{
    /// For a message, or for an update. Those before the id `from` have had their turn.
    #[inline(always)]
    pub(crate) fn react(&mut self, from: RuleId, message: Option<&M::Message>) {
        if self.agent.model().uses.reactions {
            self.reborrow().react_apart(from, message);
        }
    }

    #[inline(never)]
    fn react_apart(mut self, mut from: RuleId, message: Option<&M::Message>) {
        let (model, catalog) = (self.agent.model(), self.agent.catalog);
        let index = message.and_then(|message| catalog.position(Space::Message, message.key()));
        let fields = &fields_of(catalog, message);
        while let Some(id) = self.agent.view().next_reaction(from, index, fields) {
            self.game.behavior.__fired(id);
            let pick = &Pick::of(self.agent.view(), Choice::of(model, id));
            let cause = cause(model, pick, &[], message);
            self.game.run_steps(&mut self.agent, pick, |rule| &rule.before, cause);
            self.game.run_steps(&mut self.agent, pick, |rule| &rule.between, cause);
            from = id + 1;
        }
    }
}
