//! Whether a transition that nothing of its own holds back is the one that is taken.

use std::collections::BTreeSet;
use std::vec::Vec;

use fsm_model::RuleId;

use crate::agent::{Fields, View};
use crate::catalog::Catalog;
use crate::engine::{PerLeaf, Pick, gather};
use crate::rules::Choice;
use crate::store::Read;

/// The transitions of the active states that nothing of their own holds back.
#[derive(Default)]
pub(super) struct Readiness {
    pub(super) enabled: BTreeSet<RuleId>,
    /// Those whose conditions wait for a message's fields.
    pub(super) undecided: BTreeSet<RuleId>,
}

/// From the best outcome to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Wins,
    DependsOnFields,
    LosesTo(RuleId),
}

/// How `id` fares in the round that suits it best, or in that of the message `only`.
pub(super) fn rank(
    view: View<'_, impl Read, impl Catalog>,
    id: RuleId,
    only: Option<u16>,
    ready: &Readiness,
    fields: Fields<'_>,
) -> Rank {
    let model = view.model();
    let in_round = |message| outranker(view, id, message, fields).map_or(Rank::Wins, Rank::LosesTo);
    let on = &model.rules[id].on;
    let only = only.filter(|only| on.contains(only));
    let ranks = on.iter().filter(|&&index| only.is_none_or(|only| only == index)).map(|&index| {
        let answers = |each: RuleId| model.rules[each].answers(Some(index.into()));
        if ready.undecided.iter().any(|&each| answers(each)) {
            return rank_for_any_fields(view, id, ready, answers);
        }
        in_round(Some(index.into()))
    });
    ranks.min().unwrap_or_else(|| in_round(None))
}

/// What a round with these fields would take instead of the enabled rule `id`, if it
/// would not take that.
fn outranker(
    view: View<'_, impl Read, impl Catalog>,
    id: RuleId,
    message: Option<usize>,
    fields: Fields<'_>,
) -> Option<RuleId> {
    let (model, mut picks) = (view.model(), PerLeaf::new());
    let choose = |leaf| view.search(leaf, message, fields);
    gather(
        view,
        &mut picks,
        |leaf| choose(leaf).map(|rule| Choice::of(model, rule)),
        |choice| Pick::of(view, choice),
    );
    let id_of = |pick: &Pick| pick.flight.rule.map(|index| index as usize);
    if picks.iter().any(|pick| id_of(pick) == Some(id)) {
        return None;
    }
    let pick = Pick::of(view, Choice::of(model, id));
    let mut leaves = view.leaves(view.top()).filter(|&leaf| model.is_within(leaf, pick.owner));
    let earlier = leaves.find_map(|leaf| {
        let chosen = choose(leaf)?;
        model.candidates(leaf).take_while(|&each| each != id).find(|&each| each == chosen)
    });
    let mut others = picks.iter().filter(|other| other.owner != pick.owner);
    earlier.or_else(|| others.find(|other| other.conflicts_with(&pick, model)).and_then(id_of))
}

fn rank_for_any_fields<S: Read, R: Catalog>(
    view: View<'_, S, R>,
    id: RuleId,
    ready: &Readiness,
    answers: impl Fn(RuleId) -> bool,
) -> Rank {
    let (model, owner) = (view.model(), view.model().rules[id].owner);
    let earlier = |leaf| {
        model.candidates(leaf).take_while(move |&each| each != id).filter(|&each| answers(each))
    };
    let leaves: Vec<_> = view.leaves(view.top()).collect();
    let ours = leaves.iter().filter(|&&leaf| leaf == owner || model.is_below(leaf, owner));
    let winners = ours.map(|&leaf| earlier(leaf).find(|each| ready.enabled.contains(each)));
    match (winners.reduce(|first, next| next.and(first)).flatten(), &leaves[..]) {
        (Some(winner), _) => Rank::LosesTo(winner),
        (None, &[leaf])
            if !earlier(leaf).chain([id]).any(|each| ready.undecided.contains(&each)) =>
        {
            Rank::Wins
        }
        _ => Rank::DependsOnFields,
    }
}
