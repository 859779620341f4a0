//! A rule's conditions in the key of a timer. Players' saves hold this wording, so it never changes,
//! and it shares no code with the wording that people read.

use std::borrow::Cow;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, vec};

use fsm_model::{
    Comparison, Condition, Effect, Expression, Function, Input, Model, Operand, Operator, Rule,
    Test, Text, Type, Value, all_names,
};

/// A rule's messages and conditions as text, the same however the file spells it.
pub(super) struct Wording<'a> {
    model: &'a Model,
    rule: &'a Rule,
    /// Each with the earlier names that may stand in its place.
    pieces: Vec<(Cow<'a, str>, &'a [Text])>,
}

impl<'a> Wording<'a> {
    /// A timer that `is_shared` by the options of a `choose` goes by what they have in common.
    pub(super) fn of(model: &'a Model, rule: &'a Rule, is_shared: bool) -> Self {
        let mut wording = Self { model, rule, pieces: Vec::new() };
        for &message in rule.on.iter() {
            wording.put(format!("on {}: ", model.messages[usize::from(message)].name));
        }
        wording.condition(rule.condition());
        let may_have_twins = rule.chance.is_some() || rule.effect == Effect::Stay;
        if may_have_twins && !is_shared {
            wording.particulars();
        }
        wording
    }

    /// What tells apart options, and rules with no target.
    fn particulars(&mut self) {
        let (model, rule) = (self.model, self.rule);
        if !rule.own_condition().is_always() {
            self.put(" if ");
            self.condition(rule.own_condition());
        }
        for assignment in rule.assignments() {
            self.put(" set ");
            self.input(Input::Parameter(assignment.parameter));
            self.put("=");
            let values = &model.parameters[usize::from(assignment.parameter)].values;
            match model.expression(assignment.value) {
                Expression::Constant(Value::Enum(index)) => self.put(&*values[*index as usize]),
                other => self.expression(other),
            }
        }
        if let Some(message) = rule.sent() {
            self.put(format!(" send {}", model.messages[usize::from(message)].name));
        }
    }

    pub(super) fn text(&self) -> String {
        self.pieces.iter().map(|(text, _)| &**text).collect()
    }

    /// Whether it gives `saved` with some choice of names. Those may hold spaces and parentheses,
    /// so `saved` cannot be taken apart by itself.
    pub(super) fn could_have_been(&self, saved: &str) -> bool {
        let mut rests = vec![saved];
        for (text, formerly) in &self.pieces {
            rests = all_names(text, formerly)
                .flat_map(|text| rests.iter().filter_map(move |rest| rest.strip_prefix(text)))
                .collect();
            rests.sort_unstable_by_key(|rest| rest.len());
            rests.dedup();
        }
        rests.contains(&"")
    }

    fn put(&mut self, text: impl Into<Cow<'a, str>>) {
        self.pieces.push((text.into(), &[]));
    }

    fn put_name(&mut self, name: &'a str, formerly: &'a [Text]) {
        self.pieces.push((name.into(), formerly));
    }

    fn condition(&mut self, condition: &Condition) {
        let (parts, joint, if_empty) = match condition {
            Condition::Test(test, wanted) => return self.test(*test, *wanted),
            Condition::All(parts) => (parts, " and ", "true"),
            Condition::Any(parts) => (parts, " or ", "false"),
        };
        for (count, part) in parts.iter().enumerate() {
            self.put(if count == 0 { "(" } else { joint });
            self.condition(part);
        }
        self.put(if parts.is_empty() { if_empty } else { ")" });
    }

    fn test(&mut self, test: Test, wanted: bool) {
        self.put(if wanted { "" } else { "not " });
        match test {
            Test::IsIn(state) => {
                let state = self.model.state(state);
                self.put("isIn(");
                self.put_name(&state.name, &state.formerly);
                self.put(")");
            }
            Test::Computed(id) => match self.model.expression(id) {
                // As it was while the setting was a parameter.
                Expression::Call(Function::Compare(operator), sides)
                    if sides.iter().all(|side| !matches!(side, Expression::Call(..)))
                        && sides
                            .iter()
                            .any(|side| matches!(side, Expression::Read(Input::Setting(_)))) =>
                {
                    self.expression(&sides[0]);
                    self.put(format!(" {} ", symbol(*operator)));
                    self.expression(&sides[1]);
                }
                other => self.expression(other),
            },
            Test::Compare(Comparison {
                value_type: Type::Enum,
                left: Operand::Parameter(index),
                operator,
                right: Operand::Constant(value),
            }) => {
                self.input(Input::Parameter(index));
                self.put(if operator == Operator::Equal { " == " } else { " ~= " });
                self.put(&*self.model.parameters[usize::from(index)].values[value as usize]);
            }
            Test::Compare(Comparison {
                value_type: Type::Bool,
                left,
                operator: Operator::Equal,
                right: Operand::Constant(1),
            }) => self.operand(left, Type::Bool),
            Test::Compare(Comparison { value_type, left, operator, right }) => {
                self.operand(left, value_type);
                self.put(format!(" {} ", symbol(operator)));
                self.operand(right, value_type);
            }
        }
    }

    /// Every operator comes first: `<(*(distance,2),2.2)`.
    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::Constant(Value::Id(id)) => self.put(id.to_string()),
            Expression::Constant(value) => {
                self.put(constant(value.bits() as u32, value.value_type()));
            }
            Expression::Read(input) => self.input(*input),
            Expression::Call(function, arguments) => {
                self.put(function_word(*function));
                for (count, argument) in arguments.iter().enumerate() {
                    self.put(if count == 0 { "(" } else { "," });
                    self.expression(argument);
                }
                self.put(")");
            }
        }
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Parameter(index) => self.operand(Operand::Parameter(index), Type::Float),
            Input::Setting(index) => {
                let setting = &self.model.settings[usize::from(index)];
                self.put_name(&setting.name, &setting.formerly);
            }
            Input::Field(_, index) => self.operand(Operand::Field(index), Type::Float),
            Input::HasTag(tag) => {
                self.put(format!("hasTag({})", self.model.tags[usize::from(tag)]));
            }
            Input::TimeIn(state) => {
                let state = self.model.state(state);
                self.put("timeIn(");
                self.put_name(&state.name, &state.formerly);
                self.put(")");
            }
            Input::IsIn(state) => self.test(Test::IsIn(state), true),
            Input::Dt => self.put("dt()"),
            // Only scripts read these.
            Input::Entered(_) | Input::Reported(_) => {}
        }
    }

    fn operand(&mut self, operand: Operand, value_type: Type) {
        match operand {
            Operand::Parameter(index) => {
                let parameter = &self.model.parameters[usize::from(index)];
                self.put_name(&parameter.name, &parameter.formerly);
            }
            Operand::Field(index) => {
                let message = &self.model.messages[usize::from(self.rule.on[0])];
                self.put(format!("{}.{}", message.name, message.fields[usize::from(index)].name));
            }
            Operand::Constant(bits) => self.put(constant(bits, value_type)),
        }
    }
}

fn constant(bits: u32, value_type: Type) -> String {
    let float = f32::from_bits(bits);
    match value_type {
        Type::Float if float != 0.0 && !(1e-5..1e16).contains(&float.abs()) => format!("{float:e}"),
        Type::Float => float.to_string(),
        Type::Int => bits.cast_signed().to_string(),
        _ => (bits != 0).to_string(),
    }
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Less => "<",
        Operator::LessOrEqual => "<=",
        Operator::Greater => ">",
        Operator::GreaterOrEqual => ">=",
        Operator::Equal => "==",
        Operator::NotEqual => "~=",
    }
}

fn function_word(function: Function) -> &'static str {
    match function {
        Function::And => "and",
        Function::Or => "or",
        Function::Not => "not",
        Function::Compare(operator) => symbol(operator),
        Function::Add => "+",
        Function::Subtract | Function::Negate => "-",
        Function::Multiply => "*",
        Function::Divide => "/",
        Function::Remainder => "%",
        Function::Min => "min",
        Function::Max => "max",
        Function::Clamp => "clamp",
        Function::Abs => "abs",
        Function::Floor => "floor",
        Function::Random => "random",
        Function::RandomInt => "randomInt",
    }
}
