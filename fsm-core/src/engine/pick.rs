//! A change that is about to be taken, and which of several survive.

use arrayvec::ArrayVec;
use fsm_model::{Dice, Effect, History, Model, StateId};

use super::tree::Goal;
use crate::agent::{Fields, View};
use crate::catalog::Catalog;
use crate::change::Flight;
use crate::rules::Choice;
use crate::store::Read;

/// Room for one of something for each active state.
pub(crate) type PerLeaf<T> = ArrayVec<T, { fsm_model::MOST_ACTIVE }>;

/// A choice or a request, with what it would exit.
#[derive(Clone, Copy)]
pub(crate) struct Pick {
    pub(crate) flight: Flight,
    pub(crate) owner: StateId,
    /// It is exited or paused, with its descendants.
    pub(super) exited: StateId,
    pub(super) target: StateId,
    history: Option<History>,
    /// What its owner has overshot by, for a `whenDone`.
    head_start: u64,
}

impl Pick {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of(view: View<'_, impl Read, impl Catalog>, choice: Choice) -> Self {
        let (model, Choice { rule, target, effect, history }) = (view.model(), choice);
        let owner = model.rules[rule as usize].owner;
        let exited = match effect {
            Effect::Stay => StateId::NONE,
            _ if model.layout.width() == 1 => view.lane(0),
            _ => view.exited(&model.rules[rule as usize]),
        };
        let mut pick = Self::requested(view, effect, target, exited);
        pick.flight.rule = Some(rule);
        if effect == Effect::Stay && owner != StateId::MACHINE {
            (pick.flight.from, pick.flight.to) = (owner, owner);
        }
        Self { owner, history, ..pick }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn requested(
        view: View<'_, impl Read, impl Catalog>,
        effect: Effect,
        target: StateId,
        exited: StateId,
    ) -> Self {
        let model = view.model();
        let from = view.lane(if model.layout.has_regions() {
            model.state(exited).lanes.0 as usize
        } else {
            0
        });
        let to = match effect {
            _ if target != StateId::NONE => target,
            Effect::Stay => from,
            Effect::Pop if view.top() > 0 => view.lane_of(view.top() - 1, 0),
            _ => model.state(StateId::MACHINE).initial,
        };
        let flight = Flight { effect, from, to, rule: None };
        Self { flight, owner: StateId::MACHINE, exited, target, history: None, head_start: 0 }
    }

    /// As [`Pick::of`], after any draw, which fetches `dice`. `dt` is zero in a message.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn settled(
        view: View<'_, impl Read, impl Catalog>,
        mut choice: Choice,
        (fields, dt): (Fields<'_>, u64),
        dice: &mut Option<Dice>,
    ) -> Self {
        let model = view.model();
        if !model.uses.open_choices {
            return Self::of(view, choice);
        }
        let rule = &model.rules[choice.rule as usize];
        if rule.chance.is_some() {
            let dice = dice.get_or_insert_with(|| view.dice());
            choice = Choice::of(model, view.draw(choice.rule as usize, fields, dice));
        }
        let head_start =
            if rule.waits_until_done() { view.get_carried_time(rule.owner, dt) } else { 0 };
        Self { head_start, ..Self::of(view, choice) }
    }

    #[inline(always)]
    pub(super) fn goal(&self) -> Goal {
        Goal { target: self.target, history: self.history, head_start: self.head_start }
    }

    /// The outermost state that it enters, unless it resumes a frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn entry(&self, model: &Model) -> StateId {
        match self.target {
            StateId::NONE => model.state(StateId::MACHINE).initial,
            target if model.layout.width() == 1 => target,
            target => model.child_towards(model.state(self.exited).parent, target),
        }
    }

    /// Whether both would exit a common state. Each exits an active one, so that is when one
    /// contains the other.
    pub(crate) fn conflicts_with(&self, other: &Self, model: &Model) -> bool {
        self.flight.effect != Effect::Stay
            && other.flight.effect != Effect::Stay
            && model.is_within(self.exited.max(other.exited), self.exited.min(other.exited))
    }
}

/// Asks each active leaf for its choice, and keeps the picks that survive their conflicts.
#[inline]
pub(crate) fn gather(
    view: View<'_, impl Read, impl Catalog>,
    picks: &mut PerLeaf<Pick>,
    choose: impl Fn(StateId) -> Option<Choice>,
    mut settle: impl FnMut(Choice) -> Pick,
) {
    let (model, mut seen) = (view.model(), PerLeaf::new());
    for leaf in view.leaves(view.top()) {
        let Some(choice) = choose(leaf).filter(|choice| !seen.contains(&choice.rule)) else {
            continue;
        };
        seen.push(choice.rule);
        let pick = settle(choice);
        let mut rivals = picks.iter().filter(|earlier| earlier.conflicts_with(&pick, model));
        if rivals.all(|rival| model.is_below(pick.owner, rival.owner)) {
            picks.retain(|earlier| !earlier.conflicts_with(&pick, model));
            picks.push(pick);
        }
    }
}
