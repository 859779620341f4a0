//! Whether two agents of one model have the same future.

use super::View;
use super::triggers::WAITING;
use crate::catalog::Catalog;
use crate::store::Read;

/// `PartialEq` for any machine. It leaves out names, and clocks and buffers that are not in use.
pub fn are_equal<S: Read<Value: PartialEq>>(a: &S, b: &S, catalog: &impl Catalog) -> bool {
    let layout = &catalog.model().layout;
    let [a, b] = [a, b].map(|store| View { store, catalog });
    let mut plain = layout.slots.iter().filter(|&&slot| {
        slot != layout.status
            && !layout.clocks.contains(slot)
            && !layout.paused_clocks.contains(slot)
            && !layout.done_flags.contains(slot)
            && !layout
                .buffers
                .iter()
                .any(|it| it.left == slot && a.store.read(it.trigger) != WAITING)
    });
    plain.all(|&slot| a.store.read(slot) == b.store.read(slot))
        && a.status().without_hints() == b.status().without_hints()
        && a.store.get_unused_seed() == b.store.get_unused_seed()
        && layout.done_flags.each().all(|slot| (a.store.read(slot) ^ b.store.read(slot)) & 1 == 0)
        && (0..=a.top()).all(|frame| {
            a.store.value(frame) == b.store.value(frame)
                && a.frame(frame).all(|state| a.time(frame, state) == b.time(frame, state))
        })
}
