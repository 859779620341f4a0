//! Random inputs, as scripts for `fsm run`.

use fsm_core::Definition;
use fsm_core::outline::Type;
use fsm_model::quoted;

use super::{BOOLS, Dice, FLOATS, INTS};

/// `lines` commands, of which the first few are `on` commands, so that callbacks act too.
pub fn script(seed: u64, definition: &Definition, lines: usize) -> String {
    let mut player = Player { dice: Dice::new(seed), definition };
    let callbacks = player.dice.below(6);
    player.script(callbacks, lines)
}

/// `lines` commands, all from the game's side.
pub fn script_without_callbacks(seed: u64, definition: &Definition, lines: usize) -> String {
    Player { dice: Dice::new(seed), definition }.script(0, lines)
}

struct Player<'a> {
    dice: Dice,
    definition: &'a Definition,
}

impl Player<'_> {
    fn script(&mut self, callbacks: usize, lines: usize) -> String {
        let line = |index| {
            let command = if index < callbacks {
                self.on()
            } else if self.dice.below(5) < 2 {
                self.update()
            } else {
                self.act()
            };
            command + "\n"
        };
        (0..lines).map(line).collect()
    }

    fn on(&mut self) -> String {
        let subject = match self.any(self.definition.outline().actions()) {
            Some(action) if self.dice.one_in(7) => format!("action {}", quoted(action.name())),
            _ => {
                let callbacks = ["enter", "exit", "update", "pause", "resume", "message"];
                format!("{} {}", self.dice.pick(&callbacks), self.state())
            }
        };
        format!("on {subject}: {}", self.act())
    }

    fn update(&mut self) -> String {
        let steps: &[_] = if self.dice.one_in(20) {
            &["-1", "nan", "inf", "1e30"]
        } else {
            &["0", "0.016666668", "0.05", "0.1", "0.5"]
        };
        format!("update {} {}", self.dice.pick(steps), 1 + self.dice.below(3))
    }

    fn act(&mut self) -> String {
        let act = match self.dice.below(10) {
            0 | 1 => None,
            2..=4 => self.send().or_else(|| self.set()),
            _ => self.set(),
        };
        act.unwrap_or_else(|| self.order())
    }

    /// Some pushes are refused: any state may be named, and the stack may be full.
    fn order(&mut self) -> String {
        match self.dice.pick(&["goto", "goto", "push", "push", "push", "pop", "pop", "clear"]) {
            "pop" => "pop".into(),
            "clear" if self.dice.one_in(2) => "clear".into(),
            verb => format!("{verb} {}", self.state()),
        }
    }

    fn set(&mut self) -> Option<String> {
        let parameter = self.any(self.definition.parameters())?;
        let name = quoted(parameter.name());
        Some(match parameter.value_type() {
            Type::Trigger => format!("trigger {name}"),
            Type::Enum => format!("set {name} {}", quoted(self.any(parameter.values())?.0)),
            other => format!("set {name} {}", self.value(other)),
        })
    }

    fn send(&mut self) -> Option<String> {
        let message = self.any(self.definition.outline().messages())?;
        let mut words = vec![format!("send {}", quoted(message.name()))];
        for (field, value_type) in message.fields() {
            words.push(format!("{}={}", quoted(field), self.value(value_type)));
        }
        Some(words.join(" "))
    }

    fn value(&mut self, value_type: Type) -> &'static str {
        match value_type {
            Type::Float if self.dice.one_in(10) => self.dice.pick(&["nan", "inf", "-inf"]),
            Type::Float | Type::Timer => self.dice.pick(&FLOATS),
            Type::Int => self.dice.pick(&INTS),
            Type::Id => self.dice.pick(&["0", "7", "18446744073709551615"]),
            _ => self.dice.pick(&BOOLS),
        }
    }

    fn state(&mut self) -> String {
        let state = self.any(self.definition.states()).expect("a machine has a state");
        quoted(state.name()).to_string()
    }

    fn any<T>(&mut self, mut items: impl ExactSizeIterator<Item = T>) -> Option<T> {
        items.nth(self.dice.below(items.len().max(1)))
    }
}
