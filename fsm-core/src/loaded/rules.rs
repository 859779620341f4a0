//! A definition as the engine sees it: its numbering, and its interpreter or else the search.

use fsm_model::{Kind, Model, RuleId, Slot, StateId};

use super::Definition;
use super::interpreter::Interpreter;
use crate::agent::{NO_FIELDS, Tick, View};
use crate::catalog::{Catalog, Space};
use crate::handle::{Key, Payload};
use crate::rules::{Choice, Rules};
use crate::store::{Read, Store};

impl Catalog for Definition {
    #[inline(always)]
    fn model(&self) -> &Model {
        &self.0.model
    }

    #[cfg(feature = "inspect")]
    fn origin(&self) -> crate::inspect::protocol::Origin {
        crate::inspect::protocol::Origin {
            files: self.0.files.0.clone().into(),
            is_compiled: false,
        }
    }

    #[inline(always)]
    fn key(&self, space: Space, position: usize) -> Key {
        let numbering = &self.0.numbering;
        // No bounds panic, so that a key which a callback never reads costs nothing.
        let id = numbering.ids[space as usize].get(position).copied().unwrap_or(u32::MAX);
        Key { family: numbering.family_id, id }
    }

    #[inline]
    fn position(&self, space: Space, key: Key) -> Option<usize> {
        self.0.numbering.look_up(&self.0.numbering.positions[space as usize], key).map(usize::from)
    }

    #[inline(always)]
    fn slot(&self, parameter: Key, kind: Kind) -> Option<Slot> {
        if self.1.follows(parameter) {
            return Some(Slot { kind, cell: parameter.id, index: 0 });
        }
        core::hint::cold_path();
        self.0.numbering.look_up(&self.0.numbering.slots, parameter)
    }

    #[inline]
    fn field_position(&self, message: usize, field: usize) -> usize {
        self.0.numbering.fields[message][field] as usize
    }

    fn value_id(&self, parameter: Key, position: u32) -> u32 {
        let values =
            self.position(Space::Parameter, parameter).map(|at| &self.0.numbering.values[at]);
        values.and_then(|values| values.ids.get(position as usize).copied()).unwrap_or(0)
    }

    fn value_position(&self, parameter: Key, id: u32) -> Option<u32> {
        let values = &self.0.numbering.values[self.position(Space::Parameter, parameter)?];
        values.positions.get(id as usize)?.map(u32::from)
    }
}

impl Definition {
    #[inline(always)]
    fn interpreter(&self, store: &impl Read) -> Option<&Interpreter> {
        Some(self.0.interpreters.as_ref()?.of(View { store, catalog: self }))
    }

    #[cold]
    fn search(&self, leaf: StateId, store: &impl Read) -> Option<Choice> {
        let found = View { store, catalog: self }.search(leaf, None, NO_FIELDS);
        found.map(|rule| Choice::of(self.model(), rule))
    }
}

impl<Message: Payload> Rules<Message> for Definition {
    #[inline(always)]
    fn hold(&self, timers: &mut Tick<'_, impl Store, Self>) {
        match self.interpreter(timers.agent.store) {
            Some(interpreter) => interpreter.hold(timers),
            None => timers.search(),
        }
    }

    #[inline(always)]
    fn react(&self, tick: &mut Tick<'_, impl Store, Self>) -> Option<RuleId> {
        match self.interpreter(tick.agent.store).and_then(|it| it.reactions.as_ref()) {
            Some(reactions) => reactions.run(tick),
            None => tick.react(),
        }
    }

    #[inline(always)]
    fn poll(&self, leaf: StateId, store: &impl Read) -> Option<Choice> {
        match self.interpreter(store) {
            Some(interpreter) => interpreter.poll(leaf, View { store, catalog: self }),
            None => self.search(leaf, store),
        }
    }

    fn answer(&self, leaf: StateId, message: &Message, store: &impl Read) -> Option<Choice> {
        let view = View { store, catalog: self };
        let found = view.with_fields(message, |index, fields| {
            let Some(interpreter) = self.interpreter(store) else {
                return view.search(leaf, Some(index), fields);
            };
            let mut candidates = interpreter.answers(leaf, index);
            candidates
                .find(|each| each.enabled.holds(&|check| view.check(check, fields)))
                .map(|each| each.rule)
        });
        found.map(|rule| Choice::of(self.model(), rule))
    }
}
