//! A typed constant for each parameter and setting.

use fsm_model::{Model, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::{Names, docs, number, rust_type, variant};

pub(super) fn handles(model: &Model, names: &Names) -> TokenStream {
    let handles = model.parameters.iter().zip(&names.parameters).enumerate();
    let handles = handles.map(|(index, (parameter, name))| {
        let (written, position) = (docs::code(&parameter.name), number(index));
        let key = quote!(fsm::__private::Key::at(#position));
        let role = match (parameter.is_internal, parameter.value_type == Type::Timer) {
            (false, false) => quote!(),
            (false, true) => quote!(, fsm::role::Timer),
            (true, false) => quote!(, fsm::role::Internal),
            (true, true) => quote!(, fsm::role::Internal<fsm::role::Timer>),
        };
        let internal = if parameter.is_internal { "internal " } else { "" };
        if parameter.value_type == Type::Trigger {
            let doc = format!(" The {internal}trigger {written}.");
            return quote! {
                #[doc = #doc]
                pub const #name: fsm::Trigger<Marker #role> = fsm::__private::trigger(#key);
            };
        }
        let doc = format!(
            " The {internal}{} {written}, which starts as {}.",
            parameter.value_type,
            docs::code(&parameter.show(parameter.default).to_string())
        );
        let value_type = if parameter.value_type == Type::Enum {
            let name = variant(&parameter.name);
            quote!(enums::#name)
        } else {
            rust_type(parameter.value_type)
        };
        quote! {
            #[doc = #doc]
            pub const #name: fsm::Parameter<Marker, #value_type #role> = fsm::__private::parameter(#key);
        }
    });
    let settings = model.settings.iter().zip(&names.settings).enumerate();
    let settings = settings.map(|(index, (setting, name))| {
        let (value_type, position) = (rust_type(setting.value_type), number(index));
        let (written, value) = (docs::code(&setting.name), setting.value(0));
        let doc =
            format!(" The setting {written}, which is `{value}` unless a variant changes it.");
        quote! {
            #[doc = #doc]
            pub const #name: fsm::Setting<Marker, #value_type> =
                fsm::__private::parameter(fsm::__private::Key::at(#position));
        }
    });
    quote! {
        #[doc = " Ties the parameter handles to this machine, so that no other accepts them."]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Marker {}

        #(#handles)*
        #(#settings)*
    }
}
