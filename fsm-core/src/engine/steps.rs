//! What a rule does besides changing the state.

use fsm_model::{Rule, Step, Table};

use super::pick::Pick;
use super::{Cause, Game, Request};
use crate::agent::{Edit, fields_of};
use crate::catalog::{Catalog, Space};
use crate::handle::{Keyed, Payload};
use crate::store::Store;
use crate::{Behavior, StateMachine};

impl<M: StateMachine, B: Behavior<M> + ?Sized> Game<'_, M, B> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_steps(
        &mut self,
        agent: &mut Edit<'_, impl Store<Value = M::Value>, impl Catalog>,
        pick: &Pick,
        phase: impl Fn(&Rule) -> &Table<Step>,
        cause: Cause<'_, M::Message>,
    ) {
        let (model, catalog) = (agent.model(), agent.catalog);
        let Some(rule) = pick.flight.rule.filter(|_| model.uses.steps) else { return };
        let fields = &fields_of(catalog, cause.message);
        for step in phase(&model.rules[rule as usize]).iter() {
            match *step {
                Step::Write(slot, bits) => agent.store.write(slot, bits),
                Step::Count(slot) => {
                    agent.store.write(slot, agent.store.read(slot).saturating_add(1));
                }
                Step::Start(timer, length) => {
                    let length = agent.length(length, fields);
                    agent.restart_countdown(timer, length);
                }
                Step::Assign(ref assignments) => {
                    agent.reborrow().assign(assignments, fields, self.queue.dt);
                }
                Step::Send(message) => {
                    let key = catalog.key(Space::Message, message.into());
                    self.queue.push(Request::Send(M::Message::build(key, &[])));
                }
                Step::Report(action) => {
                    let action = M::Action::from_key(catalog.key(Space::Action, action.into()));
                    self.call(agent, pick.flight.from, cause, |behavior, _, cx| {
                        behavior.action(action, cx);
                    });
                }
            }
        }
    }
}
