//! What a search looks for, and the runs that it has found.

use std::collections::HashMap;
use std::ops::ControlFlow;

use fsm_lang::promise::Checkpoints;
use fsm_model::Expression;

use super::run::Command;
use super::{Agent, Run};
use crate::fuel::{Fuel, Spent};
use crate::outer::{MOST_KEPT, Precision, Situation, explore};
use crate::program::Program;

/// The steps that trimming a run may take.
const SHORTENING: u64 = 40_000;

/// Somewhere that a call can leave the agent.
pub(crate) struct Target<'p> {
    /// The promise's place in the file.
    pub(crate) promise: usize,
    /// The outcomes that claims have there.
    pub(crate) claims: Vec<(&'p Expression, bool)>,
    /// What no run from there can make true at these checkpoints.
    pub(crate) lost: Option<(&'p Expression, Checkpoints)>,
    /// The calls after which `claims` are evaluated.
    pub(crate) checkpoints: Checkpoints,
}

impl Target<'_> {
    /// Whether its claims have their outcomes. That says nothing yet of a lost goal.
    pub(super) fn fits(&self, agent: &Agent) -> bool {
        self.claims.iter().all(|&(claim, wanted)| agent.holds(claim) == wanted)
    }
}

pub(crate) struct Hunt<'p> {
    pub(super) program: &'p Program<'p>,
    /// Those still to be found.
    pub(super) targets: Vec<Target<'p>>,
    /// Each promise whose target is found, with the run that ends there.
    pub(crate) found: Vec<(usize, Run)>,
    /// Whether a promise's goal is lost from a situation.
    traps: HashMap<(usize, Situation), bool>,
    /// Whether a target may have been passed over for lack of fuel.
    pub(super) has_doubts: bool,
}

impl<'p> Hunt<'p> {
    pub(crate) fn new(program: &'p Program<'p>, targets: Vec<Target<'p>>) -> Self {
        Self { program, targets, found: Vec::new(), traps: HashMap::new(), has_doubts: false }
    }

    /// Whether `agent`, which is at a checkpoint, is at the target with this place.
    pub(super) fn is_at(&mut self, target: usize, agent: &Agent, fuel: Fuel<'_, '_>) -> bool {
        let Target { promise, lost, .. } = self.targets[target];
        if !self.targets[target].fits(agent) {
            return false;
        }
        let Some((goal, checkpoints)) = lost else { return true };
        let key = (promise, Situation::of(self.program, &agent.machine));
        if let Some(&is_trap) = self.traps.get(&key) {
            return is_trap;
        }
        let fuel = fuel.share();
        let outcome =
            explore((self.program, Precision::FINE), [key.1.clone()], fuel, |end, act| {
                if !act.is_checkpoint(checkpoints) {
                    return Ok(ControlFlow::Continue(()));
                }
                let way = end.such_that(&[(goal, true)], fuel).next().transpose()?;
                Ok(if way.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            });
        self.has_doubts |= outcome.is_err();
        let is_trap = outcome.is_ok_and(|flow| flow.is_continue());
        if self.traps.len() < MOST_KEPT {
            self.traps.insert(key, is_trap);
        }
        is_trap
    }

    /// Looks for targets where `run`, which ends in `last_command`, has left `agent`. `may_be_new` is
    /// false if one just like it has been looked at, which spares the long check for a lost goal.
    pub(super) fn look(
        &mut self,
        (agent, last_command): (&Agent, &Command),
        may_be_new: bool,
        run: impl Fn() -> Run,
        fuel: Fuel<'_, '_>,
    ) {
        for target in (0..self.targets.len()).rev() {
            if last_command.is_checkpoint(self.targets[target].checkpoints)
                && (may_be_new || self.targets[target].lost.is_none())
                && self.is_at(target, agent, fuel)
                && let Ok(Some(run)) = self.seeded(target, run(), u64::MAX, fuel.share())
            {
                let run = self.shortened(target, run, fuel.renewed(SHORTENING));
                self.found.push((self.targets.remove(target).promise, run));
            }
        }
    }

    /// The run with a seed under which a replay ends at the target: its own, or one below `seeds`.
    pub(super) fn seeded(
        &mut self,
        target: usize,
        mut run: Run,
        seeds: u64,
        fuel: Fuel<'_, '_>,
    ) -> Result<Option<Run>, Spent> {
        let others = 0..if self.program.model.layout.generator.is_some() { seeds } else { 0 };
        for seed in [run.seed].into_iter().chain(others) {
            run.seed = seed;
            let agent = run.replay(self.program, fuel).inspect_err(|_| self.has_doubts = true)?;
            if self.is_at(target, &agent, fuel) {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }
}
