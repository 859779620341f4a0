//! `unchecked`: what a search had no steps left for.

use fsm_model::{RuleId, StateId};

use super::places::Place;
use super::{Analysis, list};
use crate::{Code, Diagnostic};

/// They are all alike, so a few show where the trouble starts.
const MOST_SHOWN: usize = 3;

impl Analysis<'_> {
    pub(super) fn report_unchecked_transitions(&mut self, codes: &[Code], ids: &[RuleId]) {
        let places = self.places;
        self.report_unchecked(codes, "transition", ids.iter().map(|&id| places.transitions[id]));
    }

    pub(super) fn report_unchecked_states(&mut self, codes: &[Code], ids: &[StateId]) {
        let places = self.places;
        self.report_unchecked(codes, "state", ids.iter().map(|id| places.states[id.index()]));
    }

    pub(super) fn report_unchecked_variants(&mut self, variants: &[usize]) {
        let Some(first) = variants.first().and_then(|&first| self.model.variant(first)) else {
            return;
        };
        if !self.places.states[0].allows(Code::Unchecked) {
            let message = format!(
                "the analysis reached its limit: the variants from `{}` on were not checked",
                first.name
            );
            let help = "split the machine; or accept the gap with `allow = { \"unchecked\" }`";
            self.sink.error(Code::Unchecked, self.places.states[1].span, message, help);
        }
    }

    fn report_unchecked(
        &mut self,
        codes: &[Code],
        noun: &str,
        places: impl Iterator<Item = Place>,
    ) {
        let places: Vec<_> = places.filter(|place| !place.allows(Code::Unchecked)).collect();
        let subject = match places.len() {
            0 => return,
            1 => format!("this {noun} was"),
            count => format!("{count} {noun}s were"),
        };
        let names: Vec<_> = codes.iter().map(|code| format!("`{}`", code.name())).collect();
        let message =
            format!("the analysis reached its limit: {subject} not checked for {}", list(&names));
        let help = "shorten long lists, chains and conditions; or accept the gap with `allow = { \"unchecked\" }`";
        let warning = Diagnostic::new(Code::Unchecked, places[0].span, message, help);
        let others = places[1..].iter().take(MOST_SHOWN - 1);
        self.sink.push(others.fold(warning, |warning, place| warning.also(place.span, "nor this")));
    }
}
