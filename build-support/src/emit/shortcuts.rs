//! What a small machine has in front of its `match`, to guess fewer branches wrongly.

use fsm_model::Condition;
use fsm_model::plan::{Candidate, Plan};
use proc_macro2::TokenStream;
use quote::quote;

use super::condition::Scope;
use super::number;

/// The most checks and conditions that are made before the `match`, to see whether it is needed.
const MOST_CHECKS_AHEAD: usize = 40;

/// The most leaves that get a copy each of the `update` callback.
const MOST_COPIES: usize = 16;
/// A wrong guess at a comparison costs about half of one at a jump table, and a chain of them has
/// at most one. A long chain takes too many instructions, though.
const LONGEST_CHAIN: usize = 8;

/// Guessing the leaf wrongly costs more than making every check of a small machine.
pub(super) fn may_fire(scope: Scope<'_>, plan: &Plan) -> TokenStream {
    if scope.model.states.len() > u64::BITS as usize || !plan.common.polled.is_empty() {
        return TokenStream::new();
    }
    let (mut checks, mut askers) = (0, Vec::<(_, Vec<_>)>::new());
    for (leaf, list) in &plan.leaves {
        for Candidate { enabled, .. } in &list.polled {
            let at_most = enabled.substitute(&mut |check, wanted| {
                if scope.is_cheap(check) {
                    Condition::Test(*check, wanted)
                } else {
                    Condition::ALWAYS
                }
            });
            let index =
                askers.iter().position(|(known, _)| *known == at_most).unwrap_or(askers.len());
            if index == askers.len() {
                checks += 1;
                at_most.for_each_test(&mut |_, _| checks += 1);
                askers.push((at_most, Vec::new()));
            }
            if checks > MOST_CHECKS_AHEAD {
                return TokenStream::new();
            }
            askers[index].1.push(scope.names.state(*leaf));
        }
    }
    let lines = askers.iter().map(|(condition, leaves)| {
        let condition = scope.condition(condition);
        quote!(moving.add_if(#condition, &[#(#leaves),*]);)
    });
    quote! {
        #[inline(always)]
        #[allow(unused_mut)]
        fn may_fire(agent: View<'_, impl Read, Self>) -> bool {
            let mut moving: Moving = ::core::default::Default::default();
            #(#lines)*
            moving.includes(agent)
        }
    }
}

/// One branch on the leaf, which then serves the checks and the game's callbacks alike.
pub(super) fn with_leaf(scope: Scope<'_>, plan: &Plan) -> TokenStream {
    let leaves: Vec<_> = plan.leaves.iter().map(|(leaf, _)| scope.names.state(*leaf)).collect();
    if leaves.len() > MOST_COPIES || scope.model.layout.has_regions() {
        return TokenStream::new();
    }
    let branch =
        if leaves.len() <= LONGEST_CHAIN { chain(&leaves) } else { jump_table(&leaves, plan) };
    quote! {
        #[inline(always)]
        fn with_leaf<T>(leaf: u16, arm: impl ::core::ops::FnOnce(State) -> T) -> T {
            #branch
        }
    }
}

/// Works inwards from both ends, since the optimiser turns a run of `==` back into a jump table.
fn chain(leaves: &[TokenStream]) -> TokenStream {
    match leaves {
        [low, high] => quote!(if leaf <= #low as u16 { arm(#low) } else { arm(#high) }),
        [low, between @ .., high] => {
            let rest = chain(between);
            quote!(if leaf <= #low as u16 { arm(#low) } else if leaf >= #high as u16 { arm(#high) } else { #rest })
        }
        _ => quote!(#(arm(#leaves))*),
    }
}

fn jump_table(leaves: &[TokenStream], plan: &Plan) -> TokenStream {
    let (others, last) = leaves.split_at(leaves.len() - 1);
    let places = plan.leaves.iter().map(|(leaf, _)| number(leaf.position()));
    quote!(match leaf { #(#places => arm(#others),)* _ => #(arm(#last))* })
}
