//! Turns `conditions` into the simplest tests that say the same.

use fsm_model::{
    Comparison, Condition, Expression, Function, Input, Operand, Operator, StateId, Test, Type,
    Value,
};

use super::Resolver;
use super::transition::Phrase;
use crate::Code;
use crate::data::Quoted;
use crate::document::{Clause, Written};
use crate::expression::{self, Site, Term, TermKind};

/// Up to this many states with a tag, `hasTag` becomes an `isIn` for each.
const MOST_TAGGED_NAMED: usize = 16;

impl Resolver<'_> {
    /// `on` is the rule's messages, whose fields the clause may read.
    pub(super) fn clause(&mut self, clause: &Clause, on: &[Quoted]) -> Option<(Condition, Phrase)> {
        let mut is_loose = false;
        let (tree, text) = match clause {
            Clause::Expression(text) => {
                let parsed = expression::parse(text, self.sink)?;
                is_loose = parsed.is_loose;
                (self.condition(&parsed.term, on)?, parsed.wording)
            }
            Clause::Single(name) => {
                let term = self.subject(name, on)?;
                (self.condition(&term, on)?, format!("{} is set", name.text()))
            }
            Clause::Triple { name, operator, value } => self.triple(name, *operator, value, on)?,
        };
        Some((self.lower(&tree, true), Phrase { text, is_loose }))
    }

    fn condition(&mut self, term: &Term<'_>, on: &[Quoted]) -> Option<Expression> {
        self.typing(Site::Gate, on, |typing| typing.condition(term))
    }

    /// The first part of a triple or a single, which is never a constant.
    fn subject<'t>(&mut self, name: &'t Quoted, on: &[Quoted]) -> Option<Term<'t>> {
        if self.constants().contains_key(name.text()) {
            self.variable(name.text(), name.span(), on)?;
            // Only a part's parameter can have the name of a constant without another error.
            let message = format!("`{}` is both a parameter and a constant", name.text());
            if !self.sink.has_errors() {
                self.sink.error(Code::NameClash, name.span(), message, "rename the constant");
            }
            return None;
        }
        Some(Term { kind: TermKind::Name(name.text()), span: name.span() })
    }

    fn triple(
        &mut self,
        name: &Quoted,
        (operator, at): (Operator, crate::Span),
        value: &Written,
        on: &[Quoted],
    ) -> Option<(Expression, String)> {
        let index = self.bound(name.text()).name().and_then(|name| self.parameters.get(name));
        let value_type = index.map(|index| self.declared(index).value_type);
        let right = match value {
            &Written::Literal(literal, span) => {
                Term { kind: TermKind::Literal(literal, None), span }
            }
            Written::Text(text) if matches!(value_type, Some(None | Some(Type::Enum))) => {
                Term { kind: TermKind::Quoted(text.text()), span: text.span() }
            }
            Written::Text(text) => {
                let message = "expected a number or a boolean, found a string";
                let help = "write it without quotes; to compare two parameters, write `\"a < b\"`";
                self.sink.error(Code::WrongValue, text.span(), message, help);
                return None;
            }
        };
        let sides = [self.subject(name, on)?, right].into();
        let term = Term { kind: TermKind::Compare(sides, operator, at), span: name.span() };
        let tree = self.condition(&term, on)?;
        let Expression::Call(_, sides) = &tree else { return None };
        let shown = match (value, &sides[1]) {
            (Written::Text(text), _) => text.text().into(),
            (_, Expression::Constant(value)) => value.to_string(),
            _ => return None,
        };
        Some((tree, format!("{} {} {shown}", name.text(), operator.symbol())))
    }

    /// The condition that holds when `tree` has the outcome `wanted`.
    pub(super) fn lower(&mut self, tree: &Expression, wanted: bool) -> Condition {
        let join =
            |parts, is_all| if is_all { Condition::All(parts) } else { Condition::Any(parts) };
        let simple = match tree {
            Expression::Constant(flag) if (flag.bits() != 0) == wanted => Some(Condition::ALWAYS),
            Expression::Constant(_) => Some(Condition::NEVER),
            Expression::Call(function @ (Function::And | Function::Or), parts) => {
                let parts = parts.iter().map(|part| self.lower(part, wanted)).collect();
                Some(join(parts, (*function == Function::And) == wanted))
            }
            Expression::Call(Function::Not, parts) => Some(self.lower(&parts[0], !wanted)),
            Expression::Read(Input::IsIn(state)) => Some(is_in(*state, wanted)),
            Expression::Read(Input::HasTag(tag)) => {
                let states = &self.tagged[usize::from(*tag)];
                let tests = states.iter().map(|&state| is_in(state, wanted));
                (states.len() <= MOST_TAGGED_NAMED).then(|| join(tests.collect(), !wanted))
            }
            Expression::Read(_) => {
                self.plain(tree, Operator::Equal, &Expression::Constant(Value::Bool(true)), wanted)
            }
            Expression::Call(Function::Compare(operator), sides) if self.has_fixed_flag(sides) => {
                // Each side is tested by itself, so that no trigger hides inside a computed test.
                let are_alike = (*operator == Operator::Equal) == wanted;
                if let Expression::Constant(flag) = sides[1] {
                    return self.lower(&sides[0], are_alike == (flag.bits() != 0));
                }
                let cases = [true, false].map(|first| {
                    let both =
                        [self.lower(&sides[0], first), self.lower(&sides[1], first == are_alike)];
                    Condition::All(both.into_iter().collect())
                });
                Some(Condition::Any(cases.into_iter().collect()))
            }
            Expression::Call(Function::Compare(operator), sides) => {
                self.plain(&sides[0], *operator, &sides[1], wanted)
            }
            Expression::Call(..) => None,
        };
        simple.unwrap_or_else(|| Condition::Test(Test::Computed(self.keep(tree.clone())), wanted))
    }

    /// Whether a comparison is of flags, and has a setting or what a part's is bound to.
    fn has_fixed_flag(&self, sides: &[Expression]) -> bool {
        let is_flag =
            |index: u16| self.document.settings[usize::from(index)].value_type == Some(Type::Bool);
        matches!(sides[0], Expression::Constant(Value::Bool(_)))
            || sides.iter().any(
                |side| matches!(*side, Expression::Read(Input::Setting(index)) if is_flag(index)),
            )
    }

    /// A variable against a constant or another of its type, which every fast path knows.
    fn plain(
        &self,
        left: &Expression,
        operator: Operator,
        right: &Expression,
        mut wanted: bool,
    ) -> Option<Condition> {
        let ((left, value_type), (right, other_type)) = (self.operand(left)?, self.operand(right)?);
        let is_plain = matches!(value_type, Type::Float | Type::Int | Type::Bool | Type::Enum);
        (is_plain && value_type == other_type && !matches!(left, Operand::Constant(_)))
            .then_some(())?;
        let mut comparison = Comparison { value_type, left, operator, right };
        // Every way to test one flag becomes `flag` or `not flag`.
        if let (Type::Bool, Operand::Constant(bits)) = (value_type, right) {
            wanted ^= (operator == Operator::Equal) != (bits == 1);
            (comparison.operator, comparison.right) = (Operator::Equal, Operand::Constant(1));
        }
        Some(Condition::Test(Test::Compare(comparison), wanted))
    }

    /// A trigger counts as a bool.
    fn operand(&self, side: &Expression) -> Option<(Operand, Type)> {
        let (operand, value_type) = match *side {
            Expression::Constant(value) => {
                (Operand::Constant(value.bits() as u32), value.value_type())
            }
            Expression::Read(Input::Parameter(index)) => (
                Operand::Parameter(index),
                self.document.parameters[usize::from(index)].value_type?,
            ),
            Expression::Read(Input::Field(message, index)) => {
                let fields = &self.document.messages[usize::from(message)].fields;
                (Operand::Field(index), fields[usize::from(index)].1?)
            }
            _ => return None,
        };
        Some((operand, value_type.decode(0).value_type()))
    }
}

fn is_in(state: StateId, wanted: bool) -> Condition {
    Condition::Test(Test::IsIn(state), wanted)
}
