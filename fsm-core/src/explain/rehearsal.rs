//! Runs on a copy of an agent what cannot be told by looking: reactions, and further rounds.

use std::collections::BTreeSet;
use std::vec::Vec;

use fsm_model::{Input, RuleId, StateId};

use super::foresight::Foresight;
use crate::agent::View;
use crate::catalog::{Catalog, Space};
use crate::debug::AgentName;
use crate::engine::{Engine, Queue};
use crate::handle::Payload;
use crate::rules::Rules;
use crate::store::{Heap, Read, Store, copy};
use crate::{Behavior, Change, Context, Dt, Fault, StateMachine, engine};

/// The transitions that an update of no length takes, if no callback interferes.
pub(super) fn fired<M: StateMachine>(
    view: View<'_, impl Read<Value = M::Value>, impl Rules<M::Message>>,
) -> BTreeSet<RuleId> {
    let (mut double, mut fired) = (double(view), Fired::default());
    engine::update::<M>(&mut double, view.catalog, &mut fired, Dt::default());
    fired.0
}

/// The agent after the reactions to a message or to an update of no length, and the inputs that the
/// message's fields would decide.
pub(super) fn reacted<M: StateMachine>(
    view: View<'_, impl Read<Value = M::Value>, impl Rules<M::Message>>,
    message: Option<usize>,
) -> (Heap<M::Value>, Vec<Input>) {
    let (model, mut unknown) = (view.model(), Vec::new());
    let owners = [StateId::MACHINE].into_iter().chain(view.frame(view.top()));
    let reactions = owners.flat_map(|owner| &model.rules[model.state(owner).reactions.indices()]);
    for reaction in reactions.filter(|reaction| reaction.answers(message)) {
        let is_unknown = Foresight::Without(&unknown).misses(|note| {
            model.gate_inputs(reaction, note);
            model.step_inputs(reaction, note);
        });
        let assigned = reaction.assignments().iter().map(|each| Input::Parameter(each.parameter));
        unknown.extend(assigned.filter(|_| is_unknown));
    }
    let sent = message.map(|index| M::Message::build(view.catalog.key(Space::Message, index), &[]));
    (reacted_to::<M>(view, sent.as_ref()), unknown)
}

/// The agent after the reactions to this very message.
pub(super) fn reacted_to<M: StateMachine>(
    view: View<'_, impl Read<Value = M::Value>, impl Rules<M::Message>>,
    message: Option<&M::Message>,
) -> Heap<M::Value> {
    let mut double = double(view);
    Engine::<M, _, _, _>::new(&mut double, view.catalog, &mut (), &mut Queue::new())
        .react(0, message);
    double
}

fn double<T: Clone + Default>(view: View<'_, impl Read<Value = T>, impl Catalog>) -> Heap<T> {
    let mut double = Heap::blank(view.layout());
    copy(view.store, &mut double, view.layout());
    *double.name_mut() = AgentName::muted();
    double
}

#[derive(Default)]
struct Fired(BTreeSet<RuleId>);

impl<M: StateMachine> Behavior<M> for Fired {
    fn changed(&mut self, change: Change<'_, M>, _: &Context<'_, M>) {
        self.0.extend(change.transition().map(crate::outline::TransitionInfo::index));
    }

    fn fault(&mut self, _: Fault, _: &Context<'_, M>) {}
}
