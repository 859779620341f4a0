//! What holds one transition back, gate by gate.

use core::fmt;
use core::time::Duration;
use std::vec::Vec;

use fsm_model::{Condition, Expression, Gate, Model, Rule, Value, wait_end};

use super::failed_test::FailedTest;
use super::foresight::Foresight;
use crate::StateMachine;
use crate::agent::View;
use crate::catalog::Catalog;
use crate::outline::{StateInfo, TransitionInfo};
use crate::store::Read;

/// One thing that keeps a transition from firing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Obstacle<'a, M: StateMachine> {
    /// It would cut this state short, from outside and without `force`.
    NotInterruptible(StateInfo<'a, M>),
    /// It is in an `anyState` list that this `final` state has switched off.
    Ended(StateInfo<'a, M>),
    /// It is in `anyState`, and its target is active or paused already.
    Skipped,
    /// A part of its conditions fails.
    Condition(FailedTest<'a>),
    /// Every side of an `or` fails. Each has its own obstacles, and clearing one side's is enough.
    Alternatives(Vec<Vec<Self>>),
    /// Its conditions are false whatever the parameters are.
    NeverTrue,
    /// Whether it is taken depends on the fields of a message that has yet to come.
    Fields,
    /// Its `minimumTimeInState` has this long left; `None` if it never ends.
    MinimumTime(Option<Duration>),
    /// Its conditions must hold for this much longer; `None` if that never ends.
    HeldFor(Option<Duration>),
    /// Its `cooldown` has this long left.
    Cooldown(Duration),
    /// It is an option, and its `weight` is this, which is not a finite number above zero.
    Weight(f32),
    /// It has `whenDone`, and its state is not; with the time left, if that is all that it takes.
    NotDone(Option<Duration>),
    /// Each of its messages would be put aside.
    Deferred,
    /// This other transition would be taken instead.
    Outranked(TransitionInfo<'a, M>),
    /// It pushes, and the stack is full.
    StackFull,
}

/// What holds a rule back whatever the others do, and whether its conditions can be judged without
/// a message's fields.
pub(super) fn obstacles<'a, M: StateMachine>(
    catalog: &'a impl Catalog,
    store: &impl Read,
    foresight: Foresight<'_>,
    rule: &'a Rule,
) -> (Vec<Obstacle<'a, M>>, bool) {
    let (mut found, mut is_decided) = (Vec::new(), true);
    let (model, view) = (catalog.model(), View { store, catalog });
    let info = |state| StateInfo::new(catalog, state);
    let left = |time, wait| {
        view.wait_end(wait, foresight.fields())
            .map(|end| Duration::from_nanos(end - view.store.read(time)))
    };
    let mut messages = rule.on.iter().map(|&it| usize::from(it)).filter(|&it| foresight.allows(it));
    if !rule.on.is_empty() && messages.all(|message| view.defers(view.top(), message)) {
        found.push(Obstacle::Deferred);
    }
    for gate in rule.gates.iter() {
        match *gate {
            Gate::Conditions(ref condition) | Gate::Open(ref condition) => {
                let mut failed = Vec::new();
                let truth = judge(model, view, foresight, rule, condition, &mut failed);
                let weight =
                    bad_weight(view, foresight, rule).filter(|_| matches!(gate, Gate::Open(_)));
                if let Some(weight) = weight {
                    // The bounds on a computed weight are the last tests. A NaN fails both.
                    let is_computed =
                        !matches!(weight_of(model, rule), Some(Expression::Constant(_)));
                    failed.truncate(
                        failed.len()
                            - usize::from(is_computed) * (1 + usize::from(weight.is_nan())),
                    );
                } else if truth == Some(false) && failed.is_empty() {
                    found.push(Obstacle::NeverTrue);
                }
                found.extend(failed);
                found.extend(weight.map(Obstacle::Weight));
                is_decided &= truth.is_some();
            }
            Gate::InState(_, wait)
                if foresight.misses(|visit| view.model().wait_inputs(wait, visit)) =>
            {
                is_decided = false;
            }
            _ if view.passes(rule, gate, foresight.fields()) => {}
            Gate::NotEnded => found.extend(view.end(rule.owner).map(info).map(Obstacle::Ended)),
            Gate::Uninterrupted => {
                found.extend(view.holder(rule).map(info).map(Obstacle::NotInterruptible));
            }
            Gate::Cooled(timer, _) => {
                found.push(Obstacle::Cooldown(Duration::from_nanos(view.store.read(timer))));
            }
            Gate::Done(_) => {
                let end = view.duration(view.top(), rule.owner).and_then(wait_end);
                let left = end.zip(view.time(view.top(), rule.owner)).map(|(end, time)| end - time);
                found.push(Obstacle::NotDone(left.map(Duration::from_nanos)));
            }
            Gate::Elsewhere => found.push(Obstacle::Skipped),
            Gate::Held(timer, wait) => found.push(Obstacle::HeldFor(left(timer, wait))),
            Gate::InState(clock, wait) => found.push(Obstacle::MinimumTime(left(clock, wait))),
        }
    }
    (found, is_decided)
}

fn weight_of<'a>(model: &'a Model, rule: &Rule) -> Option<&'a Expression> {
    Some(model.expression(rule.chance?.weight))
}

/// The weight of an option, if that closes it.
fn bad_weight(
    view: View<'_, impl Read, impl Catalog>,
    foresight: Foresight<'_>,
    rule: &Rule,
) -> Option<f32> {
    let id = rule.chance?.weight;
    let is_known = !foresight.misses(|visit| view.model().expression(id).for_each_input(visit));
    let weight = view.compute(id, foresight.fields()).float();
    (is_known && !(weight > 0.0 && weight.is_finite())).then_some(weight)
}

/// Whether a condition holds, unless fields decide that. If it is false, adds the tests to blame.
fn judge<'a, M: StateMachine, S: Read, R: Catalog>(
    model: &'a Model,
    view: View<'_, S, R>,
    foresight: Foresight<'_>,
    rule: &'a Rule,
    condition: &Condition,
    failed: &mut Vec<Obstacle<'a, M>>,
) -> Option<bool> {
    let (parts, decisive) = match condition {
        Condition::All(parts) => (parts, false),
        Condition::Any(parts) => (parts, true),
        Condition::Test(test, _)
            if foresight.misses(|visit| view.model().test_inputs(rule, *test, visit)) =>
        {
            return None;
        }
        Condition::Test(test, wanted) => {
            let holds = view.outcome(test, foresight.fields()) == *wanted;
            let blame = || FailedTest::new(model, view, rule, *test, *wanted, foresight.fields());
            failed.extend((!holds).then(blame).map(Obstacle::Condition));
            return Some(holds);
        }
    };
    let judged = parts.iter().map(|part| {
        let mut own = Vec::new();
        (judge(model, view, foresight, rule, part, &mut own), own)
    });
    let (truths, mut blamed): (Vec<_>, Vec<_>) = judged.unzip();
    let truth = match (truths.contains(&Some(decisive)), truths.contains(&None)) {
        (true, _) => Some(decisive),
        (false, true) => None,
        (false, false) => Some(!decisive),
    };
    if truth == Some(false) {
        blamed.retain(|side| !side.is_empty());
        if decisive && blamed.len() > 1 {
            failed.push(Obstacle::Alternatives(blamed));
        } else {
            failed.extend(blamed.into_iter().flatten());
        }
    }
    truth
}

pub(super) fn write_all<M: StateMachine>(
    f: &mut fmt::Formatter<'_>,
    obstacles: &[Obstacle<'_, M>],
) -> fmt::Result {
    obstacles.iter().enumerate().try_for_each(|(count, obstacle)| {
        write!(f, "{}{obstacle}", if count == 0 { "" } else { "; " })
    })
}

/// Seconds to the millisecond, which hides the millionth that waits are shortened by.
fn seconds(left: Duration) -> Value {
    Value::Float(((left.as_secs_f64() * 1e3).round().max(1.0) / 1e3) as f32)
}

impl<M: StateMachine> fmt::Display for Obstacle<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInterruptible(state) => {
                write!(f, "held back, since {state} is not interruptible")
            }
            Self::Ended(state) => {
                let parent = state.parent().map_or("the machine", StateInfo::name);
                write!(f, "passed over, since {parent} has ended in {state}")
            }
            Self::NotDone(Some(left)) => write!(f, "done in {} s", seconds(*left)),
            Self::NotDone(None) => f.write_str("waits for its state to be done"),
            Self::Skipped => f.write_str("skipped, since its target is already active or paused"),
            Self::Condition(test) => test.fmt(f),
            Self::Alternatives(sides) => sides.iter().enumerate().try_for_each(|(count, side)| {
                f.write_str(if count == 0 { "either (" } else { " or (" })?;
                write_all(f, side)?;
                f.write_str(")")
            }),
            Self::NeverTrue => f.write_str("its conditions are never true"),
            Self::Fields => f.write_str("depends on the message's fields"),
            Self::MinimumTime(Some(left)) => {
                write!(f, "needs {} s more in the state", seconds(*left))
            }
            Self::HeldFor(Some(left)) => write!(f, "must hold for {} s more", seconds(*left)),
            Self::MinimumTime(None) | Self::HeldFor(None) => f.write_str("its wait is infinite"),
            Self::Cooldown(left) => write!(f, "cooling down for {} s", seconds(*left)),
            Self::Weight(weight) => write!(f, "its weight is {}", Value::Float(*weight)),
            Self::Outranked(winner) => write!(f, "outranked by {winner}"),
            Self::Deferred => f.write_str("its message would be deferred"),
            Self::StackFull => f.write_str("the stack is full"),
        }
    }
}
