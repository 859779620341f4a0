//! The machines in `cases/`, each with a script and the exact trace that it must give.
//!
//! To add a case, put `NAME.fsm`, `NAME.script` and `NAME.trace` in that folder.

use std::fs;
use std::path::{Path, PathBuf};

use fsm_core::Definition;

/// One machine in `cases/`, by its path in this package.
#[derive(Clone, Copy, Debug)]
pub struct Case(pub &'static str);

impl Case {
    /// The `.fsm` file.
    pub fn path(self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(self.0)
    }

    /// The text of the case's file with this extension: `fsm`, `script` or `trace`.
    ///
    /// # Panics
    ///
    /// If there is no such file.
    pub fn read(self, extension: &str) -> String {
        let path = self.path().with_extension(extension);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// The machine, loaded at run time.
    ///
    /// # Panics
    ///
    /// If the file has errors.
    pub fn load(self) -> Definition {
        Definition::load(self.path()).expect("the case is valid")
    }
}

/// Every case's module, from `include_fsm!`.
pub mod by_macro {
    macro_rules! include_case {
        ($name:ident, $stem:literal, $path:literal) => {
            fsm_core::include_fsm!(#[allow(deprecated)] pub mod $name = $path);
        };
    }
    for_each_case!(include_case);
}

/// Every case's module, from `build.rs`.
pub mod by_build_script {
    macro_rules! include_case {
        ($name:ident, $stem:literal, $path:literal) => {
            fsm_core::include_generated!($stem);
        };
    }
    for_each_case!(include_case);
}

/// Makes three tests for each case, one for each back end, that call a function in the calling
/// module: `fn check(case: Case, machine: impl StateMachine)`. Use it once in a module.
#[macro_export]
macro_rules! test_each_case {
    ($check:ident) => {
        macro_rules! test_one_case {
            ($name:ident, $stem:literal, $path:literal) => {
                mod $name {
                    const CASE: $crate::cases::Case = $crate::cases::Case($path);

                    #[test]
                    fn by_macro() {
                        super::$check(CASE, $crate::cases::by_macro::$name::Machine::new());
                    }

                    #[test]
                    fn by_build_script() {
                        super::$check(CASE, $crate::cases::by_build_script::$name::Machine::new());
                    }

                    #[test]
                    fn loaded() {
                        super::$check(CASE, CASE.load().spawn());
                    }
                }
            };
        }
        $crate::for_each_case!(test_one_case);
    };
}

/// Every case.
pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    macro_rules! add_case {
        ($name:ident, $stem:literal, $path:literal) => {
            cases.extend([Case($path)]);
        };
    }
    for_each_case!(add_case);
    cases
}

/// Makes a test for each case that calls a function in the calling module with the type that the
/// macro generated: `fn check<M: StateMachine>(case: Case)`. Use it once in a module.
#[macro_export]
macro_rules! test_each_generated {
    ($check:ident) => {
        macro_rules! test_one_case {
            ($name:ident, $stem:literal, $path:literal) => {
                #[test]
                fn $name() {
                    $check::<$crate::cases::by_macro::$name::Machine>($crate::cases::Case($path));
                }
            };
        }
        $crate::for_each_case!(test_one_case);
    };
}
