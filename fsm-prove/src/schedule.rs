//! Gives each kind of search a turn, with twice the fuel each time round, until all is decided.

use std::ops::ControlFlow;

use fastrand::Rng;
use fsm_lang::promise::{Checkpoints, Pledge, Promise};
use fsm_model::Expression;

use crate::fuel::{Fuel, Meter, Spent};
use crate::inner::{Agent, Hunt, Run, Target, search, wander};
use crate::obstacles::Obstacle;
use crate::outer::{Precision, Situation, Strays, always_leads_back, explore};
use crate::program::Program;
use crate::{Finding, Verdict, scripts};

const FIRST_FUEL: u64 = 2_000;

/// What is left to show of a `returnsTo`: that the goal can be reached from each of these.
struct WayBack<'p> {
    promise: usize,
    goal: (&'p Expression, Checkpoints),
    precision: Precision,
    strays: Strays,
}

pub(crate) struct Schedule<'p> {
    program: &'p Program<'p>,
    promises: &'p [Promise],
    findings: Vec<Option<Finding>>,
    /// How many of [`Precision::ALL`] have been explored to the end.
    explored: usize,
    /// A promise may have one for each precision. A rough one is quicker, but may lead nowhere.
    ways_back: Vec<WayBack<'p>>,
    /// Whether the search in order has nothing more to give: for claims, and for dead ends.
    is_searched: [bool; 2],
    rng: Rng,
}

impl<'p> Schedule<'p> {
    pub(crate) fn new(program: &'p Program<'p>, promises: &'p [Promise]) -> Self {
        let findings = promises.iter().map(|promise| match &promise.pledge {
            Pledge::Unresolved(error) => {
                Some(Finding::undecided(format!("it is invalid in this inclusion: {error}")))
            }
            _ => None,
        });
        Self {
            program,
            promises,
            findings: findings.collect(),
            explored: 0,
            ways_back: Vec::new(),
            is_searched: [false; 2],
            rng: Rng::with_seed(0),
        }
    }

    pub(crate) fn run(mut self, meter: &Meter<'_>) -> Vec<Finding> {
        let mut steps = FIRST_FUEL;
        while self.findings.contains(&None) && !meter.is_stopped() {
            // One that runs out of fuel starts afresh in the next turn.
            let _ = self.explore(meter, meter.fuel(steps));
            self.find_ways_back(meter, steps);
            self.hunt(meter, steps, false);
            self.hunt(meter, steps, true);
            steps = steps.saturating_mul(2);
        }
        let finding = |promise: usize| {
            self.findings[promise]
                .clone()
                .unwrap_or_else(|| Finding::undecided(self.obstacle(promise).explain(self.program)))
        };
        (0..self.promises.len()).map(finding).collect()
    }

    fn obstacle(&self, promise: usize) -> Obstacle {
        match self.promises[promise].pledge {
            _ if self.explored == 0 => Obstacle::Unexplored,
            Pledge::Never(_) | Pledge::Reaches(_) | Pledge::Unresolved(_) => Obstacle::NotRuledOut,
            _ if self.ways_back.iter().any(|way| way.promise == promise) => {
                Obstacle::StillLookingForWay
            }
            Pledge::ReturnsTo { .. } => Obstacle::NoSureWay,
        }
    }

    /// Where a call would have to leave the agent, to decide each open promise by a run.
    fn targets(&self) -> Vec<Target<'p>> {
        let open =
            self.promises.iter().enumerate().filter(|&(index, _)| self.findings[index].is_none());
        let targets = open.filter_map(|(promise, &Promise { ref pledge, checkpoints, .. })| {
            let lost = match pledge {
                Pledge::Never(_) | Pledge::Reaches(_) => None,
                Pledge::ReturnsTo { goal, .. } => Some((&goal.tree, checkpoints)),
                Pledge::Unresolved(_) => return None,
            };
            let claims = pledge.claims().map(|claim| (&claim.tree, lost.is_none())).collect();
            // After a lethal message, `unless` may only become true in the next update.
            let checkpoints = if lost.is_some() { Checkpoints::Updates } else { checkpoints };
            Some(Target { promise, claims, lost, checkpoints })
        });
        targets.collect()
    }

    /// Rules out the targets that no run can be at, as precisely as the fuel allows.
    fn explore(&mut self, meter: &Meter<'_>, fuel: Fuel<'_, '_>) -> Result<(), Spent> {
        let Some(&precision) = Precision::ALL.get(self.explored) else { return Ok(()) };
        let (program, mut unmet) = (self.program, self.targets());
        let returns = unmet.extract_if(.., |target| target.lost.is_some());
        let mut returns: Vec<_> = returns.map(|target| (target, Strays::default())).collect();
        let variants = 0..=program.model.variants.len();
        let starts = variants.map(|it| Situation::of(program, &Agent::new(program, it, 0).machine));
        let _ = explore((program, precision), starts, fuel, |end, act| {
            for index in (0..unmet.len()).rev() {
                let Target { claims, checkpoints, .. } = &unmet[index];
                if act.is_checkpoint(*checkpoints)
                    && end.such_that(claims, fuel).next().transpose()?.is_some()
                {
                    unmet.remove(index);
                }
            }
            for (target, strays) in
                returns.iter_mut().filter(|it| act.is_checkpoint(it.0.checkpoints))
            {
                for stray in end.such_that(&target.claims, fuel) {
                    strays.add(stray?.into_situation());
                }
            }
            let is_in_vain = unmet.is_empty() && returns.is_empty();
            Ok(if is_in_vain { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.explored += 1;
        for target in &unmet {
            self.settle(meter, target.promise, None);
        }
        self.ways_back.extend(returns.into_iter().filter_map(
            |(Target { promise, lost, .. }, strays)| {
                Some(WayBack { promise, goal: lost?, precision, strays })
            },
        ));
        Ok(())
    }

    fn find_ways_back(&mut self, meter: &Meter<'_>, steps: u64) {
        let ways = std::mem::take(&mut self.ways_back);
        let steps = 2 * steps / ways.len().max(1) as u64;
        for way in ways {
            if self.findings[way.promise].is_some() {
                continue;
            }
            match always_leads_back(
                (self.program, way.precision),
                &way.strays,
                way.goal,
                meter.fuel(steps),
            ) {
                Ok(true) => self.settle(meter, way.promise, None),
                Ok(false) => {}
                Err(Spent) => self.ways_back.push(way),
            }
        }
    }

    /// Dead ends have a turn of their own, since checking for one can use a whole turn up.
    fn hunt(&mut self, meter: &Meter<'_>, steps: u64, is_for_dead_ends: bool) {
        let mut targets = self.targets();
        targets.retain(|target| target.lost.is_some() == is_for_dead_ends);
        if targets.is_empty() {
            return;
        }
        let mut hunt = Hunt::new(self.program, targets);
        let is_searched = &mut self.is_searched[usize::from(is_for_dead_ends)];
        *is_searched = *is_searched || matches!(search(&mut hunt, meter.fuel(steps * 2)), Ok(true));
        // A walk finds longer scripts, so it waits until the search in order has had a fair try.
        if *is_searched || steps > 4 * FIRST_FUEL {
            let _ = wander(&mut hunt, &mut self.rng, meter.fuel(steps));
        }
        hunt.found.iter().for_each(|(promise, run)| self.settle(meter, *promise, Some(run)));
    }

    /// With the run that is at a promise's target, or with none if no run can be.
    fn settle(&mut self, meter: &Meter<'_>, promise: usize, run: Option<&Run>) {
        let pledge = &self.promises[promise].pledge;
        let holds = matches!(pledge, Pledge::Reaches(_)) == run.is_some();
        let scripts =
            run.and_then(|run| scripts::format_scripts(&run.script(self.program.model), pledge));
        let (script, test_script) = scripts.unzip();
        let verdict = if holds { Verdict::Holds } else { Verdict::Broken };
        self.findings[promise] = Some(Finding { verdict, script, test_script });
        meter.note_decided();
    }
}
