//! Trims a run, for as long as a replay still ends at its target.

use super::run::Command;
use super::waits::TICK;
use super::{Agent, Hunt, Run};
use crate::fuel::{Fuel, Spent};

/// The other seeds that are tried, since leaving a draw out changes all that follow.
const SEEDS: u64 = 24;
/// The steps that making its numbers plainer may take.
const POLISHING: u64 = 5_000;

struct Trimming<'h, 'p, 'm, 'a> {
    hunt: &'h mut Hunt<'p>,
    target: usize,
    best: Run,
    /// How many other seeds an attempt tries.
    seed_count: u64,
    fuel: Fuel<'m, 'a>,
}

impl Hunt<'_> {
    pub(super) fn shortened(&mut self, target: usize, run: Run, fuel: Fuel<'_, '_>) -> Run {
        let mut trimming = Trimming { hunt: self, target, best: run, seed_count: 0, fuel };
        // Without fuel, the best so far will do.
        let _ = trimming.drop_idle_sets();
        // A failed attempt replays once for each seed, so the cheap passes go first.
        for seed_count in [0, SEEDS] {
            trimming.seed_count = seed_count;
            let _ = trimming.hold_inputs();
            while matches!(trimming.pass(), Ok(true)) {}
        }
        trimming.fuel = fuel.renewed(POLISHING);
        let _ = trimming.round_numbers();
        trimming.best
    }
}

fn size(run: &Run) -> (usize, usize) {
    (run.lines().count() + usize::from(run.variant > 0), run.commands.len())
}

impl Trimming<'_, '_, '_, '_> {
    fn drop_idle_sets(&mut self) -> Result<(), Spent> {
        let program = self.hunt.program;
        let mut agent = Agent::new(program, self.best.variant, self.best.seed);
        let mut changes_something = |command: &Command| {
            let before = matches!(command, Command::Set(..)).then(|| agent.machine.clone());
            agent.obey(program, command);
            before.is_none_or(|before| before != agent.machine)
        };
        self.attempt(|run| run.commands.retain(&mut changes_something)).map(drop)
    }

    /// A long run is often a few commands, and then only waiting.
    fn hold_inputs(&mut self) -> Result<(), Spent> {
        let (program, found) = (self.hunt.program, self.best.clone());
        let longest = found.commands.iter().filter_map(seconds).fold(TICK, f32::max);
        for kept in 0..found.commands.len().min(24) {
            for step in [TICK, 1.0, longest] {
                if kept + 1 >= size(&self.best).0 {
                    return Ok(());
                }
                let mut run = Run { commands: found.commands[..kept].to_vec(), ..found };
                let mut agent = run.replay(program, self.fuel)?;
                let target = &self.hunt.targets[self.target];
                let waited = (1..=2 * found.commands.len()).find(|_| {
                    agent.obey(program, &Command::Update(step));
                    target.fits(&agent)
                });
                run.commands.extend(vec![Command::Update(step); waited.unwrap_or(0)]);
                self.attempt(|best| *best = run)?;
            }
        }
        Ok(())
    }

    /// Says whether it gained anything.
    fn pass(&mut self) -> Result<bool, Spent> {
        let before = size(&self.best);
        self.attempt(|run| run.variant = 0)?;
        let mut length = self.best.commands.len() / 2;
        while length > 0 {
            let mut start = 0;
            while start + length <= self.best.commands.len() {
                if !self.attempt(|run| drop(run.commands.drain(start..start + length)))? {
                    start += length;
                }
            }
            length /= 2;
        }
        self.join_updates()?;
        Ok(size(&self.best) < before)
    }

    /// Updates share a line once they are equally long and no other command parts them.
    fn join_updates(&mut self) -> Result<(), Spent> {
        let mut place = 0;
        while let Some(pair) = self.best.commands.get(place..place + 2) {
            match *pair {
                [Command::Update(first), Command::Update(second)] if first != second => {
                    let sum = Command::Update(first + second);
                    _ = self.attempt(|run| drop(run.commands.splice(place..place + 2, [sum])))?
                        || self.attempt(|run| retime(run, first, second))?
                        || self.attempt(|run| retime(run, second, first))?;
                }
                [Command::Update(_), Command::Set(..) | Command::Send(..)] => {
                    let rest = &self.best.commands[place + 1..];
                    let next = place
                        + 1
                        + rest.iter().take_while(|it| !matches!(it, Command::Update(_))).count();
                    if next == self.best.commands.len() {
                        break;
                    }
                    self.attempt(|run| {
                        run.commands[place..next].rotate_left(1);
                        run.commands[next - 1] = run.commands[next].clone();
                    })?;
                }
                _ => {}
            }
            place += 1;
        }
        Ok(())
    }

    /// A small seed and round times are easier to read, and show where they play no part.
    fn round_numbers(&mut self) -> Result<(), Spent> {
        let mut steps: Vec<_> = self.best.commands.iter().filter_map(seconds).collect();
        steps.sort_by(f32::total_cmp);
        steps.dedup();
        for old in steps {
            let near = [1.0, 10.0, 100.0].map(|scale| (old * scale).ceil() / scale);
            for new in [TICK, 1.0].into_iter().chain(near).take_while(|&new| new != old) {
                let mut run = self.best.clone();
                retime(&mut run, old, new);
                if self.adopt(run)? {
                    break;
                }
            }
        }
        // A message starts the machine, which may be all that the run needs.
        if let [Command::Send(..)] = self.best.commands[..] {
            self.adopt(Run { commands: vec![Command::Start], ..self.best })?;
        }
        self.adopt(Run { seed: 0, ..self.best.clone() }).map(drop)
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut Run)) -> Result<bool, Spent> {
        let mut run = self.best.clone();
        edit(&mut run);
        let checkpoints = self.hunt.targets[self.target].checkpoints;
        if size(&run) >= size(&self.best)
            || !run.commands.last().is_some_and(|last| last.is_checkpoint(checkpoints))
        {
            return Ok(false);
        }
        self.adopt(run)
    }

    fn adopt(&mut self, run: Run) -> Result<bool, Spent> {
        let found = self.hunt.seeded(self.target, run, self.seed_count, self.fuel)?;
        Ok(found.map(|run| self.best = run).is_some())
    }
}

fn seconds(command: &Command) -> Option<f32> {
    if let Command::Update(seconds) = *command { Some(seconds) } else { None }
}

fn retime(run: &mut Run, old: f32, new: f32) {
    let updates = run.commands.iter_mut().filter(|it| **it == Command::Update(old));
    updates.for_each(|update| *update = Command::Update(new));
}
