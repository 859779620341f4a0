//! `unreachable`: states that nothing leads to.

use std::collections::HashMap;

use fsm_model::StateId;

use super::{Analysis, MOST_LABELS};
use crate::{Code, Diagnostic};

/// What is still to be followed up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    /// The state may be active.
    Reach,
    /// It may be entered with no target inside it, and so enter its initial child.
    EnterByDefault,
    /// History may return to it, or to any state below it that was active.
    Recall,
}

impl Analysis<'_> {
    pub(super) fn find_unreachable_states(&mut self) {
        self.mark_reached();
        let model = self.model;
        let mut incoming: HashMap<StateId, Vec<usize>> = HashMap::new();
        for (id, rule) in model.rules.iter().enumerate() {
            if !self.reached[rule.target.index()] {
                let outermost = model
                    .lineage(rule.target)
                    .take_while(|each| !self.reached[each.index()])
                    .last();
                incoming.entry(outermost.unwrap_or(rule.target)).or_default().push(id);
            }
        }
        for state in model.state_ids() {
            if self.reached[state.index()] || !self.reached[model.state(state).parent.index()] {
                continue;
            }
            let message = format!("no transition that can fire leads to `{}`", self.name(state));
            let help =
                "add one; or if game code enters this state, give it `allow = { \"unreachable\" }`";
            let mut warning = Diagnostic::new(
                Code::Unreachable,
                self.places.states[state.index()].span,
                message,
                help,
            );
            for &id in incoming.get(&state).into_iter().flatten().take(MOST_LABELS) {
                let why = if self.dead[id] {
                    "this leads there, but never fires".into()
                } else {
                    format!(
                        "this leads there, but `{}` is never active",
                        self.name(model.rules[id].owner)
                    )
                };
                warning = warning.also(self.places.transitions[id].span, why);
            }
            self.sink.push(warning);
        }
    }

    pub(super) fn mark_reached(&mut self) {
        let model = self.model;
        let mut done = vec![[false; 3]; model.states.len()];
        let from_code =
            model.state_ids().filter(|id| self.places.states[id.index()].allows(Code::Unreachable));
        let mut work: Vec<_> =
            from_code.chain([StateId::MACHINE]).map(|id| (id, Visit::EnterByDefault)).collect();
        while let Some((state, step)) = work.pop() {
            if std::mem::replace(&mut done[state.index()][step as usize], true) {
                continue;
            }
            let entry = model.state(state);
            let [is_reached, _, is_recalled] = done[state.index()];
            if is_reached && is_recalled {
                work.push((state, Visit::EnterByDefault));
            }
            match step {
                Visit::EnterByDefault => {
                    work.push((state, Visit::Reach));
                    let entered = model
                        .children(state)
                        .filter(|&child| entry.parallel || child == entry.initial);
                    work.extend(entered.map(|child| (child, Visit::EnterByDefault)));
                }
                Visit::Recall => {
                    work.extend(model.children(state).map(|child| (child, Visit::Recall)));
                }
                Visit::Reach => {
                    work.push((entry.parent, Visit::Reach));
                    if model.state(entry.parent).parallel {
                        let others = model.children(entry.parent).filter(|&region| region != state);
                        work.extend(others.map(|region| (region, Visit::EnterByDefault)));
                    }
                    for id in entry.owned().indices().filter(|&id| !self.dead[id]) {
                        let transition = &model.rules[id];
                        work.push((transition.target, Visit::EnterByDefault));
                        work.extend(transition.history.map(|_| (transition.target, Visit::Recall)));
                    }
                }
            }
        }
        self.reached = done.into_iter().map(|steps| steps[Visit::Reach as usize]).collect();
    }
}
