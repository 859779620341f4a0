//! Detects the parameter changes of an update that emits no event.

use fsm_core::__private::Read;
use fsm_core::__private::model::{Type, counted_down};
use fsm_core::{Dt, StateMachine};

/// The bits of one machine's parameters and variant, in a buffer that is reused across entities.
#[derive(Default)]
pub(crate) struct ParameterBaseline {
    parameters: Vec<u64>,
    variant: Option<u64>,
}

// Plain loops unroll over a generated machine's constant model; iterator adapters were not inlined.
impl ParameterBaseline {
    #[inline(always)]
    pub(crate) fn capture<M: StateMachine>(&mut self, machine: &M) {
        let (model, store) = (machine.outline().__model(), machine.parts().0);
        self.parameters.resize(model.parameters.len(), 0);
        let baseline = &mut self.parameters[..model.parameters.len()];
        for (index, parameter) in model.parameters.iter().enumerate() {
            baseline[index] = store.read(parameter.slot);
        }
        self.variant = model.layout.variant.map(|slot| store.read(slot));
    }

    /// Whether a value differs from the captured one, other than by a timer counting down by `dt`.
    #[inline(always)]
    pub(crate) fn has_changed<M: StateMachine>(&self, machine: &M, dt: Dt) -> bool {
        let (model, store) = (machine.outline().__model(), machine.parts().0);
        let elapsed = u64::try_from(dt.duration().as_nanos()).unwrap_or(u64::MAX);
        let baseline = &self.parameters[..model.parameters.len()];
        let mut is_changed = self.variant != model.layout.variant.map(|slot| store.read(slot));
        for (index, parameter) in model.parameters.iter().enumerate() {
            let (before, after) = (baseline[index], store.read(parameter.slot));
            let is_timer = parameter.value_type == Type::Timer;
            is_changed |= (after != before) & !(is_timer && after == counted_down(before, elapsed));
        }
        is_changed
    }
}
