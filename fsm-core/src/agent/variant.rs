//! Which variant an agent is, and the settings that follow from that.

use fsm_model::Kind;

use super::view::{known, retyped};
use super::{Edit, Status, View};
use crate::catalog::{Catalog, Space};
use crate::handle::{Key, Keyed};
use crate::store::{Read, Store};

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// Its number, or 0 for none.
    #[inline(always)]
    pub fn variant(self) -> usize {
        self.layout().variant.map_or(0, |slot| self.store.read(known(Kind::Byte, slot)) as usize)
    }

    pub(crate) fn variant_handle<V: Keyed>(self) -> Option<V> {
        Some(V::from_key(self.catalog.key(Space::Variant, self.variant().checked_sub(1)?)))
    }

    /// The entry for its variant, in a list that starts with the one for none.
    #[inline(always)]
    pub fn by_variant(self, all: &[u64]) -> u64 {
        all[self.variant().min(all.len() - 1)]
    }

    /// The bits of a setting, for a handle of this kind.
    #[inline(always)]
    pub(super) fn setting(self, key: Key, kind: Kind) -> u64 {
        let Some(index) = self.catalog.position(Space::Setting, key) else { return 0 };
        let setting = &self.model().settings[index];
        let bits = setting.value(self.variant()).bits();
        if setting.value_type.kind() == kind { bits } else { retyped(bits, kind) }
    }
}

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// One that a reload has removed is ignored.
    pub(crate) fn choose_variant(&mut self, variant: Option<impl Keyed>) {
        let place = |variant: _| self.catalog.position(Space::Variant, Keyed::key(variant));
        let Some(new) = variant.map_or(Some(0), |variant| Some(place(variant)? + 1)) else {
            return;
        };
        let (model, view) = (self.model(), self.view());
        if view.status().has(Status::UNSTARTED) {
            for (index, [old_default, new_default]) in model.compare_defaults(view.variant(), new) {
                if self.store.read(model.parameters[index].slot) == old_default {
                    self.write_parameter(index, new_default);
                }
            }
        }
        self.set_variant(new);
    }

    pub(crate) fn set_variant(&mut self, variant: usize) {
        if let Some(slot) = self.layout().variant {
            self.store.write(slot, variant as u64);
        }
    }
}
