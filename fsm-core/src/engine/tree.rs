//! Enters, exits, pauses and resumes states, in order.

use fsm_model::{History, StateId};

use crate::agent::Edit;
use crate::catalog::Catalog;
use crate::store::Store;

/// What has happened to a state, which is active when the game is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Enter,
    Exit,
    Pause,
    Resume,
}

/// Where a change leads.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// None for the initial state.
    pub(super) target: StateId,
    pub(super) history: Option<History>,
    /// The time that the states start with.
    pub(super) head_start: u64,
}

/// Enters `state`, the states from there down to the goal, and whatever else that makes active.
/// `recall` is the history in force above.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn enter<S: Store + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    mut state: StateId,
    goal: Goal,
    mut recall: Option<History>,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    let model = agent.model();
    loop {
        agent.activate(state, goal.head_start);
        tell(agent, Event::Enter, state);
        if model.layout.width() == 1 || model.state(state).is_leaf() {
            return;
        }
        if state == goal.target {
            recall = goal.history;
        }
        if model.uses.parallel && model.state(state).parallel {
            return enter_regions(agent, state, goal, recall, tell);
        }
        (state, recall) = if model.is_below(goal.target, state) {
            (model.child_towards(state, goal.target), None)
        } else {
            let last =
                recall.filter(|_| model.uses.history).and_then(|_| agent.view().last_child(state));
            (
                last.unwrap_or(model.state(state).initial),
                recall.filter(|&kind| kind == History::Deep),
            )
        };
    }
}

/// Apart from [`enter`], so that the recursion does not keep that from being inlined.
#[inline(never)]
fn enter_regions<S: Store + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    parent: StateId,
    goal: Goal,
    recall: Option<History>,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    agent.model().children(parent).for_each(|region| enter(agent, region, goal, recall, tell));
}

/// Exits whatever is active of `root` and its descendants. The machine stands for a whole frame.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn exit<S: Store + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    root: StateId,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    let model = agent.model();
    let (is_flat, has_regions) = (model.layout.width() == 1, model.layout.has_regions());
    for lane in if has_regions { model.state(root).lanes.indices() } else { 0..1 }.rev() {
        let mut state = agent.view().lane(lane);
        // The parents of the lane's states come before `root` in the file once they lie outside it.
        while state != StateId::NONE && state >= root {
            tell(agent, Event::Exit, state);
            agent.reset_timers(state);
            agent.set_was_done(state, false);
            if model.uses.state_steps {
                agent.set_duration(agent.view().top(), state, None);
            }
            let parent = if is_flat { StateId::NONE } else { model.state(state).parent };
            if model.uses.history
                && let Some(record) = model.state(parent).record
            {
                agent.store.write(record, state.0.into());
            }
            let shares_lane = !has_regions || model.state(parent).lanes.0 as usize == lane;
            state = if shares_lane { parent } else { StateId::NONE };
            agent.set_lane(lane, state);
        }
    }
}

/// Leaves the bottom frame in place, empty but with its value.
pub(super) fn exit_all_frames<S: Store<Value: Default> + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    exit(agent, StateId::MACHINE, tell);
    while agent.view().top() > 0 {
        agent.pop_frame();
        exit(agent, StateId::MACHINE, tell);
    }
}

pub(super) fn pause<S: Store + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    let model = agent.model();
    for lane in (0..model.layout.lanes.count as usize).rev() {
        for &state in model.state(agent.view().lane(lane)).path.iter().rev() {
            tell(agent, Event::Pause, state);
            agent.reset_timers(state);
        }
    }
}

pub(super) fn resume<S: Store + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    let model = agent.model();
    for lane in 0..model.layout.lanes.count as usize {
        model
            .state(agent.view().lane(lane))
            .path
            .iter()
            .for_each(|&state| tell(agent, Event::Resume, state));
    }
}
