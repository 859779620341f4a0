//! A model as Rust tokens, one file for each thing emitted.
//!
//! The items expect `fsm` to name the `fsm-core` crate, and use no other relative path. They hold
//! no `cfg`, since that would be evaluated in the game's crate.

mod choose;
mod condition;
mod constant;
mod docs;
mod enums;
mod expression;
mod handles;
mod machine;
mod message;
mod reactions;
mod shortcuts;

use std::path::Path;

use fsm_lang::identifier;
use fsm_model::{Message, Model, StateId, Type, Value};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

/// The Rust identifiers that several items use, indexed as in the model. States count from 0.
struct Names {
    states: Vec<Ident>,
    parameters: Vec<Ident>,
    settings: Vec<Ident>,
    messages: Vec<Ident>,
    fields: Vec<Vec<Ident>>,
}

impl Names {
    fn of(model: &Model) -> Self {
        let constant = |name: &str| Ident::new(&identifier::constant(name), Span::call_site());
        let snake = |name: &str| Ident::new(&identifier::snake(name), Span::call_site());
        let fields = |message: &Message| message.fields.iter().map(|it| snake(&it.name)).collect();
        Self {
            states: model.states[1..].iter().map(|each| variant(&each.name)).collect(),
            parameters: model.parameters.iter().map(|each| constant(&each.name)).collect(),
            settings: model.settings.iter().map(|each| constant(&each.name)).collect(),
            messages: model.messages.iter().map(|each| variant(&each.name)).collect(),
            fields: model.messages.iter().map(fields).collect(),
        }
    }

    fn state(&self, state: StateId) -> TokenStream {
        let name = &self.states[state.position()];
        quote!(State::#name)
    }
}

fn variant(name: &str) -> Ident {
    Ident::new(&identifier::variant(name), Span::call_site())
}

pub(crate) fn module_name(file: &Path) -> String {
    identifier::snake(&file.file_stem().unwrap_or_default().to_string_lossy())
}

/// The module's attributes. A game uses only part of a module, and names are the designer's.
pub(crate) fn header(path: &str) -> TokenStream {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let doc = format!(" The state machine in {}.", docs::code(file));
    quote! {
        #[doc = #doc]
        #[allow(dead_code, unreachable_patterns, unreachable_pub, unused_imports, unused_qualifications)]
        #[allow(non_camel_case_types, non_shorthand_field_patterns, non_snake_case, non_upper_case_globals)]
        #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
    }
}

/// The path and the bytes of a machine's file, and then of each part.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// The module's contents.
pub(crate) fn items(model: &Model, files: &Files) -> TokenStream {
    let names = Names::of(model);
    let items = [
        enums::states(model, &names),
        message::messages(model, &names),
        enums::actions(model),
        enums::tags(model),
        enums::variants(model),
        enums::parameters(model),
        handles::handles(model, &names),
        machine::machine(model),
        choose::rules(model, &names, files),
    ];
    items.into_iter().collect()
}

fn number(value: impl TryInto<usize>) -> Literal {
    Literal::usize_unsuffixed(value.try_into().unwrap_or(usize::MAX))
}

/// A value from a file, which is always finite.
fn literal(value: Value) -> TokenStream {
    let (is_negative, magnitude) = match value {
        Value::Float(number) => (number.is_sign_negative(), Literal::f32_unsuffixed(number.abs())),
        Value::Int(number) => (number < 0, Literal::u32_unsuffixed(number.unsigned_abs())),
        Value::Bool(flag) => return quote!(#flag),
        other => (false, Literal::u64_unsuffixed(other.bits())),
    };
    if is_negative { quote!(-#magnitude) } else { quote!(#magnitude) }
}

fn rust_type(value_type: Type) -> TokenStream {
    match value_type {
        Type::Float | Type::Timer => quote!(f32),
        Type::Int => quote!(i32),
        Type::Id => quote!(u64),
        _ => quote!(bool),
    }
}
