//! Why each transition of the active states is or is not firing: see [`StateMachine::explain`].

mod failed_test;
mod foresight;
mod obstacle;
mod rank;
mod rehearsal;

use core::fmt;
use std::collections::BTreeSet;
use std::vec;
use std::vec::Vec;

pub use failed_test::FailedTest;
use foresight::Foresight;
use fsm_model::{Effect, RuleId, Run, StateId};
pub use obstacle::Obstacle;
use rank::{Rank, Readiness, rank};

use crate::StateMachine;
use crate::agent::{Status, View, fields_of};
use crate::catalog::{Catalog, Space};
use crate::handle::Payload;
use crate::outline::TransitionInfo;
use crate::rules::Rules;
use crate::store::Read;

/// One transition, and what holds it back. `Display` gives a line such as
/// `Chase -> Attack (transition: distance < 1.1): needs distance < 1.1, but distance is 3`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<'a, M: StateMachine> {
    /// The transition.
    pub transition: TransitionInfo<'a, M>,
    /// Empty if it would fire now: in an update of no length, or on its message if it has `on`.
    pub obstacles: Vec<Obstacle<'a, M>>,
    /// For an option with no obstacle: its share of a draw made now, from 0 to 1.
    pub chance: Option<f32>,
}

pub(crate) fn explain<M, S, R>(view: View<'_, S, R>) -> Vec<Explanation<'_, M>>
where
    M: StateMachine,
    S: Read<Value = M::Value>,
    R: Rules<M::Message>,
{
    if view.status().has(Status::UNSTARTED) {
        return Vec::new();
    }
    let (model, catalog) = (view.model(), view.catalog);
    let mut explained = judge_all(catalog, view.store, None, Foresight::NONE);
    // Each round has its own reactions, and so its own values.
    let rounds_of = |each: &Explanation<'_, M>| -> Vec<_> {
        let on = &model.rules[each.transition.index()].on;
        on.iter().copied().map(Some).chain(on.is_empty().then_some(None)).collect()
    };
    let rounds = explained.iter().filter(|_| model.uses.reactions).flat_map(rounds_of);
    let mut best = vec![None; explained.len()];
    for round in rounds.collect::<BTreeSet<_>>() {
        let (reacted, unknown) = rehearsal::reacted::<M>(view, round.map(Into::into));
        for (place, then) in judge_all(catalog, &reacted, round, Foresight::Without(&unknown))
            .into_iter()
            .enumerate()
        {
            let is_blocked = then.obstacles.iter().any(|it| !matches!(it, Obstacle::Fields));
            let distance = (is_blocked, then.obstacles.len());
            if rounds_of(&then).contains(&round) && best[place].is_none_or(|best| distance < best) {
                (best[place], explained[place]) = (Some(distance), then);
            }
        }
    }
    if model.uses.further_rounds {
        let fired = rehearsal::fired::<M>(view);
        for each in explained.iter_mut().filter(|each| fired.contains(&each.transition.index())) {
            each.obstacles.clear();
            each.chance =
                each.chance.or_else(|| chance(view, Foresight::NONE, each.transition.index()));
        }
    }
    explained
}

pub(crate) fn explain_message<'a, M, S, R>(
    view: View<'a, S, R>,
    message: &M::Message,
) -> Vec<Explanation<'a, M>>
where
    M: StateMachine,
    S: Read<Value = M::Value>,
    R: Rules<M::Message>,
{
    let index = view.catalog.position(Space::Message, message.key());
    let Some(index) = index.filter(|_| !view.status().has(Status::UNSTARTED)) else {
        return Vec::new();
    };
    let fields = fields_of(view.catalog, Some(message));
    let reacted = rehearsal::reacted_to::<M>(view, Some(message));
    judge_all(view.catalog, &reacted, Some(index as u16), Foresight::Of(index, &fields))
}

/// As values stand in `store`, and for the first round only. `message` narrows the rounds to its own.
fn judge_all<'a, M: StateMachine>(
    catalog: &'a impl Catalog,
    store: &impl Read,
    message: Option<u16>,
    foresight: Foresight<'_>,
) -> Vec<Explanation<'a, M>> {
    let (model, view) = (catalog.model(), View { store, catalog });
    let top = view.top();
    let any_state =
        [StateId::MACHINE].into_iter().chain(view.frame(top)).map(|id| model.state(id).any_state);
    let own = view.frame(top).rev().map(|id| model.state(id).transitions);
    let mut ready = Readiness::default();
    let mut explained = Vec::new();
    let is_asked = |&id: &RuleId| match foresight {
        Foresight::Of(message, _) => model.rules[id].answers(Some(message)),
        Foresight::Without(_) => true,
    };
    for id in any_state.chain(own).flat_map(Run::indices).filter(is_asked) {
        let (obstacles, is_decided) =
            obstacle::obstacles(catalog, store, foresight, &model.rules[id]);
        if obstacles.is_empty() {
            if is_decided { &mut ready.enabled } else { &mut ready.undecided }.insert(id);
        }
        explained.push(Explanation {
            transition: TransitionInfo::new(catalog, id),
            obstacles,
            chance: None,
        });
    }
    for each in explained.iter_mut().filter(|each| each.obstacles.is_empty()) {
        let id = each.transition.index();
        let overflows = model.rules[id].effect == Effect::Push && top + 1 == model.layout.frames;
        let options = model.rules[id].chance.map_or(0..0, |chance| chance.options.indices());
        let first_open = options
            .into_iter()
            .find(|it| ready.enabled.contains(it) || ready.undecided.contains(it));
        each.obstacles.extend(
            match rank(view, first_open.unwrap_or(id), message, &ready, foresight.fields()) {
                Rank::LosesTo(winner) => {
                    Some(Obstacle::Outranked(TransitionInfo::new(catalog, winner)))
                }
                _ if overflows => Some(Obstacle::StackFull),
                Rank::DependsOnFields => Some(Obstacle::Fields),
                Rank::Wins => None,
            },
        );
    }
    for each in explained.iter_mut().filter(|each| each.obstacles.is_empty()) {
        each.chance = chance(view, foresight, each.transition.index());
    }
    explained
}

/// `None` for a rule that is no option, or where a message's fields decide.
fn chance(
    view: View<'_, impl Read, impl Catalog>,
    foresight: Foresight<'_>,
    id: RuleId,
) -> Option<f32> {
    let (model, rule) = (view.model(), &view.model().rules[id]);
    let reads_field = |option| foresight.misses(|visit| model.gate_inputs(option, visit));
    rule.chance.filter(|_| !model.options(rule).iter().any(reads_field))?;
    let contenders = view.contenders(rule, foresight.fields());
    let total: f32 = contenders.iter().map(|(_, weight)| weight).sum();
    let share = |weight: f32| {
        // No running sum exceeds an infinite mark, so the last is drawn.
        let is_last = contenders.last().is_some_and(|last| last.0 == id);
        if total.is_finite() { weight / total } else { u8::from(is_last).into() }
    };
    Some(contenders.iter().find(|it| it.0 == id).map_or(0.0, |it| share(it.1)))
}

impl<M: StateMachine> Explanation<'_, M> {
    /// The part of `Display` after the transition: `would fire`, or the obstacles.
    pub fn verdict(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            if let Some(chance) = self.chance {
                return write!(f, "{}% if drawn now", (chance * 1000.0).round() / 10.0);
            }
            if self.obstacles.is_empty() {
                let on_message = self.transition.messages().len() > 0;
                return f.write_str(if on_message {
                    "would fire on its message"
                } else {
                    "would fire"
                });
            }
            obstacle::write_all(f, &self.obstacles)
        })
    }
}

impl<M: StateMachine> fmt::Display for Explanation<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.transition, self.verdict())
    }
}
