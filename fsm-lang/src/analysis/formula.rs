//! Conditions and waits as formulas over ranges.
//!
//! Every variable is a point on a line of `u64`. Floats and ints are mapped onto it in order, with
//! NaN just above infinity, so that reasoning about ranges is exact.

use std::collections::HashMap;

use fsm_model::{
    Comparison, Condition, Gate, Model, Operand, Operator, Rule, Slot, StateId, Test, Type, Value,
    Wait,
};

/// The points from the first to the second, both included.
pub(super) type Range = (u64, u64);
pub(super) type Variable = usize;

pub(super) enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Within(Variable, Range),
    /// A flag that the analysis cannot work out has this value.
    Opaque(Variable, bool),
    /// A state is active, or not. The variable stands in where the situation does not say.
    Active(StateId, Variable, bool),
}

pub(super) fn parts_of(formula: &Formula) -> &[Formula] {
    match formula {
        Formula::All(parts) | Formula::Any(parts) => parts,
        _ => &[],
    }
}

/// A formula and its negation.
struct Claim {
    holds: Formula,
    fails: Formula,
}

/// What one transition needs.
pub(super) struct Needs {
    /// Its conditions.
    pub(super) holds: Formula,
    /// Its `minimumTimeInState` and `cooldown` are over, and it is not skipped.
    pub(super) ready: Formula,
    /// The negation of those two together.
    pub(super) is_not_enabled: Formula,
    /// What else must be so when it fires.
    pub(super) implies: Formula,
    is_always_ready: bool,
}

impl Needs {
    /// The negation of its conditions.
    pub(super) fn fails(&self) -> &Formula {
        if self.is_always_ready { &self.is_not_enabled } else { &parts_of(&self.is_not_enabled)[0] }
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Unknown {
    Field(u16, u8),
    Clock(Slot),
    Active(StateId),
    Paused(StateId),
    Cooled(Slot),
    Wait(Slot, Wait),
    Comparison(Comparison, Option<u16>),
    Computed(u32),
    Done(StateId, StateId),
}

pub(super) struct Formulas {
    pub(super) transitions: Vec<Needs>,
    pub(super) never: Formula,
    /// Each variable's whole range. The parameters come first.
    domains: Vec<Range>,
    unknowns: HashMap<Unknown, Variable>,
}

const MIDDLE: u64 = 1 << 31;
const FLAG: Range = (0, 1);

pub(super) fn point(value: Value) -> u64 {
    match value {
        Value::Float(number) if number < 0.0 => MIDDLE - u64::from(number.abs().to_bits()),
        Value::Float(number) => MIDDLE + u64::from(number.abs().to_bits()),
        Value::Int(number) => MIDDLE.wrapping_add_signed(number.into()),
        other => other.bits(),
    }
}

/// The inverse of [`point`].
pub(super) fn value_at(point: u64, value_type: Type) -> Value {
    match value_type {
        Type::Float if point < MIDDLE => Value::Float(-f32::from_bits((MIDDLE - point) as u32)),
        Type::Float | Type::Int => value_type.decode(point.wrapping_sub(MIDDLE)),
        _ => value_type.decode(point),
    }
}

/// The values of a type that have an order, which leaves out NaN.
fn ordered(value_type: Type) -> Range {
    match value_type {
        Type::Float => (point(Value::Float(f32::NEG_INFINITY)), point(Value::Float(f32::INFINITY))),
        Type::Int => (0, u32::MAX.into()),
        _ => FLAG,
    }
}

fn domain(value_type: Type) -> Range {
    let (lowest, highest) = ordered(value_type);
    (lowest, highest + u64::from(value_type == Type::Float))
}

impl Claim {
    fn all(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let (holds, fails) = parts.into_iter().map(|part| (part.holds, part.fails)).unzip();
        Self { holds: Formula::All(holds), fails: Formula::Any(fails) }
    }

    fn is(self, wanted: bool) -> Self {
        if wanted { self } else { Self { holds: self.fails, fails: self.holds } }
    }

    fn flag(formula: impl Fn(bool) -> Formula) -> Self {
        Self { holds: formula(true), fails: formula(false) }
    }
}

impl Formulas {
    pub(super) fn of(model: &Model) -> Self {
        let domains = model.parameters.iter().map(|parameter| match parameter.value_type {
            Type::Enum => (0, parameter.values.len() as u64 - 1),
            other => domain(other),
        });
        let domains = domains.collect();
        let mut formulas = Self {
            transitions: Vec::new(),
            never: Formula::Any(Vec::new()),
            domains,
            unknowns: HashMap::new(),
        };
        formulas.transitions = model.rules.iter().map(|each| formulas.needs(model, each)).collect();
        formulas
    }

    pub(super) fn variables(&self) -> Vec<Range> {
        self.domains.clone()
    }

    fn variable(&mut self, unknown: Unknown, domain: Range) -> Variable {
        *self.unknowns.entry(unknown).or_insert_with(|| {
            self.domains.push(domain);
            self.domains.len() - 1
        })
    }

    fn needs(&mut self, model: &Model, transition: &Rule) -> Needs {
        let message = transition.on.first().copied();
        let own = Some(transition.own_condition()).filter(|own| !own.is_always());
        let parts = [transition.condition()].into_iter().chain(own);
        let condition = Claim::all(parts.map(|part| self.condition(part, message)).collect());
        let mut ready = Vec::new();
        for gate in transition.gates.iter() {
            match *gate {
                Gate::InState(clock, Wait::Fixed(end)) => ready.push(self.clock(clock, end)),
                Gate::InState(clock, wait) => ready.push(self.opaque(Unknown::Wait(clock, wait))),
                Gate::Done(child) => {
                    ready.push(self.opaque(Unknown::Done(transition.owner, child)));
                }
                Gate::Cooled(timer, _) => ready.push(self.opaque(Unknown::Cooled(timer))),
                Gate::Elsewhere => {
                    for way in
                        model.options(transition).iter().filter(|it| it.target != StateId::NONE)
                    {
                        ready.push(self.active(way.target).is(false));
                        if model.layout.frames > 1 && way.effect != fsm_model::Effect::Clear {
                            ready.push(self.opaque(Unknown::Paused(way.target)).is(false));
                        }
                    }
                }
                // `obstacles` knows the first two, and `rounds` compares timers with each other.
                Gate::NotEnded
                | Gate::Uninterrupted
                | Gate::Held(..)
                | Gate::Conditions(_)
                | Gate::Open(_) => {}
            }
        }
        // A state has been active for at least as long as its child, or its `heldFor` timer.
        let mut implies = Vec::new();
        for gate in transition.gates.iter() {
            let (Gate::InState(_, Wait::Fixed(end)) | Gate::Held(_, Wait::Fixed(end))) = *gate
            else {
                continue;
            };
            let owners = model.lineage(transition.owner).filter(|&owner| owner != StateId::MACHINE);
            implies.extend(owners.map(|owner| {
                self.clock(model.layout.clocks.at(model.state(owner).clock.into()), end).holds
            }));
        }
        let is_always_ready = ready.is_empty();
        let (Claim { holds, fails }, ready) = (condition, Claim::all(ready));
        let is_not_enabled =
            if is_always_ready { fails } else { Formula::Any(vec![fails, ready.fails]) };
        let implies = Formula::All(implies);
        Needs { holds, ready: ready.holds, is_not_enabled, implies, is_always_ready }
    }

    fn condition(&mut self, condition: &Condition, message: Option<u16>) -> Claim {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                let is_all = matches!(condition, Condition::All(_));
                Claim::all(
                    parts.iter().map(|part| self.condition(part, message).is(is_all)).collect(),
                )
                .is(is_all)
            }
            Condition::Test(Test::IsIn(state), wanted) => self.active(*state).is(*wanted),
            Condition::Test(Test::Computed(id), wanted) => {
                self.opaque(Unknown::Computed(*id)).is(*wanted)
            }
            Condition::Test(Test::Compare(comparison), wanted) => {
                self.comparison(*comparison, message).is(*wanted)
            }
        }
    }

    fn comparison(&mut self, comparison: Comparison, message: Option<u16>) -> Claim {
        let Comparison { value_type, left, operator, right } = comparison;
        let (variable, bits) = match (left, right, message) {
            (Operand::Parameter(index), Operand::Constant(bits), _) => (index.into(), bits),
            (Operand::Field(field), Operand::Constant(bits), Some(message)) => {
                (self.variable(Unknown::Field(message, field), domain(value_type)), bits)
            }
            _ => {
                let reads_field =
                    [left, right].iter().any(|side| matches!(side, Operand::Field(_)));
                return self
                    .opaque(Unknown::Comparison(comparison, message.filter(|_| reads_field)));
            }
        };
        let (at, (lowest, highest)) = (point(value_type.decode(bits.into())), ordered(value_type));
        let range = match operator {
            Operator::Less if at == lowest => return Claim::all(Vec::new()).is(false),
            Operator::Less => (lowest, at - 1),
            Operator::LessOrEqual => (lowest, at),
            Operator::Greater if at == highest => return Claim::all(Vec::new()).is(false),
            Operator::Greater => (at + 1, highest),
            Operator::GreaterOrEqual => (at, highest),
            Operator::Equal | Operator::NotEqual => (at, at),
        };
        self.within(variable, range).is(operator != Operator::NotEqual)
    }

    fn within(&self, variable: Variable, (from, to): Range) -> Claim {
        let (lowest, highest) = self.domains[variable];
        let below = (from > lowest).then(|| Formula::Within(variable, (lowest, from - 1)));
        let above = (to < highest).then(|| Formula::Within(variable, (to + 1, highest)));
        let fails = match (below, above) {
            (Some(side), None) | (None, Some(side)) => side,
            (below, above) => Formula::Any(below.into_iter().chain(above).collect()),
        };
        Claim { holds: Formula::Within(variable, (from, to)), fails }
    }

    fn clock(&mut self, slot: Slot, end: u64) -> Claim {
        let variable = self.variable(Unknown::Clock(slot), (0, u64::MAX));
        self.within(variable, (end, u64::MAX))
    }

    fn opaque(&mut self, unknown: Unknown) -> Claim {
        let variable = self.variable(unknown, FLAG);
        Claim::flag(|value| Formula::Opaque(variable, value))
    }

    fn active(&mut self, state: StateId) -> Claim {
        let variable = self.variable(Unknown::Active(state), FLAG);
        Claim::flag(|value| Formula::Active(state, variable, value))
    }
}
