//! Finds the memories of an edited model that saved keys stand for.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::vec;
use std::vec::Vec;

use fsm_model::{Model, StateId};

use super::TimerKey;
use super::timer_key::{find_renamed, keys_of};

/// A saved key, with its index and with its target in the new model.
type SavedKey<'a> = (usize, &'a TimerKey, StateId);

/// The parts of a key that an edit has left as they were.
type GetSharedText = fn(&TimerKey) -> [&str; 2];

/// Most specific first: the action with the conditions, with the assignments, or alone; then nothing.
const SHARED_TEXTS: [GetSharedText; 4] = [
    |key| [&key.effect, key.split_assignments().0],
    |key| [&key.effect, key.split_assignments().1],
    |key| [&key.effect, ""],
    |_| ["", ""],
];

/// For each of `saved`, the index of its memory in `model`. `states` has each state by all its names.
pub(super) fn match_timers(
    saved: &[TimerKey],
    model: &Model,
    states: &HashMap<&str, StateId>,
) -> Vec<Option<usize>> {
    let find_state =
        |name: Option<&str>| name.map_or(Some(StateId::NONE), |it| states.get(it).copied());
    let mut by_owner = BTreeMap::<_, Vec<SavedKey<'_>>>::new();
    for (index, key) in saved.iter().enumerate() {
        if let Some((owner, target)) =
            find_state(key.owner.as_deref()).zip(find_state(key.target.as_deref()))
        {
            by_owner.entry(owner).or_default().push((index, key, target));
        }
    }
    let mut matches = vec![None; saved.len()];
    for (owner, old_keys) in by_owner {
        let new_keys: Vec<_> = keys_of(model, owner).collect();
        let by_key: HashMap<_, _> = new_keys.iter().map(|(memory, key)| (key, *memory)).collect();
        for &(index, key, target) in &old_keys {
            matches[index] =
                by_key.get(key).copied().or_else(|| find_renamed(model, key, [owner, target]));
        }
        for get_shared_text in SHARED_TEXTS {
            match_edited(model, &old_keys, &new_keys, get_shared_text, &mut matches);
        }
    }
    matches
}

/// Pairs the unmatched keys of one owner that have the same messages, target and shared text, in
/// file order. Where their numbers differ, a rule was added or removed, and any pairing would be a guess.
fn match_edited(
    model: &Model,
    old_keys: &[SavedKey<'_>],
    new_keys: &[(usize, TimerKey)],
    get_shared_text: GetSharedText,
    matches: &mut [Option<usize>],
) {
    let taken: HashSet<_> = old_keys.iter().filter_map(|&(index, ..)| matches[index]).collect();
    let mut groups = HashMap::<_, (Vec<_>, Vec<_>)>::new();
    for &(index, key, target) in old_keys.iter().filter(|it| matches[it.0].is_none()) {
        let mut group = key.get_group();
        group.target = (target != StateId::NONE).then(|| &*model.state(target).name);
        groups.entry((group, get_shared_text(key))).or_default().0.push(index);
    }
    for (memory, key) in new_keys.iter().filter(|(memory, _)| !taken.contains(memory)) {
        let group = (key.get_group(), get_shared_text(key));
        groups.entry(group).or_default().1.push(*memory);
    }
    for (indices, memories) in groups.into_values().filter(|(old, new)| old.len() == new.len()) {
        for (index, memory) in indices.into_iter().zip(memories) {
            matches[index] = Some(memory);
        }
    }
}
