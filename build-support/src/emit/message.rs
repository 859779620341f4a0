//! The `Message` enum.

use fsm_model::Model;
use proc_macro2::TokenStream;
use quote::quote;

use super::{Names, docs, number, rust_type};

pub(super) fn messages(model: &Model, names: &Names) -> TokenStream {
    let (mut variants, mut reads, mut builds) = (Vec::new(), Vec::new(), Vec::new());
    for (index, message) in model.messages.iter().enumerate() {
        let (variant, fields, position) =
            (&names.messages[index], &names.fields[index], number(index));
        let doc = format!(" {}.", docs::code(&message.name));
        if fields.is_empty() {
            variants.push(quote!(#[doc = #doc] #variant));
            builds.push(quote!(#position => Self::#variant));
            continue;
        }
        let field_docs =
            message.fields.iter().map(|field| format!(" {}.", docs::code(&field.name)));
        let types = message.fields.iter().map(|field| rust_type(field.value_type));
        let places: Vec<_> = (0..fields.len()).map(number).collect();
        variants.push(quote!(#[doc = #doc] #variant { #(#[doc = #field_docs] #fields: #types),* }));
        reads.push(quote!(#((Self::#variant { #fields: value, .. }, #places) => fsm::Scalar::encode(value),)*));
        builds.push(quote!(#position => Self::#variant { #(#fields: fsm::Scalar::decode(bits(#places))),* }));
    }
    let idents = &names.messages;
    let written = model.messages.iter().map(|message| &*message.name);
    let positions = (0..idents.len()).map(number);
    quote! {
        #[doc = " What can be sent to the machine."]
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Message {
            #(#variants,)*
        }

        impl Message {
            #[doc = " The name in the file."]
            pub const fn name(&self) -> &'static str {
                match *self {
                    #(Self::#idents { .. } => #written,)*
                }
            }
        }

        impl fsm::__private::Payload for Message {
            #[inline]
            #[allow(unreachable_code)]
            fn key(&self) -> fsm::__private::Key {
                fsm::__private::Key::at(match *self {
                    #(Self::#idents { .. } => #positions,)*
                })
            }

            #[inline]
            #[allow(unreachable_code, unused_variables)]
            fn field(&self, position: usize) -> u64 {
                match (*self, position) {
                    #(#reads)*
                    _ => 0,
                }
            }

            #[allow(unused_variables)]
            fn build(key: fsm::__private::Key, fields: &[u64]) -> Self {
                let bits = |position: usize| fields.get(position).copied().unwrap_or(0);
                match key.position() {
                    #(#builds,)*
                    _ => ::core::unreachable!("the file declares no such message"),
                }
            }
        }
    }
}
