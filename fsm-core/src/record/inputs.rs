//! What a game has set.

use core::fmt;
use std::vec::Vec;

use fsm_model::{Model, Type, quoted};

use crate::agent::{Status, View};
use crate::catalog::Catalog;
use crate::store::Read;

/// An agent's variant, and the bits of each parameter.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    variant: usize,
    parameters: Vec<u64>,
    /// The timers that have an excess. Setting one to zero changes only that.
    expired_timers: Vec<u16>,
}

/// A change to one of those.
#[derive(Clone, Copy)]
pub(super) enum InputChange {
    Variant(usize),
    Parameter(u16, u64),
}

impl Inputs {
    pub(super) fn at_first(model: &Model) -> Self {
        let parameters = model.parameters.iter().map(|parameter| parameter.default.bits());
        Self { parameters: parameters.collect(), ..Self::default() }
    }

    #[inline]
    pub(super) fn copy(&mut self, agent: View<'_, impl Read + ?Sized, impl Catalog + ?Sized>) {
        self.variant = agent.variant();
        self.parameters.clear();
        self.parameters.extend(agent.model().parameters.iter().map(|it| agent.store.read(it.slot)));
        self.expired_timers.clear();
        if !agent.layout().countdowns.is_empty() {
            let indices = 0..self.parameters.len() as u16;
            self.expired_timers.extend(indices.filter(|&index| has_excess(agent, index)));
        }
    }

    /// The same, and reports each step of the way there. False if a script cannot take them all,
    /// since an `internal` parameter differs.
    #[inline]
    pub(super) fn catch_up(
        &mut self,
        agent: View<'_, impl Read + ?Sized, impl Catalog + ?Sized>,
        mut report: impl FnMut(InputChange),
    ) -> bool {
        let (model, variant, mut is_whole) = (agent.model(), agent.variant(), true);
        if variant != self.variant {
            report(InputChange::Variant(variant));
            if agent.status().has(Status::UNSTARTED) {
                for (index, [old, new]) in model.compare_defaults(self.variant, variant) {
                    if self.parameters[index] == old {
                        self.parameters[index] = new;
                    }
                }
            }
            self.variant = variant;
        }
        for ((parameter, known), index) in
            model.parameters.iter().zip(&mut self.parameters).zip(0..)
        {
            let bits = agent.store.read(parameter.slot);
            let lost_excess = self.expired_timers.contains(&index) && !has_excess(agent, index);
            if core::mem::replace(known, bits) == bits && !lost_excess {
                continue;
            }
            if parameter.is_internal {
                is_whole = false;
            } else {
                report(InputChange::Parameter(index, bits));
            }
        }
        self.expired_timers.retain(|&index| has_excess(agent, index));
        is_whole
    }
}

fn has_excess(agent: View<'_, impl Read + ?Sized, impl Catalog + ?Sized>, index: u16) -> bool {
    agent.model().parameters[usize::from(index)].excess.is_some_and(|it| agent.store.read(it) != 0)
}

impl InputChange {
    /// As a script has it.
    pub(super) fn command(self, model: &Model) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Variant(number) => match model.variant(number) {
                Some(variant) => write!(f, "variant {}", quoted(&variant.name)),
                None => f.write_str("variant"),
            },
            Self::Parameter(index, bits) => {
                let parameter = &model.parameters[usize::from(index)];
                let name = quoted(&parameter.name);
                match parameter.value_type {
                    Type::Trigger if bits != 0 => write!(f, "trigger {name}"),
                    Type::Enum => {
                        write!(f, "set {name} {}", quoted(&parameter.values[bits as usize]))
                    }
                    value_type => write!(f, "set {name} {}", value_type.decode(bits)),
                }
            }
        })
    }
}
