//! What follows for each rule from its place in the tree of states.

use fsm_model::{Duration, Effect, Gate, Model, Rule, Run, State, StateId, Uses};

pub(super) fn assign_lists(states: &mut [State], rules: &[Rule]) {
    let mut next = 0;
    for (index, state) in states.iter_mut().enumerate() {
        [state.any_state, state.transitions] = [true, false].map(|any_state| {
            let belongs = |rule: &&Rule| {
                rule.owner.index() == index && rule.any_state == any_state && !rule.is_reaction
            };
            let first = next;
            next += rules[first..].iter().take_while(belongs).count();
            Run::from(first..next)
        });
    }
    for (index, state) in states.iter_mut().enumerate() {
        let first = next;
        next += rules[first..].iter().take_while(|rule| rule.owner.index() == index).count();
        state.reactions = Run::from(first..next);
    }
}

/// Gives `model` its rules, each with what it exits and with the gates that other states put up.
pub(super) fn complete(model: Model, mut rules: Vec<Rule>) -> Model {
    let has_holder = model.states.iter().any(|state| !state.interruptible);
    let can_end: Vec<_> =
        (0..model.states.len()).map(|index| model.can_end(StateId(index as u16))).collect();
    let passes: Vec<_> = rules.iter().map(|rule| model.passes_holders(rule)).collect();
    for (id, rule) in rules.iter_mut().enumerate() {
        if rule.effect == Effect::To && !rule.any_state {
            rule.exited = model.exited_between(rule.owner, rule.target);
        }
        let is_polled_by_machine = rule.owner == StateId::MACHINE && rule.on.is_empty();
        let stops_at_end = rule.any_state || is_polled_by_machine;
        let ended = (stops_at_end && can_end[rule.owner.index()]).then_some(Gate::NotEnded);
        let options = rule.chance.map_or(id..id + 1, |chance| chance.options.indices());
        let held = (has_holder && passes[options].contains(&false)).then_some(Gate::Uninterrupted);
        if ended.is_some() || held.is_some() {
            rule.gates = ended.into_iter().chain(held).chain(rule.gates.iter().cloned()).collect();
        }
    }
    let model = Model { rules: rules.into(), ..model };
    let any_rule = |has: &dyn Fn(&Rule) -> bool| model.rules.iter().any(has);
    let uses = Uses {
        parallel: model.states.iter().any(|state| state.parallel),
        further_rounds: any_rule(&|rule| model.may_follow_up(rule)),
        end: can_end[0],
        steps: any_rule(&|rule| rule.before.len() + rule.between.len() > 0),
        holds: any_rule(&|rule| rule.held().is_some() || rule.waits_until_done()),
        history: any_rule(&|rule| rule.history.is_some()),
        reactions: any_rule(&|rule| rule.is_reaction),
        polled_reactions: any_rule(&|rule| rule.is_reaction && rule.on.is_empty()),
        open_choices: any_rule(&|rule| rule.chance.is_some() || rule.waits_until_done()),
        state_steps: model.states.iter().any(|state| {
            state.on_enter.len() + state.on_exit.len() > 0
                || matches!(state.duration, Some(Duration::Evaluated(..)))
        }),
    };
    Model { uses, ..model }
}
