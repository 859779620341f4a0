//! Amounts and assignments.

use fsm_model::{Assignment, Expression, ExpressionId, Input, Table, Type, Value, Wait};

use super::Resolver;
use super::context::Bound;
use crate::Code;
use crate::data::Quoted;
use crate::document::{self, Amount, Written};
use crate::expression::{self, Site, Term, TermKind};

impl Resolver<'_> {
    /// Equal expressions share an id, so that the analysis knows them for the same.
    pub(super) fn keep(&mut self, tree: Expression) -> ExpressionId {
        *self.expression_ids.entry(format!("{tree:?}")).or_insert_with(|| {
            self.expressions.push(tree);
            self.expressions.len() as u32 - 1
        })
    }

    /// An amount, and how the file words it.
    pub(super) fn amount(
        &mut self,
        amount: &Amount,
        site: Site,
        on: &[Quoted],
    ) -> Option<(Expression, String)> {
        match amount {
            &Amount::Number(number, _) => {
                let value = Value::Float(number);
                Some((Expression::Constant(value), value.to_string()))
            }
            Amount::Expression { key, text } => {
                let (term, wording) = self.parse(text)?;
                let (tree, _) = self.typing(site, on, |typing| typing.number(&term))?;
                if matches!(tree, Expression::Constant(value) if value.float() < 0.0) {
                    self.report_negative(key, &term);
                    return None;
                }
                Some((tree, wording))
            }
        }
    }

    /// For a number in quotes, a `local`, or a part's setting, whose value may be in another file.
    fn report_negative(&mut self, key: &str, term: &Term<'_>) {
        let mut error = Amount::negative(key, term.span);
        if let TermKind::Name(name) = term.kind
            && let Bound::Value(_, Some(given)) = self.bound(name)
        {
            error = error.also(given, "given here");
        }
        self.sink.push(error);
    }

    /// `fixed` turns seconds that are known already into nanoseconds.
    pub(super) fn wait(&mut self, seconds: Expression, fixed: fn(f32) -> u64) -> Wait {
        let is_float = |index: u16| {
            self.document.parameters[usize::from(index)].value_type == Some(Type::Float)
        };
        match seconds {
            Expression::Constant(value) => Wait::Fixed(fixed(value.float())),
            Expression::Read(Input::Parameter(index)) if is_float(index) => Wait::Parameter(index),
            _ => Wait::Computed(self.keep(seconds)),
        }
    }

    pub(super) fn assignments(
        &mut self,
        written: &[document::Assignment],
        site: Site,
        on: &[Quoted],
    ) -> Table<Assignment> {
        let mut assignments = Vec::new();
        for document::Assignment { name, value } in written {
            let Some(assignment) = self.assignment(name, value, site, on) else { continue };
            if assignments.iter().any(|it: &Assignment| it.parameter == assignment.parameter) {
                let parameter = self.declared(assignment.parameter.into()).name.text();
                let message = format!("`{parameter}` is set twice");
                self.sink.error(Code::Duplicate, name.span(), message, "keep one of them");
            }
            assignments.push(assignment);
        }
        assignments.into()
    }

    fn assignment(
        &mut self,
        name: &Quoted,
        value: &Written,
        site: Site,
        on: &[Quoted],
    ) -> Option<Assignment> {
        let (index, value_type) = self.parameter(name)?;
        let term = match value {
            Written::Text(text) if value_type == Type::Enum => {
                let value = self.enum_value(index, text.text(), text.span())?;
                let value = self.keep(Expression::Constant(value));
                return Some(Assignment {
                    parameter: index as u16,
                    value,
                    subtracts_excess: false,
                });
            }
            Written::Text(text) => self.parse(text)?.0,
            &Written::Literal(literal, span) => {
                Term { kind: TermKind::Literal(literal, None), span }
            }
        };
        let tree =
            self.typing(site, on, |typing| typing.assigned(&term, name.text(), value_type))?;
        Some(Assignment {
            parameter: index as u16,
            value: self.keep(tree),
            subtracts_excess: false,
        })
    }

    /// A string that is exactly a parameter's name is that parameter, whatever it holds.
    fn parse<'t>(&mut self, text: &'t Quoted) -> Option<(Term<'t>, String)> {
        if self.bound(text.text()).name().is_none_or(|name| self.parameters.get(name).is_some())
            && !self.constants().contains_key(text.text())
        {
            let term = Term { kind: TermKind::Name(text.text()), span: text.span() };
            return Some((term, text.text().into()));
        }
        expression::parse(text, self.sink).map(|parsed| (parsed.term, parsed.wording))
    }
}
