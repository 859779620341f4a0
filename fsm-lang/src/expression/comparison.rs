//! What can be compared with what.

use fsm_model::{Expression, Function, Input, Operator, Type, Value};

use super::tree::{Term, TermKind};
use super::typing::{Form, Typed, Typing};
use crate::document::{Literal, a};
use crate::{Code, Diagnostic, Span};

impl Typing<'_> {
    pub(super) fn comparison(
        &mut self,
        [left, right]: &[Term<'_>; 2],
        operator: Operator,
        at: Span,
    ) -> Option<Expression> {
        let left = self.term(left);
        let right = match (&left, &right.kind) {
            (
                Some(Typed {
                    form: Form::Variable(_, Expression::Read(Input::Parameter(index))),
                    value_type: Type::Enum,
                    ..
                }),
                TermKind::Name(name) | TermKind::Quoted(name),
            ) => self.scope.value(*index, name, right.span).map(|value| Typed {
                form: Form::Computed(Expression::Constant(value)),
                value_type: Type::Enum,
                span: right.span,
            }),
            // It may be the value of an enum whose name is misspelt.
            (None, TermKind::Name(name) | TermKind::Quoted(name))
                if name.starts_with(char::is_uppercase) =>
            {
                None
            }
            _ => self.term(right),
        };
        self.compare(left?, (operator, at), right?)
    }

    fn compare(
        &mut self,
        left: Typed<'_>,
        (operator, at): (Operator, Span),
        right: Typed<'_>,
    ) -> Option<Expression> {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        let (subject, value_type) = (left.subject(), left.value_type);
        let right = match (&left.form, &right.form) {
            (&Form::Literal(left, _), &Form::Literal(right, _)) => {
                return self.settle(left, (operator, at), right);
            }
            (Form::Literal(..), Form::Variable(..)) => {
                return self.compare(right, (operator.mirrored(), at), left);
            }
            (&Form::Variable(name, _), &Form::Literal(literal, digits)) => {
                let wanted = if value_type == Type::Timer { Type::Float } else { value_type };
                self.literal(literal, digits, (name, wanted), right.span)?
            }
            _ if are_comparable(&left, &right) => self.tree(right)?,
            _ => {
                let message = format!("cannot compare {subject} with {}", right.subject());
                let help = if left.is_flag() && right.is_flag() {
                    "join conditions with `and`, `or` and `not`"
                } else {
                    "give both the same type"
                };
                let error = Diagnostic::new(Code::TypeMismatch, at, message, help);
                let error =
                    error.also(left.span, a(value_type)).also(right.span, a(right.value_type));
                self.scope.sink().push(error);
                return None;
            }
        };
        if !is_equality && !value_type.is_number() {
            let kinds = if left.is_flag() { "bools and triggers" } else { "enums and ids" };
            let message = format!("{subject} is {}, which has no order", a(value_type));
            return self.mismatch(at, &message, &format!("{kinds} take only `==` and `~=`"));
        }
        Some(Expression::Call(Function::Compare(operator), vec![self.tree(left)?, right].into()))
    }

    fn settle(
        &mut self,
        left: Literal,
        (operator, at): (Operator, Span),
        right: Literal,
    ) -> Option<Expression> {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        let ordering = match (left, right) {
            (Literal::Number(left), Literal::Number(right)) => left.partial_cmp(&right),
            (Literal::Bool(left), Literal::Bool(right)) if is_equality => left.partial_cmp(&right),
            _ => {
                let help = "booleans take only `==` and `~=`, with booleans";
                return self.mismatch(at, "these values cannot be compared so", help);
            }
        };
        Some(Expression::Constant(Value::Bool(operator.accepts(ordering))))
    }
}

/// Flags are compared only as they stand, so that no trigger hides inside a computed test.
fn are_comparable(left: &Typed<'_>, right: &Typed<'_>) -> bool {
    let is_variable = |side: &Typed<'_>| matches!(side.form, Form::Variable(..));
    match (left.value_type, right.value_type) {
        (Type::Enum, Type::Enum) => !is_variable(right),
        (Type::Id, Type::Id) => true,
        (a, b) if a.is_number() => b.is_number(),
        _ => [left, right].into_iter().all(|side| side.is_flag() && is_variable(side)),
    }
}
