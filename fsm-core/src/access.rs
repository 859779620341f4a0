//! What generated code, `fsm-bevy` and the tools do to a machine, and games cannot.

use core::fmt;

use fsm_model::{Input, Value};

use crate::StateMachine;
use crate::agent::{NO_FIELDS, Status};
use crate::catalog::Catalog;
use crate::machine::{edit, view};
use crate::store::{Read, Store};

/// Keeps an agent's changes of state out of the debug output, since they are not a game's.
#[cfg(feature = "std")]
pub fn mute<M: StateMachine>(machine: &mut M) {
    *machine.parts_mut().0.name_mut() = crate::debug::AgentName::muted();
}

/// Sends the next update the long way, on which a behavior hears of every reaction that fires.
pub fn see_every_rule<M: StateMachine>(machine: &mut M) {
    edit(machine).flag(Status::TRIGGERED, true);
}

/// Gives an agent that is neither started nor seeded by the game the seed that it will start with.
pub fn renew_seed<M: StateMachine>(machine: &mut M) {
    if !machine.is_started() {
        edit(machine).forget_seed();
        edit(machine).ensure_seed();
    }
}

/// Gives `machine` each parameter, and the variant and seed, in which `after` differs from `before`.
/// It does nothing unless all three have the same rules.
pub fn repeat_writes<M: StateMachine>(machine: &mut M, before: &M, after: &M) {
    let (mut agent, before, after) = (edit(machine), view(before), view(after));
    if agent.catalog != before.catalog || agent.catalog != after.catalog {
        return;
    }
    let (parameters, layout) = (after.model().parameters.iter(), after.layout());
    let seed = layout.generator.into_iter().flat_map(|it| [it.state, it.origin]);
    let parameters = parameters.flat_map(|it| [it.slot].into_iter().chain(it.excess));
    for slot in parameters.chain(layout.variant).chain(seed) {
        if before.store.read(slot) != after.store.read(slot) {
            agent.store.write(slot, after.store.read(slot));
            agent.flag(Status::TRIGGERED, true);
        }
    }
    if before.store.get_unused_seed() != after.store.get_unused_seed() {
        agent.store.set_unused_seed(after.store.get_unused_seed());
    }
}

/// What a script's expression reads from a machine.
pub fn read_input<M: StateMachine>(machine: &M, input: Input) -> Value {
    view(machine).input(input, NO_FIELDS, 0)
}

/// `Debug` for any machine, by the file's names.
///
/// # Errors
///
/// The formatter's.
pub fn format_machine<M: StateMachine>(machine: &M, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let view = view(machine);
    let mut fields = f.debug_struct(view.name());
    fields.field("stack", &fmt::from_fn(|f| f.debug_list().entries(machine.stack()).finish()));
    if let Some(variant) = view.model().variant(view.variant()) {
        fields.field("variant", &format_args!("{}", variant.name));
    }
    for parameter in view.catalog.model().parameters.iter() {
        let value = parameter.value_type.decode(view.store.read(parameter.slot));
        fields.field(&parameter.name, &format_args!("{}", parameter.show(value)));
    }
    fields.finish_non_exhaustive()
}
