//! A machine and its run as JSON for the page. Values go as text, which keeps NaN and every digit.

mod run;
mod verdicts;

use std::collections::HashMap;
use std::iter::successors;

use fsm_core::outline::{
    AnyParameter, ParameterInfo, SettingInfo, StateInfo, TransitionInfo, Value,
};
use fsm_core::{Definition, LoadedMachine, StateMachine, VariantOf};
use fsm_lang::Report;
pub(super) use run::timeline;
use serde_json::{Value as Json, json};
pub(super) use verdicts::why_in_words;

use super::control::Draft;
use super::folded::Folded;
use super::timeline::Moment;

/// What one tab wants to see of a moment. It changes nothing.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Look {
    /// The messages to judge transitions by.
    drafts: Vec<Draft>,
    /// The entry that the history is scrolled to, if not the playhead's.
    history: Option<usize>,
}

/// A line for each error.
pub(super) fn causes(report: Report) -> String {
    let causes = report.diagnostics.into_iter().map(|it| format!("{}; {}", it.message, it.help));
    let mut causes: Vec<_> = causes.collect();
    causes.dedup();
    causes.join("\n")
}

pub(super) fn diagnostics(report: &Report) -> Vec<Json> {
    crate::json::report(report).collect()
}

pub(super) fn outline(definition: &Definition, folded: &Folded) -> Json {
    let outline = definition.outline();
    let states = outline.states().map(|state| {
        json!({
            "name": state.name(),
            "parent": state.parent().map(StateInfo::index),
            "is_initial": state.is_initial() || state.parent().is_some_and(StateInfo::is_parallel),
            "is_parallel": state.is_parallel(),
            "duration": state.duration().map(|seconds| seconds.to_string()),
            "fold": folded.get(state).map(|is_folded| if is_folded { "folded" } else { "open" }),
        })
    });
    let parameters = outline.parameters().map(|parameter| {
        json!({
            "name": parameter.name(),
            "type": parameter.value_type().name(),
            "values": list(parameter.values().map(|(name, _)| name.into())),
            "is_internal": parameter.is_internal(),
            "range": parameter.range().map(|(low, high)| [low, high].map(|end| end.to_string())),
        })
    });
    let messages = outline.messages().map(|message| {
        let fields =
            message.fields().map(|(name, kind)| json!({ "name": name, "type": kind.name() }));
        json!({ "name": message.name(), "fields": list(fields) })
    });
    let variants = outline.variants().map(|variant| {
        let mut object = preset(definition, Some(variant.handle()));
        object["name"] = variant.name().into();
        object
    });
    let reactions = outline.reactions().chain(outline.states().flat_map(StateInfo::reactions));
    json!({
        "name": outline.name(),
        "stack_depth": outline.stack_depth(),
        "has_chance": outline.has_chance(),
        "states": list(states),
        "parameters": list(parameters),
        "settings": outline.settings().map(SettingInfo::name).collect::<Vec<_>>(),
        "declared": preset(definition, None),
        "variants": list(variants),
        "messages": list(messages),
        "transitions": list(outline.transitions().map(rule)),
        "reactions": list(reactions.map(rule)),
    })
}

fn rule(rule: TransitionInfo<'_, LoadedMachine>) -> Json {
    // The `transitions` of a state that includes a part are its host's; its `anyState` is not.
    let mut around =
        successors(rule.owner(), |state| state.parent()).skip(usize::from(!rule.is_any_state()));
    json!({
        "index": rule.index(),
        "owner": rule.owner().map(StateInfo::index),
        "target": rule.target().map(StateInfo::index),
        "is_any_state": rule.is_any_state(),
        "effect": rule.effect().label(),
        "action": rule.action().map(|action| action.to_string()),
        "assignments": list(rule.assignments().map(|each| each.to_string().into())),
        "reason": rule.reason().to_string(),
        "is_in_part": around.any(|state| state.part().is_some()),
    })
}

/// The settings' values and the parameters' defaults in a variant.
fn preset(definition: &Definition, variant: Option<VariantOf<LoadedMachine>>) -> Json {
    let mut unstarted = definition.spawn();
    unstarted.set_variant(variant);
    let settings = definition.outline().settings().map(|it| json!(it.value(variant).to_string()));
    json!({ "settings": list(settings), "defaults": values(&unstarted) })
}

/// States, parameters, variants and transitions go by their places in the outline.
pub(super) fn agent(moment: &Moment, look: &Look) -> Json {
    let machine = moment.started();
    let outline = machine.outline();
    let places: HashMap<_, _> = outline.states().map(StateInfo::handle).zip(0_usize..).collect();
    let stack = machine.stack().map(|frame| {
        let states = frame.states().filter_map(|state| {
            let info = outline.state(state)?;
            let ancestors = successors(info.parent(), |each| each.parent());
            let seconds = frame.time_in(state)?.as_secs_f32();
            Some(json!({ "state": places.get(&state), "depth": ancestors.count(), "seconds": seconds }))
        });
        list(states)
    });
    json!({
        "leaves": moment.leaves(),
        "stack": list(stack),
        "variant": outline.variants().position(|it| Some(it.handle()) == machine.variant()),
        "values": values(&machine),
        "seed": moment.seed().to_string(),
        "why": verdicts::why(&machine, &look.drafts),
        "last": moment.last_transitions,
    })
}

fn values(machine: &LoadedMachine) -> Json {
    list(machine.outline().parameters().map(|each| json!(value(machine, each).to_string())))
}

fn value(machine: &LoadedMachine, parameter: ParameterInfo<'_, LoadedMachine>) -> Value {
    match parameter.reader() {
        AnyParameter::Id(handle) => Value::Id(machine.get(handle)),
        AnyParameter::Enum(handle) => {
            let position = parameter.values().position(|(_, value)| value == machine.get(handle));
            Value::Enum(position.unwrap_or(0) as u32)
        }
        AnyParameter::Float(handle) | AnyParameter::Timer(handle) => {
            Value::Float(machine.get(handle))
        }
        AnyParameter::Int(handle) => Value::Int(machine.get(handle)),
        AnyParameter::Bool(handle) => Value::Bool(machine.get(handle)),
        AnyParameter::Trigger(handle) => Value::Bool(machine.is_triggered(handle)),
        _ => parameter.default(),
    }
}

fn list(items: impl Iterator<Item = Json>) -> Json {
    items.collect()
}
