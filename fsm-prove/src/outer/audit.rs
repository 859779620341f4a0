//! Holds the engine on bounds to the real one, a step at a time.

use std::ops::ControlFlow;
use std::time::Duration;

use fsm_core::{Definition, LoadedMachine};

use super::{Act, Pace, Precision, Situation, Step};
use crate::fuel::Meter;
use crate::program::Program;

/// The most paths that one check follows.
const MOST_PATHS: u64 = 5_000;

/// For tests. Every `holds` rests on each real step being foreseen.
pub struct Audit<'a>(Program<'a>);

/// What the game has called.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    /// An update of this length.
    Update(Duration),
    /// The message with this index.
    Send(u16),
    /// `start`.
    Start,
}

impl<'a> Audit<'a> {
    /// For the agents of `definition`.
    pub fn new(definition: &'a Definition) -> Self {
        Self(Program::new(definition, &[]))
    }

    /// Whether at each precision some path leads from `before` to `after`. None if there are too many.
    pub fn foresees(
        &self,
        before: &LoadedMachine,
        call: Call,
        after: &LoadedMachine,
    ) -> Option<bool> {
        let acts = match call {
            Call::Update(Duration::ZERO) => vec![Act::Update(Pace::Any), Act::Update(Pace::Still)],
            Call::Update(Duration::MAX) => vec![Act::Update(Pace::Any), Act::Update(Pace::Longest)],
            Call::Update(_) => vec![Act::Update(Pace::Any)],
            Call::Send(message) => vec![Act::Send(message)],
            Call::Start => vec![Act::Start],
        };
        let (program, watch) = (&self.0, &mut |_| ControlFlow::Continue(()));
        let (meter, real) = (Meter::new(watch), Situation::with_present_inputs(program, after));
        for precision in Precision::ALL {
            let start = Step::new(program, precision, Situation::of(program, before));
            let start = Step::new(program, precision, start.into_situation());
            for &act in &acts {
                let paths = start.paths(meter.fuel(MOST_PATHS), |step| step.perform(act));
                let mut covers =
                    paths.map(|path| path.map(|it| self.covers(&it.0.into_end(), &real)));
                let found = covers.find(|covers| !matches!(covers, Ok(false)));
                if found.transpose().ok()?.is_none() {
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    fn covers(&self, bounds: &Situation, real: &Situation) -> bool {
        let mut real = real.clone();
        real.bury(&self.0, bounds.control.paused.len());
        for (index, _) in self.0.variables.iter().enumerate().filter(|(_, it)| !it.matters) {
            real.values[index] = bounds.values[index];
        }
        // A NaN is stored as any float, though only its flag has to be foreseen.
        let parameters =
            real.values.iter_mut().zip(&bounds.values).take(self.0.model.parameters.len());
        for (value, bounds) in parameters.filter(|(value, _)| value.may_be_nan) {
            (value.low, value.high) = (bounds.low, bounds.high);
        }
        bounds.control == real.control && bounds.includes(&real)
    }
}
