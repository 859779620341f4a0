//! What must hold for any bytes as a binary, as JSON or as a snapshot. The fuzzer runs these too.

use fsm_core::{Definition, LoadedMachine, Snapshot, StateMachine};
use fsm_lang::{Convertible, Form};

/// A `.fsmb` file with a sound header, whatever its body.
pub fn seal(body: &[u8]) -> Vec<u8> {
    let words = [1, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [b"\x89FSMB\r\n\x1A", words.as_flattened(), body].concat()
}

/// The file is refused with a reason, or else each form of it reads back as the same machine.
pub fn file(bytes: &[u8]) {
    let machine =
        match Convertible::compile("any", bytes, &mut |_| Err(std::io::ErrorKind::NotFound.into()))
        {
            Ok(machine) => machine,
            Err(rejected) => return assert!(rejected.errors.to_string().contains("error")),
        };
    for form in [Form::Binary, Form::Json] {
        let written = machine.to_form(form).expect("it was valid");
        let read = fsm_lang::compile("any", &written).expect("what was written is valid");
        assert_eq!(read.model, machine.accepted.model, "{form:?}");
    }
}

/// As JSON or postcard, the snapshot is refused and changes nothing, or else it gives a machine that
/// runs and can be saved again. Says whether it was taken.
pub fn snapshot(definition: &Definition, bytes: &[u8]) -> bool {
    let read = serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok());
    let Some(snapshot): Option<Snapshot<u32>> = read else { return false };
    let mut before = definition.spawn_carrying::<u32>().seeded(0);
    before.update(1.0, &mut ());
    let outcomes = [LoadedMachine::restore, LoadedMachine::migrate].map(|apply| {
        let mut machine = before.clone();
        if apply(&mut machine, &snapshot).is_err() {
            assert_eq!(machine, before);
            return false;
        }
        for _ in 0..3 {
            let mut copy = before.clone();
            assert!(copy.restore(&machine.snapshot()).expect("a machine saved it").is_empty());
            assert_eq!(copy, machine);
            machine.update(1.0, &mut ());
            machine.pop(&mut ());
        }
        true
    });
    outcomes.contains(&true)
}
