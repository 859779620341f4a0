//! What can keep a transition from firing although its conditions hold.

use fsm_model::{Effect, Gate, Model, Rule, StateId, Wait};

use super::situation::{Exit, Situation};

/// Whether `interruptible = false` holds a transition back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hold {
    No,
    /// It depends on another region.
    Maybe,
    /// Yes: by this state, or by another of its region.
    By(StateId),
}

pub(super) struct Obstacles<'a> {
    model: &'a Model,
    /// By state, and one more: how many earlier states are not interruptible.
    holders_before: Vec<usize>,
    /// By state: a holder in it, if it cannot be active without some holder in it being so.
    sure_holder: Vec<Option<StateId>>,
}

/// Whether nothing but its conditions stands between entering a state and making this very move.
pub(super) fn is_instant(rule: &Rule) -> bool {
    rule.on.is_empty()
        && rule.effect != Effect::Stay
        && rule.chance.is_none()
        && !rule.waits_until_done()
        && rule.gates.iter().filter_map(Gate::wait).all(|wait| wait == Wait::Fixed(0))
}

impl<'a> Obstacles<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        let mut holders_before = vec![0];
        for (index, state) in model.states.iter().enumerate() {
            holders_before.push(holders_before[index] + usize::from(!state.interruptible));
        }
        let mut sure_holder = vec![None; model.states.len()];
        for id in model.state_ids().rev() {
            let state = model.state(id);
            let below = || model.children(id).map(|child| sure_holder[child.index()]);
            sure_holder[id.index()] = if !state.interruptible {
                Some(id)
            } else if state.parallel || below().all(|holder| holder.is_some()) {
                below().flatten().next()
            } else {
                None
            };
        }
        Self { model, holders_before, sure_holder }
    }

    /// For one of the candidates of the active `leaf`.
    pub(super) fn hold(&self, rule: &Rule, leaf: StateId) -> Hold {
        if !rule.gates.contains(&Gate::Uninterrupted) {
            return Hold::No;
        }
        // An option is held back whenever any other of its transition would be.
        let ways = self.model.options(rule).iter().filter(|way| !self.model.passes_holders(way));
        ways.map(|way| self.hold_alone(way, leaf)).max().unwrap_or(Hold::No)
    }

    fn hold_alone(&self, rule: &Rule, leaf: StateId) -> Hold {
        let (model, exit) = (self.model, self.situation(leaf).exit(rule));
        let (Exit::Exactly(exited) | Exit::Below(exited)) = exit;
        let is_ours = model.is_within(leaf, exited);
        let mut active = model.lineage(if is_ours { leaf } else { exited });
        if let Some(holder) = active.find(|&each| model.holds_back(each, rule, exited)) {
            return Hold::By(holder);
        }
        if !is_ours {
            return match (exit, self.sure_holder[exited.index()]) {
                (Exit::Exactly(_), Some(holder)) => Hold::By(holder),
                _ if self.holders_below(exited) > 0 => Hold::Maybe,
                _ => Hold::No,
            };
        }
        let mut hold = Hold::No;
        for ours in model.lineage(leaf).take_while(|&each| each != exited) {
            let parent = model.state(ours).parent;
            let own_holders =
                self.holders_below(ours) + usize::from(!model.state(ours).interruptible);
            if model.state(parent).parallel && self.holders_below(parent) > own_holders {
                let mut others = model.children(parent).filter(|&region| region != ours);
                match others.find_map(|region| self.sure_holder[region.index()]) {
                    Some(holder) => return Hold::By(holder),
                    None => hold = Hold::Maybe,
                }
            }
        }
        hold
    }

    /// Whether `leaf`, active or paused, switches the rule off. `None` if that depends on time.
    pub(super) fn is_ended_by(&self, rule: &Rule, leaf: StateId) -> Option<bool> {
        let model = self.model;
        if rule.gates.first() != Some(&Gate::NotEnded) || !model.is_below(leaf, rule.owner) {
            return Some(false);
        }
        let child = model.child_towards(rule.owner, leaf);
        if !model.state(child).is_final {
            return Some(false);
        }
        if model.ends_on_entry(child) { Some(true) } else { self.is_done(child, leaf) }
    }

    /// Whether `state` is done while `leaf` is active in it, if the leaf decides that.
    fn is_done(&self, state: StateId, leaf: StateId) -> Option<bool> {
        let model = self.model;
        if model.state(state).duration.is_some() || model.state(state).parallel {
            return None;
        }
        if state == leaf {
            return Some(true);
        }
        let child = model.child_towards(state, leaf);
        if model.state(child).is_final { self.is_done(child, leaf) } else { Some(false) }
    }

    /// Whether neither a holder nor an end can stop `rival` in `leaf` without stopping `rule` too.
    pub(super) fn is_as_free(&self, rival: &Rule, rule: &Rule, leaf: StateId) -> bool {
        let model = self.model;
        // Game code can pause an end under any state.
        let may_be_paused =
            rival.owner == StateId::MACHINE && model.uses.end && model.layout.frames > 1;
        let is_same_list = rival.owner == rule.owner && rule.any_state;
        if !is_same_list && (may_be_paused || self.is_ended_by(rival, leaf) != Some(false)) {
            return false;
        }
        let exits_the_same = || match [rival, rule].map(|each| self.situation(leaf).exit(each)) {
            [Exit::Exactly(first), Exit::Exactly(second)] => first == second,
            [first, second] => first == second && rival.target == rule.target,
        };
        self.hold(rival, leaf) == Hold::No
            || (rule.gates.contains(&Gate::Uninterrupted)
                && rival.chance.or(rule.chance).is_none()
                && rival.owner == rule.owner
                && exits_the_same())
    }

    /// Whether a transition is skipped, held back or switched off, if that is known. `stack` has a
    /// leaf of each frame, the active one last.
    pub(super) fn is_off(&self, rule: &Rule, stack: &[StateId]) -> Option<bool> {
        let top = stack.len() - 1;
        let enders = if rule.owner == StateId::MACHINE { stack } else { &stack[top..] };
        let endings = || enders.iter().map(|&leaf| self.is_ended_by(rule, leaf));
        if endings().any(|has_ended| has_ended == Some(true)) {
            return Some(true);
        }
        let mut verdict = match self.hold(rule, stack[top]) {
            Hold::By(_) => return Some(true),
            Hold::Maybe => None,
            Hold::No => endings().all(|has_ended| has_ended.is_some()).then_some(false),
        };
        let is_skippable =
            |way: &&Rule| way.target != StateId::NONE && rule.gates.contains(&Gate::Elsewhere);
        for way in self.model.options(rule).iter().filter(is_skippable) {
            for &leaf in if way.effect == Effect::Clear { &stack[top..] } else { stack } {
                match self.situation(leaf).is_active(way.target) {
                    Some(true) => return Some(true),
                    Some(false) => {}
                    None => verdict = None,
                }
            }
        }
        verdict
    }

    fn holders_below(&self, state: StateId) -> usize {
        let last = self.model.state(state).last;
        self.holders_before[last.index() + 1] - self.holders_before[state.index() + 1]
    }

    fn situation(&self, state: StateId) -> Situation<'a> {
        Situation { model: self.model, state }
    }
}
