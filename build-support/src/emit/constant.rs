//! The model as a constant, which the engine reads and the optimiser folds away.

use fsm_model::{
    Assignment, Bounds, Buffer, Chance, Comparison, Condition, Countdown, Duration, Effect,
    Expression, Field, Function, Gate, Generator, History, Input, Kind, Layout, Lifetime, Memory,
    Message, Model, Operand, Operator, Parameter, Preset, Repeats, Rule, Run, Setting, Slot, Slots,
    State, StateId, Step, Table, Test, Text, Type, Uses, Value, Variant, Wait,
};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::literal;

/// A value that can be written as a constant expression, with `model` naming `fsm-model`.
pub(super) trait Constant {
    fn tokens(&self) -> TokenStream;
}

/// The patterns are exhaustive, so a new field or variant does not compile until it is listed.
macro_rules! constants {
    ($(struct $name:ident { $($field:ident),+ })+) => {$(
        impl Constant for $name {
            fn tokens(&self) -> TokenStream {
                let Self { $($field),+ } = self;
                let names = [$(format_ident!("{}", stringify!($field))),+];
                let values = [$($field.tokens()),+];
                quote!(model::$name { #(#names: #values),* })
            }
        }
    )+};
    ($(enum $name:ident { $($variant:ident $(($($field:ident),+))?),+ })+) => {$(
        impl Constant for $name {
            fn tokens(&self) -> TokenStream {
                match self {$(
                    Self::$variant $(($($field),+))? => {
                        call(quote!(model::$name::$variant), &[$($($field.tokens()),+)?])
                    }
                )+}
            }
        }
    )+};
    (named $($name:ident),+) => {$(
        impl Constant for $name {
            fn tokens(&self) -> TokenStream {
                let variant = format_ident!("{}", format!("{self:?}"));
                quote!(model::$name::#variant)
            }
        }
    )+};
    (whole $($name:ident),+) => {$(
        impl Constant for $name {
            fn tokens(&self) -> TokenStream {
                Literal::u64_unsuffixed(u64::try_from(*self).unwrap_or(u64::MAX)).into_token_stream()
            }
        }
    )+};
}

constants! {
    struct Model { states, rules, parameters, settings, variants, retired, messages, actions, tags, expressions, uses, layout }
    struct Uses { parallel, further_rounds, end, steps, holds, history, reactions, polled_reactions, open_choices, state_steps }
    struct State {
        name, formerly, parent, last, initial, parallel, interruptible, is_final, can_be_done, done_flags, clock, lanes, path,
        any_state, transitions, timers, record, reactions, on_enter, on_exit, duration, tags, defer, part
    }
    struct Rule {
        owner, any_state, is_reaction, chance, on,
        gates, before, between, effect, target, exited, history, force, wording
    }
    struct Comparison { value_type, left, operator, right }
    struct Parameter { name, formerly, value_type, values, default, is_internal, range, slot, excess }
    struct Bounds { low, high }
    struct Setting { name, formerly, value_type, bits }
    struct Variant { name, defaults }
    struct Preset { parameter, value }
    struct Message { name, fields }
    struct Field { name, value_type }
    struct Layout {
        slots, status, lanes, clocks, frames, top, paused_lanes, paused_clocks, owed, pending_exits, triggers,
        countdowns, memories, buffers, durations, done_flags, deferred, defer_capacity, generator, variant
    }
    struct Countdown { left, excess }
    struct Memory { slot, excess, rule, key, lifetime }
    struct Chance { options, weight, repeats, own_gates }
    struct Repeats { count, most }
    struct Assignment { parameter, value, subtracts_excess }
    struct Buffer { trigger, left, length }
    struct Generator { state, origin }
    struct Slot { kind, cell, index }
}

constants! {
    enum Gate {
        NotEnded, Uninterrupted, Elsewhere, Conditions(condition), Held(timer, wait), InState(clock, wait),
        Cooled(timer, wait), Done(child), Open(condition)
    }
    enum Step { Write(slot, bits), Start(timer, length), Count(slot), Assign(all), Send(message), Report(action) }
    enum Condition { All(parts), Any(parts), Test(test, wanted) }
    enum Test { Compare(comparison), IsIn(state), Computed(id) }
    enum Operand { Parameter(index), Field(index), Constant(bits) }
    enum Wait { Fixed(end), Parameter(index), Computed(id) }
    enum Duration { Fixed(seconds), Evaluated(id, offset) }
    enum Expression { Constant(value), Read(input), Call(function, arguments) }
    enum Input {
        Parameter(index), Setting(index), Field(message, index), IsIn(state), HasTag(tag), TimeIn(state), Dt,
        Entered(state), Reported(action)
    }
    enum Function {
        And, Or, Not, Compare(operator), Add, Subtract, Multiply, Divide, Remainder, Negate, Min, Max,
        Clamp, Abs, Floor, Random, RandomInt
    }
}

constants!(named Effect, History, Kind, Lifetime, Operator, Type);
constants!(whole u8, u16, u32, u64, usize);

impl Constant for bool {
    fn tokens(&self) -> TokenStream {
        self.into_token_stream()
    }
}

impl Constant for f32 {
    fn tokens(&self) -> TokenStream {
        literal(Value::Float(*self))
    }
}

impl Constant for Text {
    fn tokens(&self) -> TokenStream {
        call(quote!(model::Text::Static), &[(**self).to_token_stream()])
    }
}

impl Constant for StateId {
    fn tokens(&self) -> TokenStream {
        call(quote!(model::StateId), &[self.0.tokens()])
    }
}

impl Constant for Run {
    fn tokens(&self) -> TokenStream {
        call(quote!(model::Run), &[self.0.tokens(), self.1.tokens()])
    }
}

impl Constant for Slots {
    fn tokens(&self) -> TokenStream {
        let (first, count) = (self.first.tokens(), self.count.tokens());
        if self.count == 0 {
            quote!(model::Slots::NONE)
        } else {
            quote!(model::Slots { first: #first, count: #count })
        }
    }
}

impl Constant for Value {
    fn tokens(&self) -> TokenStream {
        let variant = format_ident!("{}", format!("{:?}", self.value_type()));
        call(quote!(model::Value::#variant), &[literal(*self)])
    }
}

impl<T: Constant> Constant for Option<T> {
    fn tokens(&self) -> TokenStream {
        self.as_ref().map_or_else(|| quote!(None), |value| call(quote!(Some), &[value.tokens()]))
    }
}

impl<T: Constant> Constant for Table<T> {
    fn tokens(&self) -> TokenStream {
        let entries = self.iter().map(T::tokens);
        quote!(model::Table::Static(&[#(#entries),*]))
    }
}

fn call(mut constructor: TokenStream, arguments: &[TokenStream]) -> TokenStream {
    if !arguments.is_empty() {
        constructor.extend(quote!((#(#arguments),*)));
    }
    constructor
}
