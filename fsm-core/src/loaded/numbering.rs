//! Gives each name an id that stays the same however often its file is edited and reloaded.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::vec::Vec;

use fsm_model::{Model, Slot, Type};

use super::ids::{Assigned, Declared, Ids};
use crate::catalog::Space;
use crate::handle::Key;

/// Every version of one definition, which all accept each other's handles.
pub(super) struct Family {
    id: u32,
    names: Mutex<Names>,
}

/// Every name that any version has had.
#[derive(Default)]
struct Names {
    spaces: [Ids; 7],
    /// By message id.
    fields: HashMap<u32, Ids>,
    /// By parameter id.
    values: HashMap<u32, Ids>,
}

impl Family {
    pub(super) fn new() -> Arc<Self> {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Arc::new(Self { id: NEXT.fetch_add(1, Ordering::Relaxed), names: Mutex::default() })
    }

    /// The family whose ids are those of a generated module's enums and handles.
    pub(super) fn of_compiled(model: &Model) -> Arc<Self> {
        let family = Self { id: Key::at(0).family, names: Mutex::default() };
        Numbering::new(model, &family);
        Arc::new(family)
    }
}

/// One version's two-way map between ids and positions in its model.
pub(super) struct Numbering {
    pub(super) family_id: u32,
    pub(super) ids: [Vec<u32>; 7],
    pub(super) positions: [Vec<Option<u16>>; 7],
    /// By parameter id.
    pub(super) slots: Vec<Option<Slot>>,
    /// By message and field position.
    pub(super) fields: Vec<Vec<u32>>,
    /// By parameter position: an enum's.
    pub(super) values: Vec<Assigned>,
    /// How many parameters come before any timer.
    before_timers: usize,
}

impl Numbering {
    pub(super) fn new(model: &Model, family: &Family) -> Self {
        let names = &mut *family.names.lock().unwrap_or_else(PoisonError::into_inner);
        let [states, parameters, messages, actions, tags, settings, variants] = &mut names.spaces;
        let assigned = [
            states.assign(model.states[1..].iter().map(|state| Declared {
                formerly: &state.formerly,
                ..Declared::named(&state.name)
            })),
            parameters.assign(model.parameters.iter().map(|parameter| Declared {
                name: &parameter.name,
                formerly: &parameter.formerly,
                value_type: Some(parameter.value_type),
            })),
            messages.assign(model.messages.iter().map(|message| Declared::named(&message.name))),
            actions.assign(model.actions.iter().map(|action| Declared::named(action))),
            tags.assign(model.tags.iter().map(|tag| Declared::named(tag))),
            settings.assign(model.settings.iter().map(|setting| Declared {
                name: &setting.name,
                formerly: &setting.formerly,
                value_type: Some(setting.value_type),
            })),
            variants.assign(model.variants.iter().map(|variant| Declared::named(&variant.name))),
        ];
        let positions = assigned.each_ref().map(|space| space.positions.clone());
        let ids = assigned.map(|space| space.ids);
        let slot = |position: u16| model.parameters[usize::from(position)].slot;
        let slots =
            positions[Space::Parameter as usize].iter().map(|each| each.map(slot)).collect();
        let fields =
            model.messages.iter().zip(&ids[Space::Message as usize]).map(|(message, &id)| {
                let fields = message.fields.iter().map(|field| Declared {
                    value_type: Some(field.value_type),
                    ..Declared::named(&field.name)
                });
                names.fields.entry(id).or_default().assign(fields).ids
            });
        let fields = fields.collect();
        let values =
            model.parameters.iter().zip(&ids[Space::Parameter as usize]).map(|(parameter, &id)| {
                if parameter.values.is_empty() {
                    return Assigned::default();
                }
                names
                    .values
                    .entry(id)
                    .or_default()
                    .assign(parameter.values.iter().map(|it| Declared::named(it)))
            });
        let values = values.collect();
        let before_timers =
            model.parameters.iter().take_while(|it| it.value_type != Type::Timer).count();
        Self { family_id: family.id, ids, positions, slots, fields, values, before_timers }
    }

    /// The first parameter handle whose id is not its cell, as after a reload, or whose type is not
    /// its slot's, as with a timer.
    pub(super) fn first_moved(&self) -> Key {
        let ids = self.ids[Space::Parameter as usize].iter().take(self.before_timers).zip(0..);
        Key { family: self.family_id, id: ids.take_while(|&(&id, cell)| id == cell).count() as u32 }
    }

    #[inline]
    pub(super) fn look_up<T: Copy>(&self, table: &[Option<T>], key: Key) -> Option<T> {
        debug_assert!(key.family == self.family_id, "this handle belongs to another definition");
        *table.get(key.position()).filter(|_| key.family == self.family_id)?
    }
}
