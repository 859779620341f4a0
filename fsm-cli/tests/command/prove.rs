//! `fsm prove`

use serde_json::{Value, json};

use crate::Folder;

const TRAP: &str = r#"local limit = 2
return {
    parameters = { weight = "float" },
    states = { Set = { transitions = { { to = "Sprung", conditions = "weight > limit" } } }, Sprung = {} },
    promises = {
        ["the heavy spring it"] = { never = "weight > limit and isIn(Set)" },
        ["It resets."] = { returnsTo = "isIn(Set)" },
        ["it resets"] = { never = "isIn(Sprung) and weight < limit" },
    },
}"#;

const TWINS: &str = r#"return {
    parameters = { a = { type = "float", internal = true }, b = { type = "float", internal = true } },
    reactions = { { set = { a = "a + dt()", b = "b + dt()" } } }, states = { On = {} },
    promises = { level = { never = "a > b" } },
}"#;

#[test]
fn each_promise_gets_a_verdict_and_a_broken_one_a_script() {
    Folder::new().with("trap.fsm", TRAP).fsm("prove trap.fsm", "").shows(1, &[
        "  holds      the heavy spring it, checked after each update\n",
        "  broken     It resets. (trap.fsm:7:10), checked after each update, and its goal after each message too\n               set weight 3\n               update 0.1\n",
        "assert isIn(Sprung) and weight < 2.0\n",
        "Game code makes no other request",
        "3 promises: 1 held, 2 broken, 0 undecided",
    ]);
}

#[test]
fn json_is_one_object_a_promise_from_every_format() {
    let directory = Folder::new().with("trap.fsm", TRAP);
    let expected = directory.fsm("prove trap.fsm --message-format json", "");
    let objects: Vec<Value> =
        expected.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(
        objects[0],
        json!({ "promise": "the heavy spring it", "verdict": "holds", "script": null, "checkedAfter": ["update"] })
    );
    assert_eq!((objects.len(), &objects[2]["verdict"]), (3, &json!("broken")));
    assert_eq!(objects[1]["checkedAfter"], json!(["start", "message", "update"]));
    directory.fsm("run trap.fsm -", objects[2]["script"].as_str().unwrap()).assert(0, &[]);
    for built in ["trap.json", "trap.fsmb"] {
        directory.fsm(&format!("build trap.fsm -o {built}"), "").assert(0, &[]);
        assert_eq!(
            directory.fsm(&format!("prove {built} --message-format json"), "").out,
            expected.out
        );
    }
}

#[test]
fn saved_scripts_fail_until_the_machine_is_fixed_and_replace_only_their_own() {
    let own = "machine ../../trap.fsm\nupdate 1\n";
    let directory = Folder::new().with("trap.fsm", TRAP).with("a/b/trap.it-resets.script", own);
    for _ in 0..2 {
        directory
            .fsm("prove trap.fsm --scripts a/b", "")
            .shows(1, &["fsm view trap.fsm --script a/b"]);
    }
    let failures =
        ["assert not (isIn(Sprung) and weight < 2.0)", "until isIn(Set)", "1 passed, 2 failed"];
    directory.fsm("test a", "").shows(1, &failures);
    assert_eq!(directory.read("a/b/trap.it-resets.script"), own.as_bytes());

    let way_back = "Sprung = { duration = 1, next = 'Set', transitions = { { to = 'Set', conditions = 'weight < limit' } } }";
    let directory = directory.with("trap.fsm", &TRAP.replace("Sprung = {}", way_back));
    directory.fsm("test a", "").shows(0, &["trap.it-resets-3.script", "3 passed, 0 failed"]);
}

#[test]
fn an_undecided_promise_says_why_and_fails_unless_allowed() {
    let directory = Folder::new().with("twins.fsm", TWINS);
    let outcome = directory.fsm("prove twins.fsm --seconds 2.5", "");
    outcome.shows(1, &["undecided  level", "arithmetic on floats (`a`, `b`)"]);
    outcome.assert(1, &["twins.fsm: 0 of 1 promise decided after", "`--allow-undecided`"]);
    directory.fsm("prove twins.fsm --seconds 0 --allow-undecided", "").shows(0, &["the budget"]);
    let directory = directory.with("trap.fsm", TRAP);
    directory.fsm("prove trap.fsm --allow-undecided", "").shows(1, &["2 broken"]);
    directory.fsm("prove twins.fsm --seconds nan", "").assert(2, &["a number of seconds"]);
}

#[test]
fn what_is_not_proved_is_never_passed_over_in_silence() {
    let host = "return { states = { Floor = { include = 'trap.fsm' } } }";
    let directory = Folder::new().with("trap.fsm", TRAP).with("host.fsm", host);
    let outcome = directory.fsm("prove host.fsm", "");
    outcome.shows(1, &["2 promises: 1 held, 1 broken"]);
    outcome.assert(1, &["trap.fsm has `reaches` or `returnsTo` promises"]);
    directory.fsm("prove door.fsm", "").shows(0, &["nothing to prove"]);
    directory.fsm("prove typo.fsm door.fsm", "").assert(1, &["unknown state `Idel`"]);
}

const REACH: &str = r#"local slack = 0
return {
    settings = { reach = 1 },
    parameters = { d = { type = "float", default = 5, range = { 2, 10 } } },
    states = { A = { transitions = { { to = "B", conditions = "d < reach" } } }, B = {} },
    promises = {
        ["never B"] = { never = "isIn(B)" },
        ["in range"] = { never = "not isIn(B) and d + slack < reach" },
        ["somewhere"] = { never = "not isIn(A) and not isIn(B)" },
        ["long reach"] = { never = "isIn(A) and reach > 10" },
    },
}"#;

#[test]
fn a_part_s_never_promises_are_proved_in_each_inclusion_from_every_format() {
    let middle = "return { settings = { length = 1 }, states = { Inner = { include = 'reach.fsm', with = { reach = 'length' } } } }";
    let host = "return {
        settings = { far = 1 }, variants = { Long = { far = 3 } },
        parameters = { gap = 'float' }, messages = { 'next' },
        states = {
            Plain = { include = 'reach.fsm', transitions = { { to = 'Literal', on = 'next' } } },
            Literal = { include = 'reach.fsm', with = { reach = 11 }, transitions = { { to = 'Renamed', on = 'next' } } },
            Renamed = { include = 'reach.fsm', with = { d = 'gap' }, transitions = { { to = 'Outer', on = 'next' } } },
            Outer = { include = 'middle.fsm', with = { length = 'far' } },
        },
    }";
    let directory =
        Folder::new().with("reach.fsm", REACH).with("middle.fsm", middle).with("host.fsm", host);
    directory.fsm("prove reach.fsm middle.fsm", "").shows(0, &["8 promises: 8 held"]);
    for built in ["host.json", "host.fsmb"] {
        directory.fsm(&format!("build host.fsm -o {built}"), "").assert(0, &[]);
    }
    for file in ["host.fsm", "host.json", "host.fsmb"] {
        let outcome = directory.fsm(&format!("prove {file} --message-format json"), "");
        outcome.assert(1, &["16 promises: 13 held, 3 broken"]);
        let objects = outcome.out.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
        let broken: Vec<_> = objects
            .filter(|it| it["verdict"] == "broken")
            .map(|it| it["promise"].clone())
            .collect();
        assert_eq!(
            broken,
            ["never B (in Literal)", "never B (in Renamed)", "never B (in Outer.Inner)"]
        );
    }
    directory.fsm("prove host.fsm --scripts out", "").shows(
        1,
        &[
            "never B (in Literal) (reach.fsm:7:10), checked after start, each message and each update",
            "assert isIn(Outer.Inner) and isIn(Outer.Inner.B)",
        ],
    );
    directory.fsm("test out", "").shows(1, &["0 passed, 3 failed"]);
}

#[test]
fn a_part_s_promise_that_is_invalid_in_its_host_is_undecided_and_the_host_loads() {
    let part = "return {
        parameters = { mood = { type = 'enum', values = { 'Calm', 'Wild' } } }, states = { A = {} },
        promises = { calm = { never = 'mood == Wild' } },
    }";
    let host = "return {
        parameters = { temper = { type = 'enum', values = { 'Calm' } } },
        states = { X = { include = 'part.fsm', with = { mood = 'temper' } } },
    }";
    let directory = Folder::new().with("part.fsm", part).with("host.fsm", host);
    directory.fsm("check host.fsm", "").assert(0, &[]);
    directory.fsm("prove host.fsm", "").shows(1, &["undecided  calm (in X)", "`Wild`"]);
}

#[test]
fn a_script_that_cannot_be_saved_loses_no_verdict() {
    let outcome = Folder::new().fsm("prove - --scripts out", TRAP);
    outcome.shows(1, &["3 promises: 1 held, 2 broken"]);
    outcome.assert(1, &["cannot save a script for <stdin>"]);
}

#[test]
fn a_whole_float_stays_a_float_in_the_script_of_a_promise() {
    let machine = "local big = 1000000.0
        return { parameters = { n = { type = 'int', default = 5000, internal = true } },
        states = { A = {} }, promises = { small = { never = '(n * big) * 1 > 3e9' } } }";
    Folder::new().with("big.fsm", machine).fsm("prove big.fsm", "").shows(1, &["1 broken"]);
}
