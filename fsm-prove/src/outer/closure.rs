//! Every situation that an agent can come to.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use super::situation::Control;
use super::{Act, MOST_KEPT, Pace, Precision, Situation, Step};
use crate::fuel::{Fuel, Spent};
use crate::interval::Interval;
use crate::program::{Program, Variable};

/// How often a variable's bounds grow by just what is needed, before they jump.
const PATIENCE: u8 = 4;

/// Situations with the same key are merged into one.
type Key = (Control, Vec<(usize, Interval)>);

struct Merged {
    situation: Situation,
    /// By variable: how often it has grown.
    growth: Vec<u8>,
    is_waiting: bool,
}

#[derive(Default)]
struct Found {
    places: HashMap<Key, usize>,
    all: Vec<Merged>,
    waiting: VecDeque<usize>,
}

/// Shows `after_call` every way that a call can end, in runs from `starts`, until it breaks.
pub(crate) fn explore<'p>(
    (program, precision): (&'p Program<'p>, Precision),
    starts: impl IntoIterator<Item = Situation>,
    fuel: Fuel<'_, '_>,
    mut after_call: impl FnMut(&Step<'p>, Act) -> Result<ControlFlow<()>, Spent>,
) -> Result<ControlFlow<()>, Spent> {
    let mut found = Found::default();
    starts.into_iter().for_each(|start| found.add(program, precision, start));
    while let Some(place) = found.waiting.pop_front() {
        found.all[place].is_waiting = false;
        let start = Step::new(program, precision, found.all[place].situation.clone());
        for act in start.acts(&[Pace::Any]) {
            for path in start.paths(fuel, |step| step.perform(act)) {
                let (end, ()) = path?;
                if after_call(&end, act)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                found.add(program, precision, end.into_situation());
                if found.all.len() > MOST_KEPT {
                    return Err(Spent);
                }
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

impl Found {
    fn add(&mut self, program: &Program<'_>, precision: Precision, mut new: Situation) {
        // Any time can pass before the next call, so knowing these would gain nothing.
        new.zeroes.clear();
        let values = new.values.iter().copied().enumerate();
        let apart =
            values.filter(|&(index, it)| precision.keeps_apart(&program.variables[index], it));
        let place = match self.places.entry((new.control.clone(), apart.collect())) {
            Entry::Occupied(known) if self.all[*known.get()].situation.includes(&new) => return,
            Entry::Occupied(known) => {
                self.all[*known.get()].absorb(new, &program.variables);
                *known.get()
            }
            Entry::Vacant(vacant) => {
                let growth = vec![0; new.values.len()];
                self.all.push(Merged { situation: new, growth, is_waiting: false });
                *vacant.insert(self.all.len() - 1)
            }
        };
        if !std::mem::replace(&mut self.all[place].is_waiting, true) {
            self.waiting.push_back(place);
        }
    }
}

impl Merged {
    fn absorb(&mut self, mut new: Situation, variables: &[Variable]) {
        self.situation.buried.append(&mut new.buried);
        for (index, (own, new)) in self.situation.values.iter_mut().zip(new.values).enumerate() {
            if own.includes(new) {
                continue;
            }
            let (growth, joined) = (&mut self.growth[index], own.joined(new));
            *growth = growth.saturating_add(1);
            *own =
                if *growth > PATIENCE { widened(*own, joined, &variables[index]) } else { joined };
        }
    }
}

/// Moves each bound that has grown on to the next mark, so that a counter does not grow for ever.
fn widened(old: Interval, new: Interval, variable: &Variable) -> Interval {
    let finite = [0.0, f32::MIN.into(), f32::MAX.into()];
    let stops = variable.marks.iter().chain(&finite).flat_map(|&mark| {
        [false, true].into_iter().flat_map(move |it| [new.below(mark, it), -new.below(-mark, it)])
    });
    let stops = stops.map(|stop| if new.is_float { f64::from(stop as f32) } else { stop });
    let Interval { low, high, .. } = variable.all;
    let low = stops.clone().filter(|&stop| stop <= new.low).fold(low, f64::max);
    let high = stops.filter(|&stop| stop >= new.high).fold(high, f64::min);
    Interval {
        low: if new.low < old.low { low.min(new.low) } else { old.low },
        high: if new.high > old.high { high.max(new.high) } else { old.high },
        ..new
    }
}
