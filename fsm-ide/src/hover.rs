//! What to say of the word under the pointer.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use fsm_lang::editor::{Declaration, Piece, signatures};
use fsm_model::{Model, StateId};

use crate::file::File;
use crate::machine::{Machine, Occurrence};
use crate::transitions::can_exit;
use crate::{NameKind, Workspace, touches};

/// A longer list is cut short, and says so.
const MOST_LINES: usize = 24;

/// A note on a word.
#[derive(Debug, PartialEq, Eq)]
pub struct Hover {
    /// The word.
    pub range: Range<usize>,
    /// Plain lines, which may hold anything that the file does.
    pub facts: String,
    /// Markdown of our own. It may be empty.
    pub help: &'static str,
}

impl Workspace {
    /// For a key, a function or a name.
    pub fn hover(&self, path: &Path, offset: usize) -> Option<Hover> {
        let file = self.file(path)?;
        file.key_help(offset).or_else(|| file.function_help(offset)).or_else(|| {
            let machine = self.machine(path)?;
            let occurrence = machine.occurrence_at(offset)?;
            let (range, name) =
                (occurrence.range.clone(), &file.tree.text[occurrence.range.clone()]);
            let facts = match (machine.declaration_of(occurrence), &machine.examined.model) {
                (Some(declared), Some(model)) => facts(&machine, model, declared),
                _ if occurrence.kind == NameKind::Constant => {
                    let mut all = machine.occurrences_of(occurrence.symbol);
                    file.constant(all.find(|it| it.is_declaration)?.range.start)?
                }
                _ => self
                    .describe_part_input(&file, &machine, occurrence)
                    .unwrap_or_else(|| format!("{} {name}", occurrence.kind.noun())),
            };
            Some(Hover { range, facts, help: "" })
        })
    }

    /// Describes a key of `with`, which only the part declares, and the value that it is bound to.
    fn describe_part_input(
        &self,
        file: &File,
        host: &Machine,
        occurrence: &Occurrence,
    ) -> Option<String> {
        let (site, tree) = (host.site(occurrence.declaration), &file.tree);
        let part = self.machine(&site.path).filter(|_| occurrence.kind == NameKind::Parameter)?;
        let declared = part.declared(occurrence.kind).find(|it| part.site(it.span) == site)?;
        let description = parameter(part.examined.model.as_ref()?, &declared.name)?;
        let value = tree.entries[tree.entry_at(occurrence.range.start)?].value.clone();
        let value = Some(value).filter(|it| !it.is_empty()).map(|it| &tree.text[tree.bytes(it)]);
        Some(description + &list("bound to", value.map(String::from).into_iter(), "  "))
    }
}

impl File {
    fn key_help(&self, offset: usize) -> Option<Hover> {
        let entry = self.tree.entry_at(offset)?;
        let range = self.tree.tokens[self.tree.entries[entry].key?].range.clone();
        let key = self.roles[self.tree.parent(entry)?].key(&self.tree, entry)?;
        touches(&range, offset).then(|| Hover { range, facts: key.name.into(), help: key.help })
    }

    fn function_help(&self, offset: usize) -> Option<Hover> {
        self.tree.entry_at(offset).filter(|&entry| self.roles[entry].is_expression())?;
        let pieces = self.tree.tokens[self.tree.token_from(offset).checked_sub(1)?].pieces();
        let (_, range) = pieces
            .into_iter()
            .find(|(piece, at)| *piece == Piece::Function && touches(at, offset))?;
        let function = signatures().find(|it| it.name == &self.tree.text[range.clone()])?;
        Some(Hover {
            range,
            facts: format!("{}({})", function.name, function.arguments),
            help: function.help,
        })
    }

    /// By its place, since a later `local` may have the same name.
    fn constant(&self, offset: usize) -> Option<String> {
        let local = self.tree.entry_at(offset)?;
        Some(
            list("", self.tree.text[self.tree.entry_bytes(local)].lines().map(String::from), "")
                .trim_start()
                .into(),
        )
    }
}

fn facts(machine: &Machine, model: &Model, declared: &Declaration) -> String {
    let Declaration { kind, name, owner, .. } = declared;
    let states = || model.state_ids().map(|id| (id, model.state(id)));
    let more = match kind {
        NameKind::Parameter => return parameter(model, name).unwrap_or_else(|| name.to_string()),
        NameKind::State if !machine.examined.is_accepted => {
            "\nits ways in and out show once the errors are mended".into()
        }
        NameKind::State => {
            states().find(|it| *it.1.name == **name).map_or(String::new(), |it| ways(model, it.0))
        }
        NameKind::Message | NameKind::Field => {
            let message =
                model.messages.iter().find(|it| *it.name == **owner.as_ref().unwrap_or(name));
            let fields = message
                .iter()
                .flat_map(|it| it.fields.iter())
                .filter(|it| owner.is_none() || *it.name == **name);
            let fields: Vec<_> =
                fields.map(|it| format!("{}: {}", it.name, it.value_type)).collect();
            match owner {
                Some(owner) => return format!("field {owner}.{}", fields.concat()),
                None if fields.is_empty() => String::new(),
                None => format!("({})", fields.join(", ")),
            }
        }
        NameKind::Tag => {
            let tagged = states()
                .filter(|it| it.1.tags.iter().any(|&tag| *model.tags[usize::from(tag)] == **name));
            list("on", tagged.map(|it| it.1.name.to_string()), "  ")
        }
        NameKind::Variant => model
            .variants
            .iter()
            .position(|it| *it.name == **name)
            .map_or(String::new(), |it| variant(model, it + 1)),
        _ => owner.as_ref().map_or(String::new(), |owner| format!(" of {owner}")),
    };
    format!("{} {name}{more}", kind.noun())
}

/// A parameter's or a setting's type and value, and then its value in each variant.
fn parameter(model: &Model, name: &str) -> Option<String> {
    let parameter = model.parameters.iter().enumerate().find(|it| *it.1.name == *name);
    let setting = model.settings.iter().find(|it| *it.name == *name);
    let value_in = |variant| match parameter {
        Some((index, parameter)) => {
            Some(parameter.show(model.default_in(variant, index)).to_string())
        }
        None => Some(setting?.value(variant).to_string()),
    };
    let mut facts = match parameter {
        Some((_, it)) => {
            let internal = if it.is_internal { ", internal" } else { "" };
            let range = it.range.map_or_default(|it| format!(", from {} to {}", it.low, it.high));
            format!(
                "parameter {name}: {}, default {}{internal}{range}",
                it.value_type,
                value_in(0)?
            )
        }
        None => format!("setting {name}: {} = {}", setting?.value_type, value_in(0)?),
    };
    facts += &list(
        "values",
        parameter.iter().flat_map(|it| it.1.values.iter()).map(ToString::to_string),
        "  ",
    );
    let variants = model
        .variants
        .iter()
        .zip(1..)
        .filter_map(|(it, number)| Some(format!("{}: {}", it.name, value_in(number)?)));
    Some(facts + &list("by variant", variants, "  "))
}

fn variant(model: &Model, number: usize) -> String {
    let settings = model.settings.iter().filter(|it| it.value(number) != it.value(0));
    let defaults = model.presets(number).iter().map(|preset| {
        let parameter = &model.parameters[usize::from(preset.parameter)];
        format!("{} = {}", parameter.name, parameter.show(preset.value))
    });
    list(
        "with",
        settings.map(|it| format!("{} = {}", it.name, it.value(number))).chain(defaults),
        "  ",
    )
}

fn ways(model: &Model, id: StateId) -> String {
    let rules = || model.rules.iter().filter(|rule| rule.effect != fsm_model::Effect::Stay);
    let parent = model.state(model.state(id).parent);
    let start = (parent.initial == id || parent.parallel)
        .then(|| format!("at the start of {}", parent.name));
    let is_inside = |state| state != StateId::NONE && model.is_within(state, id);
    let ways_in = rules()
        .filter(|rule| rule.target == id || (is_inside(rule.target) && !is_inside(rule.owner)));
    let ways_out = rules().filter(|rule| can_exit(model, rule, id));
    let summary = |rule| model.summary(rule).to_string();
    let ways_in = list("ways in", start.into_iter().chain(ways_in.map(summary)), "  ");
    let ways_out = list("ways out", ways_out.map(summary), "  ");
    let or_none =
        |ways: String, title| if ways.is_empty() { format!("\nno {title}") } else { ways };
    or_none(ways_in, "way in") + &or_none(ways_out, "way out")
}

/// Nothing if there are no lines.
fn list(title: &str, lines: impl Iterator<Item = String>, indentation: &str) -> String {
    let (mut lines, mut text) = (lines.peekable(), String::new());
    if lines.peek().is_some() && !title.is_empty() {
        text = format!("\n{title}:");
    }
    for line in lines.by_ref().take(MOST_LINES) {
        let _ = write!(text, "\n{indentation}{line}");
    }
    match lines.count() {
        0 => text,
        more => format!("{text}\n{indentation}and {more} more"),
    }
}
