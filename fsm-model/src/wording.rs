//! Transitions and tests as text.

use core::fmt;

use crate::{
    Comparison, Effect, Expression, Input, Model, Operand, Operator, Rule, StateId, Test, Type,
    Value,
};

/// Why a state changes, in the file's wording: `any state, health < 20`.
#[derive(Clone, Copy)]
pub struct Reason<'a> {
    model: &'a Model,
    transition: Option<&'a Rule>,
    message: Option<usize>,
}

impl Model {
    /// The reason for `transition`, or `requested` without one. Of several messages in `on`, only
    /// `message` is named if it is given.
    pub fn reason<'a>(
        &'a self,
        transition: Option<&'a Rule>,
        message: Option<usize>,
    ) -> Reason<'a> {
        Reason { model: self, transition, message }
    }

    /// A transition on one line: `Patrol -> Chase (transition: wasHit is set)`.
    pub fn summary<'a>(&'a self, transition: &'a Rule) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let is_root = transition.owner == StateId::MACHINE;
            f.write_str(if is_root { "*" } else { &self.state(transition.owner).name })?;
            if transition.target != StateId::NONE {
                write!(f, " -> {}", self.state(transition.target).name)?;
            }
            let is_action = transition.action().is_some() || transition.effect != Effect::Stay;
            write!(f, " ({}", if is_action { transition.effect.label() } else { "stay" })?;
            if let Some(action) = transition.action().filter(|_| transition.effect == Effect::Stay)
            {
                write!(f, " {}", self.actions[usize::from(action)])?;
            }
            write!(f, ": {})", self.reason(Some(transition), None))
        })
    }

    /// A test of `transition`, as an expression that is true when the test has outcome `wanted`.
    pub fn test_wording<'a>(
        &'a self,
        transition: &'a Rule,
        test: Test,
        wanted: bool,
    ) -> TestWording<'a> {
        TestWording { model: self, transition, test, wanted }
    }
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(transition) = self.transition else { return f.write_str("requested") };
        if transition.any_state {
            f.write_str("any state, ")?;
        }
        let wording = &*transition.wording;
        if transition.on.is_empty() {
            return f.write_str(if wording.is_empty() { "always" } else { wording });
        }
        let messages = transition.on.iter().map(|&message| usize::from(message));
        let named = messages.filter(|&message| self.message.is_none_or(|sent| sent == message));
        for (count, message) in named.enumerate() {
            let separator = if count == 0 { "on " } else { ", " };
            write!(f, "{separator}{}", self.model.messages[message].name)?;
        }
        if wording.is_empty() { Ok(()) } else { write!(f, " and {wording}") }
    }
}

impl fmt::Debug for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// One test of a condition as text: `health < 20`, `not canSeePlayer`.
#[derive(Clone, Copy)]
pub struct TestWording<'a> {
    model: &'a Model,
    transition: &'a Rule,
    test: Test,
    wanted: bool,
}

impl TestWording<'_> {
    /// One side of the comparison.
    fn operand(&self, operand: Operand, value_type: Type) -> impl fmt::Display {
        fmt::from_fn(move |f| match operand {
            Operand::Parameter(index) => {
                write!(f, "{}", self.model.spell_input(Input::Parameter(index)))
            }
            Operand::Field(index) => {
                write!(f, "{}", self.model.spell_input(Input::Field(self.transition.on[0], index)))
            }
            Operand::Constant(bits) => write!(f, "{}", value_type.decode(bits.into())),
        })
    }
}

impl fmt::Display for TestWording<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.wanted {
            f.write_str("not ")?;
        }
        match self.test {
            Test::IsIn(state) => write!(f, "isIn({})", self.model.state(state).name),
            Test::Computed(id)
                if self.wanted || matches!(self.model.expression(id), Expression::Read(_)) =>
            {
                self.model.spell(self.model.expression(id)).fmt(f)
            }
            Test::Computed(id) => write!(f, "({})", self.model.spell(self.model.expression(id))),
            Test::Compare(Comparison {
                value_type: Type::Enum,
                left: Operand::Parameter(index),
                operator,
                right: Operand::Constant(bits),
            }) => {
                let parameter = &self.model.parameters[usize::from(index)];
                let value = parameter.show(Value::Enum(bits));
                write!(f, "{} {} {value}", parameter.name, operator.symbol())
            }
            Test::Compare(Comparison {
                value_type: Type::Bool,
                left,
                operator: Operator::Equal,
                right: Operand::Constant(1),
            }) => self.operand(left, Type::Bool).fmt(f),
            Test::Compare(Comparison { value_type, left, operator, right }) => {
                let [left, right] = [left, right].map(|side| self.operand(side, value_type));
                write!(f, "{left} {} {right}", operator.symbol())
            }
        }
    }
}

/// A name as a script must write it.
pub fn quoted(name: &str) -> impl fmt::Display {
    let is_plain = |c: char| c.is_alphanumeric() || "_|-.".contains(c);
    fmt::from_fn(move |f| {
        if name.chars().all(is_plain) && !name.starts_with('-') {
            return f.write_str(name);
        }
        let escape = |c| if matches!(c, '"' | '\\') { "\\" } else { "" };
        f.write_str("\"")?;
        name.chars().try_for_each(|c| write!(f, "{}{c}", escape(c)))?;
        f.write_str("\"")
    })
}
