//! Deferred messages, which go by names all the way.

use std::string::ToString;
use std::vec::Vec;

use fsm_model::{Model, Value};

use super::mapping::Mapping;
use super::parameters::convert;
use super::report::Notes;
use super::save::saved_value;
use super::{Adjustment, RestoreError, SavedMessage};

impl SavedMessage {
    pub(super) fn of(model: &Model, index: usize, values: impl Iterator<Item = Value>) -> Self {
        let message = &model.messages[index];
        let fields = message.fields.iter().zip(values);
        let fields = fields.map(|(field, value)| (field.name.to_string(), saved_value(value)));
        Self { name: message.name.to_string(), fields: fields.collect() }
    }

    /// Its index in `model` and its values, unless a value would be lost. A new field is zero.
    pub(super) fn find(&self, model: &Model) -> Option<(usize, Vec<Value>)> {
        let index = model.messages.iter().position(|message| *message.name == *self.name)?;
        let values = model.messages[index].fields.iter().map(|field| {
            let Some((_, saved)) = self.fields.iter().find(|(name, _)| **name == *field.name)
            else {
                return Some(field.value_type.decode(0));
            };
            let (value_type, value) = saved.typed();
            if value_type == field.value_type {
                Some(value)
            } else {
                convert(value, field.value_type)
            }
        });
        Some((index, values.collect::<Option<_>>()?))
    }
}

impl Mapping<'_> {
    pub(super) fn fit_deferred(
        &self,
        saved: &[SavedMessage],
        notes: &mut Notes,
    ) -> Vec<SavedMessage> {
        let room = self.new.layout.get_deferred_stride();
        let kept = saved.iter().filter(|message| {
            let fits = message.find(self.new).is_some_and(|(_, values)| values.len() < room);
            if !fits {
                notes.add(Adjustment::MessageDropped(message.name.clone()));
                notes.refuse(|| RestoreError::MessageGone(message.name.clone()));
            }
            fits
        });
        let mut kept: Vec<_> = kept.cloned().collect();
        let (count, defer_capacity) = (kept.len(), self.new.layout.defer_capacity);
        for message in kept.drain(defer_capacity.min(count)..) {
            notes.add(Adjustment::MessageDropped(message.name));
            notes.refuse(|| RestoreError::TooManyDeferred { count, defer_capacity });
        }
        kept
    }
}
