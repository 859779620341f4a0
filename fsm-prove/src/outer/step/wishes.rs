//! The inputs and fields that send a step down one path.

use fsm_model::Input;

use super::{Act, Step};
use crate::interval::Interval;

/// Something that has bounds of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Variable(usize),
    /// Of the message in flight.
    Field(usize),
}

impl Place {
    pub(super) fn of(input: Input) -> Option<Self> {
        match input {
            Input::Parameter(index) => Some(Self::Variable(index.into())),
            Input::Field(_, index) => Some(Self::Field(index.into())),
            _ => None,
        }
    }
}

impl Step<'_> {
    pub(super) fn at(&mut self, place: Place) -> &mut Interval {
        match place {
            Place::Variable(index) => &mut self.situation.values[index],
            Place::Field(index) => &mut self.fields[index],
        }
    }

    /// Comes before each write, so that the first keeps what was asked of the game's value.
    pub(super) fn note_overwritten(&mut self, place: Place) {
        if self.overwritten.iter().all(|&(known, _)| known != place) {
            let value = *self.at(place);
            self.overwritten.push((place, value));
        }
    }

    pub(super) fn any_fields(&self, message: u16) -> Vec<Interval> {
        let fields = self.program.model.messages[usize::from(message)].fields.iter();
        fields.map(|field| Interval::finite(field.value_type, 0)).collect()
    }

    /// Before `act`: takes the values that [`Step::pin`] gave.
    pub(crate) fn give(&mut self, act: Act, values: &[(Place, Interval)]) {
        if let Act::Send(message) = act {
            self.fields = self.any_fields(message);
        }
        for &(place, value) in values {
            *self.at(place) = match place {
                Place::Variable(index) => {
                    value.stored_as(self.program.model.parameters[index].value_type)
                }
                Place::Field(_) => value,
            };
        }
    }

    /// After `act`: has `pick` choose each input and field, given what this path wants of it and
    /// what the game can give it. Each choice narrows those that it is compared with.
    pub(crate) fn pin(
        mut self,
        act: Act,
        mut pick: impl FnMut(Place, Interval, Interval) -> Interval,
    ) -> Vec<(Place, Interval)> {
        let fields =
            if let Act::Send(message) = act { self.any_fields(message) } else { Vec::new() };
        let fields = fields.into_iter().enumerate().map(|(index, all)| (Place::Field(index), all));
        let inputs =
            self.program.inputs().map(|(index, allowed)| (Place::Variable(index), allowed));
        let pinned = inputs.chain(fields).map(|(place, allowed)| {
            if let Some(&(_, wanted)) = self.overwritten.iter().find(|(known, _)| *known == place) {
                return (place, pick(place, wanted, allowed));
            }
            let value = pick(place, *self.at(place), allowed);
            *self.at(place) = value;
            self.knowledge.orders.clone().into_iter().for_each(|order| self.narrow(order));
            (place, value)
        });
        pinned.collect()
    }
}
