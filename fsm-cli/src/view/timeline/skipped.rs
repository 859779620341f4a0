//! The lines of the run that failed, by cause.

use fsm_lang::Report;

const MOST_CAUSES: usize = 10;

pub(in crate::view) struct Skip {
    /// The error of the first.
    pub(in crate::view) report: Report,
    pub(in crate::view) steps: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Skipped(pub(super) Vec<Skip>);

impl Skipped {
    pub(super) fn add(&mut self, step: usize, report: Report) {
        if let Some(known) = self.0.iter_mut().find(|it| cause(&it.report) == cause(&report)) {
            known.steps.push(step);
        } else if self.0.len() < MOST_CAUSES {
            self.0.push(Skip { report, steps: vec![step] });
        }
    }

    pub(super) fn forget_after(&mut self, step: usize) {
        self.0.retain_mut(|Skip { steps, .. }| {
            steps.truncate(steps.partition_point(|&at| at <= step));
            !steps.is_empty()
        });
    }
}

fn cause(report: &Report) -> Option<&str> {
    report.diagnostics.first().map(|first| &*first.message)
}
