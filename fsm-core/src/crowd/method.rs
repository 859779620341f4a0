//! How each of a kernel's checks is made for a block.

use std::vec::Vec;

use fsm_model::plan::{Check, Sum};
use fsm_model::{Comparison, Condition, Model, Operand, Operator, Test, Wait};

use super::bits::{BLOCK, Bits};
use super::columns::Holder;
use super::row::Row;
use super::scan::{Accuracy, FEW, Scan};
use crate::agent::{NO_FIELDS, View};
use crate::catalog::Catalog;
use crate::store::rank;

#[derive(Clone)]
pub(super) enum Method {
    Direct(Check),
    /// The check, and what it compares.
    Sums(Check, Operator, [Sum; 2]),
    /// Its outcome in each variant, which settings alone decide.
    Known(Vec<bool>),
    /// A threshold for each variant. Only the agents between the extremes need their own looked up.
    Thresholds {
        each: Vec<Check>,
        easiest: Check,
        hardest: Check,
    },
}

impl Method {
    pub(super) fn of(model: &Model, check: Check) -> Self {
        let varied = check.in_each_variant(true, model).and_then(|forms| Self::varied(&forms));
        let sums = || {
            let Check::Test(Test::Computed(id)) = check else { return None };
            let (operator, sides) = Sum::compared(model, model.expression(id))?;
            Some(Self::Sums(check, operator, sides))
        };
        varied.or_else(sums).unwrap_or(Self::Direct(check))
    }

    fn varied(forms: &[Condition<Check>]) -> Option<Self> {
        if forms.iter().all(|form| form.is_always() || form.is_never()) {
            return Some(Self::Known(forms.iter().map(Condition::is_always).collect()));
        }
        let each = forms.iter().map(|form| match *form {
            Condition::Test(check, true) => Some((hardness(check)?, check)),
            _ => None,
        });
        let each = each.collect::<Option<Vec<_>>>()?;
        let easiest = each.iter().min_by_key(|it| it.0)?.1;
        let hardest = each.iter().max_by_key(|it| it.0)?.1;
        Some(Self::Thresholds { each: each.into_iter().map(|it| it.1).collect(), easiest, hardest })
    }

    /// Makes `plane` right for `agents` at least, and says whether it is for everyone.
    #[inline]
    pub(super) fn apply<H: Holder, T>(
        &self,
        scan: &Scan<'_, H, T>,
        catalog: &impl Catalog,
        agents: Bits,
        plane: &mut Bits,
    ) -> bool {
        let model = catalog.model();
        let row = |agent| Row { columns: scan.columns, index: BLOCK * scan.block + agent };
        let (check, accuracy) = match *self {
            Self::Sums(check, operator, ref sides) if agents.count() >= FEW => {
                (check, scan.sums(operator, sides, plane))
            }
            Self::Direct(check) | Self::Sums(check, ..) => {
                (check, scan.check(model, check, agents, plane))
            }
            Self::Known(ref outcomes) => {
                *plane =
                    agents.filter(|agent| outcomes[View { store: &row(agent), catalog }.variant()]);
                return false;
            }
            Self::Thresholds { ref each, easiest, hardest } => {
                scan.check(model, easiest, agents, plane);
                let mut unsure = agents & *plane;
                if unsure.count() >= FEW {
                    let sure = &mut { Bits::NOBODY };
                    scan.check(model, hardest, unsure, sure);
                    unsure = unsure & !*sure;
                }
                unsure.for_each(|agent| {
                    let view = View { store: &row(agent), catalog };
                    plane.set(agent, view.check(&each[view.variant()], NO_FIELDS));
                });
                return false;
            }
        };
        if let Accuracy::AtMost = accuracy {
            (agents & *plane).for_each(|agent| {
                plane.set(agent, View { store: &row(agent), catalog }.check(&check, NO_FIELDS));
            });
        }
        matches!(accuracy, Accuracy::Everyone)
    }
}

/// Among checks that differ only in their threshold, one that ranks higher holds for fewer agents.
/// A scan makes each of these exactly.
fn hardness(check: Check) -> Option<i128> {
    match check {
        Check::Reached(_, Wait::Fixed(end)) => Some(end.into()),
        Check::Test(Test::Compare(Comparison {
            value_type,
            left: Operand::Parameter(_),
            operator,
            right: Operand::Constant(bits),
        })) => {
            let threshold = i128::from(rank(value_type.kind(), bits.into()).cast_signed() >> 32);
            match operator {
                Operator::Greater | Operator::GreaterOrEqual => Some(threshold),
                Operator::Less | Operator::LessOrEqual => Some(-threshold),
                Operator::Equal | Operator::NotEqual => None,
            }
        }
        _ => None,
    }
}
