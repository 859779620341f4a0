//! The machines whose snapshots are fuzzed. Between them they have every kind of slot.

use std::sync::LazyLock;

use fsm_core::Definition;

const FILES: [&str; 7] = [
    include_str!("../../tests/fixtures/v1/keeper.fsm"),
    include_str!("../../tests/cases/behaviour/clerk.fsm"),
    include_str!("../../tests/cases/behaviour/climber.fsm"),
    include_str!("../../tests/cases/behaviour/gunner.fsm"),
    include_str!("../../tests/cases/behaviour/hauler.fsm"),
    include_str!("../../tests/cases/behaviour/knight.fsm"),
    include_str!("../../tests/cases/behaviour/lookout.fsm"),
];

/// The first byte of an input picks one.
pub static SAVERS: LazyLock<[Definition; FILES.len()]> = LazyLock::new(|| {
    fsm_core::debug::set_sink(|_| {});
    FILES.map(|text| Definition::from_bytes("saver.fsm", text).expect("the case is valid"))
});
