//! `unused`: parameters, settings and messages that nothing in the file reads or can set.

use std::collections::HashSet;

use fsm_model::{Input, Type};

use super::Analysis;
use crate::promise::Promise;
use crate::{Code, Diagnostic};

impl Analysis<'_> {
    pub(super) fn find_unused_names(&mut self, promises: &[Promise]) {
        let model = self.model;
        let mut is_read = vec![false; model.parameters.len()];
        let mut is_heard = vec![false; model.messages.len()];
        let mut is_consulted = vec![false; model.settings.len()];
        let note = &mut |input| match input {
            Input::Parameter(index) => is_read[usize::from(index)] = true,
            Input::Setting(index) => is_consulted[usize::from(index)] = true,
            _ => {}
        };
        for rule in model.rules.iter() {
            rule.on.iter().for_each(|&message| is_heard[usize::from(message)] = true);
            model.gate_inputs(rule, note);
            model.step_inputs(rule, note);
        }
        for state in model.states.iter() {
            model.entry_inputs(state, note);
            model.assignment_inputs(&state.on_exit, note);
        }
        for claim in promises.iter().flat_map(|promise| promise.pledge.claims()) {
            claim.tree.for_each_input(note);
        }
        // What the file sets is there for the game to read.
        for assignment in model.assignments() {
            note(Input::Parameter(assignment.parameter));
        }
        for ((parameter, place), is_read) in
            model.parameters.iter().zip(&self.places.parameters).zip(is_read)
        {
            if !is_read && !place.allows(Code::Unused) {
                let message =
                    format!("no condition or wait reads the parameter `{}`", parameter.name);
                let help = format!(
                    "remove it; or if only game code reads it, write `{{ type = \"{}\", allow = {{ \"unused\" }} }}`",
                    parameter.value_type
                );
                self.sink.error(Code::Unused, place.span, message, help);
            }
        }
        self.find_unassigned_internals();
        for index in (0..model.settings.len()).filter(|&index| !is_consulted[index]) {
            self.report_unused_setting(index);
        }
        for ((message, place), is_heard) in
            model.messages.iter().zip(&self.places.messages).zip(is_heard)
        {
            if !is_heard && !place.allows(Code::Unused) {
                let message = format!("no transition is `on` the message `{}`", message.name);
                let help = "remove it; or if only callbacks handle it, give the machine `allow = { \"unused\" }`";
                self.sink.error(Code::Unused, place.span, message, help);
            }
        }
    }

    /// Such a parameter is stuck at its default, and a proof would rightly count on that.
    fn find_unassigned_internals(&mut self) {
        let model = self.model;
        let presets =
            model.variants.iter().flat_map(|it| it.defaults.iter()).map(|it| it.parameter);
        let given: HashSet<_> = model.assignments().map(|it| it.parameter).chain(presets).collect();
        for ((parameter, place), index) in
            model.parameters.iter().zip(&self.places.parameters).zip(0..)
        {
            let counts_down = parameter.value_type == Type::Timer && parameter.default.bits() > 0;
            if parameter.is_internal
                && !given.contains(&index)
                && !counts_down
                && !place.allows(Code::Unused)
            {
                let message =
                    format!("`{}` is internal, but nothing in the file sets it", parameter.name);
                let help = "if the game sets it, remove `internal`; if it never changes, make it a setting";
                self.sink.error(Code::Unused, place.span, message, help);
            }
        }
    }

    fn report_unused_setting(&mut self, index: usize) {
        let (setting, place) = (&self.model.settings[index], self.places.settings[index]);
        let (name, namesake) = (&setting.name, self.places.namesakes[index]);
        // One that tells variants apart is there for the game to read.
        if place.allows(Code::Unused) || (setting.bits.len() > 1 && namesake.is_none()) {
            return;
        }
        let message = format!("nothing in the file reads the setting `{name}`");
        let warning = |help: String| Diagnostic::new(Code::Unused, place.span, &message, help);
        self.sink.push(match namesake {
            Some(include) => warning(format!("pass it on: `with = {{ {name} = \"{name}\" }}`"))
                .also(include.span, "this part has a setting of that name, and keeps its own value"),
            None => warning(format!(
                "remove it; or if only game code reads it, write `{{ type = \"{}\", default = {}, allow = {{ \"unused\" }} }}`",
                setting.value_type,
                setting.value(0)
            )),
        });
    }
}
