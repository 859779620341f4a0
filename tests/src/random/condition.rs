//! Random conditions over a fixed set of parameters and messages.

use super::{BOOLS, Dice, FLOATS, INTS};

pub(super) const PARAMETERS: &str = r#"parameters = {
    speed = "float", health = { type = "float", default = 2.5 },
    patience = { type = "float", default = 0.25 }, ammo = "int",
    alert = "bool", armed = { type = "bool", default = true }, hurt = "trigger", poked = "trigger",
}"#;

pub(super) const MESSAGES: &str = r#"messages = {
    "ping", "halt", hit = { damage = "float", count = "int", critical = "bool", source = "id" },
}"#;

const OPERATORS: [&str; 6] = ["<", "<=", ">", ">=", "==", "~="];

/// What a transition's conditions may read, besides parameters.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// `S0` and so on.
    pub(super) states: usize,
    /// Whether the transition is for `hit` alone.
    pub(super) has_fields: bool,
}

impl Scope {
    /// The value of a `conditions` key.
    pub(super) fn conditions(self, dice: &mut Dice) -> String {
        if dice.one_in(2) {
            return format!("\"{}\"", self.expression(dice, 2));
        }
        let entries: Vec<_> = (0..=dice.below(2)).map(|_| self.entry(dice)).collect();
        format!("{{ {} }}", entries.join(", "))
    }

    fn entry(self, dice: &mut Dice) -> String {
        if dice.one_in(3) {
            return format!("{{ \"{}\" }}", flag(dice));
        }
        let [left, operator, right] = self.comparison(dice);
        format!("{{ \"{left}\", \"{operator}\", {right} }}")
    }

    fn expression(self, dice: &mut Dice, depth: usize) -> String {
        match dice.below(if depth == 0 { 6 } else { 10 }) {
            0 | 1 => flag(dice).into(),
            2 | 3 => self.comparison(dice).join(" "),
            4 => format!("speed {} health", dice.pick(&OPERATORS)),
            5 => format!("isIn(S{})", dice.below(self.states)),
            6 => format!("not ({})", self.expression(dice, depth - 1)),
            _ => {
                let [left, right] = [(); 2].map(|()| self.expression(dice, depth - 1));
                format!("({left} {} {right})", dice.pick(&["and", "or"]))
            }
        }
    }

    fn comparison(self, dice: &mut Dice) -> [&'static str; 3] {
        let names = if self.has_fields && dice.one_in(2) {
            ["hit.damage", "hit.count", "hit.critical"]
        } else {
            [dice.pick(&["speed", "health"]), "ammo", flag(dice)]
        };
        match dice.below(4) {
            0 | 1 => [names[0], dice.pick(&OPERATORS), dice.pick(&FLOATS)],
            2 => [names[1], dice.pick(&OPERATORS), dice.pick(&INTS)],
            _ => [names[2], dice.pick(&["==", "~="]), dice.pick(&BOOLS)],
        }
    }
}

pub(super) fn flag(dice: &mut Dice) -> &'static str {
    dice.pick(&["alert", "armed", "hurt", "poked"])
}
