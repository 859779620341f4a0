//! What a name means where it is written: inside which scopes, and in which part.

use std::borrow::Cow;

use fsm_model::{StateId, Value};

use super::Resolver;
use crate::data::Constants;
use crate::document::{Binding, Part, State};
use crate::suggest::nearest;
use crate::{Code, Diagnostic, NameKind, Span};

/// What a name in a part stands for in the whole machine.
pub(super) enum Bound<'a> {
    Name(&'a str),
    /// With where it is written, unless it is only its type's default.
    Value(Value, Option<Span>),
}

impl<'a> Bound<'a> {
    pub(super) fn name(self) -> Option<&'a str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

impl<'a> Resolver<'a> {
    /// Goes on to keys that are read as if written inside `state`.
    pub(super) fn enter(&mut self, state: StateId) {
        if std::mem::replace(&mut self.inside, state) == state {
            return;
        }
        let includes = self.around().filter_map(|(_, state)| state.include.as_ref());
        let spans: Vec<_> = includes.map(|include| include.span).collect();
        self.sink.includes.truncate(self.outer_includes);
        self.sink.includes.extend(spans.into_iter().rev());
    }

    /// The states around what is being read, innermost first.
    pub(super) fn around(&self) -> impl Iterator<Item = (StateId, &'a State)> {
        lineage(&self.tree, self.inside).map(|id| (id, self.written[id.index()]))
    }

    /// The parts among those.
    fn parts(&self) -> impl Iterator<Item = &'a Part> {
        self.around().filter_map(|(_, state)| state.part())
    }

    /// The `local`s of the file that is being read.
    pub(super) fn constants(&self) -> &'a Constants {
        self.parts().next().map_or(&self.document.constants, |part| &part.constants)
    }

    /// The machine's name for a setting or a parameter of that file, or else its value.
    pub(super) fn bound<'n>(&self, mut name: &'n str) -> Bound<'n>
    where
        'a: 'n,
    {
        for part in self.parts() {
            match part.bindings.get(name) {
                Some(Binding::Declared(value) | Binding::Value(value)) => {
                    return Bound::Value(*value, part.value_spans.get(name).copied());
                }
                Some(Binding::Name(other)) => name = other,
                None => {}
            }
        }
        Bound::Name(name)
    }

    pub(super) fn is_bound(&self, name: &str) -> bool {
        self.parts().any(|it| it.bindings.contains_key(name))
    }

    /// What may go before a state's name here, innermost first. A part sees only its own states.
    fn prefixes(&self) -> Vec<Cow<'_, str>> {
        let mut prefixes = Vec::new();
        for (id, state) in self.around().filter(|(_, state)| state.is_scoped) {
            prefixes.push(format!("{}.", self.tree[id.index()].name).into());
            if state.include.is_some() {
                return prefixes;
            }
        }
        prefixes.push("".into());
        prefixes
    }

    pub(super) fn known_state(&self, name: &str) -> Option<usize> {
        self.prefixes().iter().find_map(|prefix| self.states.get(&format!("{prefix}{name}")))
    }

    /// The pieces before the last are the scopes around it.
    fn mention_state(&mut self, state: StateId, written: &str, span: Span) {
        let named = lineage(&self.tree, state)
            .filter(|&id| id == state || self.written[id.index()].is_scoped);
        for ((pieces_after, _), id) in written.split('.').enumerate().zip(named) {
            let declaration = self.written[id.index()].name.span();
            self.sink.mention_piece(NameKind::State, (written, pieces_after), span, declaration);
        }
    }

    /// The position of the state that `name` means here.
    pub(super) fn find_state(&mut self, name: &str, span: Span) -> Option<usize> {
        if let Some(position) = self.known_state(name) {
            self.mention_state(StateId::at(position), name, span);
            return Some(position);
        }
        let prefixes: Vec<_> = self.prefixes().into_iter().map(Cow::into_owned).collect();
        let visible = self.states.names().filter_map(|full| {
            prefixes.iter().find_map(|prefix| full.strip_prefix(prefix.as_str()))
        });
        let suffix = format!(".{name}");
        if let Some(first) = visible.clone().find(|other| other.ends_with(&suffix)) {
            let help = format!("it is inside a scope, so write its full name, such as `{first}`");
            let error =
                Diagnostic::new(Code::UnknownName, span, format!("unknown state `{name}`"), help);
            self.sink.push(error.slip(Some(NameKind::State), name, Some(first)));
        } else if self.outer_includes > 0 && nearest(name, visible.clone()).is_none() {
            let help =
                "a part sees only its own states; end in a `final` one, and give the host a `next`";
            self.sink.error(Code::UnknownName, span, format!("unknown state `{name}`"), help);
        } else {
            self.sink.undeclared(NameKind::State, name, span, visible);
        }
        None
    }
}

/// A state and those around it, without the machine.
fn lineage(tree: &[fsm_model::State], state: StateId) -> impl Iterator<Item = StateId> {
    let all = std::iter::successors(Some(state), |id| Some(tree[id.index()].parent));
    all.take_while(|&id| id != StateId::MACHINE)
}
