//! A plan's conditions as Rust expressions over `agent`.

use fsm_model::plan::Check;
use fsm_model::{
    Comparison, Condition, Expression, Function, Input, Kind, Model, Operand, Slot, StateId, Test,
    Type, Value, Wait, wait_end,
};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::constant::Constant;
use super::expression::compared;
use super::{Names, literal, number};

/// Longer chains are grouped, since rustc recurses once for each link.
const LONGEST_CHAIN: usize = 32;
/// Making more tests than this costs more than a wrong guess at one.
const MOST_EAGER_TESTS: usize = 8;
/// The most operators and operands in an expression that counts as one test.
const MOST_CHEAP_PARTS: usize = 9;

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) model: &'a Model,
    pub(super) names: &'a Names,
    pub(super) leaf: Option<StateId>,
    pub(super) message: Option<usize>,
}

/// A prefix keeps a field from hiding `agent` or `leaf`.
pub(super) fn field_binding(field: &Ident) -> Ident {
    format_ident!("sent_{field}")
}

impl Scope<'_> {
    /// A whole condition is seldom true, so one branch on it is predicted, but a part of it may be
    /// true for any share of the agents. So cheap parts are all made, with `&` and `|`.
    pub(super) fn condition(self, condition: &Condition<Check>) -> TokenStream {
        let (parts, is_all) = match condition {
            Condition::Test(check, wanted) => return self.check(*check, *wanted),
            Condition::All(parts) => (parts, true),
            Condition::Any(parts) => (parts, false),
        };
        let is_eager = self.is_eager(condition);
        let joint = match (is_all, is_eager) {
            (true, true) => quote!(&),
            (false, true) => quote!(|),
            (true, false) => quote!(&&),
            (false, false) => quote!(||),
        };
        if parts.is_empty() {
            return quote!(#is_all);
        }
        chain(parts.iter().map(|part| self.link(part, is_eager)).collect(), &joint)
    }

    /// A part of a chain. `&` and `|` bind more tightly than a comparison.
    fn link(self, part: &Condition<Check>, is_tight: bool) -> TokenStream {
        let is_bare = match part {
            Condition::Test(Check::Test(Test::Compare(comparison)), true) => {
                !is_tight || is_flag(comparison)
            }
            Condition::Test(Check::Test(Test::Computed(_)), true) => !is_tight,
            Condition::Test(..) => true,
            _ => false,
        };
        let tokens = self.condition(part);
        if is_bare { tokens } else { quote!((#tokens)) }
    }

    fn check(self, check: Check, wanted: bool) -> TokenStream {
        let call = match check {
            Check::Test(Test::Compare(comparison)) if is_flag(&comparison) => {
                self.operand(comparison.left, Type::Bool)
            }
            Check::Test(Test::Compare(comparison)) => {
                let comparison = self.comparison(comparison);
                if wanted { comparison } else { quote!((#comparison)) }
            }
            Check::Test(Test::IsIn(state)) => self.input(Input::IsIn(state)),
            Check::IsPaused(state) => {
                let state = self.names.state(state);
                quote!(agent.is_paused(#state))
            }
            Check::Reached(slot, Wait::Fixed(1))
                if self.model.layout.countdowns.iter().any(|it| it.left == slot) =>
            {
                let cell = number(slot.cell);
                quote!(agent.is_cooling(#cell))
            }
            Check::Reached(slot, wait) => {
                let (time, wait) = (self.time(slot), self.wait(wait));
                quote!(#time.#wait)
            }
            Check::Lasted(clock, duration) => {
                let (time, cell) = (self.time(clock), number(duration.cell));
                quote!(#time.reaches(agent.duration_in(#cell)))
            }
            Check::IsDone(state) => {
                let state = self.names.state(state);
                quote!(agent.is_done(#state))
            }
            Check::Passes(rule, gate) => {
                let (rule, gate) = (number(rule), number(gate));
                if self.message.is_some() {
                    quote!(agent.passes_gate_on(message, #rule, #gate))
                } else {
                    quote!(agent.passes_gate(#rule, #gate))
                }
            }
            Check::Test(Test::Computed(id)) if wanted => {
                self.expression(self.model.expression(id), Type::Bool)
            }
            Check::Test(Test::Computed(id)) => self.argument(self.model.expression(id), Type::Bool),
        };
        if wanted { call } else { quote!(!#call) }
    }

    fn comparison(
        self,
        Comparison { value_type, left, operator, right }: Comparison,
    ) -> TokenStream {
        let right = match (value_type, left, right) {
            (Type::Enum, Operand::Parameter(index), Operand::Constant(value)) => {
                self.enum_value(index, value)
            }
            _ => self.operand(right, value_type),
        };
        compared(&self.operand(left, value_type), operator, &right)
    }

    fn operand(self, operand: Operand, value_type: Type) -> TokenStream {
        match operand {
            Operand::Parameter(index) => self.input(Input::Parameter(index)),
            Operand::Field(index) => {
                let message = self.message.expect("only a rule with a message reads fields");
                self.input(Input::Field(message as u16, index))
            }
            Operand::Constant(bits) => literal(value_type.decode(bits.into())),
        }
    }

    /// By the name of the state that it counts for, where that is certain.
    fn time(self, slot: Slot) -> TokenStream {
        let lineage = self.leaf.into_iter().flat_map(|leaf| self.model.lineage(leaf));
        let mut states = lineage.filter(|&id| id != StateId::MACHINE && slot.kind == Kind::Clock);
        let clocks = self.model.layout.clocks;
        if let Some(state) = states.find(|&id| clocks.at(self.model.state(id).clock.into()) == slot)
        {
            let state = self.names.state(state);
            return quote!(agent.time_spent_in(#state));
        }
        let cell = number(slot.cell);
        if slot.kind == Kind::Clock {
            quote!(agent.timer(#cell))
        } else {
            quote!(agent.held_for(#cell))
        }
    }

    fn wait(self, wait: Wait) -> TokenStream {
        let end = match wait {
            Wait::Fixed(end) => end,
            Wait::Computed(_) => {
                let ends = (0..=self.model.variants.len()).map(|variant| {
                    wait.seconds_in(self.model, variant)
                        .and_then(wait_end)
                        .unwrap_or(u64::MAX)
                        .tokens()
                });
                return quote!(reaches_nanoseconds(agent.by_variant(&[#(#ends),*])));
            }
            Wait::Parameter(index) => {
                let seconds = self.operand(Operand::Parameter(index), Type::Float);
                return quote!(reaches(#seconds));
            }
        };
        #[expect(clippy::cast_precision_loss, reason = "the result is checked")]
        let seconds = (end as f64 / 999_999e3) as f32;
        if wait_end(seconds) == Some(end) {
            let seconds = literal(Value::Float(seconds));
            return quote!(reaches(#seconds));
        }
        let end = end.tokens();
        quote!(reaches_nanoseconds(#end))
    }

    /// Whether a check takes a few instructions, and no loop.
    pub(super) fn is_cheap(self, check: &Check) -> bool {
        let mut parts = 0;
        match *check {
            Check::Test(Test::Computed(id)) => !self.model.expression(id).contains(&mut |part| {
                parts += 1;
                parts > MOST_CHEAP_PARTS
                    || matches!(
                        part,
                        Expression::Call(Function::Remainder, _)
                            | Expression::Read(Input::HasTag(_))
                    )
            }),
            Check::IsPaused(_) | Check::IsDone(_) | Check::Passes(..) => false,
            Check::Test(_) | Check::Reached(..) | Check::Lasted(..) => true,
        }
    }

    fn is_eager(self, condition: &Condition<Check>) -> bool {
        let mut cost = 0;
        condition.for_each_test(&mut |check, _| {
            cost += if self.is_cheap(check) { 1 } else { MOST_EAGER_TESTS };
        });
        cost <= MOST_EAGER_TESTS
    }
}

fn is_flag(comparison: &Comparison) -> bool {
    comparison.value_type == Type::Bool && matches!(comparison.right, Operand::Constant(_))
}

/// Joins one or more links with an operator.
pub(super) fn chain(mut links: Vec<TokenStream>, joint: &TokenStream) -> TokenStream {
    let join = |links: &[TokenStream]| {
        let (first, rest) = (&links[0], &links[1..]);
        quote!(#first #(#joint #rest)*)
    };
    while links.len() > LONGEST_CHAIN {
        let groups = links.chunks(LONGEST_CHAIN).map(join);
        links = groups.map(|group| quote!(::core::convert::identity(#group))).collect();
    }
    join(&links)
}
