//! Expressions and values as text.

use core::fmt;

use crate::{Assignment, Expression, Function, Input, Model, Parameter, Value, Wait, seconds};

impl Parameter {
    /// One of its values. An enum's goes by its name.
    pub fn show(&self, value: Value) -> impl fmt::Display {
        fmt::from_fn(move |f| match value {
            Value::Enum(index) if (index as usize) < self.values.len() => {
                f.write_str(&self.values[index as usize])
            }
            _ => write!(f, "{value}"),
        })
    }
}

impl Model {
    /// As a file would write it. With `{:#}` a whole float keeps its `.0`, so that the text parses
    /// to the same types.
    pub fn spell<'a>(&'a self, expression: &'a Expression) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(expression, 0, f))
    }

    /// `health`, `hit.damage` or `timeIn(Chase)`.
    pub fn spell_input(&self, input: Input) -> impl fmt::Display {
        fmt::from_fn(move |f| match input {
            Input::Parameter(index) => f.write_str(&self.parameters[usize::from(index)].name),
            Input::Setting(index) => f.write_str(&self.settings[usize::from(index)].name),
            Input::Field(message, field) => {
                let message = &self.messages[usize::from(message)];
                write!(f, "{}.{}", message.name, message.fields[usize::from(field)].name)
            }
            Input::IsIn(state) => write!(f, "isIn({})", argument(&self.state(state).name)),
            Input::HasTag(tag) => write!(f, "hasTag({})", argument(&self.tags[usize::from(tag)])),
            Input::TimeIn(state) => write!(f, "timeIn({})", argument(&self.state(state).name)),
            Input::Dt => f.write_str("dt()"),
            Input::Entered(state) => write!(f, "entered({})", argument(&self.state(state).name)),
            Input::Reported(action) => {
                write!(f, "reported({})", argument(&self.actions[usize::from(action)]))
            }
        })
    }

    /// A value that `input` has, or is compared with.
    pub fn spell_value(&self, input: Input, value: Value) -> impl fmt::Display {
        fmt::from_fn(move |f| match input {
            Input::Parameter(index) => {
                write!(f, "{}", self.parameters[usize::from(index)].show(value))
            }
            _ => write!(f, "{value}"),
        })
    }

    /// A length of exactly this many nanoseconds, or its expression.
    pub fn spell_length(&self, length: Wait) -> impl fmt::Display {
        fmt::from_fn(move |f| match length {
            Wait::Fixed(length) => write!(f, "{}", Value::Float(seconds(length))),
            Wait::Parameter(index) => write!(f, "{}", self.spell_input(Input::Parameter(index))),
            Wait::Computed(id) => self.write(self.expression(id), 0, f),
        })
    }

    /// `combo = combo + 1`.
    pub fn spell_assignment(&self, assignment: Assignment) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let parameter = &self.parameters[usize::from(assignment.parameter)];
            match self.expression(assignment.value) {
                Expression::Constant(value) => {
                    write!(f, "{} = {}", parameter.name, parameter.show(*value))
                }
                other => write!(f, "{} = {}", parameter.name, self.spell(other)),
            }
        })
    }

    fn write_parenthesized(
        &self,
        expression: &Expression,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        f.write_str("(")?;
        self.write(expression, 0, f)?;
        f.write_str(")")
    }

    /// In parentheses if it binds less tightly than `least`.
    fn write(&self, expression: &Expression, least: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (function, arguments) = match expression {
            // Two minus signs together would start a comment.
            Expression::Constant(value) if least == CALL && value.float() < 0.0 => {
                return self.write_parenthesized(expression, f);
            }
            Expression::Constant(Value::Float(value)) if f.alternate() && value.is_finite() => {
                return write!(f, "{value:?}");
            }
            Expression::Constant(value) => return write!(f, "{value}"),
            Expression::Read(input) => return write!(f, "{}", self.spell_input(*input)),
            Expression::Call(function, arguments) => (*function, &arguments[..]),
        };
        let (name, rank) = (function.name(), rank(function));
        if rank < least {
            return self.write_parenthesized(expression, f);
        }
        match (function, arguments) {
            (
                Function::Compare(_),
                &[
                    Expression::Read(input @ Input::Parameter(index)),
                    Expression::Constant(Value::Enum(value)),
                ],
            ) => {
                let value = &self.parameters[usize::from(index)].values[value as usize];
                write!(f, "{} {name} {}", self.spell_input(input), argument(value))
            }
            (Function::Not | Function::Negate, [only]) => {
                f.write_str(if function == Function::Not { "not " } else { name })?;
                self.write(only, CALL, f)
            }
            _ if rank == CALL => {
                f.write_str(name)?;
                for (count, argument) in arguments.iter().enumerate() {
                    f.write_str(if count == 0 { "(" } else { ", " })?;
                    self.write(argument, 0, f)?;
                }
                f.write_str(")")
            }
            _ => arguments.iter().enumerate().try_for_each(|(count, argument)| {
                if count > 0 {
                    write!(f, " {name} ")?;
                }
                self.write(argument, rank + u8::from(count > 0), f)
            }),
        }
    }
}

/// A name in an expression, in quotes unless it would be read as one word without them.
fn argument(name: &str) -> impl fmt::Display {
    let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
        && !["and", "or", "not", "true", "false"].contains(&name);
    let quote = match (is_word, name.contains('"')) {
        (true, _) => "",
        (_, true) => "'",
        _ => "\"",
    };
    fmt::from_fn(move |f| write!(f, "{quote}{name}{quote}"))
}

const CALL: u8 = 7;

fn rank(function: Function) -> u8 {
    match function {
        Function::Or => 0,
        Function::And => 1,
        Function::Not => 2,
        Function::Compare(_) => 3,
        Function::Add | Function::Subtract => 4,
        Function::Multiply | Function::Divide | Function::Remainder => 5,
        Function::Negate => 6,
        _ => CALL,
    }
}
