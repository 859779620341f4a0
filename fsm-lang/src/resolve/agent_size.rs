//! Refuses an agent over the size limit, and names what takes the most bytes.

use std::collections::HashSet;

use fsm_model::{Rule, Slots};

use super::Resolver;
use crate::limits::MACHINE_SIZE;

/// The end of a memory's key, and the help if those memories are the largest share.
const MEMORY_HELP: [(&str, &str); 3] = [
    ("cooldown", "use fewer `cooldown`s: each has a timer; rules can share one `timer` parameter"),
    ("repeats", "use `maxRepeats` on fewer options: each has a counter"),
    ("heldFor", "use `heldFor` on fewer transitions that are active together: each has a timer"),
];
const STACK_HELP: &str = "lower `stackDepth`, or have fewer states active at once";
const DEFERRED_HELP: &str = "lower `deferCapacity`, or defer messages with fewer fields";
const HISTORY_HELP: &str = "use `history` on fewer states: each nested state records its child";

impl Resolver<'_> {
    /// `stack_slots` are the slots whose count grows with `stackDepth`.
    pub(super) fn check_agent_size(
        &mut self,
        stack_slots: &[Slots],
        deferred: Slots,
        rules: &[Rule],
    ) -> Option<()> {
        let byte_count = self.slots.bytes();
        if byte_count <= MACHINE_SIZE.most {
            return Some(());
        }
        let first_state = self.document.root.children[0].name.span();
        let stack_bytes = stack_slots.iter().flat_map(|it| it.each()).map(|it| it.kind.bytes());
        let stack_span = self.document.stack_depth.map_or(first_state, |(_, span)| span);
        let records = self.tree.iter().filter_map(|state| state.record);
        let mut shares: Vec<(usize, _, _)> = vec![
            (stack_bytes.sum(), STACK_HELP, stack_span),
            (records.map(|slot| slot.kind.bytes()).sum(), HISTORY_HELP, first_state),
        ];
        if self.document.defer_capacity.is_some() {
            shares.push((8 * deferred.count as usize, DEFERRED_HELP, first_state));
        }
        for (key, help) in MEMORY_HELP {
            let mut memories = self.slots.memories.iter().filter(|it| it.key.ends_with(key));
            let slots: HashSet<_> = memories.clone().map(|memory| memory.slot).collect();
            let Some(last) = memories.next_back() else { continue };
            let owner = self.written[rules[last.rule].owner.index().max(1)];
            shares.push((slots.iter().map(|it| it.kind.bytes()).sum(), help, owner.name.span()));
        }
        // Other errors have discarded the memories, so the cause is unknown.
        if !self.sink.has_errors() {
            let (_, help, span) = shares.into_iter().max_by_key(|share| share.0)?;
            self.sink.within(MACHINE_SIZE.with_help(help), byte_count, span);
        }
        None
    }
}
