//! A part of a condition that does not hold, with the values that it read.

use core::fmt;

use fsm_model::{Input, Model, Rule, Test, TestWording, Value};

use crate::agent::{Fields, View};
use crate::catalog::Catalog;
use crate::store::Read;

/// A longer test shows only its first values.
const MOST_VALUES: usize = 4;

/// A comparison, flag or `isIn` that does not hold. `Display` gives
/// `needs health < 20, but health is 55`.
#[derive(Clone, Copy)]
pub struct FailedTest<'a> {
    model: &'a Model,
    wording: TestWording<'a>,
    test: Test,
    wanted: bool,
    values: [Option<(Input, Value)>; MOST_VALUES],
}

impl<'a> FailedTest<'a> {
    pub(super) fn new(
        model: &'a Model,
        view: View<'_, impl Read, impl Catalog>,
        rule: &'a Rule,
        test: Test,
        wanted: bool,
        fields: Fields<'_>,
    ) -> Self {
        let mut values = [None; MOST_VALUES];
        model.test_inputs(rule, test, &mut |input| {
            let place =
                values.iter_mut().find(|place| place.is_none_or(|(known, _)| known == input));
            if let Some(place) = place {
                *place = Some((input, view.input(input, fields, 0)));
            }
        });
        Self { model, wording: model.test_wording(rule, test, wanted), test, wanted, values }
    }

    /// What would have to be true: `health < 20`.
    pub fn needs(&self) -> impl fmt::Display + use<'a> {
        self.wording
    }

    /// The name and present value of each parameter and setting that it reads.
    pub fn values(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        let model = self.model;
        self.values.into_iter().flatten().filter_map(|(input, value)| {
            let name = match input {
                Input::Parameter(index) => &model.parameters[usize::from(index)].name,
                Input::Setting(index) => &model.settings[usize::from(index)].name,
                _ => return None,
            };
            Some((&**name, value))
        })
    }
}

impl fmt::Display for FailedTest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "needs {}, but ", self.wording)?;
        if let Test::IsIn(state) = self.test {
            let is = if self.wanted { "is not" } else { "is" };
            return write!(f, "{} {is} active", self.model.state(state).name);
        }
        for (count, (input, value)) in self.values.into_iter().flatten().enumerate() {
            let (name, value) =
                (self.model.spell_input(input), self.model.spell_value(input, value));
            write!(f, "{}{name} is {value}", if count == 0 { "" } else { " and " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for FailedTest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FailedTest({self})")
    }
}
