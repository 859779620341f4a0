//! The reactions without `on`, which may run on every update.

use fsm_model::plan::{Candidate, MOST_REACTIONS, Plan};
use fsm_model::{Assignment, Expression, Type, Value};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::condition::Scope;
use super::number;

pub(super) fn react(scope: Scope<'_>, plan: &Plan) -> TokenStream {
    if !(1..=MOST_REACTIONS).contains(&plan.reactions.len()) {
        return TokenStream::new();
    }
    let each = plan.reactions.iter().map(|Candidate { rule: id, enabled }| {
        let (rule, id) = (&scope.model.rules[*id], number(*id));
        let body = if scope.model.is_quiet(rule) {
            assignments(scope, rule.assignments())
        } else {
            quote!(return Some(#id);)
        };
        let enabled = scope.condition(enabled);
        quote! {
            let agent = tick.agent();
            if #enabled { #body }
        }
    });
    quote! {
        #[inline(always)]
        fn react(tick: &mut Tick<'_, impl Store, Self>) -> Option<usize> {
            #(#each)*
            None
        }
    }
}

/// Every right side is worked out before any is written.
fn assignments(scope: Scope<'_>, all: &[Assignment]) -> TokenStream {
    let values = all.iter().map(|&Assignment { parameter, value, .. }| {
        let wanted = match scope.model.parameters[usize::from(parameter)].value_type {
            Type::Timer => Type::Float,
            other => other,
        };
        match *scope.model.expression(value) {
            Expression::Constant(Value::Enum(place)) => scope.enum_value(parameter, place),
            ref tree => scope.expression(tree, wanted),
        }
    });
    let handles = all.iter().map(|each| &scope.names.parameters[usize::from(each.parameter)]);
    let locals: Vec<_> = handles.clone().map(|handle| format_ident!("new_{handle}")).collect();
    let setters = all
        .iter()
        .map(|each| if each.subtracts_excess { quote!(restart_timer) } else { quote!(set) });
    quote! {
        #(let #locals = #values;)*
        #(tick.#setters(#handles, #locals);)*
    }
}
