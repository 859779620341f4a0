//! Which transitions can exit a state, by the machine's structure alone.

use fsm_model::{Effect, Gate, Model, Rule, StateId};

/// Whether `rule` can fire while `state` is active, and then exits or pauses it.
pub(crate) fn can_exit(model: &Model, rule: &Rule, state: StateId) -> bool {
    // The innermost state that is known to be active when `rule` is checked.
    let source = if model.is_within(rule.owner, state) { rule.owner } else { state };
    let contains_target = |id| rule.target != StateId::NONE && model.is_within(rule.target, id);
    let is_self_transition = rule.owner == state && rule.target == state;
    let is_target_active = rule.target != StateId::NONE && model.is_within(source, rule.target);
    let is_target_in_other_region = rule.effect == Effect::To
        && rule.any_state
        && !is_target_active
        && model
            .lineage(state)
            .find(|&id| contains_target(id))
            .is_some_and(|common_ancestor| model.state(common_ancestor).parallel);
    let is_skipped = is_target_active && rule.gates.contains(&Gate::Elsewhere);
    let is_blocked_at = |id| {
        // A parallel ancestor that is exited takes its other regions with it.
        let exits_all_children = id == source || (model.state(id).parallel && !contains_target(id));
        model.holds_back(id, rule, state)
            || (exits_all_children && is_always_blocked_below(model, rule, id))
    };
    let stays_in_state =
        is_target_in_other_region || (contains_target(state) && !is_self_transition);
    model.is_within(source, rule.owner)
        && !stays_in_state
        && !is_skipped
        && !is_disabled_by_final_state(model, rule, source)
        && !model.lineage(source).any(is_blocked_at)
}

/// A `final` child disables its parent's `anyState`: a nested one only once it is done.
fn is_disabled_by_final_state(model: &Model, rule: &Rule, source: StateId) -> bool {
    rule.any_state
        && !model.state(rule.owner).parallel
        && model.lineage(source).any(|id| {
            let child = model.state(id);
            let is_done_on_entry = child.is_leaf() && child.duration.is_none();
            child.is_final
                && child.parent == rule.owner
                && (model.ends_on_entry(id) || is_done_on_entry)
        })
}

/// Whether every configuration inside `state` has an uninterruptible state that blocks `rule`.
fn is_always_blocked_below(model: &Model, rule: &Rule, state: StateId) -> bool {
    let mut children = model.children(state);
    let is_blocking =
        |child| model.holds_back(child, rule, state) || is_always_blocked_below(model, rule, child);
    if model.state(state).parallel {
        children.any(is_blocking)
    } else {
        !model.state(state).is_leaf() && children.all(is_blocking)
    }
}
