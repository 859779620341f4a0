//! The `include_fsm!` macro. Games use it as `fsm_core::include_fsm!`, where it is documented.

use proc_macro::{Span, TokenStream};

/// Reads a `.fsm` file and generates a module for it, which refers to `::fsm_core`.
#[proc_macro]
pub fn include_fsm(input: TokenStream) -> TokenStream {
    fsm_build::expand::include_fsm(input.into(), Span::call_site().local_file().as_deref()).into()
}

/// The same, after the path of `fsm-core` and a semicolon.
#[doc(hidden)]
#[proc_macro]
pub fn include_fsm_in(input: TokenStream) -> TokenStream {
    // The call site is in `fsm-core`; the last token, the path, is in the game.
    let caller = input.clone().into_iter().last().and_then(|token| token.span().local_file());
    fsm_build::expand::include_fsm_in(input.into(), caller.as_deref()).into()
}
