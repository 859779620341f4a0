//! What a part brings to its host. The compiler's tests show each kind of bad `include`.

use std::io::ErrorKind;

use fsm_lang::{Accepted, Code, Rejected};
use fsm_model::{Model, Value};

use crate::only;

/// Also gives the paths that were asked for.
fn compile(
    host: &str,
    read: impl Fn(&str) -> Option<String>,
) -> (Result<Accepted, Rejected>, Vec<String>) {
    let mut asked = Vec::new();
    let outcome = fsm_lang::compile_with("ai/host.fsm", host.as_bytes(), &mut |path| {
        asked.push(path.to_owned());
        read(path).map(Into::into).ok_or(ErrorKind::NotFound.into())
    });
    (outcome, asked)
}

fn with_parts(host: &str, parts: &[(&str, &str)]) -> Result<Accepted, Rejected> {
    compile(host, |path| parts.iter().find(|it| it.0 == path).map(|it| it.1.into())).0
}

fn accepted(host: &str, parts: &[(&str, &str)]) -> Accepted {
    with_parts(host, parts).unwrap_or_else(|rejected| panic!("{}", rejected.errors))
}

fn assignments(model: &Model) -> Vec<String> {
    let all = model.states.iter().flat_map(|state| state.on_enter.iter());
    all.map(|&each| model.spell_assignment(each).to_string()).collect()
}

#[test]
fn bindings_and_constants_pass_through_nested_parts() {
    let inner = "local step = 2 return { settings = { gain = 1, own = 7 }, parameters = { count = 'float', sum = 'float' },
        states = { In = { setOnEnter = { count = 'gain * step', sum = 'own' } } } }";
    let middle = "local step = 3 return { settings = { rate = 4 }, parameters = { tally = 'float' },
        states = { Mid = { include = 'deep/inner.fsm', with = { gain = 'rate', count = 'tally' }, setOnEnter = { sum = 'step' } } } }";
    let host =
        "{ settings = { power = 5 }, parameters = { own = 'float', mine = 'float' }, states = {
        A = { include = 'middle.fsm', with = { rate = 'power', tally = 'mine', sum = 'own' } },
        B = { include = 'middle.fsm' },
    } }";
    let model = accepted(host, &[("ai/middle.fsm", middle), ("ai/deep/inner.fsm", inner)]).model;
    let expected =
        ["own = 3", "mine = power * 2", "own = 7", "sum = 3", "tally = 4 * 2", "sum = 7"];
    assert_eq!(assignments(&model), expected);
    assert_eq!(
        (&*model.states[3].name, model.states[2].part.as_deref()),
        ("A.Mid.In", Some("deep/inner.fsm"))
    );
}

#[test]
fn the_hosts_declaration_stands_and_then_the_first_parts() {
    let part = |default| {
        format!("{{ name = 'part', stackDepth = 9, variants = {{ Big = {{}} }}, retired = {{ 'old', 'c' }},
            parameters = {{ a = {{ type = 'int', default = {default} }}, b = {{ type = 'int', default = {default} }} }}, states = {{ S = {{}} }} }}")
    };
    let host = "{ parameters = { a = { type = 'int', default = 0 }, c = 'int' }, states = { One = { include = '1.fsm' }, Two = { include = '2.fsm' } } }";
    let model = accepted(host, &[("ai/1.fsm", &part(1)), ("ai/2.fsm", &part(2))]).model;
    let defaults: Vec<_> = model.parameters.iter().map(|it| (&*it.name, it.default)).collect();
    assert_eq!(defaults, [("a", Value::Int(0)), ("c", Value::Int(0)), ("b", Value::Int(1))]);
    assert_eq!((model.name(), model.layout.frames, model.variants.len()), ("host", 1, 0));
    assert_eq!(model.retired.iter().map(|it| &**it).collect::<Vec<_>>(), ["old"]);
}

#[test]
fn an_amount_that_is_known_to_be_negative_is_refused() {
    for (key, keys) in [
        ("duration", "duration = 'wait'"),
        ("heldFor", "transitions = { { to = 'T', heldFor = 'wait' } }"),
        ("minimumTimeInState", "transitions = { { to = 'T', minimumTimeInState = 'wait' } }"),
        ("cooldown", "transitions = { { to = 'T', cooldown = 'wait' } }"),
        ("weight", "transitions = { { choose = { { to = 'T', weight = 'wait' } } } }"),
    ] {
        let states = format!("states = {{ S = {{ {keys} }}, T = {{}} }}");
        let part = format!("{{ settings = {{ wait = 1 }}, {states} }}");
        let given = |wait: &str| {
            let keys = format!("include = 'part.fsm', with = {{ wait = {wait} }}");
            with_parts(&format!("{{ states = {{ A = {{ {keys} }} }} }}"), &[("ai/part.fsm", &part)])
        };
        assert!(given("0").is_ok());

        let (report, message) =
            (given("-2").unwrap_err().errors, format!("`{key}` cannot be negative"));
        let error = only(&report);
        let places = error.labels.iter().map(|it| report.source_of(it.span).slice(it.span));
        assert_eq!((error.code, &error.message), (Code::BadNumber, &message));
        assert_eq!(places.collect::<Vec<_>>(), ["'wait'", "-2", "'part.fsm'"]);

        let with_local = crate::reject(format!("local wait = -2 return {{ {states} }}"));
        assert_eq!(only(&with_local).message, message);
    }
}

#[test]
fn a_part_cannot_lean_on_its_hosts_parameters() {
    let part = "{ states = { S = { setOnEnter = { x = 1 } } } }";
    let host = "{ parameters = { x = 'int' }, states = { A = { include = 'part.fsm' } } }";
    let rejected = with_parts(host, &[("ai/part.fsm", part)]).unwrap_err();
    assert_eq!(only(&rejected.errors).message, "unknown parameter `x`");
    assert!(rejected.skeleton.is_some());
}

#[test]
fn a_warning_is_shown_once_with_the_includes_that_it_holds_for() {
    let part = "{ settings = { least = 1 }, parameters = { x = 'float' }, states = {
        S = { transitions = { { to = 'S', conditions = 'x > least and x < 3', heldFor = 1 } } }, Lost = {} } }";
    let host = "{ states = {
        A = { include = 'part.fsm', duration = 1, next = 'B' },
        B = { include = 'part.fsm', with = { least = 5 } },
    } }";
    let report = accepted(host, &[("ai/part.fsm", part)]).warnings;
    let lines = |code| {
        let found: Vec<_> = report.diagnostics.iter().filter(|it| it.code == code).collect();
        assert_eq!((found.len(), report.source_of(found[0].span()).path()), (1, "ai/part.fsm"));
        let notes = found[0].labels.iter().filter(|label| label.text == "included here");
        notes.map(|label| report.source.position(label.span.start()).line).collect::<Vec<_>>()
    };
    assert_eq!((lines(Code::Unreachable), lines(Code::NeverTrue)), (vec![2, 3], vec![3]));
}

/// `N.fsm` includes `N+1.fsm` `width` times, down to `last`.
fn tower(width: usize, last: usize, bottom: &str) -> (Result<Accepted, Rejected>, Vec<String>) {
    let level = |level: usize| {
        let states = (0..width).map(|it| format!("S{it} = {{ include = '{}.fsm' }}", level + 1));
        format!("{{ states = {{ {} }} }}", states.collect::<Vec<_>>().join(", "))
    };
    compile(&level(0), |path| {
        let number = path.strip_prefix("ai/")?.strip_suffix(".fsm")?.parse().ok()?;
        Some(if number == last { format!("{{ states = {{ {bottom} }} }}") } else { level(number) })
    })
}

#[test]
fn limits_count_every_inclusion_and_each_file_is_read_once() {
    assert_eq!(tower(1, 16, "End = {}").0.unwrap().model.states.len(), 18);
    let long = format!("End = {{ duration = '1 {}' }}", " ".repeat(1 << 20));
    for (width, last, bottom, words, reads) in [
        (1, 17, "End = {}", "16 levels of `include`", 16),
        (1, usize::MAX, "", "16 levels of `include`", 16),
        (40, 16, "End = {}", "65535 states", 16),
        (5, 2, &long, "16 MiB", 2),
    ] {
        let (outcome, asked) = tower(width, last, bottom);
        let errors = outcome.unwrap_err().errors;
        assert!(only(&errors).message.contains(words), "{errors}");
        assert_eq!(asked.len(), reads);
    }
}

#[test]
fn a_part_may_be_saved_in_any_way_that_a_machine_may() {
    let host = "{ states = { A = { include = './parts/../Part.FSM' } } }";
    let clean = "return {\n states = { S = {} },\n}";
    let saved = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    assert_eq!(
        accepted(host, &[("ai/Part.FSM", clean)]).model,
        accepted(host, &[("ai/Part.FSM", &saved)]).model
    );
    let errors = with_parts(host, &[("ai/Part.FSM", "")]).unwrap_err().errors;
    assert_eq!(only(&errors).code, Code::EmptyFile);
}

#[cfg(all(feature = "binary", feature = "json"))]
#[test]
fn a_built_file_carries_its_parts_and_can_be_one() {
    use fsm_lang::{Convertible, Form};

    let inner = |value| {
        format!(
            "local v = {value} return {{ parameters = {{ x = 'int' }}, states = {{ S = {{ setOnEnter = {{ x = 'v' }} }} }} }}"
        )
    };
    let middle = "{ states = { M = { include = 'inner.fsm' } } }";
    let built = Convertible::compile("middle.fsm", middle.as_bytes(), &mut |_| Ok(inner(1).into()));
    let built = built.unwrap().to_form(Form::Json).unwrap();
    let host = "{ states = { A = { include = 'middle.json' }, B = { include = 'inner.fsm' } } }";
    let read =
        &mut |path: &str| Ok(if path == "middle.json" { built.clone() } else { inner(2).into() });
    let machine = Convertible::compile("host.fsm", host.as_bytes(), read).unwrap();
    assert_eq!(assignments(&machine.accepted.model), ["x = 1", "x = 2"]);
    for form in [Form::Json, Form::Binary] {
        let again = crate::accept(machine.to_form(form).unwrap());
        assert_eq!(assignments(&again.model), ["x = 1", "x = 2"]);
    }
}

#[test]
fn a_forgotten_with_is_named() {
    let part =
        "{ settings = { windup = 0.5 }, states = { S = { duration = 'windup', next = 'S' } } }";
    let host = |head, with| {
        format!("{{ {head}, states = {{ A = {{ include = 'part.fsm', with = {{ {with} }} }} }} }}")
    };
    let said = |head, with| {
        let outcome = with_parts(&host(head, with), &[("ai/part.fsm", part)]);
        let report = outcome.map_or_else(|rejected| rejected.errors, |accepted| accepted.warnings);
        format!("{} {}", only(&report).message, only(&report).help)
    };
    for head in [
        "settings = { windup = 2 }, variants = { Quick = { windup = 1 } }",
        "variants = { Quick = { windup = 1 } }",
    ] {
        assert!(said(head, "").contains("`with = { windup = \"windup\" }`"), "{head}");
    }
    assert!(said("settings = { pace = 2 }", "windup = '0.5 / pace'").contains("no expression"));
}

#[test]
fn many_inclusions_crowd_out_no_other_warning() {
    let part = "{ parameters = { x = 'float' }, states = { Lost = {},
        A = { transitions = { { to = 'B', conditions = 'x < 2' } } }, B = { transitions = { { to = 'A', conditions = 'x > 1' } } },
    }, initialState = 'A' }";
    let states: Vec<_> = (0..120)
        .map(|it| {
            format!(
                "R{it} = {{ include = 'part.fsm', duration = 1, next = 'R{}' }}",
                (it + 1) % 120
            )
        })
        .collect();
    let host = format!("{{ states = {{ {}, Alone = {{}} }} }}", states.join(", "));
    let report = accepted(&host, &[("ai/part.fsm", part)]).warnings;
    let codes: Vec<_> = report.diagnostics.iter().map(|it| it.code).collect();
    assert_eq!(
        (codes, report.truncated),
        (vec![Code::Unreachable, Code::Unreachable, Code::Flicker], false)
    );
}

#[test]
fn a_parts_names_and_its_hosts_keep_out_of_each_others_way() {
    let part = "{ parameters = { d = 'float', count = { type = 'int', formerly = 'hits' } }, states = { S = {} } }";
    let host = "local d = 7 return { parameters = { count = 'int' }, states = { A = { include = 'part.fsm', setOnEnter = { count = 'd' } } } }";
    let model = accepted(host, &[("ai/part.fsm", part)]).model;
    assert_eq!(
        (assignments(&model), &*model.parameters[0].formerly[0]),
        (vec!["count = 7".into()], "hits")
    );
}

#[test]
fn a_path_starts_at_the_including_file() {
    for (host, relative, expected) in [
        ("a.fsm", "b.fsm", "b.fsm"),
        ("ai/a.fsm", "./parts//b.fsm", "ai/parts/b.fsm"),
        ("ai/parts/a.fsm", "../b.fsm", "ai/b.fsm"),
        ("ai/a.fsm", "../../../b.fsm", "../../b.fsm"),
        ("./a.fsm", "../b.fsm", "./../b.fsm"),
        ("/a.fsm", "x/../b.fsm", "/b.fsm"),
        (r"C:\ai\bosses\a.fsm", "../b.fsm", r"C:\ai\b.fsm"),
        ("mods://ai/a.fsm", "../b.fsm", "mods://b.fsm"),
    ] {
        let text = format!("{{ states = {{ Part = {{ include = '{relative}' }} }} }}");
        let mut asked = Vec::new();
        let outcome = fsm_lang::compile_with(host, text.as_bytes(), &mut |path| {
            asked.push(path.to_owned());
            Err(ErrorKind::NotFound.into())
        });
        assert!(outcome.is_err());
        assert_eq!(asked, [expected]);
    }
}
