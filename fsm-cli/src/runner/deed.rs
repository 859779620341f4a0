//! A script's command with its names looked up, ready for a machine or for a callback's context.

use std::sync::Arc;

use fsm_core::outline::{
    AnyParameter, MessageInfo, Outline, ParameterInfo, StateInfo, Type, Value, VariantInfo,
};
use fsm_core::{Behavior, Context, EnumValue, Parameter, StateMachine, Trigger, VariantOf};
use fsm_lang::script::{Act, Callback, Word};
use fsm_lang::{Code, Diagnostic, Report, Source};
use fsm_model::Model;

/// Looks a script's words up in a machine.
pub(super) struct Names<'a, M> {
    pub(super) outline: Outline<'a, M>,
    pub(super) source: &'a Arc<Source>,
}

/// What a callback is about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject<State, Action> {
    State(State),
    Action(Action),
}

impl<M: StateMachine> Names<'_, M> {
    fn fail(&self, code: Code, word: &Word, message: &str, help: &str) -> Report {
        Report::of(self.source.clone(), Diagnostic::new(code, word.span, message, help))
    }

    fn find<'n, T: Copy>(
        &self,
        kind: &str,
        word: &Word,
        items: impl Iterator<Item = T>,
        name: impl Fn(T) -> &'n str,
    ) -> Result<T, Report> {
        let items: Vec<T> = items.collect();
        items.iter().copied().find(|&item| name(item) == word.text).ok_or_else(|| {
            let names = items.iter().map(|&item| name(item));
            let help = renaming(self.outline.__model(), &word.text)
                .filter(|new| names.clone().any(|name| name == *new))
                .map_or_else(
                    || fsm_lang::suggestion(&word.text, names),
                    |new| format!("it is now called `{new}`"),
                );
            self.fail(Code::UnknownName, word, &format!("unknown {kind} `{}`", word.text), &help)
        })
    }

    pub(super) fn state(&self, word: &Word) -> Result<M::State, Report> {
        self.find("state", word, self.outline.states(), StateInfo::name).map(StateInfo::handle)
    }

    pub(super) fn subject(
        &self,
        callback: Callback,
        word: &Word,
    ) -> Result<Subject<M::State, M::Action>, Report> {
        if callback != Callback::Action {
            return self.state(word).map(Subject::State);
        }
        let action =
            self.find("action", word, self.outline.actions(), fsm_core::outline::ActionInfo::name)?;
        Ok(Subject::Action(action.handle()))
    }

    fn parameter(&self, word: &Word) -> Result<ParameterInfo<'_, M>, Report> {
        if self.outline.settings().any(|setting| setting.name() == word.text) {
            let message = format!("`{}` is a setting, which nothing can set", word.text);
            return Err(self.fail(
                Code::BadCommand,
                word,
                &message,
                "choose a `variant`, or edit the file",
            ));
        }
        let found = self.find("parameter", word, self.outline.parameters(), ParameterInfo::name)?;
        if found.is_internal() {
            let message = format!("`{}` is internal, so only the file sets it", word.text);
            let help = "bring it about with inputs and messages, or `restore` a save";
            return Err(self.fail(Code::BadCommand, word, &message, help));
        }
        Ok(found)
    }

    fn message(&self, name: &Word, given: &[(Word, Word)]) -> Result<M::Message, Report> {
        let message = self.find("message", name, self.outline.messages(), MessageInfo::name)?;
        let mut values: Vec<_> =
            message.fields().map(|(_, value_type)| value_type.decode(0)).collect();
        for (count, (field, value)) in given.iter().enumerate() {
            let (index, (_, value_type)) =
                self.find("field", field, message.fields().enumerate(), |each| each.1.0)?;
            if given[..count].iter().any(|(earlier, _)| earlier.text == field.text) {
                let problem = format!("the field `{}` is given twice", field.text);
                return Err(self.fail(Code::Duplicate, field, &problem, "keep one of them"));
            }
            values[index] = value.value(value_type, &field.text, self.source)?;
        }
        message.build(&values).ok_or_else(|| {
            self.fail(Code::BadCommand, name, "cannot build this message", "run the script afresh")
        })
    }
}

/// The state or parameter that has `old` in its `formerly`.
fn renaming<'a>(model: &'a Model, old: &str) -> Option<&'a str> {
    let states = model.states.iter().map(|it| (&it.name, &it.formerly));
    let mut all = states.chain(model.parameters.iter().map(|it| (&it.name, &it.formerly)));
    all.find(|(_, formerly)| formerly.iter().any(|it| **it == *old)).map(|(name, _)| &**name)
}

#[derive(Clone)]
pub(super) enum Deed<M: StateMachine> {
    SetFloat(Parameter<M::Marker, f32>, f32),
    SetInt(Parameter<M::Marker, i32>, i32),
    SetBool(Parameter<M::Marker, bool>, bool),
    SetId(Parameter<M::Marker, u64>, u64),
    SetEnum(Parameter<M::Marker, EnumValue>, EnumValue),
    Trigger(Trigger<M::Marker>),
    ResetTrigger(Trigger<M::Marker>),
    Send(M::Message),
    Push(M::State),
    Pop,
    Clear,
    ClearTo(M::State),
    GoTo(M::State),
    Variant(Option<VariantOf<M>>),
}

/// A machine and a context have the same methods, apart from the behavior that a machine takes.
macro_rules! carry_out {
    ($deed:expr, $target:expr $(, $behavior:expr)?) => {
        match $deed {
            Deed::SetFloat(parameter, value) => $target.set(*parameter, *value),
            Deed::SetInt(parameter, value) => $target.set(*parameter, *value),
            Deed::SetBool(parameter, value) => $target.set(*parameter, *value),
            Deed::SetId(parameter, value) => $target.set(*parameter, *value),
            Deed::SetEnum(parameter, value) => $target.set(*parameter, *value),
            Deed::Trigger(trigger) => $target.trigger(*trigger),
            Deed::ResetTrigger(trigger) => $target.reset_trigger(*trigger),
            Deed::Send(message) => _ = $target.send(message.clone() $(, $behavior)?),
            // The `fault` callback prints a refusal.
            Deed::Push(state) => _ = $target.push(*state, Default::default() $(, $behavior)?),
            Deed::Variant(variant) => $target.set_variant(*variant),
            Deed::Pop => $target.pop($($behavior)?),
            Deed::Clear => $target.clear($($behavior)?),
            Deed::ClearTo(state) => $target.clear_to(*state, Default::default() $(, $behavior)?),
            Deed::GoTo(state) => $target.go_to(*state $(, $behavior)?),
        }
    };
}

impl<M: StateMachine> Deed<M> {
    pub(super) fn resolve(act: &Act, names: &Names<'_, M>) -> Result<Self, Report> {
        Ok(match act {
            Act::Set(name, value) => {
                let parameter = names.parameter(name)?;
                let read_as = match (parameter.handle(), parameter.value_type()) {
                    (AnyParameter::Enum(handle), _) => {
                        let (_, value) =
                            names.find("value", value, parameter.values(), |it| it.0)?;
                        return Ok(Self::SetEnum(handle, value));
                    }
                    (_, Type::Timer) => Type::Float,
                    (_, other) => other,
                };
                match (parameter.handle(), value.value(read_as, &name.text, names.source)?) {
                    (AnyParameter::Id(handle), Value::Id(value)) => Self::SetId(handle, value),
                    (
                        AnyParameter::Float(handle) | AnyParameter::Timer(handle),
                        Value::Float(value),
                    ) => Self::SetFloat(handle, value),
                    (AnyParameter::Int(handle), Value::Int(value)) => Self::SetInt(handle, value),
                    (AnyParameter::Bool(handle), Value::Bool(value)) => {
                        Self::SetBool(handle, value)
                    }
                    (AnyParameter::Trigger(handle), Value::Bool(true)) => Self::Trigger(handle),
                    (AnyParameter::Trigger(handle), _) => Self::ResetTrigger(handle),
                    _ => {
                        return Err(names.fail(
                            Code::TypeMismatch,
                            value,
                            "wrong type",
                            "see the machine",
                        ));
                    }
                }
            }
            Act::Trigger(name) => {
                let AnyParameter::Trigger(trigger) = names.parameter(name)?.handle() else {
                    let message = format!("`{}` is not a trigger", name.text);
                    return Err(names.fail(
                        Code::TypeMismatch,
                        name,
                        &message,
                        "write `set NAME VALUE`",
                    ));
                };
                Self::Trigger(trigger)
            }
            Act::Send(name, fields) => Self::Send(names.message(name, fields)?),
            Act::Push(state) => Self::Push(names.state(state)?),
            Act::Variant(None) => Self::Variant(None),
            Act::Variant(Some(name)) => {
                let variant =
                    names.find("variant", name, names.outline.variants(), VariantInfo::name)?;
                Self::Variant(Some(variant.handle()))
            }
            Act::Pop => Self::Pop,
            Act::Clear(None) => Self::Clear,
            Act::Clear(Some(state)) => Self::ClearTo(names.state(state)?),
            Act::GoTo(state) => Self::GoTo(names.state(state)?),
        })
    }

    pub(super) fn perform<A>(&self, machine: &mut A, game: &mut impl Behavior<M>)
    where
        A: StateMachine<Base = M, State = M::State, Message = M::Message, Marker = M::Marker>,
    {
        carry_out!(self, machine, game);
    }

    pub(super) fn request(&self, cx: &mut Context<'_, M>) {
        carry_out!(self, cx);
    }
}
