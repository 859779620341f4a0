//! What a state does by itself: its tags, assignments, duration and deferred messages.

use fsm_model::{Duration, Expression, StateId};

use super::Resolver;
use crate::document::Amount;
use crate::expression::Site;
use crate::{Code, limits};

impl Resolver<'_> {
    /// Comes before any expression, which may ask for a tag.
    pub(super) fn declare_tags(&mut self) {
        for (index, state) in self.written.clone().into_iter().enumerate() {
            let mut tags = Vec::new();
            for name in &state.tags {
                let tag = self.tags.find_or_declare(name, self.sink);
                if !self.sink.within(limits::TAGS, tag + 1, name.span()) {
                    self.tagged.resize(tag + 1, Vec::new());
                    return;
                }
                self.tagged.resize(self.tagged.len().max(tag + 1), Vec::new());
                if self.tagged[tag].last() == Some(&StateId(index as u16)) {
                    let message = format!("`tags` names `{}` twice", name.text());
                    self.sink.error(Code::Duplicate, name.span(), message, "remove one");
                }
                self.tagged[tag].push(StateId(index as u16));
                tags.push(tag as u16);
            }
            self.tree[index].tags = tags.into();
        }
    }

    pub(super) fn find_who_can_be_done(&mut self) {
        let mut ends_below = vec![(false, true); self.tree.len()];
        for (index, state) in self.tree.iter_mut().enumerate().rev() {
            let (has_end, do_all_end) = ends_below[index];
            let can_be_done = self.written[index].duration.is_some()
                || match (state.is_leaf(), state.parallel) {
                    (true, _) => state.is_final,
                    (_, true) => do_all_end,
                    _ => has_end,
                };
            state.can_be_done = can_be_done;
            let (has_end, do_all_end) = &mut ends_below[state.parent.index()];
            *has_end |= can_be_done && state.is_final;
            *do_all_end &= can_be_done;
        }
    }

    /// An evaluated duration gets its place with the rest of the layout.
    pub(super) fn resolve_conduct(&mut self) {
        for (index, state) in self.written.clone().into_iter().enumerate() {
            self.enter(self.tree[index].parent);
            self.tree[index].on_enter = self.assignments(&state.on_enter, Site::Step, &[]);
            self.tree[index].on_exit = self.assignments(&state.on_exit, Site::Step, &[]);
            self.tree[index].defer = self.message_list("defer", &state.defer).into();
            self.note_duration(index, state.duration.as_ref());
            self.tree[index].duration = state.duration.as_ref().and_then(|amount| {
                if let &Amount::Number(seconds, _) = amount {
                    return Some(Duration::Fixed(seconds));
                }
                let (seconds, _) = self.amount(amount, Site::Step, &[])?;
                Some(match seconds {
                    Expression::Constant(value) => Duration::Fixed(value.float()),
                    _ => Duration::Evaluated(self.keep(seconds), 0),
                })
            });
        }
    }
}
