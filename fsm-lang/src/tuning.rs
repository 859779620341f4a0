//! The literals that tune a machine, and where each is written.

use std::collections::HashSet;

use fsm_model::Model;

use crate::diagnostic::Sink;
use crate::index::Index;
use crate::lua::number_length;
pub use crate::trail::Owner;
use crate::trail::{Lead, Trail};
use crate::{ReadPart, Report, Span};

/// One use of a literal. Several uses may share a span.
#[derive(Debug)]
pub struct Tunable {
    /// What uses it.
    pub owner: Owner,
    /// What it is there: `health <`, `cooldown`, or a setting's name.
    pub label: String,
    /// The `local` that holds it, as that is named on the way: `ranges.near`.
    pub local: Option<String>,
    /// The literal with its sign.
    pub span: Span,
}

/// A machine with its thresholds, waits, weights and settings.
#[derive(Debug)]
pub struct Tunables {
    /// The machine.
    pub model: Model,
    /// Its files. It holds no warnings.
    pub sources: Report,
    /// In an order that does not depend on the values. A binary file has none.
    pub all: Vec<Tunable>,
}

/// As [`compile_with`](crate::compile_with), without the analysis.
///
/// # Errors
///
/// The machine's.
pub fn find(path: &str, bytes: &[u8], read: ReadPart<'_>) -> Result<Tunables, Report> {
    let mut sink = Sink::default();
    sink.index = Some(Index { trail: Some(Trail::default()), ..Index::default() });
    let (accepted, _) = crate::validate_into(&mut sink, path, bytes, Some(read), false)
        .map_err(|rejected| rejected.errors)?;
    let (trail, sources) = (sink.trail().map_or_default(std::mem::take), accepted.warnings);
    let mut all: Vec<_> = trail.leads.iter().flat_map(|it| follow(it, &trail, &sources)).collect();
    let mut seen = HashSet::new();
    all.retain(|each| seen.insert((each.owner, each.span)));
    Ok(Tunables { model: accepted.model, sources, all })
}

fn follow(lead: &Lead, trail: &Trail, sources: &Report) -> Vec<Tunable> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut open = vec![(lead.span, None, false)];
    while let Some((span, local, is_operand)) = open.pop() {
        if !seen.insert(span) {
            continue;
        }
        let text = sources.source_of(span).slice(span);
        if is_literal(text) {
            let label =
                if is_operand { format!("{} (part)", lead.label) } else { lead.label.clone() };
            found.push(Tunable { owner: lead.owner, label, local, span });
        } else if let Some(&origin) = trail.locals.get(&span) {
            open.push((origin, Some(text.to_owned()), is_operand));
        } else if let Some(parts) = trail.parts.get(&span) {
            let is_operand = is_operand || parts.len() > 1;
            open.extend(parts.iter().rev().map(|&part| (part, local.clone(), is_operand)));
        }
    }
    found
}

fn is_literal(text: &str) -> bool {
    let digits = text.strip_prefix('-').map_or(text, |rest| rest.trim_start_matches(' '));
    matches!(text, "true" | "false")
        || (!digits.is_empty() && number_length(digits) == digits.len())
}
