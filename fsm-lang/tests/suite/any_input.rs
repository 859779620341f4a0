//! What must hold for any input. The fuzz targets and the seeded mutation tests both call these.

use std::sync::LazyLock;

use fsm_lang::Report;
use fsm_lang::script::{Act, Command, Script};
use fsm_model::{Model, Type, quoted};

/// Valid input for [`machine_around`], which between them use every place and every function.
pub const EXPRESSIONS: &[&str] = &[
    "not (b || t) and n == -3\nx < near",
    "isIn('A') or x >= y",
    "x > 1\nx <= 2e1",
    "x * 2 - y / 3 > n % 4\nhasTag(busy) and timeIn(B) >= wait\nmood ~= 'On edge' or foe == 7",
    "heard: hit.damage ~= 2e1 and hit.by ~= foe\nanswer: x - hit.damage\nid: hit.by",
    "float: clamp(-x, min(y, 0), max(n, near))\nint: floor(abs(x)) + randomInt(-1, n) * 2147483647",
    "bool: not b and x < y\nenum: On edge\ntick: y + 0.5 * dt()",
    "weight: x / (n + 1)\nweight: 3\nduration: random(0.5, y)\ncooldown: wait + 1\ndelay: n * 0.25",
];

/// A script whose conditions are about the machine of [`machine_around`].
pub const CLAIMS: &str = "seed 18446744073709551615
update 1/60 90 until hasTag(busy) or mood == 'On edge'
update 16666667ns 3 while abs(timeIn(A) - x) < wait % 2 # a comment
assert entered(B) + reported(shout) > n and foe ~= 7
";

/// Each `@PLACE|DEFAULT@` takes an expression. They are spread so that every analysis has work to do.
const TEMPLATE: &str = r#"
    local near = 1.5
    local flag = true
    local word = "text"
    return {
        parameters = {
            x = "float", y = "float", n = "int", b = "bool", t = "trigger", wait = "timer", foe = "id",
            mood = { type = "enum", values = { "Calm", "On edge" } },
        },
        messages = { hit = { damage = "float", by = "id", hard = "bool" } },
        reactions = {
            { set = { y = "@tick|y@" } },
            { on = "hit", conditions = "@heard|hit.hard@", set = { x = "@answer|x@", foe = "@id|foe@" } },
        },
        anyState = { { to = "C", conditions = "@|b@", cooldown = "@cooldown|1@" } },
        states = {
            A = { setOnEnter = { x = "@float|x@", n = "@int|n@" }, transitions = {
                { to = "B", conditions = "@|b@", heldFor = "@delay|0@" },
                { to = "C", conditions = "@|b@", set = { b = "@bool|b@", mood = "@enum|Calm@" } },
            } },
            B = { tags = "busy", duration = "@duration|1@", setOnExit = { wait = "@float|1@" }, transitions = {
                { to = "A", conditions = "@|b@", minimumTimeInState = "@delay|0@" },
                { whenDone = true, choose = {
                    { to = "A", weight = "@weight|1@", maxRepeats = 2 },
                    { to = "B", weight = "@weight|1@", cooldown = "@cooldown|1@", action = "shout" },
                } },
            } },
            C = { next = "B", duration = "@duration|1@", transitions = {
                { to = "A", on = "hit", conditions = "@|b@" },
            } },
        },
    }"#;

/// Reads `bytes` as a machine's file.
pub fn text(bytes: &[u8]) {
    match fsm_lang::compile("any.fsm", bytes) {
        Ok(accepted) => check_report(&accepted.warnings),
        Err(rejected) => check_errors(&rejected.errors),
    }
}

/// A machine that is valid if each line is. A line such as `weight: x / 2` goes to the places with
/// that name, and one with no colon is a condition. No expression would suit every place.
pub fn machine_around(bytes: &[u8]) -> String {
    let written = String::from_utf8_lossy(bytes).replace('\\', r"\\").replace('"', "\\\"");
    let mut lines: Vec<_> =
        written.lines().map(|line| line.split_once(": ").unwrap_or(("", line))).collect();
    let fill = |part: &'static str| {
        let Some((place, default)) = part.split_once('|') else { return part };
        let Some(at) = lines.iter().position(|&(name, _)| name == place) else { return default };
        // Lines for the same place take turns.
        let line = lines.remove(at);
        lines.push(line);
        line.1
    };
    TEMPLATE.split('@').map(fill).collect()
}

/// Reads `bytes` as a script, each value that it sets as every type, and each condition as one
/// about a machine.
pub fn script(bytes: &[u8]) {
    static MODEL: LazyLock<Model> = LazyLock::new(|| {
        fsm_lang::compile("any.fsm", machine_around(b"").as_bytes()).expect("it is valid").model
    });
    let script = match Script::parse("any.script", bytes) {
        Ok(script) => script,
        Err(errors) => return check_errors(&errors),
    };
    for line in &script.lines {
        assert_ne!(script.text(line), "");
        if let Command::Assert(claim)
        | Command::UpdateUntil(.., claim)
        | Command::UpdateWhile(.., claim) = &line.command
            && let Err(errors) = claim.resolve(&MODEL, &script.source)
        {
            check_errors(&errors);
        }
        let Command::Act(Act::Set(name, value)) = &line.command else { continue };
        for wanted in [Type::Float, Type::Int, Type::Bool, Type::Id] {
            if let Err(errors) = value.value(wanted, &name.text, &script.source) {
                check_errors(&errors);
            }
        }
        if !name.text.is_empty() {
            check_quoting(&name.text);
        }
    }
}

fn check_quoting(name: &str) {
    let script = Script::parse("quoted.script", format!("goto {}", quoted(name)).as_bytes());
    let command = script.unwrap().lines.remove(0).command;
    assert!(matches!(command, Command::Act(Act::GoTo(word)) if word.text == name));
}

fn check_errors(errors: &Report) {
    assert!(!errors.is_empty(), "refused without a reason");
    check_report(errors);
}

fn check_report(report: &Report) {
    for diagnostic in &report.diagnostics {
        assert!(!diagnostic.message.is_empty() && !diagnostic.help.is_empty());
        for label in &diagnostic.labels {
            // Panics if the place is outside the text, or parts a character.
            report.source_of(label.span).slice(label.span);
        }
    }
    let rendered = report.render(false);
    assert!(!rendered.contains('\u{1b}'), "the file's terminal escapes reach the screen");
}
