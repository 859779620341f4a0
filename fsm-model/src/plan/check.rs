//! Every kind of gate, as a few kinds of check.

use alloc::vec::Vec;

use crate::{
    Condition, Duration, Effect, Gate, Model, Rule, RuleId, Slot, StateId, Test, Wait, wait_end,
};

/// With more states to ask about than this, a look at the active ones is quicker.
const MOST_STATES_NAMED: usize = 8;

/// The smallest part of what a plan checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// A part of a rule's `conditions`, or whether a state is active.
    Test(Test),
    /// Whether a paused frame holds a state.
    IsPaused(StateId),
    /// Whether the nanoseconds in a slot have reached a wait that, if computed, reads only settings.
    Reached(Slot, Wait),
    /// Whether the clock in the first slot has reached the evaluated duration in the second.
    Lasted(Slot, Slot),
    /// Whether an active state is done, as the reference search finds.
    IsDone(StateId),
    /// Whether a rule passes its gate at this index, as the reference search finds.
    Passes(RuleId, usize),
}

pub(super) fn is_in(state: StateId, wanted: bool) -> Condition<Check> {
    Condition::Test(Check::Test(Test::IsIn(state)), wanted)
}

pub(super) fn lift(condition: &Condition) -> Condition<Check> {
    condition.substitute(&mut |&test, wanted| Condition::Test(Check::Test(test), wanted))
}

/// With the settings that all variants agree on as constants.
pub(super) fn agreed(model: &Model, condition: &Condition<Check>) -> Condition<Check> {
    condition.substitute(&mut |&check, wanted| match check.in_each_variant(wanted, model) {
        Some(mut forms) if forms.iter().all(|form| *form == forms[0]) => forms.swap_remove(0),
        _ => Condition::Test(check, wanted),
    })
}

pub(super) struct Lowering<'a> {
    model: &'a Model,
    /// By state: its `final` children.
    ends: Vec<Vec<StateId>>,
    holders: Vec<StateId>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut ends = alloc::vec![Vec::new(); model.states.len()];
        for id in model.state_ids().filter(|&id| model.state(id).is_final) {
            ends[model.state(id).parent.index()].push(id);
        }
        Self {
            model,
            ends,
            holders: model.state_ids().filter(|&id| !model.state(id).interruptible).collect(),
        }
    }

    /// The checks that take a loop come last, where the others mostly spare them.
    pub(super) fn enabled(&self, id: RuleId) -> Condition<Check> {
        let rule = &self.model.rules[id];
        let gates = rule.gates.iter().enumerate().map(|(index, gate)| {
            self.gate(rule, gate).unwrap_or(Condition::Test(Check::Passes(id, index), true))
        });
        let whole = Condition::all([is_in(rule.owner, true)].into_iter().chain(gates));
        let mut parts = agreed(self.model, &whole).into_factors();
        parts.sort_by_key(|part| {
            matches!(
                part,
                Condition::Test(
                    Check::IsPaused(_)
                        | Check::IsDone(_)
                        | Check::Passes(..)
                        | Check::Test(Test::Computed(_)),
                    _
                )
            )
        });
        Condition::all(parts)
    }

    fn gate(&self, rule: &Rule, gate: &Gate) -> Option<Condition<Check>> {
        let options = self.model.options(rule).iter();
        Some(match gate {
            Gate::NotEnded => Condition::all(few(&self.ends[rule.owner.index()])?.map(|end| {
                if rule.owner == StateId::MACHINE {
                    self.nowhere(end)
                } else if self.model.ends_on_entry(end) {
                    is_in(end, false)
                } else {
                    self.lower_done(end).negate()
                }
            })),
            Gate::Uninterrupted => {
                let holds = |&holder: &_| options.clone().any(|it| self.would_hold(holder, it));
                Condition::all(few(&self.holders)?.filter(holds).map(|holder| is_in(holder, false)))
            }
            Gate::Elsewhere => Condition::all(options.map(|option| match option.effect {
                Effect::Stay | Effect::Pop => Condition::ALWAYS,
                Effect::Clear => is_in(option.target, false),
                Effect::To | Effect::Push => self.nowhere(option.target),
            })),
            Gate::Cooled(timer, _) => {
                Condition::Test(Check::Reached(*timer, Wait::Fixed(1)), false)
            }
            Gate::Conditions(condition) | Gate::Open(condition) => lift(condition),
            Gate::Held(_, wait @ Wait::Computed(_))
            | Gate::InState(_, wait @ Wait::Computed(_))
                if wait.seconds_in(self.model, 0).is_none() =>
            {
                return None;
            }
            Gate::Held(time, wait) | Gate::InState(time, wait) => {
                Condition::Test(Check::Reached(*time, *wait), true)
            }
            Gate::Done(StateId::NONE) => self.lower_done_if_active(rule.owner),
            Gate::Done(child) => self.lower_done(*child),
        })
    }

    /// That `state` is active and done.
    pub(super) fn lower_done(&self, state: StateId) -> Condition<Check> {
        Condition::all([is_in(state, true), self.lower_done_if_active(state)])
    }

    fn lower_done_if_active(&self, state: StateId) -> Condition<Check> {
        let unrolled = self.done(state, &mut { MOST_STATES_NAMED });
        unrolled.unwrap_or(Condition::Test(Check::IsDone(state), true))
    }

    /// That an active state is done, if it takes no more than `room` others to say.
    fn done(&self, id: StateId, room: &mut usize) -> Option<Condition<Check>> {
        let (model, state) = (self.model, self.model.state(id));
        let clock = model.layout.clocks.at(state.clock.into());
        let mut below = |child| {
            *room = room.checked_sub(1)?;
            self.done(child, room)
        };
        Some(match state.duration {
            Some(Duration::Fixed(seconds)) => {
                Condition::Test(Check::Reached(clock, Wait::Fixed(wait_end(seconds)?)), true)
            }
            Some(Duration::Evaluated(_, offset)) => Condition::Test(
                Check::Lasted(clock, model.layout.durations.at(offset as usize)),
                true,
            ),
            None if state.is_leaf() => Condition::settled(state.is_final),
            None if state.parallel => {
                Condition::all(model.children(id).map(below).collect::<Option<Vec<_>>>()?)
            }
            None => {
                let ends = self.ends[id.index()].iter();
                let ends = ends.map(|&end| Some(Condition::all([is_in(end, true), below(end)?])));
                Condition::any(ends.collect::<Option<Vec<_>>>()?)
            }
        })
    }

    /// The state is neither active nor paused.
    fn nowhere(&self, state: StateId) -> Condition<Check> {
        let has_stack = self.model.layout.frames > 1;
        let unpaused = has_stack.then_some(Condition::Test(Check::IsPaused(state), false));
        Condition::all([is_in(state, false)].into_iter().chain(unpaused))
    }

    /// Whether `holder` holds the rule back whenever both it and the rule's owner are active.
    fn would_hold(&self, holder: StateId, rule: &Rule) -> bool {
        let exited = match rule.effect {
            Effect::To if !rule.any_state => rule.exited,
            Effect::To if self.model.are_side_by_side(holder, rule.target) => return false,
            _ => holder,
        };
        self.model.holds_back(holder, rule, exited)
    }
}

fn few(states: &[StateId]) -> Option<impl Iterator<Item = StateId>> {
    (states.len() <= MOST_STATES_NAMED).then(|| states.iter().copied())
}
