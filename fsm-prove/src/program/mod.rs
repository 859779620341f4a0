//! A model in the form that proofs use: numbered variables, and conditions as expressions.

mod conditions;
mod marks;
mod relevance;

use std::collections::HashMap;

use fsm_core::Definition;
use fsm_lang::promise::Promise;
use fsm_model::{Duration, Expression, Model, Parameter, StateId, Type};
pub(crate) use relevance::Relevance;

use crate::interval::Interval;

pub(crate) struct Program<'a> {
    pub(crate) definition: &'a Definition,
    pub(crate) model: &'a Model,
    /// By rule: its `conditions`, and what it needs besides as an option.
    pub(crate) conditions: Vec<[Expression; 2]>,
    /// The parameters, in the model's order, and then whatever else an agent remembers but time.
    pub(crate) variables: Vec<Variable>,
    /// The variable of each slot that has one, by cell.
    pub(crate) cells: HashMap<u32, usize>,
    /// That of each `duration` that is worked out.
    pub(crate) durations: HashMap<StateId, usize>,
    /// For each message that can be deferred, that which counts how many wait.
    pub(crate) deferred: Vec<(u16, usize)>,
    /// That which counts the frames whose order is not kept.
    pub(crate) buried: usize,
    /// The seconds that `timeIn` is compared with.
    pub(crate) time_marks: Vec<f64>,
    pub(crate) relevance: Relevance,
}

#[derive(Clone)]
pub(crate) struct Variable {
    /// Everything that it can hold.
    pub(crate) all: Interval,
    /// What the game can set it to, if it is an input.
    pub(crate) input: Option<Interval>,
    /// Whether its values are names, with no order that bounds could make use of.
    pub(crate) is_label: bool,
    /// If not, nothing depends on it, and it is not followed.
    pub(crate) matters: bool,
    /// What it is compared with, in order.
    pub(crate) marks: Vec<f64>,
}

impl Variable {
    fn new(all: Interval) -> Self {
        Self { all, input: None, is_label: false, matters: true, marks: Vec::new() }
    }

    fn up_to(most: usize) -> Self {
        let most = Interval::count(most);
        Self { marks: vec![most.low], ..Self::new(Interval::ZERO.joined(most)) }
    }

    fn of(parameter: &Parameter, matters: bool) -> Self {
        let value_type = parameter.value_type;
        let finite = Interval::finite(value_type, parameter.values.len());
        let range = parameter.range.map_or(finite, |range| {
            Interval::of(range.low).joined(Interval::of(range.high)).stored_as(value_type)
        });
        Self {
            input: (!parameter.is_internal).then_some(range),
            is_label: matches!(value_type, Type::Bool | Type::Trigger | Type::Enum),
            matters,
            ..Self::new(if value_type == Type::Float { Interval::ANY_FLOAT } else { finite })
        }
    }
}

impl<'a> Program<'a> {
    pub(crate) fn new(definition: &'a Definition, promises: &[Promise]) -> Self {
        let model = definition.outline().__model();
        let claims = promises.iter().flat_map(|it| it.pledge.claims()).map(|claim| &claim.tree);
        let claims: Vec<_> = claims.collect();
        let relevance = Relevance::of(model, &claims);
        let parameters = model.parameters.iter().zip(&relevance.parameters);
        let mut program = Self {
            definition,
            model,
            conditions: model.rules.iter().map(|rule| conditions::of(model, rule)).collect(),
            variables: parameters.map(|(it, &matters)| Variable::of(it, matters)).collect(),
            cells: model.parameters.iter().map(|it| it.slot.cell).zip(0..).collect(),
            durations: HashMap::new(),
            deferred: Vec::new(),
            buried: 0,
            time_marks: Vec::new(),
            relevance,
        };
        program.add_memories();
        program.find_marks(&claims);
        program
    }

    fn add_memories(&mut self) {
        let (model, variables) = (self.model, &mut self.variables);
        let mut add = |variable| {
            variables.push(variable);
            variables.len() - 1
        };
        for (index, state) in model.states.iter().enumerate() {
            if let Some(record) = state.record {
                let child = Variable { is_label: true, ..Variable::up_to(state.last.index()) };
                self.cells.insert(record.cell, add(child));
            }
            if let Some(Duration::Evaluated(..)) = state.duration {
                self.durations
                    .insert(StateId(index as u16), add(Variable::new(Interval::ANY_FLOAT)));
            }
        }
        for repeats in model.rules.iter().filter_map(|rule| rule.chance?.repeats) {
            self.cells.insert(repeats.count.cell, add(Variable::up_to(repeats.most as usize)));
        }
        for message in 0..model.messages.len() as u16 {
            if model.states.iter().any(|state| state.defer.contains(&message)) {
                self.deferred.push((message, add(Variable::up_to(model.layout.defer_capacity))));
            }
        }
        self.buried = add(Variable::up_to(model.layout.frames - 1));
    }

    /// The parameters that the game sets and that matter, with what it can set them to.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (usize, Interval)> {
        let all = self.variables.iter().enumerate();
        all.filter_map(|(index, it)| Some((index, it.input.filter(|_| it.matters)?)))
    }
}
