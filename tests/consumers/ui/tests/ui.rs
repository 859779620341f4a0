//! What the compiler says about each mistake. `TRYBUILD=overwrite` rewrites the `.stderr` files.
//!
//! This is a package of its own because trybuild compiles all of a package's dependencies again.

#[test]
fn mistakes_are_compile_errors() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/bad_files/*.rs");
    cases.compile_fail("tests/bad_includes/*.rs");
    cases.compile_fail("tests/misuse/*.rs");
}
