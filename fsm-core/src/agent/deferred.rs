//! The messages that an agent has put aside.

use fsm_model::{Slots, Value};

use super::{Edit, Fields, View};
use crate::catalog::Catalog;
use crate::store::{Read, Store};

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    #[inline(always)]
    pub(crate) fn has_deferred(self) -> bool {
        let deferred = self.layout().deferred;
        deferred.count > 0 && self.store.read(deferred.first) != 0
    }

    /// Whether a state of `frame` defers the message with this index.
    pub(crate) fn defers(self, frame: usize, message: usize) -> bool {
        self.frame(frame).any(|state| self.model().state(state).defer.contains(&(message as u16)))
    }

    /// The index of each waiting message, oldest first.
    pub fn deferred(self) -> impl Iterator<Item = usize> {
        let places = 0..if self.has_deferred() { self.layout().defer_capacity } else { 0 };
        places.map_while(move |place| {
            (self.store.read(self.place(place).first) as usize).checked_sub(1)
        })
    }

    /// The fields of the one at `place`, which is the message with this index.
    pub(crate) fn deferred_fields(
        self,
        place: usize,
        message: usize,
    ) -> impl Iterator<Item = Value> {
        let fields =
            self.model().messages[message].fields.iter().zip(self.place(place).each().skip(1));
        fields.map(move |(field, slot)| field.value_type.decode(self.store.read(slot)))
    }

    fn place(self, place: usize) -> Slots {
        let stride = self.layout().get_deferred_stride();
        Slots { first: self.layout().deferred.at(place * stride), count: stride as u32 }
    }
}

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// Says whether there was room.
    pub(crate) fn defer(&mut self, message: usize, fields: Fields<'_>) -> bool {
        let (waiting, count) =
            (self.view().deferred().count(), self.model().messages[message].fields.len());
        let place = self.view().place(waiting);
        let has_room = waiting < self.layout().defer_capacity && count < place.count as usize;
        if has_room {
            self.store.write(place.first, message as u64 + 1);
            (0..count).for_each(|field| self.store.write(place.at(1 + field), fields(field)));
        }
        has_room
    }

    pub(crate) fn remove_deferred(&mut self, place: usize) {
        let (all, stride) = (self.layout().deferred, self.layout().get_deferred_stride());
        let end = self.view().deferred().count() * stride;
        for offset in place * stride..end {
            let later = Some(offset + stride).filter(|&later| later < end);
            let bits = later.map_or(0, |later| self.store.read(all.at(later)));
            self.store.write(all.at(offset), bits);
        }
    }
}
