//! Starting, catching up and stopping.

use fsm_model::{Effect, StateId};

use super::passage::Passage;
use super::pick::{PerLeaf, Pick};
use super::tree::{self, Event};
use super::{Cause, Engine};
use crate::agent::Status;
use crate::finally::Finally;
use crate::rules::Rules;
use crate::store::Store;
use crate::{Behavior, Fault, StateMachine};

impl<M, S, R, B> Engine<'_, M, S, R, B>
where
    M: StateMachine,
    S: Store<Value = M::Value>,
    R: Rules<M::Message>,
    B: Behavior<M> + ?Sized,
{
    /// Step 1 of an update, and the beginning of every other call.
    #[inline]
    pub(super) fn start(&mut self) {
        if self.agent.view().status().has(Status::BEHIND) {
            self.reborrow().catch_up();
        }
    }

    /// The end of every call.
    #[inline]
    pub(super) fn finish(mut self) {
        if self.game.queue.has_overflowed() {
            self.game.fault(&mut self.agent, Fault::Runaway, None);
        }
    }

    pub(crate) fn only_start(mut self) {
        self.start();
        self.finish();
    }

    #[cold]
    #[inline(never)]
    fn catch_up(mut self) {
        let status = self.agent.view().status();
        self.agent.reserve_seed();
        if status.has(Status::UNSTARTED) {
            self.agent.flag(Status::UNSTARTED, false);
            let picks =
                &[Pick::requested(self.agent.view(), Effect::To, StateId::NONE, StateId::MACHINE)];
            let mut passage = Passage::new(self.agent.reborrow(), picks, None);
            passage.shift();
            passage.arrive(&picks[0], |agent, event, state| {
                self.game.tell(agent, event, state, Cause::NONE);
            });
            passage.complete();
        } else {
            let top = self.agent.view().top();
            if status.has(Status::PENDING_EXITS) {
                (0..=top).rev().for_each(|frame| self.run_pending_exits(frame));
            }
            for frame in 0..=top {
                self.run_pending_entries(frame, frame == top && status.has(Status::OWES_RESUME));
            }
        }
        self.drain();
    }

    /// Makes `frame` the active one during `run`, so that callbacks see its states and its value.
    fn with_frame(&mut self, frame: usize, run: impl FnOnce(&mut Self)) {
        let top = self.agent.view().top();
        if frame < top {
            self.agent.swap_frames(frame);
            self.agent.set_top(frame);
        }
        let guard = Finally::new(self, |engine| {
            if frame < top {
                engine.agent.swap_frames(frame);
                engine.agent.set_top(top);
            }
        });
        run(guard.held);
    }

    fn run_pending_exits(&mut self, frame: usize) {
        self.with_frame(frame, |Self { agent, game }| {
            for state in agent.model().state_ids().rev() {
                if agent.view().is_exit_pending(frame, state) {
                    agent.remove_pending_exit(frame, state);
                    game.tell(agent, Event::Exit, state, Cause::NONE);
                }
            }
        });
    }

    /// Calls back for the states of a frame that were put in place or uncovered. Those in a paused
    /// frame are paused again at once, so that `pause` and `resume` still alternate.
    fn run_pending_entries(&mut self, frame: usize, resumes: bool) {
        let states: PerLeaf<_> = self.agent.view().frame(frame).collect();
        let is_paused = frame < self.agent.view().top();
        if resumes {
            self.agent.flag(Status::OWES_RESUME, false);
        }
        let guard = Finally::new(self, |Self { agent, .. }| {
            let owes_more = agent.layout().owed.each().any(|slot| agent.store.read(slot) != 0);
            agent.flag(Status::OWES_ENTER, owes_more);
        });
        guard.held.with_frame(frame, |Self { agent, game }| {
            let mut entered = PerLeaf::new();
            for state in states {
                if agent.view().is_owed(frame, state) {
                    agent.set_owed(state, false);
                    entered.push(state);
                    game.tell(agent, Event::Enter, state, Cause::NONE);
                } else if resumes {
                    game.tell(agent, Event::Resume, state, Cause::NONE);
                }
            }
            for state in entered.into_iter().rev().filter(|_| is_paused) {
                game.tell(agent, Event::Pause, state, Cause::NONE);
            }
        });
    }

    /// Requests that the exits make are dropped, since they would start the machine again.
    pub(crate) fn stop(mut self, restores_defaults: bool) {
        let was_started = !self.agent.view().status().has(Status::UNSTARTED);
        let guard = Finally::new(&mut self, |engine| {
            if was_started || restores_defaults {
                engine.agent.forget_run();
            } else {
                engine.agent.map_triggers(|_| 0);
            }
            if restores_defaults {
                engine.agent.set_defaults();
            }
        });
        if was_started {
            guard.held.start();
            let Engine { agent, game } = &mut *guard.held;
            tree::exit_all_frames(agent, &mut |agent, event, state| {
                game.tell(agent, event, state, Cause::NONE);
            });
        }
    }
}
