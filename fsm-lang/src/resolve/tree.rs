//! Numbers the states and links them into a tree.

use fsm_model::{Run, Slots, State, StateId, Table};

use super::{FullName, Resolver, texts};
use crate::data::Quoted;
use crate::{Code, document};

impl<'a> Resolver<'a> {
    pub(super) fn declare_states(&mut self) {
        self.add_state(&self.document.root, StateId::MACHINE);
        for (index, state) in self.written.clone().into_iter().enumerate() {
            let child =
                state.initial.as_ref().and_then(|name| self.child(StateId(index as u16), name));
            if let Some(child) = child {
                self.tree[index].initial = child;
            }
        }
        self.enter(StateId::MACHINE);
    }

    fn add_state(&mut self, state: &'a document::State, parent: StateId) {
        let id = StateId(self.tree.len() as u16);
        let FullName { name, formerly } = &self.names[id.index()];
        if id != StateId::MACHINE {
            self.states.declare(name, self.sink);
        }
        let has_initial = !state.children.is_empty() && !state.parallel;
        self.written.push(state);
        self.tree.push(State {
            name: name.text().into(),
            formerly: texts(formerly),
            part: state.part().map(|part| part.key.as_str().into()),
            parent,
            last: id,
            initial: if has_initial { StateId(id.0 + 1) } else { StateId::NONE },
            parallel: state.parallel,
            interruptible: state.interruptible,
            is_final: state.is_final,
            can_be_done: false,
            done_flags: None,
            clock: 0,
            lanes: Run::default(),
            path: Table::Static(&[]),
            any_state: Run::default(),
            transitions: Run::default(),
            timers: Slots::NONE,
            record: None,
            reactions: Run::default(),
            on_enter: Table::Static(&[]),
            on_exit: Table::Static(&[]),
            duration: None,
            tags: Table::Static(&[]),
            defer: Table::Static(&[]),
        });
        for child in &state.children {
            self.add_state(child, id);
        }
        self.tree[id.index()].last = StateId((self.tree.len() - 1) as u16);
    }

    pub(super) fn state(&mut self, name: &Quoted) -> Option<StateId> {
        self.find_state(name.text(), name.span()).map(StateId::at)
    }

    fn child(&mut self, parent: StateId, name: &Quoted) -> Option<StateId> {
        self.enter(parent);
        let child = self.state(name)?;
        if self.tree[child.index()].parent == parent {
            return Some(child);
        }
        let message = match parent {
            StateId::MACHINE => format!("`{}` is not a top-level state", name.text()),
            _ => {
                format!("`{}` is not a child of `{}`", name.text(), self.tree[parent.index()].name)
            }
        };
        let help = "`initialState` names a direct child; give that child an `initialState` too";
        self.sink.error(Code::WrongValue, name.span(), message, help);
        None
    }
}
