//! Exits, changes to the stack, and enters.

use fsm_model::{Duration, Effect, History, Input, StateId};

use super::Step;
use super::round::Pick;
use crate::interval::Interval;

/// Where a change leads.
#[derive(Clone, Copy, Default)]
struct Goal {
    target: StateId,
    history: Option<History>,
    /// The most time that the states start with.
    head_start: u64,
}

impl<'p> Step<'p> {
    pub(super) fn start(&mut self) {
        self.enter(self.program.model.state(StateId::MACHINE).initial, Goal::default(), None);
    }

    /// Gives back those that were not refused.
    pub(super) fn take(&mut self, mut picks: Vec<Pick<'p>>) -> Vec<Pick<'p>> {
        let model = self.program.model;
        picks.retain(|pick| pick.rule.effect != Effect::Push || self.has_room());
        let mut moves: Vec<_> = picks.iter().copied().filter(Pick::moves).collect();
        moves.sort_by_key(|pick| pick.exited);
        for pick in &picks {
            self.run(&pick.rule.before);
        }
        for pick in moves.iter().rev() {
            match pick.rule.effect {
                Effect::Push => {}
                Effect::Clear => self.exit_all_frames(),
                _ => self.exit(pick.exited),
            }
        }
        for pick in &picks {
            self.run(&pick.rule.between);
        }
        for Pick { rule, exited } in moves {
            if rule.effect == Effect::Push {
                let frame = std::mem::take(&mut self.situation.control.active);
                for &state in &frame {
                    self.note_change(state);
                }
                self.situation.control.paused.push(frame);
            }
            let head_start = if rule.waits_until_done() { self.pace.nanoseconds().1 } else { 0 };
            let goal = Goal { target: rule.target, history: rule.history, head_start };
            if rule.effect != Effect::Pop {
                self.enter(
                    model.child_towards(model.state(exited).parent, rule.target),
                    goal,
                    None,
                );
            } else if !self.resume() {
                self.enter(model.state(StateId::MACHINE).initial, goal, None);
            }
        }
        picks
    }

    fn has_room(&mut self) -> bool {
        let known = self.situation.control.paused.len() + 1;
        !self.is_at_least(
            self.program.buried,
            self.program.model.layout.frames.saturating_sub(known),
        )
    }

    /// Makes the frame below the active one, if there is any.
    fn resume(&mut self) -> bool {
        let buried = self.program.buried;
        let frame = self.situation.control.paused.pop().or_else(|| {
            self.is_at_least(buried, 1).then_some(())?;
            let frames = &self.situation.buried;
            let frame = frames.iter().nth(self.oracle.choose(frames.len())).cloned();
            self.require(frame.is_some());
            self.count(buried, -1.0);
            frame
        });
        if self.situation.values[buried].high == 0.0 {
            self.situation.buried.clear();
        }
        let Some(frame) = frame else { return false };
        for &state in &frame {
            self.set_time(self.clock(state), (0, u64::MAX));
            self.note_change(state);
        }
        self.situation.control.active = frame;
        true
    }

    fn enter(&mut self, id: StateId, goal: Goal, mut recall: Option<History>) {
        let (model, state) = (self.program.model, self.program.model.state(id));
        let active = &mut self.situation.control.active;
        active.insert(active.partition_point(|&other| other < id), id);
        self.set_time(self.clock(id), (0, goal.head_start));
        self.note_change(id);
        self.assign(&state.on_enter);
        if let Some(Duration::Evaluated(seconds, _)) = state.duration {
            self.set_duration(id, self.value(model.expression(seconds)).as_float());
        }
        if id == goal.target {
            recall = goal.history;
        }
        if state.parallel {
            model.children(id).for_each(|region| self.enter(region, goal, recall));
        } else if model.is_below(goal.target, id) {
            self.enter(model.child_towards(id, goal.target), goal, None);
        } else if !state.is_leaf() {
            let child = recall.and_then(|_| self.last_child(id)).unwrap_or(state.initial);
            self.enter(child, goal, recall.filter(|&kind| kind == History::Deep));
        }
    }

    fn last_child(&mut self, parent: StateId) -> Option<StateId> {
        let (model, variable) = (self.program.model, self.record_of(parent)?);
        let recorded = &mut self.situation.values[variable];
        let all = model.children(parent).chain([StateId::NONE]);
        let possible: Vec<_> = all.filter(|child| recorded.holds(child.0.into())).collect();
        let child = *possible.get(self.oracle.choose(possible.len()))?;
        *recorded = Interval::count(child.index());
        (child != StateId::NONE).then_some(child)
    }

    fn record_of(&self, parent: StateId) -> Option<usize> {
        Some(self.program.cells[&self.program.model.state(parent).record?.cell])
    }

    fn exit(&mut self, root: StateId) {
        let model = self.program.model;
        while let Some(place) =
            self.situation.control.active.iter().rposition(|&it| model.is_within(it, root))
        {
            let id = self.situation.control.active[place];
            self.assign(&model.state(id).on_exit);
            self.situation.control.active.remove(place);
            self.note_change(id);
            self.set_duration(id, Interval::ZERO.as_float());
            if let Some(variable) = self.record_of(model.state(id).parent) {
                self.situation.values[variable] = Interval::count(id.index());
            }
        }
    }

    /// Buried frames leave in an order that is not known, so what they write could be anything.
    fn exit_all_frames(&mut self) {
        let program = self.program;
        self.exit(StateId::MACHINE);
        while !self.situation.control.paused.is_empty() && self.resume() {
            self.exit(StateId::MACHINE);
        }
        self.situation.values[program.buried] = Interval::ZERO;
        for id in std::mem::take(&mut self.situation.buried).into_iter().flatten() {
            let state = program.model.state(id);
            for variable in state.on_exit.iter().map(|it| usize::from(it.parameter)) {
                self.write(variable, program.variables[variable].all);
            }
            if let Some(variable) = self.record_of(state.parent) {
                let recorded = &mut self.situation.values[variable];
                *recorded = recorded.joined(Interval::count(id.index()));
            }
        }
    }

    /// One variable serves a state in all frames, so it keeps the durations of those that are paused.
    fn set_duration(&mut self, state: StateId, seconds: Interval) {
        let Some(&variable) = self.program.durations.get(&state) else { return };
        let situation = &mut self.situation;
        let is_paused =
            situation.control.paused.iter().chain(&situation.buried).any(|it| it.contains(&state));
        let kept = &mut situation.values[variable];
        *kept = if is_paused { kept.joined(seconds) } else { seconds };
    }

    /// `state` has become active, or has stopped being so.
    fn note_change(&mut self, state: StateId) {
        self.knowledge.forget(|input| match input {
            Input::IsIn(other) | Input::TimeIn(other) => other == state,
            _ => matches!(input, Input::HasTag(_)),
        });
    }
}
