//! The reference search: what a leaf picks, with no plan. `explain` uses it, it runs the machines
//! that are past the plan's budget, and the tests hold every fast path to it.

use fsm_model::{RuleId, StateId};

use super::gates::Fields;
use super::{NO_FIELDS, Tick, View};
use crate::catalog::{Catalog, Space};
use crate::handle::Payload;
use crate::store::{Read, Store};

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// The first enabled rule of an active leaf, for the message with this index or for an update.
    pub(crate) fn search(
        self,
        leaf: StateId,
        message: Option<usize>,
        fields: Fields<'_>,
    ) -> Option<RuleId> {
        let model = self.model();
        model.candidates(leaf).find(|&id| {
            model.rules[id].answers(message) && self.is_enabled(&model.rules[id], fields)
        })
    }

    /// The first enabled reaction from the id `from` on. Ids ascend in the order that reactions run.
    #[inline]
    pub(crate) fn next_reaction(
        self,
        from: RuleId,
        message: Option<usize>,
        fields: Fields<'_>,
    ) -> Option<RuleId> {
        let model = self.model();
        let of = |owner: StateId| {
            let all = model.state(owner).reactions.indices();
            (all.start.max(from)..all.end).find(|&id| {
                model.rules[id].answers(message) && self.is_enabled(&model.rules[id], fields)
            })
        };
        of(StateId::MACHINE).or_else(|| self.frame(self.top()).find_map(of))
    }

    /// Gives `choose` the index and the fields of a game's message, unless the model lacks it.
    #[inline]
    pub(crate) fn with_fields<T>(
        self,
        message: &impl Payload,
        choose: impl FnOnce(usize, Fields<'_>) -> Option<T>,
    ) -> Option<T> {
        let index = self.catalog.position(Space::Message, message.key())?;
        choose(index, &|field| message.field(self.catalog.field_position(index, field)))
    }
}

/// The fields of the message in flight, if there is one.
#[inline(always)]
pub(crate) fn fields_of<'a>(
    catalog: &'a (impl Catalog + ?Sized),
    message: Option<&'a impl Payload>,
) -> impl Fn(usize) -> u64 {
    move |field| {
        let read = |message: &_| {
            let index = catalog.position(Space::Message, Payload::key(message))?;
            Some(Payload::field(message, catalog.field_position(index, field)))
        };
        message.and_then(read).unwrap_or(0)
    }
}

impl<S: Store, C: Catalog> Tick<'_, S, C> {
    /// Advances the `heldFor` timers and done flags of the machine and of each active state.
    pub(crate) fn search(&mut self) {
        let model = self.agent.model();
        self.search_owner(StateId::MACHINE);
        self.each_lane(|timers, leaf| {
            model.state(leaf).path.iter().for_each(|&id| timers.search_owner(id));
        });
    }

    fn search_owner(&mut self, owner: StateId) {
        let model = self.agent.model();
        if let Some(flags) = model.state(owner).done_flags {
            self.run_if(flags, self.agent.view().overshoot(owner).is_some());
        }
        for id in model.state(owner).owned().indices() {
            let rule = &model.rules[id];
            // The options of a transition share its timer.
            let is_first = rule.chance.is_none_or(|chance| chance.options.indices().start == id);
            if let Some((timer, _)) = rule.held().filter(|_| is_first) {
                let view = self.agent.view();
                let holds = rule.condition().holds(&|test| view.outcome(test, NO_FIELDS));
                self.run_if(timer, holds);
            }
        }
    }
}
