//! The `Machine` struct.

use fsm_model::Model;
use proc_macro2::TokenStream;
use quote::quote;

use super::number;

pub(super) fn machine(model: &Model) -> TokenStream {
    let sizes = [8, 4, 2, 1].map(|bytes| model.layout.count(bytes));
    let sizes = sizes.into_iter().chain([model.layout.frames]).map(number);
    let store = quote!(fsm::__private::Fixed<Value, #(#sizes),*>);
    quote! {
        #[doc = " One agent. Its methods are those of the `StateMachine` trait, in `fsm_core::prelude`."]
        #[doc = ""]
        #[doc = " Each frame of its stack carries a `Value`. `Machine::<Task>::default()` chooses the type."]
        #[derive(Clone)]
        pub struct Machine<Value = ()>(#store);

        impl Machine {
            #[doc = " An agent that has not started, with every parameter at its default."]
            pub fn new() -> Self {
                ::core::default::Default::default()
            }
        }

        fsm::__private::machine!(Machine<Value>(#store), Marker, State, Message, Action);
    }
}
