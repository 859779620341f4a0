//! The names that a machine declares, as they are written from one place in it.

use std::collections::HashSet;
use std::rc::Rc;

use fsm_lang::editor::{Declaration, beside};
use fsm_lang::keys::Place;
use fsm_model::StateId;

use super::{Completion, CompletionKind, Request};
use crate::NameKind;
use crate::machine::Machine;
use crate::syntax::EntryId;

impl Request<'_> {
    /// If the compiler cannot find its way through the text, it gets what is whole of it.
    fn machine(&self) -> Option<&Machine> {
        let examine = || {
            let machine = self.workspace.machine(self.path)?;
            if machine.declared(NameKind::State).next().is_some() {
                return Some(machine);
            }
            let (text, read) =
                (self.file.tree.mended().into(), &|part: &_| self.workspace.text(part));
            Some(Rc::new(Machine::examine(self.path, &text, read, false)))
        };
        self.machine.get_or_init(examine).as_deref()
    }

    fn declared(
        &self,
        kind: NameKind,
        is_wanted: impl Fn(&Declaration) -> bool,
    ) -> Vec<Completion> {
        let Some(machine) = self.machine() else { return Vec::new() };
        let mut seen = HashSet::new();
        let wanted = machine
            .declared(kind)
            .filter(|it| is_wanted(it) && !it.name.is_empty() && seen.insert(&it.name));
        wanted.map(|declared| described(machine, declared)).collect()
    }

    pub(super) fn names(&self, kind: NameKind, near: EntryId) -> Vec<Completion> {
        if kind == NameKind::State {
            return self.states(near);
        }
        // A tag or an action that is being typed declares itself.
        let is_typed = |it: &Declaration| {
            matches!(kind, NameKind::Tag | NameKind::Action)
                && self.file.tree.string(near) == Some(&it.name)
                && it.span.range().contains(&self.offset)
        };
        self.declared(kind, |it| !is_typed(it))
    }

    /// A message's fields, or an enum's values.
    pub(super) fn members(&self, kind: NameKind, owner: &str) -> Vec<Completion> {
        self.declared(kind, |it| it.owner.as_deref() == Some(owner))
    }

    pub(super) fn is_setting(&self, name: &str) -> bool {
        let model = self.machine().and_then(|machine| machine.examined.model.as_ref());
        model.is_some_and(|model| model.settings.iter().any(|setting| *setting.name == *name))
    }

    /// Each by the shortest name that it has here.
    fn states(&self, near: EntryId) -> Vec<Completion> {
        let (file, tree) = (self.file, &self.file.tree);
        let is_scope = |&state: &EntryId| {
            let is_raised = |key: EntryId| tree.token(tree.entries[key].value.start) == "true";
            file.is_a(state, Place::State) && tree.child(state, "scoped").is_some_and(is_raised)
        };
        let scopes =
            file.inside_of(near).into_iter().flat_map(|it| tree.lineage(it)).filter(is_scope);
        let scopes: Vec<_> = scopes.filter_map(|it| tree.key(it)).collect();
        let mut prefixes = vec![String::new()];
        for scope in scopes.into_iter().rev() {
            prefixes.insert(0, format!("{}{scope}.", prefixes[0]));
        }
        let (all, mut seen) = (self.declared(NameKind::State, |_| true), HashSet::new());
        let mut found = Vec::new();
        for (depth, prefix) in prefixes.iter().enumerate() {
            let is_nearer = |name: &str| depth > 0 && name.starts_with(&prefixes[depth - 1]);
            let visible = all
                .iter()
                .filter(|it| !is_nearer(&it.label))
                .filter_map(|it| it.label.strip_prefix(prefix));
            found.extend(visible.filter(|&name| seen.insert(name)).map(state));
        }
        found
    }

    /// The machine that a state includes.
    pub(super) fn part_of(&self, state: EntryId) -> Option<Rc<Machine>> {
        let tree = &self.file.tree;
        let written = tree.string(tree.followed(tree.child(state, "include")?))?;
        self.workspace.machine(beside(self.path.to_str()?, written).as_ref())
    }

    /// Some keys take only a child, or a top-level state.
    pub(super) fn states_for_key(&self, key: &str, near: EntryId) -> Vec<Completion> {
        let tree = &self.file.tree;
        let top = tree.machine().map(|machine| tree.followed(machine));
        let parent = match key {
            "push" => top,
            "initialState" | "regions" | "whenDone" => self.file.inside_of(near).or(top),
            _ => None,
        };
        let part = parent.filter(|_| key == "whenDone").and_then(|it| self.part_of(it));
        if let Some(model) = part.as_ref().and_then(|part| part.examined.model.as_ref()) {
            let all = model.state_ids().map(|id| model.state(id));
            let ends =
                all.filter(|it| it.is_final && model.state(it.parent).parent == StateId::NONE);
            return ends.map(|it| state(&it.name)).collect();
        }
        let Some(states) = parent.and_then(|parent| tree.child(parent, "states")) else {
            return self.states(near);
        };
        tree.children(tree.followed(states))
            .iter()
            .filter_map(|&child| tree.key(child))
            .map(state)
            .collect()
    }
}

fn state(name: &str) -> Completion {
    Completion::new(name, CompletionKind::Name(NameKind::State))
}

pub(super) fn described(machine: &Machine, declared: &Declaration) -> Completion {
    let name = &*declared.name;
    let detail = machine.examined.model.as_ref().and_then(|model| match declared.kind {
        NameKind::Parameter => {
            let parameter = model
                .parameters
                .iter()
                .find(|it| *it.name == *name)
                .map(|it| it.value_type.to_string());
            let setting = || model.settings.iter().find(|it| *it.name == *name);
            parameter.or_else(|| {
                setting().map(|it| format!("{} setting, {}", it.value_type, it.value(0)))
            })
        }
        NameKind::Field => {
            let message =
                model.messages.iter().find(|it| Some(&*it.name) == declared.owner.as_deref())?;
            message.fields.iter().find(|it| *it.name == *name).map(|it| it.value_type.to_string())
        }
        _ => None,
    });
    Completion {
        detail: detail.unwrap_or_default(),
        ..Completion::new(name, CompletionKind::Name(declared.kind))
    }
}
