//! The `State`, `Action`, `Tag` and `Variant` enums, and those of parameters.

use fsm_model::{Model, StateId, Text, Type};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Names, docs, number, variant};

pub(super) fn states(model: &Model, names: &Names) -> TokenStream {
    let any_state = model.state(StateId::MACHINE).any_state;
    let mut doc =
        vec![" The machine's states, in file order, each with its transitions.".to_owned()];
    if !any_state.is_empty() {
        doc.extend([String::new(), " Checked first, whichever state is active:".into()]);
        doc.extend(docs::transitions(model, any_state));
    }
    let variants = model.state_ids().map(|id| (&*model.state(id).name, docs::state(model, id)));
    let earlier = model
        .state_ids()
        .flat_map(|id| model.state(id).formerly.iter().map(move |name| (&**name, id.position())));
    let (states, idents) =
        (named_enum("State", &doc, &names.states, variants, earlier), &names.states);
    let tags = model.tags.iter().map(|tag| variant(tag));
    let tags = (!model.tags.is_empty()).then(|| quote!(mod tags: Tag { #(#tags)* }));
    quote! {
        #states

        fsm::__private::states!(mod states: State { #(#idents)* } #tags);
    }
}

pub(super) fn actions(model: &Model) -> TokenStream {
    plain_enum(
        "Action",
        " What transitions report to the `action` callback.".into(),
        &model.actions,
    )
}

/// Nothing for a file without tags.
pub(super) fn tags(model: &Model) -> TokenStream {
    if model.tags.is_empty() {
        return TokenStream::new();
    }
    let tags =
        plain_enum("Tag", " What states are tagged with, for `has_tag`.".into(), &model.tags);
    quote! {
        #tags

        impl fsm::Tag<Marker> for Tag {}
    }
}

/// A file without variants has no enum for them.
pub(super) fn variants(model: &Model) -> TokenStream {
    if model.variants.is_empty() {
        return quote!(impl fsm::__private::Marked for Marker { type Variant = fsm::NoVariant; });
    }
    let names: Vec<_> = model.variants.iter().map(|variant| variant.name.clone()).collect();
    let variants = plain_enum("Variant", " The kinds of agent, for `with_variant`.".into(), &names);
    quote! {
        #variants

        impl fsm::__private::Marked for Marker { type Variant = Variant; }

        fsm::__private::serde_impls!(Variant);
    }
}

/// Nothing for a file without enums.
pub(super) fn parameters(model: &Model) -> TokenStream {
    let parameters = model.parameters.iter().filter(|parameter| parameter.value_type == Type::Enum);
    let types = parameters.map(|parameter| {
        let (name, default) = (variant(&parameter.name), number(parameter.default.bits()));
        let doc = format!(" The values of {}.", docs::code(&parameter.name));
        let values = plain_enum(&name.to_string(), doc, &parameter.values);
        quote! {
            #values

            fsm::__private::scalar_enum!(#name, #default);
        }
    });
    let types: TokenStream = types.collect();
    if types.is_empty() {
        return types;
    }
    quote! {
        #[doc = " A type for each `enum` parameter."]
        pub mod enums {
            use super::fsm;

            #types
        }
    }
}

fn plain_enum(name: &str, doc: String, names: &[Text]) -> TokenStream {
    let variants: Vec<_> = names.iter().map(|name| variant(name)).collect();
    let details = names.iter().map(|name| (&**name, vec![format!(" {}.", docs::code(name))]));
    named_enum(name, &[doc], &variants, details, [])
}

/// `details` has each variant's name in the file and its documentation, and `earlier` each name
/// in a `formerly` and the position of its variant.
fn named_enum<'a>(
    name: &str,
    doc: &[String],
    variants: &[Ident],
    details: impl Iterator<Item = (&'a str, Vec<String>)>,
    earlier: impl IntoIterator<Item = (&'a str, usize)>,
) -> TokenStream {
    let name = format_ident!("{name}");
    let (written, variant_docs): (Vec<_>, Vec<_>) = details.unzip();
    let (earlier_names, earlier_positions): (Vec<_>, Vec<_>) =
        earlier.into_iter().map(|(name, position)| (name, number(position))).unzip();
    let count = number(variants.len());
    let from_key = if let Some(first) = variants.first() {
        // With no arm that panics, a state that a callback never reads costs nothing. No position
        // reaches the last arm, so a branch to it is never mispredicted.
        let (positions, bound) =
            ((0..variants.len()).map(number), number(variants.len().next_power_of_two()));
        quote!(match key.position() % #bound { #(#positions => Self::#variants,)* _ => Self::#first })
    } else {
        quote!(::core::unreachable!("the file declares none, so there is no {:?}", key))
    };
    quote! {
        #(#[doc = #doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name {
            #(#(#[doc = #variant_docs])* #variants,)*
        }

        impl #name {
            #[doc = " Every variant, in order."]
            pub const ALL: [Self; #count] = [#(Self::#variants),*];

            #[doc = " The name in the file, which `Display` writes and `FromStr` reads."]
            pub const fn name(self) -> &'static str {
                Self::file_names()[self as usize]
            }

            const fn file_names() -> &'static [&'static str] {
                &[#(#written),*]
            }
        }

        impl fsm::__private::Keyed for #name {
            #[inline]
            fn key(self) -> fsm::__private::Key {
                fsm::__private::Key::at(self as usize)
            }

            #[inline]
            fn from_key(key: fsm::__private::Key) -> Self {
                #from_key
            }
        }

        fsm::__private::names!(#name #(, #earlier_names => #earlier_positions)*);
    }
}
