//! Whether a rule is enabled, by the plain reading of each gate.

use fsm_model::{Effect, Gate, Operand, Rule, StateId, Test, Wait, wait_end};

use super::View;
use crate::catalog::Catalog;
use crate::store::Read;

/// The bits of each field of the message in flight, by its index in the model.
pub(crate) type Fields<'a> = &'a dyn Fn(usize) -> u64;

/// For an update.
pub(crate) const NO_FIELDS: Fields<'static> = &|_| 0;

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    pub(crate) fn is_enabled(self, rule: &Rule, fields: Fields<'_>) -> bool {
        rule.gates.iter().all(|gate| self.passes(rule, gate, fields))
    }

    pub(crate) fn passes(self, rule: &Rule, gate: &Gate, fields: Fields<'_>) -> bool {
        match *gate {
            Gate::NotEnded => self.end(rule.owner).is_none(),
            Gate::Uninterrupted => self.holder(rule).is_none(),
            Gate::Elsewhere => {
                self.model().options(rule).iter().all(|&Rule { target, effect, .. }| {
                    let is_paused = effect != Effect::Clear && self.is_below_top(target);
                    target == StateId::NONE || !(self.is_active(target) || is_paused)
                })
            }
            Gate::Done(child) => {
                (child == StateId::NONE || self.is_active(child))
                    && self.overshoot(rule.owner).is_some()
            }
            Gate::Cooled(timer, _) => self.store.read(timer) == 0,
            Gate::Conditions(ref condition) | Gate::Open(ref condition) => {
                condition.holds(&|test| self.outcome(test, fields))
            }
            Gate::Held(time, wait) | Gate::InState(time, wait) => {
                self.is_over(wait, self.store.read(time), fields)
            }
        }
    }

    pub(crate) fn outcome(self, test: &Test, fields: Fields<'_>) -> bool {
        let bits = |operand| match operand {
            Operand::Parameter(index) => self.parameter(index),
            Operand::Field(index) => fields(index.into()) as u32,
            Operand::Constant(bits) => bits,
        };
        match test {
            Test::Compare(comparison) => {
                comparison.holds(bits(comparison.left), bits(comparison.right))
            }
            Test::IsIn(state) => self.is_active(*state),
            Test::Computed(id) => self.compute(*id, fields).bits() != 0,
        }
    }

    /// The outcome of one of a plan's checks.
    #[cfg(feature = "std")]
    pub(crate) fn check(self, check: &fsm_model::plan::Check, fields: Fields<'_>) -> bool {
        use fsm_model::plan::Check;

        use super::terms::Elapsed;
        match *check {
            Check::Test(test) => self.outcome(&test, fields),
            Check::IsPaused(state) => self.is_below_top(state),
            Check::IsDone(state) => self.overshoot(state).is_some(),
            Check::Reached(time, wait) => self.is_over(wait, self.store.read(time), fields),
            Check::Lasted(clock, duration) => {
                Elapsed(self.store.read(clock)).reaches(self.duration_in(duration.cell as usize))
            }
            Check::Passes(rule, gate) => {
                let rule = &self.model().rules[rule];
                self.passes(rule, &rule.gates[gate], fields)
            }
        }
    }

    /// The nanoseconds at which a wait is over, if it ever is.
    pub fn wait_end(self, wait: Wait, fields: Fields<'_>) -> Option<u64> {
        match wait {
            Wait::Fixed(end) => Some(end),
            Wait::Parameter(index) => wait_end(f32::from_bits(self.parameter(index))),
            Wait::Computed(id) => wait_end(self.compute(id, fields).float()),
        }
    }

    fn is_over(self, wait: Wait, time: u64, fields: Fields<'_>) -> bool {
        self.wait_end(wait, fields).is_some_and(|end| time >= end)
    }

    /// The `final` child in which `owner` has ended: in any frame for the machine.
    pub(crate) fn end(self, owner: StateId) -> Option<StateId> {
        let model = self.model();
        let lowest = if owner == StateId::MACHINE { 0 } else { self.top() };
        let mut states = (lowest..=self.top()).flat_map(|frame| self.frame(frame));
        states.find(|&id| {
            model.state(id).is_final
                && model.state(id).parent == owner
                && (model.ends_on_entry(id) || self.overshoot(id).is_some())
        })
    }

    /// An active state whose `interruptible = false` holds a rule back, or another of its options.
    pub(crate) fn holder(self, rule: &Rule) -> Option<StateId> {
        self.model().options(rule).iter().find_map(|option| {
            let exited = self.exited(option);
            self.frame(self.top()).find(|&id| self.model().holds_back(id, option, exited))
        })
    }

    /// The state that a rule would exit or pause now, with its descendants.
    #[inline]
    pub(crate) fn exited(self, rule: &Rule) -> StateId {
        match rule.exited {
            StateId::NONE => self.least_exited(rule.effect, rule.target),
            fixed => fixed,
        }
    }

    /// The same for a change whose owner does not matter: one from `anyState` or from code.
    #[inline]
    pub(crate) fn least_exited(self, effect: Effect, target: StateId) -> StateId {
        let model = self.model();
        let kept = match effect {
            Effect::Stay => return StateId::NONE,
            Effect::To => model.lineage(target).find(|&id| self.is_active(id)).unwrap_or_default(),
            _ => StateId::MACHINE,
        };
        if kept == target && effect == Effect::To {
            return target;
        }
        model.child_towards(kept, self.lane(model.state(kept).lanes.0 as usize))
    }
}
