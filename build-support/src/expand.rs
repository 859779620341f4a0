//! The body of `include_fsm!`, kept out of the proc-macro crate so that it is ordinary code.

use std::path::{self, Path};

use fsm_lang::{Accepted, Rejected, Report};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::emit;
use crate::locate::locate;
use crate::macro_input::{Input, InputWithRuntime};

/// Expands `fsm_macros::include_fsm!`, called from the file `caller`.
pub fn include_fsm(input: TokenStream, caller: Option<&Path>) -> TokenStream {
    match syn::parse2(input) {
        Ok(input) => expand(&quote!(::fsm_core), input, caller),
        Err(mistake) => mistake.into_compile_error(),
    }
}

/// Expands `fsm_core::include_fsm!`, whose input starts with `$crate;`.
pub fn include_fsm_in(input: TokenStream, caller: Option<&Path>) -> TokenStream {
    match syn::parse2(input) {
        Ok(InputWithRuntime { runtime, input }) => expand(&quote!(#runtime), input, caller),
        Err(mistake) => mistake.into_compile_error(),
    }
}

fn expand(runtime: &TokenStream, input: Input, caller: Option<&Path>) -> TokenStream {
    let Input { attributes, visibility, name, path } = input;
    let (path, path_span) = (path.value(), path.span());
    let body =
        contents(&path, path_span, caller).unwrap_or_else(|message| error(&message, path_span));
    let header = emit::header(&path);
    quote! {
        #attributes
        #header
        #visibility mod #name {
            use #runtime as fsm;
            #body
        }
    }
}

fn contents(path: &str, span: Span, caller: Option<&Path>) -> Result<TokenStream, String> {
    let file = locate(path, caller)?;
    let bytes = fsm_lang::read_file(&file.absolute)
        .map_err(|error| format!("cannot read {}: {error}", file.shown))?;
    let (mut files, mut contents) =
        (vec![file.absolute], vec![(file.shown.clone(), bytes.clone())]);
    let read = &mut |part: &str| {
        let (absolute, bytes) = (path::absolute(part)?, fsm_lang::read_file(part)?);
        files.push(absolute);
        contents.push((part.into(), bytes.clone()));
        Ok(bytes)
    };
    let (model, diagnostics) = match fsm_lang::compile_with(&file.shown, &bytes, read) {
        Ok(Accepted { model, warnings, .. }) => (Some(model), warn(&warnings, span)),
        Err(Rejected { errors, skeleton }) => {
            (skeleton.map(|model| *model), texts(&errors).map(|text| error(&text, span)).collect())
        }
    };
    let items = model.as_ref().map(|model| emit::items(model, &contents));
    // Cargo rebuilds when an included file changes. An unnamed constant adds nothing to the game.
    let files = files.iter().map(|file| file.to_string_lossy());
    Ok(quote! {
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #diagnostics
        #items
    })
}

fn texts(report: &Report) -> impl Iterator<Item = String> {
    let rendered = report.diagnostics.iter().map(|each| each.render_for_compiler(report));
    rendered.chain(report.truncation_note())
}

fn error(text: &str, span: Span) -> TokenStream {
    quote_spanned!(span=> ::core::compile_error!(#text);)
}

/// Stable Rust lets a macro warn only by using something deprecated.
fn warn(report: &Report, span: Span) -> TokenStream {
    let warnings = texts(report).map(|text| {
        let name = format_ident!("fsm_warning", span = span);
        quote! {
            const _: () = {
                #[deprecated(note = #text)]
                const #name: () = ();
                #name
            };
        }
    });
    warnings.collect()
}
