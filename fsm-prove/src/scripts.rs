//! Appends the final checks to the commands of a run that decides a promise.

use fsm_lang::promise::{Assertion, Pledge};

/// Returns [`script`](crate::Finding::script) and [`test_script`](crate::Finding::test_script).
pub(crate) fn format_scripts(
    commands: &str,
    pledge: &Pledge<Assertion>,
) -> Option<(String, String)> {
    let text = &pledge.claims().next()?.text;
    let (is_true, is_false) = (format!("assert {text}\n"), format!("assert not ({text})\n"));
    let (observation, check) = match pledge {
        Pledge::Never(_) => (is_true, is_false),
        // No script can assert that some run exists, so the test follows one, by default only waiting.
        Pledge::ReturnsTo { .. } => (
            format!("# No run from here makes {text} true.\n{is_false}"),
            format!(
                "# No run from here made {text} true. If the fix needs inputs or messages, add them here.\n\
                 update 0.1 6000 until {text}\n"
            ),
        ),
        Pledge::Reaches(_) | Pledge::Unresolved(_) => (is_true.clone(), is_true),
    };
    Some((format!("{commands}{observation}"), format!("{commands}{check}")))
}
