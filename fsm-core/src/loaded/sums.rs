//! Works a sum out for one agent.

use fsm_model::plan::Sum;
use fsm_model::{Kind, Value, seconds};

use crate::store::Read;

/// `dt` is in seconds. Leaves are most of a sum, and take no call.
#[inline(always)]
pub(super) fn value(sum: &Sum, store: &impl Read, dt: f32) -> f32 {
    match *sum {
        Sum::Constant(value) => value,
        Sum::Read(slot) if slot.kind == Kind::Float => f32::from_bits(store.read(slot) as u32),
        Sum::Dt => dt,
        _ => value_apart(sum, store, dt),
    }
}

fn value_apart(sum: &Sum, store: &impl Read, dt: f32) -> f32 {
    match *sum {
        Sum::Of(operation, ref sides) => {
            operation.of(value(&sides[0], store, dt), value(&sides[1], store, dt))
        }
        Sum::Read(slot) if slot.kind == Kind::Int => {
            Value::Int((store.read(slot) as u32).cast_signed()).float()
        }
        Sum::Read(timer) if timer.kind == Kind::Wide => seconds(store.read(timer)),
        Sum::Varied(slot, ref all) => all[store.read(slot) as usize],
        _ => value(sum, store, dt),
    }
}
