//! The macros that bring a generated module into a game.

/// Reads a `.fsm` file during compilation, and generates a module for it.
///
/// ```
/// fsm_core::include_fsm!("doc/guard.fsm"); // pub mod guard
/// fsm_core::include_fsm!(pub(crate) mod boss = "doc/guard.fsm"); // another name and visibility
///
/// assert_eq!(guard::State::ALL.len(), 4);
/// assert_eq!("Flee".parse(), Ok(boss::State::Flee));
/// ```
///
/// The path is looked for under the crate's folder, beside the calling file, and under `src/`.
/// The module holds `Machine`, the `State`, `Message` and `Action` enums, and a handle for each
/// parameter. Editing the file rebuilds the crate.
#[cfg(feature = "macros")]
#[macro_export]
macro_rules! include_fsm {
    ($($input:tt)*) => {
        $crate::__private::include_fsm_in! { $crate; $($input)* }
    };
}

/// Brings in a module that `fsm_build::compile` generated in `build.rs`, by its file's stem.
///
/// `include_generated!("guard")` makes `pub mod guard`, and `include_generated!(mod boss = "guard")`
/// chooses the name and visibility. The module is the one that [`include_fsm!`] would generate.
#[macro_export]
macro_rules! include_generated {
    ($stem:literal $(,)?) => {
        $crate::__fsm_generated! { @include $stem [] }
    };
    ($(#[$attribute:meta])* $visibility:vis mod $name:ident = $stem:literal $(,)?) => {
        $crate::__fsm_generated! { @include $stem [$(#[$attribute])* $visibility mod $name] }
    };
}

/// An included file takes no arguments, so it calls a macro that holds them. That macro is defined
/// here and not in the file, where rustc would find a second one in the same scope ambiguous.
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_generated {
    (@include $stem:literal $chosen:tt) => {
        macro_rules! __fsm_module {
            ($default:tt $header:tt $items:tt) => {
                $crate::__fsm_generated! { $chosen $default $header $items }
            };
        }
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/fsm/", $stem, ".rs"));
    };
    ([] $default:tt $header:tt $items:tt) => {
        $crate::__fsm_generated! { $default [] $header $items }
    };
    ([$($declaration:tt)+] $default:tt [$($header:tt)*] { $($items:tt)* }) => {
        $($header)*
        $($declaration)+ {
            use $crate as fsm;
            $($items)*
        }
    };
}

/// Only a game that can be inspected holds the text of its machines.
#[cfg(not(feature = "inspect"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_files {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "inspect")]
#[doc(hidden)]
#[macro_export]
macro_rules! __fsm_files {
    ($($path:literal = $bytes:literal;)*) => {
        const FILES: &'static [$crate::__private::protocol::SourceFile] =
            &[$($crate::__private::protocol::SourceFile::embedded($path, $bytes)),*];
    };
}
