//! Fits saved values to the parameters of a definition that may have changed.

use std::string::ToString;
use std::vec;
use std::vec::Vec;

use fsm_model::{Type, Value, all_names};

use super::mapping::Mapping;
use super::report::Notes;
use super::{Adjustment, RestoreError};

impl Mapping<'_> {
    /// Notes the parameters that are new, renamed or gone, which is the same for every agent.
    pub(super) fn compare_parameters(&self, notes: &mut Notes) {
        let (mut added, mut is_kept) = (Vec::new(), vec![false; self.old.parameters.len()]);
        for (parameter, source) in self.new.parameters.iter().zip(&self.sources) {
            let Some(source) = *source else {
                added.push(parameter.name.to_string());
                notes.add(Adjustment::ParameterAdded(parameter.name.to_string()));
                continue;
            };
            is_kept[source] = true;
            let from = self.old.parameters[source].name;
            if from != &*parameter.name {
                let (from, to) = (from.into(), parameter.name.to_string());
                notes.add(Adjustment::ParameterRenamed { from, to });
            }
        }

        let old = self.old.parameters.iter().zip(is_kept);
        let mut gone: Vec<_> = old.filter(|(_, is_kept)| !is_kept).map(|(it, _)| it.name).collect();
        gone.sort_unstable();
        for name in gone {
            let mut settings = self.new.settings.iter();
            if settings.any(|it| all_names(&it.name, &it.formerly).any(|known| known == name)) {
                notes.add(Adjustment::ParameterIsSetting(name.into()));
                continue;
            }
            notes.add(Adjustment::ParameterDropped(name.into()));
            let mut parameters = self.new.parameters.iter();
            if let Some(heir) = parameters.find(|it| it.formerly.iter().any(|it| **it == *name)) {
                notes.refuse(|| RestoreError::TwoValues {
                    parameter: heir.name.to_string(),
                    earlier: name.into(),
                });
            } else if !added.is_empty() && self.new.retired.iter().all(|it| **it != *name) {
                notes.refuse(|| RestoreError::ParameterGone {
                    parameter: name.into(),
                    added: added.clone(),
                });
            }
        }
    }

    pub(super) fn fit_values(
        &self,
        saved: &[Value],
        variant: usize,
        notes: &mut Notes,
    ) -> Vec<Value> {
        let values = self.new.parameters.iter().zip(&self.sources).enumerate();
        let values = values.map(|(index, (parameter, source))| {
            let default = || self.new.default_in(variant, index);
            let Some(source) = *source else { return default() };
            let (old, saved) = (&self.old.parameters[source], saved[source]);
            let name = || parameter.name.to_string();
            let is_same_type = old.value_type == parameter.value_type;
            let shown = || old.value_name(saved).map_or_else(|| saved.to_string(), Into::into);
            let kept = match old.value_name(saved) {
                None => Some(saved),
                Some(name) => parameter
                    .values
                    .iter()
                    .position(|it| **it == *name)
                    .map(|it| Value::Enum(it as u32)),
            };
            if let Some(kept) = kept.filter(|_| is_same_type) {
                kept
            } else if let Some(converted) = convert(saved, parameter.value_type) {
                notes.add(Adjustment::ValueConverted(name()));
                converted
            } else {
                notes.add(Adjustment::ValueLost(name()));
                notes.refuse(|| RestoreError::ValueDoesNotFit {
                    parameter: name(),
                    value: shown(),
                    saved_type: old.value_type,
                    new_type: parameter.value_type,
                });
                default()
            }
        });
        values.collect()
    }
}

/// The same value in the other type, if that holds it exactly.
#[expect(clippy::cast_precision_loss, reason = "the result is compared with the original")]
pub(super) fn convert(value: Value, new_type: Type) -> Option<Value> {
    let (int, float, converted) = match (value, new_type) {
        (Value::Int(int), Type::Float) => (int, int as f32, Value::Float(int as f32)),
        (Value::Float(float), Type::Int) => (float as i32, float, Value::Int(float as i32)),
        // A raised trigger lasts one update and a true bool does not, but both can be off.
        (Value::Bool(false), Type::Bool | Type::Trigger) => return Some(value),
        _ => return None,
    };
    (f64::from(int) == f64::from(float)).then_some(converted)
}
