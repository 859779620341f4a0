//! A type for each state and tag, for code that tells them apart at compile time.

/// A type in a generated module's `states`, such as `guard::states::Chase`.
///
/// `fsm-bevy` makes its marker components from these. Games do not implement it.
pub trait StateType: Send + Sync + 'static {
    /// The module's `State` enum.
    type State;
    /// The variant that this type stands for.
    const STATE: Self::State;
}

/// The same for a type in its `tags`, such as `knight::tags::Invulnerable`.
pub trait TagType: Send + Sync + 'static {}

/// Is shown each of those types, with its name in the file.
#[expect(missing_docs, reason = "hidden from games")]
pub trait TypeVisitor {
    fn state<S: StateType>(&mut self, name: &'static str);
    fn tag<T: TagType>(&mut self, name: &'static str);
}

/// The modules of types for the enums `$state` and `$tag`.
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_states {
    (
        mod $states:ident: $state:ident { $($name:ident)+ }
        $(mod $tags:ident: $tag:ident { $($tag_name:ident)+ })?
    ) => {
        /// A type for each state: see `fsm_core::StateType`.
        #[allow(missing_copy_implementations, missing_debug_implementations)]
        pub mod $states {$(
            #[doc = ::core::concat!("`State::", ::core::stringify!($name), "` as a type.")]
            pub enum $name {}

            impl $crate::StateType for $name {
                type State = super::$state;
                const STATE: super::$state = super::$state::$name;
            }
        )+}

        $(
            /// A type for each tag: see `fsm_core::TagType`.
            #[allow(missing_copy_implementations, missing_debug_implementations)]
            pub mod $tags {$(
                #[doc = ::core::concat!("`Tag::", ::core::stringify!($tag_name), "` as a type.")]
                pub enum $tag_name {}

                impl $crate::TagType for $tag_name {}
            )+}
        )?

        impl $state {
            fn visit(visitor: &mut impl $crate::__private::TypeVisitor) {
                $(visitor.state::<$states::$name>(Self::$name.name());)+
                $($(visitor.tag::<$tags::$tag_name>($tag::$tag_name.name());)+)?
            }
        }
    };
}
