//! The types of functions and arithmetic, and where each may stand.

use fsm_model::{Expression, Function, Input, StateId, Table, Type};

use super::scope::{Named, Site};
use super::tree::{Query, Term, TermKind};
use super::typing::{Form, Typed, Typing, literal};
use crate::document::Literal;
use crate::{Code, Span};

impl Typing<'_> {
    pub(super) fn query(
        &mut self,
        query: Query,
        (name, at): (&str, Span),
        span: Span,
    ) -> Option<(Expression, Type)> {
        let refusal = match (query, self.site) {
            (Query::IsIn | Query::TimeIn | Query::HasTag, Site::Passage) => Some((
                "cannot be in a transition's `set`, which runs after the exits",
                "use `setOnExit`, where the state is still active",
            )),
            (Query::Dt, site) if site != Site::Update => Some((
                "is only for the `set` of a reaction without `on`",
                "move the assignment to `reactions`, or read a time with `timeIn(State)`",
            )),
            (_, site) if query.is_for_scripts() && site != Site::Script => {
                Some(("is only for scripts", "count in an int parameter"))
            }
            _ => None,
        };
        if let Some((problem, help)) = refusal {
            return self.misplaced(query.name(), span, problem, help);
        }
        let mut find = |kind| self.scope.find(kind, name, at);
        let (input, value_type) = match query {
            Query::IsIn => (Input::IsIn(StateId::at(find(Named::State)?)), Type::Bool),
            Query::TimeIn => (Input::TimeIn(StateId::at(find(Named::State)?)), Type::Float),
            Query::HasTag => (Input::HasTag(find(Named::Tag)? as u16), Type::Bool),
            Query::Dt => (Input::Dt, Type::Float),
            Query::Entered => (Input::Entered(StateId::at(find(Named::State)?)), Type::Int),
            Query::Reported => (Input::Reported(find(Named::Action)? as u16), Type::Int),
        };
        Some((Expression::Read(input), value_type))
    }

    pub(super) fn call<'t>(
        &mut self,
        function: Function,
        parts: &[Term<'t>],
        span: Span,
    ) -> Option<Typed<'t>> {
        if function.draws() && matches!(self.site, Site::Gate | Site::Script) {
            let problem = "is only for assignments, `duration` and `cooldown`";
            let help =
                "asking must not draw; use `choose`, or draw into a parameter with `setOnEnter`";
            return self.misplaced(function.name(), span, problem, help);
        }
        if function == Function::Negate
            && let Some(negative) = self.negative_literal(&parts[0], span)
        {
            return Some(negative);
        }
        let expects_int = self.expects_int;
        self.expects_int = function == Function::RandomInt
            || (expects_int && function.result(|| false) != Type::Int);
        let numbers: Vec<_> = parts.iter().map(|part| self.number(part)).collect();
        self.expects_int = expects_int;
        let numbers = numbers.into_iter().collect::<Option<Vec<_>>>()?;
        let float = numbers.iter().position(|&(_, value_type)| value_type == Type::Float);
        if let (Function::RandomInt, Some(index)) = (function, float) {
            let message = format!("`{}` takes ints, but this is a float", function.name());
            return self.mismatch(parts[index].span, &message, "round it with `floor(...)`");
        }
        let value_type = function.result(|| float.is_none());
        let arguments: Table<_> = numbers.into_iter().map(|(tree, _)| tree).collect();
        Some(Typed {
            form: Form::Computed(Expression::Call(function, arguments)),
            value_type,
            span,
        })
    }

    /// A sign is part of the literal or the constant that it stands before.
    fn negative_literal(&mut self, term: &Term<'_>, span: Span) -> Option<Typed<'static>> {
        let (number, is_whole) = match term.kind {
            TermKind::Literal(Literal::Number(number), digits) => (number, digits.is_some()),
            TermKind::Name(name) => match self.scope.constant(name, term.span)? {
                crate::data::Kind::Number(number, kind) => (number, self.is_int_constant(kind)),
                _ => return None,
            },
            _ => return None,
        };
        let negative = Literal::Number(0.0 - number);
        let typed = literal(negative, is_whole.then_some(0), span);
        Some(Typed { form: Form::Literal(negative, None), ..typed })
    }

    fn misplaced<T>(&mut self, name: &str, span: Span, problem: &str, help: &str) -> Option<T> {
        self.scope.sink().error(Code::BadCondition, span, format!("`{name}` {problem}"), help);
        None
    }
}
