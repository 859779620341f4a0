//! Notes the numbers that each rule, state and setting uses, for a tool that tunes them.

use std::collections::BTreeMap;

use fsm_model::{Function, RuleId};

use super::Resolver;
use super::context::Bound;
use crate::Span;
use crate::data::{Kind, Quoted};
use crate::diagnostic::Sink;
use crate::document::{Amount, Clause, Literal, Transition, Written};
use crate::expression::{self, Term, TermKind};
use crate::trail::{Lead, Owner};

impl Resolver<'_> {
    pub(super) fn note_rule(
        &mut self,
        id: RuleId,
        written: &Transition,
        option: Option<&Transition>,
    ) {
        if self.sink.trail().is_none() {
            return;
        }
        let owner = Owner::Rule(id);
        for each in [written].into_iter().chain(option) {
            for clause in &each.conditions {
                match clause {
                    Clause::Expression(text) => self.note_expression(owner, "condition", text),
                    Clause::Triple {
                        name,
                        operator,
                        value: Written::Literal(Literal::Number(_), span),
                    } => {
                        self.note(
                            owner,
                            &format!("{} {}", name.text(), operator.0.symbol()),
                            *span,
                        );
                    }
                    _ => {}
                }
            }
            self.note_amount(owner, "heldFor", each.held_for.as_ref());
            self.note_amount(owner, "minimumTimeInState", each.minimum_time.as_ref());
            self.note_amount(owner, "cooldown", each.cooldown.as_ref());
            self.note_amount(owner, "weight", each.weight.as_ref());
        }
    }

    /// `index` counts the machine itself.
    pub(super) fn note_duration(&mut self, index: usize, duration: Option<&Amount>) {
        if let Some(position) = index.checked_sub(1).filter(|_| self.sink.trail().is_some()) {
            self.note_amount(Owner::State(position), "duration", duration);
        }
    }

    pub(super) fn note_declared_settings(&mut self) {
        for (index, setting) in self.document.settings.iter().enumerate() {
            if let Some(span) = setting.default_span {
                self.note(Owner::Setting(index, None), setting.name.text(), span);
            }
        }
    }

    /// `chain` is a variant, the one that it is like, and so on.
    pub(super) fn note_variant(&mut self, chain: &[usize]) {
        if self.sink.trail().is_none() {
            return;
        }
        let document = self.document;
        let values = chain.iter().rev().flat_map(|&link| &document.variants[link].values);
        let nearest = values.filter_map(|each| {
            let Written::Literal(_, span) = each.value else { return None };
            let index = self.parameters.get(each.name.text())?;
            Some((index.checked_sub(document.parameters.len())?, (each.name.text(), span)))
        });
        for (index, (name, span)) in nearest.collect::<BTreeMap<_, _>>() {
            self.note(Owner::Setting(index, Some(chain[0])), name, span);
        }
    }

    fn note(&mut self, owner: Owner, label: &str, span: Span) {
        if let Some(trail) = self.sink.trail() {
            trail.leads.push(Lead { owner, label: label.into(), span });
        }
    }

    fn note_amount(&mut self, owner: Owner, key: &str, amount: Option<&Amount>) {
        match amount {
            Some(&Amount::Number(_, span)) => self.note(owner, key, span),
            Some(Amount::Expression { text, .. }) => self.note_expression(owner, key, text),
            None => {}
        }
    }

    fn note_expression(&mut self, owner: Owner, label: &str, text: &Quoted) {
        // If `..` has joined it, this leads to the numbers among its pieces.
        self.note(owner, label, text.span());
        // Its errors are reported where it is resolved.
        if let Some(parsed) = expression::parse(text, &mut Sink::default()) {
            self.note_term(owner, label, &parsed.term, false);
        }
    }

    fn note_term(&mut self, owner: Owner, label: &str, term: &Term<'_>, is_operand: bool) {
        let is_number =
            |term: &Term<'_>| matches!(term.kind, TermKind::Literal(Literal::Number(_), _));
        let span = match &term.kind {
            TermKind::Literal(Literal::Number(_), _) => term.span,
            TermKind::Call(Function::Negate, parts, _) if parts.iter().all(is_number) => term.span,
            TermKind::Name(name) => return self.note_name(owner, label, name),
            TermKind::Compare(sides, operator, _) => {
                for (at, side) in sides.iter().enumerate() {
                    let label = match sides[1 - at].kind {
                        TermKind::Name(name) if at == 1 => format!("{name} {}", operator.symbol()),
                        TermKind::Name(name) => format!("… {} {name}", operator.symbol()),
                        _ => label.into(),
                    };
                    self.note_term(owner, &label, side, false);
                }
                return;
            }
            TermKind::Call(_, parts, _) => {
                return parts.iter().for_each(|part| self.note_term(owner, label, part, true));
            }
            _ => return,
        };
        let suffix = if is_operand { " (part)" } else { "" };
        self.note(owner, &format!("{label}{suffix}"), span);
    }

    /// A `local`, or a part's setting. The machine's settings are noted by themselves.
    fn note_name(&mut self, owner: Owner, label: &str, name: &str) {
        if let Some(constant) = self.constants().get(name) {
            if matches!(constant.value.kind, Kind::Number(..)) {
                // The declaration stands for the use, which in a joined string has no place of its own.
                self.sink.alias(constant.name, constant.value.span);
                self.note(owner, label, constant.name);
            }
        } else if let Bound::Value(_, Some(span)) = self.bound(name) {
            self.note(owner, name, span);
        }
    }
}
