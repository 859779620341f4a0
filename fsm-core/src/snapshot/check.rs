//! Finds what no machine could have saved, whatever its definition.

use std::collections::HashSet;
use std::format;

use fsm_model::{MOST_ACTIVE, MOST_FRAMES};

use super::{RestoreError, SavedDuration, SavedKind, SavedState, Snapshot, StateInFrame};

pub(super) fn check<T>(snapshot: &Snapshot<T>) -> Result<(), RestoreError> {
    let count = snapshot.frames.len();
    if !(1..=MOST_FRAMES).contains(&count) {
        return Err(RestoreError::Damaged(format!("it has {count} frames")));
    }
    let mut keys = HashSet::new();
    if let Some(timer) = snapshot.timers.iter().find(|timer| !keys.insert(&timer.transition)) {
        let conditions = &timer.transition.conditions;
        return Err(RestoreError::Damaged(format!("it has the timer of `{conditions}` twice")));
    }
    let is_active = |saved: &&SavedDuration| holds_state(snapshot, saved.frame, &saved.state);
    if let Some(saved) = snapshot.durations.iter().find(|saved| !is_active(saved)) {
        return Err(RestoreError::Damaged(format!(
            "`{}` has a duration, but is not in its frame",
            saved.state
        )));
    }
    let is_in_frame = |saved: &&StateInFrame| holds_state(snapshot, saved.frame, &saved.state);
    if let Some(saved) = snapshot.done.iter().find(|saved| !is_in_frame(saved)) {
        let cause = format!("`{}` is listed in `done`, but is not in its frame", saved.state);
        return Err(RestoreError::Damaged(cause));
    }
    let frame_count = if snapshot.started { count } else { 0 };
    if let Some(saved) = snapshot.exiting.iter().find(|it| it.frame as usize >= frame_count) {
        let cause = format!("`{}` is listed in `exiting`, but its frame is missing", saved.state);
        return Err(RestoreError::Damaged(cause));
    }
    if snapshot.deferred.len() > if snapshot.started { fsm_model::MAX_DEFERRED } else { 0 } {
        return Err(RestoreError::Damaged(format!(
            "it has {} deferred messages",
            snapshot.deferred.len()
        )));
    }
    if snapshot.started {
        return snapshot.frames.iter().try_for_each(|frame| check_frame(&frame.states));
    }
    let has_run = !snapshot.timers.is_empty() || !snapshot.history.is_empty() || snapshot.resuming;
    if has_run || count > 1 || !snapshot.frames[0].states.is_empty() {
        return Err(RestoreError::Damaged(
            "it has not started, yet it has states or timers".into(),
        ));
    }
    Ok(())
}

fn holds_state<T>(snapshot: &Snapshot<T>, frame: u32, name: &str) -> bool {
    let frame = snapshot.frames.get(frame as usize);
    frame.is_some_and(|frame| frame.states.iter().any(|state| state.name == name))
}

fn children<'a>(
    states: &'a [SavedState],
    parent: Option<&'a str>,
) -> impl Iterator<Item = &'a SavedState> {
    states.iter().filter(move |state| state.parent.as_deref() == parent)
}

/// Checks that the states are a legal configuration of the tree that they themselves describe.
fn check_frame(states: &[SavedState]) -> Result<(), RestoreError> {
    let damaged = |cause| Err(RestoreError::Damaged(cause));
    if states.len() > MOST_ACTIVE {
        return damaged(format!("a frame has {} states", states.len()));
    }
    for (index, state) in states.iter().enumerate() {
        let earlier = || states[..index].iter().map(|each| &each.name);
        if earlier().any(|name| *name == state.name) {
            return damaged(format!("`{}` is in a frame twice", state.name));
        }
        if let Some(parent) =
            state.parent.as_ref().filter(|&parent| earlier().all(|name| name != parent))
        {
            return damaged(format!(
                "`{}` is active, but its parent `{parent}` does not come before it",
                state.name
            ));
        }
    }
    let parents = states.iter().map(|state| (Some(state.name.as_str()), &state.kind));
    for (parent, kind) in parents.chain([(None, &SavedKind::Nested)]) {
        let mut active = children(states, parent).map(|child| &child.name);
        let name = parent.unwrap_or("the machine");
        match (kind, active.next(), active.next()) {
            (SavedKind::Leaf, Some(child), _) => {
                return damaged(format!("`{child}` is inside the leaf `{name}`"));
            }
            (SavedKind::Nested | SavedKind::Parallel, None, _) => {
                return damaged(format!("no state inside `{name}` is active"));
            }
            (SavedKind::Nested, Some(first), Some(second)) => {
                return damaged(format!("the siblings `{first}` and `{second}` are both active"));
            }
            _ => {}
        }
    }
    Ok(())
}
