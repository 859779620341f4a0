//! What a diagram shows, whatever its format.

use std::collections::HashMap;
use std::iter::successors;

use fsm_core::outline::StateInfo;
use fsm_core::{Definition, Effect};

use super::fold::{Folds, State};
use super::text;
use super::wording::{details, note, reaction, wording};

/// A machine as boxes and arrows.
pub(super) struct Chart {
    pub name: String,
    /// The states that no fold hides, in the outline's order, then the markers.
    pub nodes: Vec<Node>,
    /// The nodes that have no parent.
    pub top: Vec<usize>,
    pub arrows: Vec<Arrow>,
}

#[derive(Default)]
pub(super) struct Node {
    pub kind: Kind,
    /// A state's place in the outline.
    pub state: usize,
    /// What its box is labelled with. Two scopes may each have a state of this name.
    pub name: String,
    pub full_name: String,
    /// The file that fills it.
    pub part: Option<String>,
    /// How many states it hides by being folded.
    pub hidden: usize,
    /// Keys of the state that have no shape of their own, such as `parallel`.
    pub remark: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Transitions written inside the box, such as pops, which have no state to point at.
    pub rows: Vec<Label>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    State,
    /// A child of a parallel state.
    Region,
    /// The dot that points at an initial state.
    Start,
    /// The source of an `anyState` list.
    Any,
}

pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    /// `None` from a [`Kind::Start`].
    pub label: Option<Label>,
}

/// Transitions that have the same source, target and effect.
pub(super) struct Label {
    pub effect: Effect,
    pub indices: Vec<usize>,
    /// The short wording of each.
    pub entries: Vec<String>,
    /// The full wording of each.
    pub summaries: Vec<String>,
}

impl Node {
    /// The lines under its name, each with its class in an SVG.
    pub fn captions(&self) -> impl Iterator<Item = (&'static str, String)> {
        let part = self.part.clone().map(|path| ("part", path));
        let remark = (!self.remark.is_empty()).then(|| ("remark", self.remark.clone()));
        let inside = match self.hidden {
            0 => None,
            1 => Some(("inside", "1 state folded".into())),
            count => Some(("inside", format!("{count} states folded"))),
        };
        [part, remark, inside].into_iter().flatten()
    }
}

impl Label {
    /// A row that stands for no transition.
    fn of_note(text: String) -> Self {
        Self {
            effect: Effect::Stay,
            indices: vec![],
            entries: vec![text.clone()],
            summaries: vec![text],
        }
    }

    pub fn lines(&self) -> Vec<String> {
        text::alternatives(&self.entries)
    }
}

impl Arrow {
    pub fn is_push(&self) -> bool {
        self.label.as_ref().is_some_and(|label| label.effect == Effect::Push)
    }
}

impl Chart {
    pub fn new(definition: &Definition, folds: &Folds) -> Self {
        let outline = definition.outline();
        let drawn = || outline.states().filter(|&state| !folds.hides(state));
        let positions: HashMap<_, usize> = drawn().map(StateInfo::index).zip(0..).collect();
        let node_of = |state: State<'_>| positions[&folds.box_of(state)];
        let mut chart =
            Self { name: outline.name().into(), nodes: vec![], top: vec![], arrows: vec![] };
        for state in outline.states() {
            if folds.hides(state) {
                chart.nodes[node_of(state)].hidden += 1;
                continue;
            }
            let in_parallel = state.parent().is_some_and(StateInfo::is_parallel);
            let kind = if in_parallel { Kind::Region } else { Kind::State };
            let index = chart.add(kind, state.short_name(), state.parent().map(node_of));
            let node = &mut chart.nodes[index];
            node.state = state.index();
            node.full_name = state.name().into();
            node.part = state.part().map(String::from);
            let keys = [
                (state.is_parallel(), "parallel"),
                (state.is_final(), "final"),
                (!state.is_interruptible(), "not interruptible"),
            ];
            let keys = keys.iter().filter(|key| key.0).map(|key| key.1.to_owned());
            let duration = state.duration().map(|seconds| format!("{seconds} s"));
            let tags = state.tags().map(|tag| format!("#{tag}"));
            node.remark = keys.chain(duration).chain(tags).collect::<Vec<_>>().join(", ");
            let notes = [
                note("enter", state.set_on_enter()),
                note("exit", state.set_on_exit()),
                note("defer", state.deferred()),
            ];
            let notes = notes.into_iter().flatten().chain(state.reactions().map(reaction));
            node.rows.extend(notes.map(Label::of_note));
        }
        for (to, state) in drawn().enumerate() {
            if state.is_initial() && chart.nodes[to].kind == Kind::State {
                let from = chart.add(Kind::Start, "", chart.nodes[to].parent);
                chart.arrows.push(Arrow { from, to, label: None });
            }
        }

        let mut any_states = HashMap::new();
        let (mut labels, mut groups) = (Vec::new(), HashMap::new());
        for each in outline.reactions() {
            let node =
                *any_states.entry(None).or_insert_with(|| chart.add(Kind::Any, "any state", None));
            chart.nodes[node].rows.push(Label::of_note(reaction(each)));
        }
        for transition in outline.transitions().filter(|&it| !folds.hides_transition(it)) {
            let owner = transition.owner().map(node_of);
            let from = match owner {
                Some(owner) if !transition.is_any_state() || folds.hides_source(transition) => {
                    owner
                }
                _ => *any_states
                    .entry(owner)
                    .or_insert_with(|| chart.add(Kind::Any, "any state", owner)),
            };
            let to = transition.target().map(node_of);
            let effect = transition.effect();
            let group = *groups.entry((from, to, effect.label())).or_insert_with(|| {
                let label = Label { effect, indices: vec![], entries: vec![], summaries: vec![] };
                labels.push((from, to, label));
                labels.len() - 1
            });
            let label = &mut labels[group].2;
            label.indices.push(transition.index());
            label.entries.push(wording(transition) + &folds.hidden_ends(transition));
            label.summaries.push(format!("{transition}{}", details(transition)));
        }
        for (from, to, label) in labels {
            match to {
                Some(to) => chart.arrows.push(Arrow { from, to, label: Some(label) }),
                None => chart.nodes[from].rows.push(label),
            }
        }
        chart
    }

    fn add(&mut self, kind: Kind, name: &str, parent: Option<usize>) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node { kind, name: name.into(), parent, ..Node::default() });
        parent.map_or(&mut self.top, |parent| &mut self.nodes[parent].children).push(index);
        index
    }

    /// `node`, then each state around it.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The innermost node that is, or holds, both ends of `arrow`.
    pub fn common_node(&self, arrow: &Arrow) -> Option<usize> {
        self.lineage(arrow.from).find(|&node| self.lineage(arrow.to).any(|other| other == node))
    }

    /// The end of `arrow` that has children, and is or holds the other end.
    pub fn enclosing_end(&self, arrow: &Arrow) -> Option<usize> {
        let end = self.common_node(arrow).filter(|node| [arrow.from, arrow.to].contains(node));
        end.filter(|&node| !self.nodes[node].children.is_empty())
    }

    /// The children of a node, or of the machine.
    pub fn members(&self, holder: Option<usize>) -> &[usize] {
        holder.map_or(&self.top, |holder| &self.nodes[holder].children)
    }
}
