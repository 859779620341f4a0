//! A whole machine.

use crate::{
    Assignment, Expression, ExpressionId, Layout, Rule, RuleId, Run, Setting, Slot, State, Step,
    Table, Text, Type, Value, Variant,
};

/// A machine that has passed validation. Every index in it is in range.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The root, then the states in file order.
    pub states: Table<State>,
    /// The transitions and then the reactions, each grouped by owner in the order of `states`.
    pub rules: Table<Rule>,
    /// In file order.
    pub parameters: Table<Parameter>,
    /// In file order.
    pub settings: Table<Setting>,
    /// In file order.
    pub variants: Table<Variant>,
    /// Parameters that saves may hold, and that are gone on purpose.
    pub retired: Table<Text>,
    /// In file order.
    pub messages: Table<Message>,
    /// In order of first use.
    pub actions: Table<Text>,
    /// In order of first use.
    pub tags: Table<Text>,
    /// What rules and states work out.
    pub expressions: Table<Expression>,
    /// What it has any of.
    pub uses: Uses,
    /// What one agent stores.
    pub layout: Layout,
}

impl Model {
    /// The machine's name.
    pub fn name(&self) -> &str {
        &self.states[0].name
    }

    /// The rules that are not reactions.
    #[inline]
    pub fn transitions(&self) -> Run {
        Run(0, self.states[0].reactions.0)
    }

    /// The reactions without `on`. Those of active states run in this order.
    pub fn polled_reactions(&self) -> impl Iterator<Item = RuleId> {
        let reactions = self.transitions().indices().end..self.rules.len();
        reactions.filter(|&id| self.rules[id].on.is_empty())
    }

    /// Whether a reaction only does sums, so that an update in which it runs is still ordinary.
    #[inline]
    pub fn is_quiet(&self, reaction: &Rule) -> bool {
        let is_plain = |set: &Assignment| {
            self.parameters[usize::from(set.parameter)].value_type != Type::Trigger
                && (self.layout.generator.is_none() || !self.expression(set.value).draws())
        };
        reaction.before.is_empty()
            && matches!(&reaction.between[..], [Step::Assign(all)] if all.iter().all(is_plain))
    }

    /// The expression with this id.
    #[inline]
    pub fn expression(&self, id: ExpressionId) -> &Expression {
        &self.expressions[id as usize]
    }

    /// Every option of the transition that `rule` is one of, or else `rule` alone.
    #[inline]
    pub fn options<'a>(&'a self, rule: &'a Rule) -> &'a [Rule] {
        match &rule.chance {
            Some(chance) => &self.rules[chance.options.indices()],
            None => core::slice::from_ref(rule),
        }
    }
}

/// A value that the game sets and conditions read.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// As in the file.
    pub name: Text,
    /// Earlier names, under which saves know it.
    pub formerly: Table<Text>,
    /// Its type.
    pub value_type: Type,
    /// The names of an enum's values.
    pub values: Table<Text>,
    /// What a new agent has.
    pub default: Value,
    /// Whether only the file assigns it.
    pub is_internal: bool,
    /// What the game keeps it within. Only tools read this.
    pub range: Option<Bounds>,
    /// Where an agent keeps it.
    pub slot: Slot,
    /// Its [`Countdown::excess`](crate::Countdown::excess), if it is a timer.
    pub excess: Option<Slot>,
}

/// A parameter's `range`, as two ints or two floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least value.
    pub low: Value,
    /// The greatest.
    pub high: Value,
}

/// Something that can be sent to a machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// As in the file.
    pub name: Text,
    /// In file order.
    pub fields: Table<Field>,
}

/// A value that a message carries.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// As in the file.
    pub name: Text,
    /// Never `Trigger`.
    pub value_type: Type,
}

/// What a machine has any of, so that a generated one carries no code for the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct Uses {
    /// A parallel state.
    pub parallel: bool,
    /// A rule that can be chosen in a further round.
    pub further_rounds: bool,
    /// A `final` top-level state.
    pub end: bool,
    /// A rule with steps.
    pub steps: bool,
    /// A `heldFor` timer or done flags, which step 2 of an update advances.
    pub holds: bool,
    /// A `history`.
    pub history: bool,
    /// A reaction.
    pub reactions: bool,
    /// A reaction without `on`.
    pub polled_reactions: bool,
    /// A `choose` or a `whenDone`, which a choice does not settle by itself.
    pub open_choices: bool,
    /// A `setOnEnter`, a `setOnExit` or a `duration` that is worked out.
    pub state_steps: bool,
}
