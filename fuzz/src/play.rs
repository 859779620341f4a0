//! Runs any machine that loads, so that its expressions are worked out as well as read.

use fastrand::Rng;
use fsm_core::outline::{AnyParameter, Type, Value};
use fsm_core::{Definition, LoadedMachine, StateMachine};

const TURNS: u64 = 24;
const FLOATS: [f32; 9] = [0.0, 0.5, 1.0, 2.5, 60.0, -3.0, f32::MAX, f32::INFINITY, f32::NAN];
const INTS: [i32; 6] = [0, 1, 3, -1, i32::MIN, i32::MAX];
const IDS: [u64; 3] = [0, 7, u64::MAX];
const TIME_STEPS: [f32; 4] = [0.0, 1.0 / 60.0, 0.25, 2.0];

/// What follows it is given for the next part that is asked for, whatever its path.
pub const PART_MARK: u8 = 0x0C;

/// If `file` loads, its plan and the reference search agree after every turn, and what they reach
/// can be saved and restored.
pub fn check(file: &[u8]) {
    fsm_core::debug::set_sink(|_| {});
    let mut files = file.split(|&byte| byte == PART_MARK).cycle();
    let read = |_: &str| Ok(files.next().unwrap_or_default().into());
    let Ok(definition) = Definition::load_with("any.fsm", read) else { return };
    let mut planned = spawn(&definition);
    let mut searched = spawn(&fsm_core::__private::without_plan(&definition));
    for number in 0..TURNS {
        turn(&mut planned, number);
        turn(&mut searched, number);
        assert_eq!(saved(&planned), saved(&searched), "turn {number}");
    }
    let mut copy = spawn(&definition);
    assert!(copy.restore(&planned.snapshot()).expect("a machine saved it").is_empty());
    assert_eq!(copy, planned);
}

/// An agent with a fixed seed, so that a finding can be repeated.
pub fn spawn(definition: &Definition) -> LoadedMachine<u32> {
    definition.spawn_carrying().seeded(0)
}

/// Its snapshot as JSON, in which a NaN equals itself.
pub fn saved(machine: &LoadedMachine<u32>) -> String {
    serde_json::to_string(&machine.snapshot()).expect("any snapshot can be written")
}

/// Sets a parameter, perhaps sends a message or chooses a variant, and updates. `number` decides with what.
pub fn turn(machine: &mut LoadedMachine<u32>, number: u64) {
    if number % 5 == 1 {
        let variants: Vec<_> =
            machine.outline().variants().map(fsm_core::outline::VariantInfo::handle).collect();
        machine.set_variant(variants.get(number as usize / 5 % (variants.len() + 1)).copied());
    }
    let (rng, definition) = (&mut Rng::with_seed(number), machine.definition().clone());
    if let Some(parameter) = rng.choice(definition.parameters()) {
        match parameter.handle() {
            AnyParameter::Float(handle) | AnyParameter::Timer(handle) => {
                machine.set(handle, pick(rng, &FLOATS));
            }
            AnyParameter::Int(handle) => machine.set(handle, pick(rng, &INTS)),
            AnyParameter::Id(handle) => machine.set(handle, pick(rng, &IDS)),
            AnyParameter::Bool(handle) => machine.set(handle, rng.bool()),
            AnyParameter::Trigger(handle) => machine.trigger(handle),
            AnyParameter::Enum(handle) => {
                machine.set(handle, rng.choice(parameter.values()).expect("an enum has values").1);
            }
            AnyParameter::Internal => {}
            _ => panic!("no values to try for the type of `{}`", parameter.name()),
        }
    }
    if let Some(message) = rng.choice(definition.messages()).filter(|_| rng.bool()) {
        let values: Vec<_> = message.fields().map(|(_, kind)| field(rng, kind)).collect();
        machine.send(message.build(&values).expect("the values have its types"), &mut ());
    }
    machine.update(pick(rng, &TIME_STEPS), &mut ());
}

fn field(rng: &mut Rng, kind: Type) -> Value {
    match kind {
        Type::Float => Value::Float(pick(rng, &FLOATS)),
        Type::Int => Value::Int(pick(rng, &INTS)),
        Type::Id => Value::Id(pick(rng, &IDS)),
        _ => Value::Bool(rng.bool()),
    }
}

fn pick<T: Copy>(rng: &mut Rng, values: &[T]) -> T {
    values[rng.usize(..values.len())]
}
