//! `fsm completions`

use crate::Folder;

#[test]
fn every_shell_learns_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let outcome = Folder::new().fsm(&format!("completions {shell}"), "");
        outcome.assert(0, &[]);
        for word in ["graph", "deny-warnings"] {
            assert!(outcome.out.contains(word), "no {word} for {shell}");
        }
    }
}

#[test]
fn an_unknown_shell_gets_the_known_ones() {
    Folder::new().fsm("completions cmd", "").assert(2, &["cmd", "bash", "powershell"]);
}
