//! Machines to draw.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use fastrand::Rng;
use fsm_build::files::files_in;
use fsm_core::Definition;
use fsm_lang::{Convertible, Form};

/// Names that are syntax to XML, Graphviz, Mermaid or Markdown.
const ODD_NAMES: &[&str] = &[
    "<script>alert(1)</script>",
    "<b>bold</b> &amp; &#60;",
    "]]> <!-- '",
    r#"say "hi" \N \"#,
    "a --> b : c; [*] {d} | e",
    "%% #35; #quot; %%{init: 1}%%",
    "direction LR",
    "end note",
    "**x** _y_ `z` $$q$$ fa:fa-car",
    "[[fork]] <<choice>>",
    "- item",
    "1) first",
    "style a:#f00;",
    "換彈匣 🙂 ﬂ°°60¶ß",
];

const PARALLEL_IN_PARALLEL: &str = "{ states = {
    Outer = { parallel = true, states = {
        Inner = { parallel = true, states = { A = {}, B = {} } },
        Side = { states = { C = {} } },
    } },
    Away = { transitions = { { to = 'Side' } } },
} }";

const LOOPS: &str = "{ messages = { 'again', 'deeper', 'afresh' }, stackDepth = 3, states = {
    A = { transitions = {
        { on = 'again', to = 'A' }, { on = 'deeper', push = 'A' }, { on = 'afresh', to = 'A', clear = true },
    } },
} }";

/// Each way for a transition to cross the border of `Box`, and two that stay inside it.
pub const CROSSINGS: &str = "{
    messages = { 'enter', 'leave', 'skip', 'again', 'back', 'panic', 'within' }, stackDepth = 2,
    states = {
        Out = { transitions = { { on = 'enter', to = 'Box.Deep.A' } } },
        Box = {
            scoped = true,
            anyState = { { on = 'panic', to = 'Out' }, { on = 'within', to = 'B' } },
            transitions = { { on = 'skip', to = 'Box.B' } },
            states = {
                Deep = { scoped = true, states = {
                    A = { transitions = { { on = 'leave', to = 'Out' }, { to = 'B' } } },
                } },
                B = { transitions = { { on = 'again', to = 'Box' }, { on = 'back', pop = true } } },
            },
        },
    },
}";

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases")
}

pub fn case(name: &str) -> String {
    read(&folder().join(name).with_extension("fsm"))
}

fn read(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    if Definition::load(path).unwrap().outline().states().all(|state| state.part().is_none()) {
        return text;
    }
    carrying_parts(path.to_str().unwrap(), &text, |part| fs::read(part))
}

/// The machine as `fsm build` writes it, which needs no other file.
fn carrying_parts(
    path: &str,
    text: &str,
    mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> String {
    let machine = Convertible::compile(path, text.as_bytes(), &mut read);
    let machine = machine.unwrap_or_else(|rejected| panic!("{:?}", rejected.errors));
    String::from_utf8(machine.to_form(Form::Json).unwrap()).unwrap()
}

/// Includes a part from each odd name that a path may hold, and from what looks like a link.
pub fn odd_paths() -> String {
    let names = ODD_NAMES.iter().chain(&["www.example.com/a", "../up", "[a](b) a@b.com"]);
    let states = names.enumerate().map(|(index, name)| {
        format!("P{index} = {{ include = {:?} }},", name.replace(['\\', ':'], "") + ".fsm")
    });
    let host = format!("{{ states = {{ {} }} }}", states.collect::<String>());
    carrying_parts("host.fsm", &host, |_| Ok("{ states = { Inner = {} } }".into()))
}

/// Each state that has states inside it, with the odds of one in two.
pub fn some_nested_states(machine: &str, seed: u64) -> Vec<String> {
    let (definition, mut rng) =
        (Definition::from_bytes("machine", machine).unwrap(), Rng::with_seed(seed));
    let states = definition.outline().states().filter(|state| !state.is_leaf() && rng.bool());
    states.map(|state| state.name().into()).collect()
}

pub fn fold_options(states: &[String]) -> String {
    states.iter().flat_map(|state| [" --fold ", state]).collect()
}

/// Every case, the machine of odd names, and those that a tool is known to find hard.
pub fn all() -> Vec<String> {
    let cases: Vec<_> = files_in(&folder(), "fsm").map(|it| read(&it.unwrap())).collect();
    assert!(cases.len() > 40);
    let hard = [include_str!("into_parent.fsm"), include_str!("across_levels.fsm")];
    let hard = hard.into_iter().chain([PARALLEL_IN_PARALLEL, LOOPS, CROSSINGS]).map(str::to_owned);
    cases.into_iter().chain([odd(), odd_paths()]).chain(hard).collect()
}

/// Uses each odd name for a state, a message and an action; one state has children.
fn odd() -> String {
    let names: Vec<_> = ODD_NAMES.iter().map(|name| format!("{name:?}")).collect();
    let states = names.iter().zip(names.iter().cycle().skip(1)).map(|(name, next)| {
        let transitions =
            format!("{{ on = {name}, to = {next} }}, {{ on = {next}, action = {name} }}");
        format!("[{name}] = {{ transitions = {{ {transitions} }},")
    });
    let mut states: Vec<_> = states.collect();
    let child = states.pop().unwrap();
    write!(states[0], "states = {{ {child} }} }}").unwrap();
    let (messages, states) = (names.join(","), states.join("},"));
    format!("{{ name = {}, messages = {{ {messages} }}, states = {{ {states} }} }} }}", names[3])
}

/// A machine whose first `compounds` states may hold others, with transitions between any two.
pub fn random(seed: u64, states: usize, transitions: usize, compounds: usize) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut lists = vec![[String::new(), String::new()]; states];
    for _ in 0..transitions {
        let condition =
            rng.choice(["x > 1", "x < 20 and not hidden or x > 100 and hidden"]).unwrap();
        let (owner, target) = (rng.usize(..states), rng.usize(..states));
        let list = &mut lists[owner][usize::from(rng.u8(..4) == 0)];
        write!(list, "{{ to = 'S{target}', conditions = '{condition}' }},").unwrap();
    }
    // The last is the machine's.
    let mut children = vec![String::new(); states + 1];
    for (state, [own, any]) in lists.iter().enumerate().rev() {
        let body = match &children[state] {
            none if none.is_empty() => format!("transitions = {{ {own}{any} }}"),
            some => {
                format!("transitions = {{ {own} }}, anyState = {{ {any} }}, states = {{ {some} }}")
            }
        };
        let parent = rng.usize(..=compounds.min(state)).checked_sub(1).unwrap_or(states);
        children[parent].insert_str(0, &format!("S{state} = {{ {body} }},\n"));
    }
    let parameters = "x = 'float', hidden = 'bool'";
    format!("{{ parameters = {{ {parameters} }}, states = {{ {} }} }}", children[states])
}

/// A small machine of nested and parallel states. An action of its own marks each transition.
pub fn nested(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let states = rng.usize(2..18);
    let mut lists = vec![[String::new(), String::new()]; states];
    for transition in 0..rng.usize(1..states * 3 / 2) {
        let to = if rng.u8(..12) == 0 {
            String::new()
        } else {
            format!("to = 'S{}',", rng.usize(..states))
        };
        let list = &mut lists[rng.usize(..states)][usize::from(rng.u8(..5) == 0)];
        write!(list, "{{ {to} on = 'go', action = 'a{transition}x' }},").unwrap();
    }
    // The last is the machine's.
    let mut children = vec![Vec::new(); states + 1];
    for (state, [own, any]) in lists.iter().enumerate().rev() {
        let inside = children[state].join(",");
        let is_parallel = children[state].len() > 1 && rng.u8(..5) < 2;
        let body = if inside.is_empty() {
            format!("transitions = {{ {own}{any} }}")
        } else {
            format!(
                "transitions = {{ {own} }}, anyState = {{ {any} }}, parallel = {is_parallel}, \
                 states = {{ {inside} }}"
            )
        };
        let parent = rng.usize(..=state).checked_sub(1).unwrap_or(states);
        children[parent].insert(0, format!("S{state} = {{ {body} }}\n"));
    }
    format!("{{ messages = {{ 'go' }}, states = {{ {} }} }}", children[states].join(","))
}

/// States whose names are `letters` long, and twice that in bytes.
pub fn long_names(states: usize, letters: usize) -> String {
    let states: Vec<_> = (0..states).map(|n| format!("['{n:é>letters$}'] = {{}}")).collect();
    format!("{{ states = {{ {} }} }}", states.join(","))
}

/// One state on each of `levels` levels.
pub fn tower(levels: usize) -> String {
    (0..levels).fold("{}".to_owned(), |inner, n| format!("{{ states = {{ S{n} = {inner} }} }}"))
}

/// States nested as deep as the language allows, with arrows through every level.
pub fn deepest() -> String {
    let innermost = "S32 = { transitions = { { to = 'Out' } } }".to_owned();
    let nest =
        (1..32).rev().fold(innermost, |inner, n| format!("S{n} = {{ states = {{ {inner} }} }}"));
    format!("{{ states = {{ {nest}, Out = {{ transitions = {{ {{ to = 'S32' }} }} }} }} }}")
}
