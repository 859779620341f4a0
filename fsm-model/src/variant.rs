//! Settings, and the variants that give them other values.
//!
//! An agent's variant is a number: 0 for none, and otherwise its place in the file counted from 1.

use core::cell::Cell;

use crate::{Dice, Expression, Input, Model, Table, Text, Type, Value};

/// A tuning value, which no agent stores.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// As in the file.
    pub name: Text,
    /// Earlier names, under which handles and saves know it.
    pub formerly: Table<Text>,
    /// `Float`, `Int` or `Bool`.
    pub value_type: Type,
    /// Its bits in each variant, or only once if all agree.
    pub bits: Table<u32>,
}

/// A kind of agent.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// As in the file.
    pub name: Text,
    /// The parameters that it, or one that it is like, lists.
    pub defaults: Table<Preset>,
}

/// A variant's default for a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    /// The parameter's index.
    pub parameter: u16,
    /// Its default.
    pub value: Value,
}

impl Setting {
    /// Its value in a variant.
    #[inline(always)]
    pub fn value(&self, variant: usize) -> Value {
        self.value_type.decode(self.bits[variant.min(self.bits.len() - 1)].into())
    }
}

impl Model {
    /// The variant with this number.
    #[inline]
    pub fn variant(&self, variant: usize) -> Option<&Variant> {
        self.variants.get(variant.checked_sub(1)?)
    }

    /// The defaults that a variant gives.
    #[inline]
    pub fn presets(&self, variant: usize) -> &[Preset] {
        self.variant(variant).map_or(&[], |variant| &variant.defaults)
    }

    /// What `reset` gives the parameter with this index.
    pub fn default_in(&self, variant: usize, parameter: usize) -> Value {
        let preset = self.presets(variant).iter().find(|it| usize::from(it.parameter) == parameter);
        preset.map_or(self.parameters[parameter].default, |preset| preset.value)
    }

    /// The parameters that variant `old` or `new` lists, each with the bits of its default in both.
    pub fn compare_defaults(
        &self,
        old: usize,
        new: usize,
    ) -> impl Iterator<Item = (usize, [u64; 2])> {
        let listed = self.presets(old).iter().chain(self.presets(new));
        listed.map(|preset| usize::from(preset.parameter)).map(move |parameter| {
            (parameter, [old, new].map(|variant| self.default_in(variant, parameter).bits()))
        })
    }

    /// The value of an expression in a variant, if that alone decides it.
    pub fn settled(&self, tree: &Expression, variant: usize) -> Option<Value> {
        let is_settled = Cell::new(!tree.draws());
        let read = |input| {
            if let Input::Setting(index) = input {
                return self.settings[usize::from(index)].value(variant);
            }
            is_settled.set(false);
            Value::Int(0)
        };
        let value = tree.value(&read, &mut Dice::default());
        is_settled.get().then_some(value)
    }
}
