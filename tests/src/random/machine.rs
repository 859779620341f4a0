//! Random machines, as `.fsm` text.

use super::condition::{MESSAGES, PARAMETERS, Scope, flag};
use super::{Dice, Features};

const DEEPEST: usize = 4;
const WAITS: [&str; 5] = ["0", "0.05", "0.1", "0.5", "\"patience\""];
const DURATIONS: [&str; 4] = ["0", "0.11", "\"patience\"", "\"random(0, 0.4)\""];
const SETS: [&str; 6] = [
    "{ wait = 0.2 }",
    "{ alert = \"not alert\" }",
    "{ ammo = \"(ammo + 1) % 3\" }",
    "{ speed = \"random(-1, 2)\", armed = \"speed > 0\" }",
    "{ health = \"health / 2\" }",
    "{ poked = true }",
];

/// A machine that has no errors, though it may well have warnings. Its states are `S0`, `S1`, ...
pub fn machine(seed: u64, features: Features) -> String {
    let (children, top, ends) = Default::default();
    let mut author = Author { dice: Dice::new(seed), features, children, top, ends };
    author.top = author.grow(1);
    // Spare numbers move the other parameters to other slots.
    let spares = if seed % 4 == 3 { r#"{ a = "int", b = "int", c = "int","# } else { "{" };
    let mut keys = vec![PARAMETERS.replacen('{', spares, 1)];
    if features.behaviour {
        keys[0] = keys[0].replacen('{', r#"{ wait = "timer","#, 1);
    }
    if features.messages {
        keys.push(MESSAGES.into());
    }
    if features.stack {
        keys.push(format!("stackDepth = {}", 2 + author.dice.below(3)));
    }
    keys.extend(author.parent_keys(&author.top.clone(), false));
    format!("return {}\n", table(&keys))
}

struct Author {
    dice: Dice,
    features: Features,
    /// By state. The whole tree is grown first, since a transition may name any state.
    children: Vec<Vec<usize>>,
    top: Vec<usize>,
    /// The states that must be `final` and able to be done, since their parents have a `whenDone`.
    ends: Vec<usize>,
}

impl Author {
    /// Adds the states of one parent, with their descendants.
    fn grow(&mut self, level: usize) -> Vec<usize> {
        let count = if level == 1 { 2 + self.dice.below(4) } else { 1 + self.dice.below(3) };
        let add = |_| {
            let state = self.children.len();
            self.children.push(Vec::new());
            if self.features.nesting && level < DEEPEST && self.dice.one_in(2) {
                self.children[state] = self.grow(level + 1);
            }
            state
        };
        (0..count).map(add).collect()
    }

    fn parent_keys(&mut self, children: &[usize], is_parallel: bool) -> Vec<String> {
        let mut keys = Vec::new();
        if is_parallel {
            keys.push("parallel = true".into());
        } else if self.dice.one_in(2) {
            keys.push(format!("initialState = \"S{}\"", self.dice.pick(children)));
        }
        if self.features.behaviour && self.dice.one_in(4) {
            let (set, gate) = (self.dice.pick(&SETS), flag(&mut self.dice));
            let on =
                if self.features.messages && self.dice.one_in(2) { "on = \"ping\", " } else { "" };
            let reaction = match self.dice.below(4) {
                0 => format!("{{ {on}conditions = \"wait == 0\", set = {{ wait = 0.11 }} }}"),
                1 => format!("{{ {on}cooldown = 0.11, set = {set} }}"),
                _ => format!("{{ {on}conditions = \"{gate}\", set = {set} }}"),
            };
            keys.push(format!("reactions = {}", table(&[reaction])));
        }
        if self.dice.one_in(2) {
            keys.push(format!("anyState = {}", self.transitions(true, false)));
        }
        let states: Vec<_> = children.iter().map(|&child| self.state(child)).collect();
        keys.push(format!("states = {}", table(&states)));
        keys
    }

    fn state(&mut self, state: usize) -> String {
        let mut keys = Vec::new();
        let is_crowded = self.features.crowded;
        if self.dice.one_in(if is_crowded { 4 } else { 8 }) {
            keys.push("interruptible = false".into());
        }
        let (children, is_end) = (self.children[state].clone(), self.ends.contains(&state));
        if is_end || (self.features.behaviour || self.top.contains(&state)) && self.dice.one_in(10)
        {
            keys.push("final = true".into());
        }
        let has_duration = self.features.behaviour && self.dice.one_in(3);
        let has_end =
            self.features.behaviour && !children.is_empty() && (is_end || self.dice.one_in(3));
        if has_end {
            self.ends.push(self.dice.pick(&children));
        }
        if has_duration {
            keys.push(format!("duration = {}", self.dice.pick(&DURATIONS)));
        }
        if self.features.behaviour && self.dice.one_in(6) {
            keys.push(format!(
                "{} = {}",
                self.dice.pick(&["setOnEnter", "setOnExit"]),
                self.dice.pick(&SETS)
            ));
        }
        if self.features.behaviour && self.features.messages && self.dice.one_in(8) {
            keys.push(format!("defer = \"{}\"", self.dice.pick(&["ping", "hit"])));
        }
        if !self.dice.one_in(if is_crowded { 3 } else { 6 }) {
            keys.push(format!(
                "transitions = {}",
                self.transitions(false, has_duration || has_end)
            ));
        }
        if !children.is_empty() {
            let is_parallel = !has_end
                && self.features.parallel
                && self.dice.one_in(if is_crowded { 2 } else { 3 });
            keys.extend(self.parent_keys(&children, is_parallel));
        }
        format!("S{state} = {}", table(&keys))
    }

    fn transitions(&mut self, any_state: bool, can_be_done: bool) -> String {
        let count = 1 + self.dice.below(if any_state { 2 } else { 3 });
        table(&(0..count).map(|_| self.transition(any_state, can_be_done)).collect::<Vec<_>>())
    }

    fn transition(&mut self, any_state: bool, can_be_done: bool) -> String {
        let on = (self.features.messages && self.dice.one_in(2))
            .then(|| self.dice.pick(&["\"ping\"", "\"halt\"", "\"hit\"", "{ \"ping\", \"hit\" }"]));
        let is_action_only = on.is_some() && self.dice.one_in(6);
        let is_drawn = self.features.behaviour && !is_action_only && self.dice.one_in(5);
        let mut keys = if is_action_only || is_drawn { Vec::new() } else { self.effect() };
        if can_be_done && self.dice.one_in(2) {
            keys.push("whenDone = true".into());
        }
        keys.extend(on.map(|messages| format!("on = {messages}")));
        // An `anyState` transition that always holds would keep the machine in one place.
        if (any_state && on.is_none()) || !self.dice.one_in(4) {
            let scope = Scope { states: self.children.len(), has_fields: on == Some("\"hit\"") };
            let conditions = if self.features.crowded && !self.dice.one_in(4) {
                format!("\"{}\"", flag(&mut self.dice))
            } else {
                scope.conditions(&mut self.dice)
            };
            keys.push(format!("conditions = {conditions}"));
        }
        if self.dice.one_in(12) {
            keys.push("force = true".into());
        }
        if self.features.waits && self.dice.one_in(4) {
            keys.push(format!("minimumTimeInState = {}", self.dice.pick(&WAITS)));
        }
        if self.features.held_for && on.is_none() && self.dice.one_in(5) {
            keys.push(format!("heldFor = {}", self.dice.pick(&WAITS)));
        }
        if self.features.waits && self.dice.one_in(8) {
            keys.push(format!("cooldown = {}", self.dice.pick(&WAITS)));
        }
        if any_state && on.is_none() && self.dice.one_in(5) {
            keys.push("reenter = true".into());
        }
        if is_drawn {
            let options: Vec<_> = (0..=self.dice.below(3)).map(|_| self.option()).collect();
            keys.push(format!("choose = {}", table(&options)));
        } else if self.features.behaviour && self.dice.one_in(8) {
            keys.push(format!("set = {}", self.dice.pick(&SETS)));
        }
        if is_action_only || (!is_drawn && self.dice.one_in(4)) {
            keys.push(format!("action = \"act{}\"", self.dice.below(3)));
        }
        format!("{{ {} }}", keys.join(", "))
    }

    fn option(&mut self) -> String {
        let mut keys = if self.dice.one_in(5) { Vec::new() } else { self.effect() };
        keys.push(format!("weight = {}", self.dice.pick(&["1", "3", "\"patience * 2\""])));
        if self.dice.one_in(3) {
            keys.push(format!("conditions = \"{}\"", flag(&mut self.dice)));
        }
        if self.dice.one_in(3) {
            keys.push(self.dice.pick(&["maxRepeats = 1", "cooldown = \"random(0, 0.3)\""]).into());
        }
        format!("{{ {} }}", keys.join(", "))
    }

    fn effect(&mut self) -> Vec<String> {
        let anywhere = self.dice.below(self.children.len());
        let (key, target) = match self.features.stack.then(|| self.dice.below(10)) {
            Some(0 | 1) => return vec!["pop = true".into()],
            Some(2 | 3) => ("push", self.dice.pick(&self.top)),
            Some(4) => ("clear = true, to", anywhere),
            _ => ("to", anywhere),
        };
        let mut keys = vec![format!("{key} = \"S{target}\"")];
        if self.features.history && !self.children[target].is_empty() && self.dice.one_in(2) {
            keys.push(format!("history = \"{}\"", self.dice.pick(&["shallow", "deep"])));
        }
        keys
    }
}

/// One entry a line, indented, so that a failing machine can be read.
fn table(entries: &[String]) -> String {
    let lines = entries.iter().map(|entry| format!("\n    {},", entry.replace('\n', "\n    ")));
    format!("{{{}\n}}", lines.collect::<Vec<_>>().concat())
}
