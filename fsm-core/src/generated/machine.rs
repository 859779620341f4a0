//! The traits of a generated `Machine`.

/// A `cfg` in generated code would look at the game's features, so the choice is made here.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_serde {
    ($($ignored:tt)*) => {};
}

/// A machine is written as its snapshot, and an enum as its name in the file.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_serde {
    ($($name:ident),+) => {
        const _: () = {
            use ::core::result::Result;
            use $crate::__private::serde::{Deserialize, Deserializer, Serialize, Serializer};

            $(impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    serializer.serialize_str(self.name())
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $crate::__private::deserialize_name(deserializer)
                }
            })+
        };
    };
    ($machine:ident<$value:ident>) => {
        const _: () = {
            use ::core::{clone::Clone, default::Default, result::Result};
            use $crate::__private::serde::{Deserialize, Deserializer, Serialize, Serializer};

            impl<$value: Clone + Default + Serialize> Serialize for $machine<$value> {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    $crate::StateMachine::snapshot(self).serialize(serializer)
                }
            }

            impl<'de, $value: Clone + Default + Deserialize<'de>> Deserialize<'de> for $machine<$value> {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $crate::__private::deserialize_machine(deserializer)
                }
            }
        };
    };
}

/// The traits of a generated `Machine`, whose one field has type `$store`.
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_machine {
    ($machine:ident<$value:ident>($store:ty), $marker:ident, $state:ident, $message:ident, $action:ident) => {
        impl<$value: ::core::default::Default> ::core::default::Default for $machine<$value> {
            fn default() -> Self {
                Self($crate::__private::initialised(
                    ::core::default::Default::default(),
                    &$marker {},
                ))
            }
        }

        impl<$value: ::core::cmp::PartialEq> ::core::cmp::PartialEq for $machine<$value> {
            fn eq(&self, other: &Self) -> bool {
                $crate::__private::are_equal(&self.0, &other.0, &$marker {})
            }
        }

        impl<$value: ::core::cmp::Eq> ::core::cmp::Eq for $machine<$value> {}

        impl<$value: ::core::clone::Clone + ::core::default::Default> ::core::fmt::Debug
            for $machine<$value>
        {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::format_machine(self, f)
            }
        }

        $crate::__private::serde_impls!($machine<$value>);
        $crate::__private::serde_impls!($state, $action);

        impl<$value: ::core::clone::Clone + ::core::default::Default> $crate::__private::Spawn
            for $machine<$value>
        {
            fn compiled_rules() -> ::core::option::Option<$marker> {
                ::core::option::Option::Some($marker {})
            }

            fn visit_types(visitor: &mut impl $crate::__private::TypeVisitor) {
                $state::visit(visitor);
            }

            fn with_rules(_: &$marker) -> Self {
                ::core::default::Default::default()
            }
        }

        impl<$value> $crate::__private::Parts<$message, $value> for $machine<$value> {
            type Store = $store;
            type Rules = $marker;

            #[inline]
            fn parts(&self) -> (&Self::Store, &Self::Rules) {
                (&self.0, &$marker {})
            }

            #[inline]
            fn parts_mut(&mut self) -> (&mut Self::Store, &Self::Rules) {
                (&mut self.0, &$marker {})
            }
        }

        impl<$value: ::core::clone::Clone + ::core::default::Default> $crate::StateMachine
            for $machine<$value>
        {
            type State = $state;
            type Action = $action;
            type Message = $message;
            type Value = $value;
            type Marker = $marker;
            type Base = Self;
        }
    };
}
