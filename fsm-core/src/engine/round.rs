//! Steps 3 and 4: one round of transitions.

use super::Engine;
use super::pick::{PerLeaf, Pick, gather};
use crate::agent::fields_of;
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
    /// A round for a message, or for an update. Says whether anything was taken.
    pub(super) fn round(&mut self, message: Option<&M::Message>) -> bool {
        if !self.agent.layout().has_regions() {
            let choice = self.choose(self.agent.view().lane(0), message);
            return choice.is_some_and(|choice| self.take_choice(choice, message));
        }
        let mut picks = PerLeaf::new();
        self.gather(&mut picks, message, |engine, leaf| engine.choose(leaf, message));
        self.take_admitted(&mut picks, message);
        !picks.is_empty()
    }

    /// What the active leaves pick, with their draws made.
    #[inline]
    pub(super) fn gather(
        &mut self,
        picks: &mut PerLeaf<Pick>,
        message: Option<&M::Message>,
        choose: impl Fn(&Self, fsm_model::StateId) -> Option<Choice>,
    ) {
        let (view, fields) = (self.agent.view(), &fields_of(self.agent.catalog, message));
        let (mut dice, dt) = (None, self.dt_of(message));
        let settle = |choice| Pick::settled(view, choice, (fields, dt), &mut dice);
        gather(view, picks, |leaf| choose(self, leaf), settle);
        self.agent.keep_dice(dice);
    }

    /// A message takes no time, even inside an update.
    #[inline(always)]
    fn dt_of(&self, message: Option<&M::Message>) -> u64 {
        if message.is_some() { 0 } else { self.game.queue.dt }
    }

    #[inline]
    pub(super) fn choose(
        &self,
        leaf: fsm_model::StateId,
        message: Option<&M::Message>,
    ) -> Option<Choice> {
        let (rules, store) = (self.agent.catalog, &*self.agent.store);
        match message {
            Some(message) => rules.answer(leaf, message, store),
            None => rules.poll(leaf, store),
        }
    }

    /// Takes the choice of the only active leaf, and says whether it could be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_choice(&mut self, choice: Choice, message: Option<&M::Message>) -> bool {
        let (view, fields) = (self.agent.view(), &fields_of(self.agent.catalog, message));
        let mut dice = None;
        let picks = &[Pick::settled(view, choice, (fields, self.dt_of(message)), &mut dice)];
        self.agent.keep_dice(dice);
        let is_admitted = self.admit(&picks[0], message).is_ok();
        if is_admitted {
            self.take(picks, picks, message, None);
        }
        is_admitted
    }

    /// Takes picks together, and leaves in `picks` those that were not refused.
    pub(super) fn take_admitted(
        &mut self,
        picks: &mut PerLeaf<Pick>,
        message: Option<&M::Message>,
    ) {
        picks.retain(|pick| self.admit(pick, message).is_ok());
        if !picks.is_empty() {
            self.reborrow().take_several(picks, message, None);
        }
    }
}
