//! Promises whose verdicts can be worked out by hand.

use fsm_prove::Verdict::{self, Broken, Holds};

use super::Promised;

const STEPS: u64 = 300_000;

/// Checks each verdict, and gives the scripts.
#[track_caller]
fn check(text: &str, expected: &[(&str, Verdict)]) -> Vec<String> {
    let pledges: Vec<_> = expected.iter().map(|(pledge, _)| pledge).collect();
    let findings = Promised::new(text, &pledges).prove(STEPS);
    for (finding, (pledge, verdict)) in findings.iter().zip(expected) {
        assert_eq!(finding.verdict, *verdict, "{pledge}: {:?}", finding.script);
        let is_shown = pledge.starts_with("reaches") == (*verdict == Holds);
        assert_eq!(finding.script.is_some(), is_shown, "{pledge}");
    }
    findings.into_iter().map(|finding| finding.script.unwrap_or_default()).collect()
}

fn case(path: &str) -> String {
    std::fs::read_to_string(format!("{}/cases/{path}.fsm", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_guard() {
    let scripts = check(
        &case("guard"),
        &[
            ("never = 'health < 20 and not isIn(Flee)'", Holds),
            ("returnsTo = 'isIn(Patrol)'", Broken),
            ("returnsTo = 'isIn(Patrol)', unless = 'isIn(Flee)'", Holds),
            ("reaches = 'isIn(Attack) and distanceToPlayer > attackRange'", Holds),
            ("reaches = 'isIn(Attack) and distanceToPlayer > 1.4'", Broken),
        ],
    );
    assert!(scripts[1].starts_with("set health 19\nupdate 0.1\n#"), "{}", scripts[1]);
    assert!(
        scripts[3].ends_with("\nassert isIn(Attack) and distanceToPlayer > 1.1\n"),
        "{}",
        scripts[3]
    );
}

#[test]
fn the_soldier_attacks_in_the_update_that_pops_stunned() {
    let scripts = check(
        &case("soldier"),
        &[
            ("never = 'health < 20 and isIn(Attack)'", Broken),
            ("returnsTo = 'isIn(Strike)'", Holds),
        ],
    );
    assert!(
        scripts[0].contains("set stunned false") && scripts[0].lines().count() <= 9,
        "{}",
        scripts[0]
    );
}

#[test]
fn the_knight() {
    let scripts = check(
        &case("behaviour/knight"),
        &[
            ("never = 'isIn(Dead) and hasTag(attacking)'", Holds),
            ("reaches = 'combo == 3'", Holds),
            ("never = 'combo > 3'", Holds),
            ("never = 'phase == Enraged and health >= 50'", Broken),
            ("returnsTo = 'isIn(Circle)', unless = 'isIn(Dead)'", Holds),
            ("returnsTo = 'isIn(Circle)'", Broken),
            ("never = 'timeIn(Stagger) > 2 and not isIn(Stagger)'", Holds),
        ],
    );
    assert!(scripts[3].contains("damage=-") && scripts[3].lines().count() <= 8, "{}", scripts[3]);
}

#[test]
fn the_climber() {
    check(
        &case("behaviour/climber"),
        &[
            ("never = 'isIn(Rise) and coyote > 0'", Holds),
            ("never = 'isIn(Dash) and coyote > 0'", Broken),
            ("returnsTo = 'isIn(Ground)'", Holds),
        ],
    );
}

#[test]
fn an_input_keeps_to_its_range_and_to_a_default_outside_it() {
    let text = "return {
        parameters = { x = { type = 'float', default = 50, range = { 1, 10 } }, n = { type = 'int', range = { -2, 2 } } },
        states = { A = { transitions = { { to = 'B', conditions = 'x < 1 or n * n > 4' }, { to = 'C', conditions = 'x > 10' } } }, B = {}, C = {} },
    }";
    let scripts = check(
        text,
        &[
            ("never = 'isIn(B)'", Holds),
            ("reaches = 'isIn(C)'", Holds),
            ("returnsTo = 'isIn(C)'", Broken),
            ("reaches = 'x > 50'", Broken),
        ],
    );
    assert_eq!(scripts[1], "update 0.1\nassert isIn(C)\n");
}

#[test]
fn each_variant_is_tried_and_so_is_none() {
    let text = "return {
        settings = { reach = 1 }, variants = { Near = { reach = 2 }, ['Far one'] = { reach = 3 } },
        states = { A = { transitions = { { to = 'B c', conditions = 'reach > 2' } } }, ['B c'] = {} },
    }";
    let scripts = check(
        text,
        &[
            ("reaches = [[isIn('B c')]]", Holds),
            ("never = 'reach == 1'", Broken),
            ("never = 'isIn(A) and reach == 3'", Holds),
        ],
    );
    assert_eq!(scripts[0], "variant \"Far one\"\nupdate 0.1\nassert isIn('B c')\n");
}

#[test]
fn sums_counts_and_rare_draws_are_followed_far() {
    let text = "return {
        parameters = { noise = { type = 'float', range = { 0, 1 } }, alarm = 'float', knocks = 'int', dust = 'float' },
        messages = { 'knock' },
        reactions = {
            { set = { alarm = 'clamp(alarm + noise * dt() / 50, 0, 1)' } },
            { on = 'knock', set = { knocks = 'knocks + 1', dust = 'dust + 0.01' } },
        },
        states = {
            Idle = { transitions = { { choose = { { to = 'Idle', weight = 300 }, { to = 'Rare' } } } } },
            Rare = {},
        },
    }";
    check(
        text,
        &[
            ("reaches = 'alarm == 1'", Holds),
            ("never = 'alarm > 1 or alarm < 0'", Holds),
            ("reaches = 'knocks == 40'", Holds),
            ("reaches = 'dust > 1'", Holds),
            ("never = 'knocks < 0'", Holds),
            ("never = 'isIn(Rare)'", Broken),
        ],
    );
}

#[test]
fn a_deadline_holds_while_children_come_and_go() {
    let text = "return { states = {
        Search = {
            anyState = { { to = 'Patrol', conditions = 'timeIn(Search) >= 8' } },
            states = { Walk = { duration = 1, next = 'Look' }, Look = { duration = 1, next = 'Walk' } },
        },
        Patrol = {},
    } }";
    check(
        text,
        &[("never = 'timeIn(Search) > 9'", Holds), ("never = 'timeIn(Search) > 7'", Broken)],
    );
}

#[test]
fn the_game_may_start_a_machine_before_it_sets_an_input() {
    let text = "return { parameters = { armed = 'bool', hasGun = 'bool' }, states = {
        Spawn = { setOnEnter = { hasGun = 'armed' }, transitions = { { to = 'Fight', conditions = 'armed' }, { to = 'Hide' } } },
        Fight = {}, Hide = {},
    } }";
    let scripts = check(text, &[("never = 'isIn(Fight) and not hasGun'", Broken)]);
    assert!(scripts[0].starts_with("start\nset armed true\n"), "{}", scripts[0]);
}

#[test]
fn a_promise_about_states_and_tags_is_checked_after_start_and_each_message() {
    let text = "return { parameters = { hurt = 'bool' }, messages = { 'hit' }, states = {
        Spawn = { transitions = { { to = 'Idle' } } },
        Idle = { transitions = { { to = 'Flinch', on = 'hit' } } },
        Flinch = { tags = { 'stunned' }, transitions = { { to = 'Idle' } } },
    } }";
    let scripts = check(
        text,
        &[
            ("never = 'isIn(Spawn)'", Broken),
            ("never = 'hasTag(stunned)'", Broken),
            ("reaches = 'isIn(Spawn)'", Holds),
            ("returnsTo = 'isIn(Flinch)'", Holds),
            ("returnsTo = 'isIn(Flinch)', unless = 'hurt'", Broken),
            ("never = 'isIn(Spawn) and hurt'", Holds),
            ("never = 'isIn(Flinch) and timeIn(Flinch) >= 0'", Holds),
        ],
    );
    assert_eq!(scripts[0], "start\nassert isIn(Spawn)\n");
    assert_eq!(scripts[1], "update 0.1\nsend hit\nassert hasTag(stunned)\n");
}

#[test]
fn returns_to_gives_unless_an_update_to_follow_a_message() {
    let text = "return { messages = { 'hit' }, states = {
        Idle = { transitions = { { to = 'Dying', on = 'hit' } } },
        Dying = { transitions = { { to = 'Dead' } } },
        Dead = {},
    } }";
    let scripts = check(
        text,
        &[
            ("returnsTo = 'isIn(Idle)', unless = 'isIn(Dead)'", Holds),
            ("returnsTo = 'isIn(Idle)'", Broken),
        ],
    );
    assert!(scripts[1].starts_with("send hit\nupdate 0.1\n#"), "{}", scripts[1]);
}

#[test]
fn a_long_wait_takes_one_line() {
    let text = "return { parameters = { fire = 'bool', who = 'id', ammo = { type = 'int', default = 120 } }, states = {
        Idle = { transitions = { { to = 'Shoot', conditions = 'fire and ammo > 0' } } },
        Shoot = { duration = 0.25, setOnEnter = { ammo = 'ammo - 1' }, next = 'Idle' },
    } }";
    let scripts =
        check(text, &[("reaches = 'ammo == 0'", Holds), ("reaches = 'who == 5000000000'", Holds)]);
    assert_eq!(scripts[0].lines().count(), 3, "{}", scripts[0]);
}

#[test]
fn max_repeats_bounds_a_streak() {
    let text = "return {
        parameters = { streak = 'int' },
        states = { A = { transitions = { { choose = {
            { to = 'A', maxRepeats = 2, set = { streak = 'streak + 1' } }, { to = 'A', set = { streak = 0 } },
        } } } } },
    }";
    check(text, &[("reaches = 'streak == 2'", Holds), ("never = 'streak > 2'", Holds)]);
}

#[test]
fn what_cannot_be_decided_says_why() {
    let text = "return {
        parameters = { a = 'float', b = 'float' },
        reactions = { { set = { a = 'a + dt()', b = 'b + dt()' } } }, states = { A = {} },
    }";
    let promised = Promised::new(text, &["never = 'a > b'"]);
    for (steps, cause) in [(20_000, "arithmetic on floats (`a`, `b`)"), (0, "the budget")] {
        let verdict = promised.prove(steps).remove(0).verdict;
        assert!(matches!(&verdict, Verdict::Undecided(why) if why.contains(cause)), "{verdict:?}");
    }
}
