//! Looks an expression's names up, and checks that its types agree.

use fsm_model::{Expression, Function, Table, Type, Value};

use super::scope::{Scope, Site};
use super::tree::{Term, TermKind};
use crate::data::{Kind, NumberKind};
use crate::document::{Literal, a};
use crate::{Code, Span};

/// Every method returns `None` once it has reported an error.
pub(crate) struct Typing<'s> {
    pub(super) scope: &'s mut dyn Scope,
    pub(super) site: Site,
    /// Whether the current term must be an int.
    pub(super) expects_int: bool,
}

pub(super) struct Typed<'t> {
    pub(super) form: Form<'t>,
    pub(super) value_type: Type,
    pub(super) span: Span,
}

pub(super) enum Form<'t> {
    /// It takes the type of what it meets. The digits are those of [`TermKind::Literal`].
    Literal(Literal, Option<u64>),
    /// A parameter, a setting or a field.
    Variable(&'t str, Expression),
    Computed(Expression),
}

impl Typed<'_> {
    /// How a message refers to it.
    pub(super) fn subject(&self) -> String {
        if let Form::Variable(name, _) = self.form { format!("`{name}`") } else { "this".into() }
    }

    pub(super) fn is_flag(&self) -> bool {
        matches!(self.value_type, Type::Bool | Type::Trigger)
    }
}

impl<'s> Typing<'s> {
    pub(crate) fn new(scope: &'s mut dyn Scope, site: Site) -> Self {
        Self { scope, site, expects_int: false }
    }

    /// As in Lua, a constant such as `3.0` is a float, but converts where an int is required.
    pub(super) fn is_int_constant(&self, kind: NumberKind) -> bool {
        kind == NumberKind::Integer || self.expects_int
    }

    pub(crate) fn condition(&mut self, term: &Term<'_>) -> Option<Expression> {
        let typed = self.term(term)?;
        match typed.form {
            _ if typed.is_flag() => self.tree(typed),
            Form::Literal(..) => self.mismatch(
                term.span,
                "a number is not a condition",
                "compare a parameter with it",
            ),
            Form::Variable(name, _) => {
                let kind = a(typed.value_type);
                let message = format!("`{name}` is {kind}, so it is not a condition by itself");
                let example = match typed.value_type {
                    Type::Enum => "== VALUE",
                    Type::Id => "~= 0",
                    _ => "> 0",
                };
                self.mismatch(term.span, &message, &format!("compare it: `{name} {example}`"))
            }
            Form::Computed(_) => {
                self.mismatch(term.span, "a number is not a condition", "compare it: `... > 0`")
            }
        }
    }

    /// An int or a float, with which of the two it is.
    pub(crate) fn number(&mut self, term: &Term<'_>) -> Option<(Expression, Type)> {
        let typed = self.term(term)?;
        if !typed.value_type.is_number() {
            let message = format!("{} is {}, not a number", typed.subject(), a(typed.value_type));
            return self.mismatch(term.span, &message, "use a float, an int or a timer");
        }
        let value_type = if typed.value_type == Type::Int { Type::Int } else { Type::Float };
        Some((self.tree(typed)?, value_type))
    }

    /// The right side of an assignment to `name`, which is not an enum.
    pub(crate) fn assigned(
        &mut self,
        term: &Term<'_>,
        name: &str,
        wanted: Type,
    ) -> Option<Expression> {
        self.expects_int = wanted == Type::Int;
        let typed = self.term(term)?;
        let help = match (wanted, typed.value_type, &typed.form) {
            (Type::Trigger, _, Form::Literal(Literal::Bool(true), _)) => return self.tree(typed),
            (Type::Trigger, ..) => {
                let message = format!("`{name}` is a trigger, which takes only `true`");
                return self.mismatch(term.span, &message, "an update resets it; or use a `bool`");
            }
            (Type::Timer, _, &Form::Literal(literal @ Literal::Number(_), _)) => {
                return self.literal(literal, None, (name, Type::Float), term.span);
            }
            (_, _, &Form::Literal(literal, digits)) => {
                return self.literal(literal, digits, (name, wanted), term.span);
            }
            (Type::Float | Type::Timer, Type::Float | Type::Int | Type::Timer, _)
            | (Type::Int, Type::Int, _)
            | (Type::Id, Type::Id, _)
            | (Type::Bool, Type::Bool | Type::Trigger, _) => return self.tree(typed),
            (Type::Int, Type::Float | Type::Timer, _) => "round it with `floor(...)`",
            (Type::Bool, ..) => "write a condition, such as `x > 0`",
            _ => "give both the same type",
        };
        let message = format!(
            "`{name}` is {}, but {} is {}",
            a(wanted),
            typed.subject(),
            a(typed.value_type)
        );
        self.mismatch(term.span, &message, help)
    }

    pub(super) fn term<'t>(&mut self, term: &Term<'t>) -> Option<Typed<'t>> {
        let span = term.span;
        let (tree, value_type) = match &term.kind {
            &TermKind::Literal(value, digits) => return Some(literal(value, digits, span)),
            TermKind::Name(name) => return self.name(name, span),
            TermKind::Quoted(_) => {
                let message = "a name in quotes goes only after an enum's `==`, or in a function such as `isIn`";
                let help = "write a parameter's name bare";
                self.scope.sink().error(Code::BadCondition, span, message, help);
                return None;
            }
            &TermKind::Query(query, name, at) => self.query(query, (name, at), span)?,
            TermKind::Compare(sides, operator, at) => {
                (self.comparison(sides, *operator, *at)?, Type::Bool)
            }
            TermKind::Call(function @ (Function::And | Function::Or | Function::Not), parts, _) => {
                let parts: Vec<_> = parts.iter().map(|part| self.condition(part)).collect();
                let parts = parts.into_iter().collect::<Option<Table<_>>>()?;
                (Expression::Call(*function, parts), Type::Bool)
            }
            TermKind::Call(function, parts, _) => return self.call(*function, parts, span),
        };
        Some(Typed { form: Form::Computed(tree), value_type, span })
    }

    fn name<'t>(&mut self, name: &'t str, span: Span) -> Option<Typed<'t>> {
        match self.scope.constant(name, span) {
            None => {
                let (tree, value_type) = self.scope.variable(name, span)?;
                Some(Typed { form: Form::Variable(name, tree), value_type, span })
            }
            Some(Kind::Number(number, kind)) => {
                let mut typed = literal(Literal::Number(number), None, span);
                if self.is_int_constant(kind) && f64::from(number as i32) == number {
                    typed.value_type = Type::Int;
                }
                Some(typed)
            }
            Some(Kind::Bool(flag)) => Some(literal(Literal::Bool(flag), None, span)),
            Some(Kind::Invalid) => None,
            Some(other) => {
                let message = format!("the constant `{name}` is {}", other.describe());
                self.mismatch(span, &message, "an expression can name only numbers and booleans")
            }
        }
    }

    /// A literal that has met nothing keeps the type that it is written in.
    pub(super) fn tree(&mut self, typed: Typed<'_>) -> Option<Expression> {
        match typed.form {
            Form::Literal(Literal::Number(number), _) if !(number as f32).is_finite() => {
                let (message, help) = ("this does not fit in a float", "floats reach about 3.4e38");
                self.scope.sink().error(Code::BadNumber, typed.span, message, help);
                None
            }
            Form::Literal(value, _) => {
                self.literal(value, None, ("", typed.value_type), typed.span)
            }
            Form::Variable(_, tree) | Form::Computed(tree) => Some(tree),
        }
    }

    /// A literal as a value of the variable that it meets.
    pub(super) fn literal(
        &mut self,
        literal: Literal,
        digits: Option<u64>,
        (name, wanted): (&str, Type),
        span: Span,
    ) -> Option<Expression> {
        let exact = digits.filter(|_| wanted == Type::Id).map(Value::Id);
        let value = exact.or_else(|| literal.to_value(wanted, name, span, self.scope.sink()))?;
        Some(Expression::Constant(value))
    }

    pub(super) fn mismatch<T>(&mut self, span: Span, message: &str, help: &str) -> Option<T> {
        self.scope.sink().error(Code::TypeMismatch, span, message, help);
        None
    }
}

pub(super) fn literal(value: Literal, digits: Option<u64>, span: Span) -> Typed<'static> {
    let value_type = match value {
        Literal::Bool(_) => Type::Bool,
        Literal::Number(number) if digits.is_some() && f64::from(number as i32) == number => {
            Type::Int
        }
        Literal::Number(_) => Type::Float,
    };
    Typed { form: Form::Literal(value, digits), value_type, span }
}
