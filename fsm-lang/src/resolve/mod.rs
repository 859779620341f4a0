//! Looks every name up and checks types, turning a document into a model.

mod agent_size;
mod condition;
mod conduct;
mod context;
mod declarations;
mod earlier;
mod full_names;
mod layout;
mod merged_buffers;
mod namespace;
mod numbers;
mod promises;
mod references;
mod scope;
mod slots;
mod structure;
mod transition;
mod tree;
mod unknown;
mod values;
mod variants;

use std::collections::{BTreeSet, HashMap};

use fsm_model::{Buffer, Expression, ExpressionId, Model, StateId, Table, Text, Uses};
use full_names::{FullName, full_names};
use namespace::Namespace;

use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::document::{self, Document};
use crate::promise::Promise;
use crate::{NameKind, identifier, limits};

struct Resolver<'a> {
    document: &'a Document,
    sink: &'a mut Sink,
    /// The document's states, indexed like `tree`.
    written: Vec<&'a document::State>,
    names: &'a [FullName],
    tree: Vec<fsm_model::State>,
    /// The state that the keys being read count as inside.
    inside: StateId,
    /// How many `include`s lead to the document itself.
    outer_includes: usize,
    slots: slots::Allocator,
    states: Namespace<'a>,
    /// The parameters, and then the settings.
    parameters: Namespace<'a>,
    messages: Namespace<'a>,
    fields: Vec<Namespace<'a>>,
    actions: Namespace<'a>,
    tags: Namespace<'a>,
    /// Whether the enums, the values of each, and the variants differ as Rust identifiers.
    are_enums_distinct: bool,
    /// By tag: the states that have it.
    tagged: Vec<Vec<StateId>>,
    /// By parameter.
    buffers: Vec<Option<Buffer>>,
    /// The indices of the triggers whose merged `buffer` is ignored, since a reaction names them.
    unbuffered: &'a mut BTreeSet<usize>,
    expressions: Vec<Expression>,
    expression_ids: HashMap<String, ExpressionId>,
}

/// The model and its promises, if its names are distinct. After errors it has no transitions.
pub(crate) fn resolve(document: &Document, sink: &mut Sink) -> Option<(Model, Vec<Promise>)> {
    let mut unbuffered = merged_buffers::find_conflicts(document, sink);
    build_model(document, &mut unbuffered, sink)
}

fn build_model(
    document: &Document,
    unbuffered: &mut BTreeSet<usize>,
    sink: &mut Sink,
) -> Option<(Model, Vec<Promise>)> {
    // Those so far are a part's, from when it was checked by itself.
    sink.index.iter_mut().for_each(|index| index.declarations.clear());
    sink.trail().into_iter().for_each(|trail| trail.leads.clear());
    let first = document.settings.first().map_or_default(|setting| setting.name.span());
    sink.within(limits::PARAMETERS, document.parameters.len() + document.settings.len(), first)
        .then_some(())?;
    let names = &full_names(&document.root, sink)?;
    let mut resolver = Resolver {
        document,
        names,
        inside: StateId::MACHINE,
        outer_includes: sink.includes.len(),
        sink,
        written: Vec::new(),
        tree: Vec::new(),
        slots: slots::Allocator::default(),
        states: Namespace::new(NameKind::State, identifier::variant),
        parameters: Namespace::new(NameKind::Parameter, identifier::constant),
        messages: Namespace::new(NameKind::Message, identifier::variant),
        fields: Vec::new(),
        actions: Namespace::new(NameKind::Action, identifier::variant),
        tags: Namespace::new(NameKind::Tag, identifier::variant),
        are_enums_distinct: true,
        tagged: Vec::new(),
        buffers: Vec::new(),
        unbuffered,
        expressions: Vec::new(),
        expression_ids: HashMap::new(),
    };
    let mut parameters = resolver.parameters();
    resolver.check_enums();
    let messages = resolver.messages();
    resolver.declare_states();
    let (settings, variants) = resolver.settings_and_variants();
    resolver.check_earlier_names();
    let layout = resolver.begin_layout(&mut parameters)?;
    resolver.declare_tags();
    resolver.find_who_can_be_done();
    resolver.resolve_conduct();
    let mut rules = resolver.rules(&layout);
    resolver.enter(StateId::MACHINE);
    let promises = resolver.promises();
    if resolver.sink.has_errors() {
        rules.clear();
        resolver.slots.memories.clear();
    }
    let layout = resolver.finish_layout(layout, &rules)?;

    let Resolver {
        states,
        parameters: names,
        messages: sent,
        fields,
        actions,
        tags,
        are_enums_distinct,
        expressions,
        mut tree,
        ..
    } = resolver;
    let is_distinct = are_enums_distinct
        && [&states, &names, &sent, &actions, &tags]
            .into_iter()
            .chain(&fields)
            .all(Namespace::is_sound);
    structure::assign_lists(&mut tree, &rules);
    let model = is_distinct.then(|| Model {
        states: tree.into(),
        rules: Table::Static(&[]),
        parameters: parameters.into(),
        settings: settings.into(),
        variants: variants.into(),
        retired: texts(&document.retired),
        messages: messages.into(),
        actions: actions.names().map(Into::into).collect(),
        tags: tags.names().map(Into::into).collect(),
        expressions: expressions.into(),
        uses: Uses::default(),
        layout,
    })?;
    let model = structure::complete(model, rules);
    let promises = promises.finish(&document.constants, &model);
    Some((model, promises))
}

fn texts(names: &[Quoted]) -> Table<Text> {
    names.iter().map(|name| name.text().into()).collect()
}
