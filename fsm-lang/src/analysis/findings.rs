//! Makes one list of what was found in each variant, and in each inclusion of a part.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use fsm_model::Model;

use super::places::{Inclusion, Places};
use super::{MOST_LABELS, list};
use crate::diagnostic::Sink;
use crate::{Code, Diagnostic, Span};

#[derive(Default)]
pub(super) struct Findings {
    /// Each with the numbers of the variants that it holds for.
    found: Vec<(Diagnostic, Vec<usize>)>,
    /// By place and message. That a rule is dead is one finding, whatever the cause.
    indices: HashMap<(Span, Option<String>), usize>,
}

impl Findings {
    /// Takes in what holds for all of `variants`.
    pub(super) fn add(&mut self, sink: Sink, variants: &[usize]) {
        for warning in sink.into_diagnostics() {
            let message = (!says_dead(warning.code)).then(|| warning.message.clone());
            match self.indices.entry((warning.span(), message)) {
                Entry::Vacant(free) => {
                    free.insert(self.found.len());
                    self.found.push((warning, variants.into()));
                }
                Entry::Occupied(taken) => {
                    let (known, holds_for) = &mut self.found[*taken.get()];
                    if says_dead(warning.code) && *known != warning {
                        join_causes(known, warning);
                    }
                    if !holds_for.contains(&variants[0]) {
                        holds_for.extend(variants);
                    }
                }
            }
        }
    }

    pub(super) fn report(mut self, model: &Model, places: &Places, sink: &mut Sink) {
        // A variant may switch a rule off on purpose.
        self.found
            .retain(|(it, variants)| !says_dead(it.code) || variants.len() > model.variants.len());
        // If there are too many to show, the gaps in the analysis must be among those that are.
        self.found.sort_by_key(|(it, _)| !matches!(it.code, Code::Slow | Code::Unchecked));
        let (mut shown, mut twins) = (Vec::<(Diagnostic, Vec<&[Span]>)>::new(), HashMap::new());
        for (mut warning, variants) in self.found {
            let Inclusion { includes, state } = &places.site(warning.span()).inclusion;
            for label in &mut warning.labels {
                label.span = places.site(label.span).span;
            }
            name_variants(&mut warning, model, variants);
            if includes.is_empty() {
                shown.push((warning, Vec::new()));
                continue;
            }
            if says_dead(warning.code) {
                warning.help += "; or if `with` switches it off on purpose, give the including state an `allow`";
            }
            let unscoped = warning.message.replace(&format!("{}.", model.state(*state).name), "");
            let place = *twins.entry((warning.span(), unscoped)).or_insert(shown.len());
            if place == shown.len() {
                shown.push((warning, Vec::new()));
            }
            shown[place].1.push(includes);
        }
        for (warning, inclusions) in shown {
            sink.push(
                inclusions.into_iter().take(MOST_LABELS).fold(warning, Diagnostic::included_by),
            );
        }
    }
}

fn says_dead(code: Code) -> bool {
    matches!(code, Code::NeverTrue | Code::Shadowed)
}

/// For a rule that is dead in several variants, for different reasons.
fn join_causes(known: &mut Diagnostic, other: Diagnostic) {
    let mut rivals = [&known.labels[1..], &other.labels[1..]].concat();
    if other.code == Code::Shadowed {
        *known = other;
    }
    rivals.sort_by_key(|label| label.span);
    rivals.dedup_by_key(|label| label.span);
    known.labels.truncate(1);
    known.labels.extend(rivals.into_iter().take(MOST_LABELS));
    for label in &mut known.labels[1..] {
        label.text = "this is in the way in some variants".into();
    }
}

fn name_variants(warning: &mut Diagnostic, model: &Model, mut variants: Vec<usize>) {
    variants.sort_unstable();
    if let Some(witness) = &mut warning.witness {
        witness.variant = model.variant(variants[0]).map(|it| it.name.to_string());
    }
    if variants.len() <= model.variants.len() {
        warning.message = format!("{}, {}", among(model, &variants), warning.message);
    }
}

fn among(model: &Model, variants: &[usize]) -> String {
    let chosen = variants.iter().filter_map(|&variant| model.variant(variant));
    let mut names: Vec<_> = chosen.map(|variant| format!("`{}`", variant.name)).collect();
    let (count, plain) = (names.len(), if variants[0] == 0 { "with no variant and " } else { "" });
    if count > MOST_LABELS {
        names.splice(MOST_LABELS.., [format!("{} more", count - MOST_LABELS)]);
    }
    match count {
        0 => "with no variant".into(),
        1 => format!("{plain}in the variant {}", names[0]),
        _ => format!("{plain}in the variants {}", list(&names)),
    }
}
