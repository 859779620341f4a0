//! What a viewer has asked of one agent: breaks, a hold and overrides.

use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::string::{String, ToString};
use std::sync::Arc;

use fsm_model::{Model, Parameter, StateId, Type};

use super::hub::{Hub, Viewer};
use super::overrides::Override;
use super::protocol::{Steered, Steering};

pub(super) struct Controls {
    pub(super) viewer: Viewer,
    breaks: BTreeSet<u16>,
    pace: Pace,
    /// By the parameter's index.
    pub(super) overrides: BTreeMap<usize, Override>,
}

enum Pace {
    Running,
    /// Until one update has passed.
    Stepping,
    Held {
        /// Tells the hub for as long as it lives.
        _token: Arc<()>,
        broke_at: Option<String>,
    },
}

impl Controls {
    pub(super) fn new(viewer: Viewer) -> Self {
        Self { viewer, breaks: BTreeSet::new(), pace: Pace::Running, overrides: BTreeMap::new() }
    }

    pub(super) fn is_held(&self) -> bool {
        matches!(self.pace, Pace::Held { .. })
    }

    pub(super) fn is_stepping(&self) -> bool {
        matches!(self.pace, Pace::Stepping)
    }

    /// A copy that does not count as a hold.
    pub(super) fn copy_to_show(&self) -> Self {
        let pace = match &self.pace {
            Pace::Held { broke_at, .. } => {
                Pace::Held { _token: Arc::default(), broke_at: broke_at.clone() }
            }
            _ => Pace::Running,
        };
        Self {
            viewer: self.viewer,
            breaks: self.breaks.clone(),
            pace,
            overrides: self.overrides.clone(),
        }
    }

    pub(super) fn show(&self, model: &Model) -> Steered {
        let named =
            |(&index, it): (&usize, &Override)| (model.parameters[index].name.to_string(), it.bits);
        Steered {
            breaks: self
                .breaks
                .iter()
                .map(|&it| model.state(StateId(it)).name.to_string())
                .collect(),
            broke_at: if let Pace::Held { broke_at, .. } = &self.pace {
                broke_at.clone()
            } else {
                None
            },
            overrides: self.overrides.iter().map(named).collect(),
        }
    }

    pub(super) fn steer(
        &mut self,
        steering: Steering,
        model: &Model,
        hub: &Hub,
    ) -> Result<(), String> {
        match steering {
            Steering::Break { state, is_set } => {
                let id = state_named(model, &state)
                    .ok_or_else(|| format!("there is no state `{state}`"))?;
                _ = if is_set { self.breaks.insert(id.0) } else { self.breaks.remove(&id.0) };
            }
            Steering::Hold if self.is_held() => {}
            Steering::Hold => self.pace = Pace::Held { _token: hub.hold(), broke_at: None },
            Steering::Step => self.pace = Pace::Stepping,
            Steering::Go => self.pace = Pace::Running,
            Steering::Override { parameter: name, bits, .. } => {
                let index = model.parameters.iter().position(|each| *each.name == *name);
                let index = index.ok_or_else(|| format!("there is no parameter `{name}`"))?;
                match bits {
                    Some(_) if model.parameters[index].is_internal => {
                        return Err(format!("`{name}` is internal, so only the file sets it"));
                    }
                    Some(bits) if !fits(&model.parameters[index], bits) => {
                        return Err(format!("that is no value of `{name}`"));
                    }
                    Some(bits) => self.overrides.insert(index, Override::new(model, index, bits)),
                    None => self.overrides.remove(&index),
                };
            }
        }
        Ok(())
    }

    /// After a call that entered these states, and that may have been the step.
    pub(super) fn follow(
        &mut self,
        mut entered: impl Iterator<Item = StateId>,
        was_step: bool,
        model: &Model,
        hub: &Hub,
    ) {
        let hit = entered.find(|state| self.breaks.contains(&state.0));
        if hit.is_some() || was_step && self.is_stepping() {
            let broke_at = hit.map(|state| model.state(state).name.to_string());
            self.pace = Pace::Held { _token: hub.hold(), broke_at };
        }
    }

    /// Keeps what still means the same after a reload.
    pub(super) fn carry_over(&mut self, old: &Model, new: &Model) {
        let breaks = self.breaks.iter().map(|&state| &old.state(StateId(state)).name);
        self.breaks = breaks.filter_map(|name| Some(state_named(new, name)?.0)).collect();
        let overrides = self.overrides.iter().filter_map(|(&index, it)| {
            let index = counterpart(index, old, new)?;
            Some((index, Override::new(new, index, it.bits)))
        });
        self.overrides = overrides.collect();
    }
}

/// The parameter of `new` that takes the same bits.
fn counterpart(index: usize, old: &Model, new: &Model) -> Option<usize> {
    let Parameter { name, value_type, values, .. } = &old.parameters[index];
    new.parameters.iter().position(|each| {
        (each.name == *name || each.formerly.contains(name))
            && !each.is_internal
            && (each.value_type, &each.values) == (*value_type, values)
    })
}

fn state_named(model: &Model, name: &str) -> Option<StateId> {
    model.state_ids().find(|&id| *model.state(id).name == *name)
}

fn fits(parameter: &Parameter, bits: u64) -> bool {
    match parameter.value_type {
        Type::Bool | Type::Trigger => bits <= 1,
        Type::Enum => bits < parameter.values.len() as u64,
        value_type => value_type.decode(bits).bits() == bits,
    }
}
