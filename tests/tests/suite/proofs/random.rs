//! Seeded properties. `FSM_PROOF_SEEDS` sets how many machines each draws.

use std::path::Path;

use fastrand::Rng;
use fsm_cli::runner::{Runner, Style};
use fsm_lang::promise::Pledge;
use fsm_prove::{Audit, Call, Verdict};
use fsm_tests::random::{self, Features};

use super::Promised;
use super::player::{Player, holds, is_checkpoint};

const NONE: &[&str] = &[];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FSM_PROOF_SEEDS").map_or(60, |count| count.parse().unwrap())
}

/// A third are of version 1, and the rest have sums, sends, timers and buffers too.
fn machine(seed: u64) -> String {
    let features =
        Features { behaviour: !seed.is_multiple_of(3), crowded: seed % 4 == 1, ..Features::ALL };
    let text = random::machine(seed, features);
    if seed % 3 < 2 {
        return text;
    }
    let text = text
        .replace("action = \"act1\"", "send = \"halt\"")
        .replace("speed <= health", "speed * 2 - ammo <= abs(health)")
        .replace("speed >= health", "timeIn(S1) + floor(speed) >= 1")
        .replace("(ammo + 1) % 3", "ammo + 1")
        .replace("\"health / 2\"", "\"health - speed / patience\"")
        .replace(
            "speed = \"float\"",
            if seed.is_multiple_of(4) { "speed = \"timer\"" } else { "speed = \"float\"" },
        );
    // A reaction cannot name a trigger that has a buffer.
    let buffered =
        text.replace("poked = \"trigger\"", "poked = { type = \"trigger\", buffer = 0.2 }");
    if fsm_lang::compile("test.fsm", buffered.as_bytes()).is_ok() { buffered } else { text }
}

fn states(text: &str) -> std::ops::Range<usize> {
    0..fsm_tests::load(text).states().len()
}

/// How many steps were checked, and how many had too many paths for that.
fn audit(promised: &Promised, seed: u64, name: &str) -> [usize; 2] {
    let (audit, mut player) = (Audit::new(&promised.definition), Player(Rng::with_seed(seed)));
    let mut counts = [0; 2];
    for _ in 0..3 {
        let mut machine = player.spawn(&promised.definition);
        for _ in 0..25 {
            let (before, call) = (machine.clone(), player.turn(&mut machine));
            let is_foreseen = audit.foresees(&before, call, &machine);
            assert_ne!(is_foreseen, Some(false), "{name}\n{before:?}\n{call:?}\n{machine:?}");
            counts[usize::from(is_foreseen.is_none())] += 1;
        }
    }
    counts
}

#[test]
fn every_real_step_of_a_random_machine_is_foreseen() {
    let audits =
        seeds().map(|seed| audit(&Promised::new(&machine(seed), NONE), seed, &machine(seed)));
    let [checked, skipped] = audits.fold([0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
    assert!(
        skipped * 20 < checked,
        "{skipped} steps had too many paths, and {checked} were checked"
    );
}

#[test]
fn and_so_is_each_of_the_cases_and_the_demos() {
    let (root, mut checked) = (Path::new(env!("CARGO_MANIFEST_DIR")), 0);
    let folders = [root.join("cases"), root.with_file_name("examples").join("machines")];
    for file in
        folders.iter().flat_map(|it| fsm_build::files::files_in(it, "fsm")).map(Result::unwrap)
    {
        let (name, bytes) = (file.to_str().unwrap(), std::fs::read(&file).unwrap());
        if let Ok(accepted) =
            fsm_lang::compile_with(name, &bytes, &mut |part| fsm_lang::read_file(part))
        {
            checked += audit(&Promised::of(accepted), 0, name)[0];
        }
    }
    assert!(checked > 2000, "only {checked} steps were checked");
}

#[test]
fn no_run_contradicts_a_never_that_holds() {
    let (mut held, mut checks_between_updates) = (0, 0);
    for seed in seeds() {
        let text = machine(seed);
        let extras =
            ["true", "alert", "ammo > 1", "speed < health", "health <= 0.25", "poked", "isIn(S2)"];
        let extras = extras.iter().filter(|it| !it.contains("S2") || states(&text).len() > 2);
        let pledges = extras.flat_map(|it| {
            states(&text).map(move |state| format!("never = 'isIn(S{state}) and {it}'"))
        });
        let promised = Promised::new(&text, &pledges.collect::<Vec<_>>());
        let findings = promised.prove(30_000).into_iter().zip(&promised.promises);
        let claims = findings
            .filter(|(it, _)| it.verdict == Verdict::Holds)
            .flat_map(|(_, it)| it.pledge.claims().map(|claim| (claim, it.checkpoints)));
        let (claims, mut player): (Vec<_>, _) = (claims.collect(), Player(Rng::with_seed(seed)));
        held += claims.len();
        for _ in 0..20 {
            let mut machine = player.spawn(&promised.definition);
            for _ in 0..100 {
                let call = player.turn(&mut machine);
                for (claim, _) in claims.iter().filter(|it| is_checkpoint(call, it.1)) {
                    assert!(
                        !holds(&machine, &claim.tree),
                        "{claim:?} after {call:?} in {machine:?} of {text}"
                    );
                    checks_between_updates += usize::from(!matches!(call, Call::Update(_)));
                }
            }
        }
    }
    assert!(held > 10 * seeds().count(), "only {held} promises held");
    assert!(
        checks_between_updates > 1000 * seeds().count(),
        "only {checks_between_updates} checks"
    );
}

#[test]
fn a_dead_end_has_no_way_out_and_a_way_back_is_there_to_be_found() {
    let mut counts = [0; 2];
    for seed in seeds() {
        let (text, mut player) = (machine(seed), Player(Rng::with_seed(seed)));
        let promised = Promised::new(
            &text,
            &[
                "returnsTo = 'isIn(S0)'",
                "returnsTo = 'isIn(S1)'",
                "returnsTo = 'isIn(S1)', unless = 'alert'",
            ],
        );
        for (finding, promise) in promised.prove(30_000).iter().zip(&promised.promises) {
            let Pledge::ReturnsTo { goal, unless } = &promise.pledge else { unreachable!() };
            let target = (&goal.tree, promise.checkpoints);
            if let Some(script) = &finding.script {
                let mut runner = Runner::new(promised.definition.spawn(), Style::Counts);
                runner.run(&fsm_tests::script(script), &mut std::io::sink()).unwrap();
                let escapes =
                    (0..20).any(|_| player.meets(&mut runner.machine.clone(), target, 100));
                assert!(!escapes, "{script} of {text}");
                counts[0] += 1;
            } else if finding.verdict == Verdict::Holds {
                let mut machine = player.spawn(&promised.definition);
                for _ in 0..30 {
                    let is_update = matches!(player.turn(&mut machine), Call::Update(_));
                    let is_excused =
                        [goal].into_iter().chain(unless).any(|it| holds(&machine, &it.tree));
                    let mut returns =
                        || (0..20_000).any(|_| player.meets(&mut machine.clone(), target, 40));
                    assert!(
                        !is_update || is_excused || returns(),
                        "{} from {machine:?} of {text}",
                        goal.text
                    );
                }
                counts[1] += 1;
            }
        }
    }
    assert!(
        counts.iter().all(|&count| count * 6 > seeds().count()),
        "{counts:?} were broken and held"
    );
}

#[test]
fn nearly_every_state_of_a_version_1_machine_is_reached_or_ruled_out() {
    let mut verdicts = Vec::new();
    for seed in seeds() {
        let text = random::machine(seed, Features { crowded: seed % 4 == 1, ..Features::ALL });
        let pledges: Vec<_> =
            states(&text).map(|state| format!("never = 'isIn(S{state})'")).collect();
        verdicts
            .extend(Promised::new(&text, &pledges).prove(60_000).into_iter().map(|it| it.verdict));
    }
    let count = |verdict| verdicts.iter().filter(|&it| *it == verdict).count();
    let (held, broken) = (count(Verdict::Holds), count(Verdict::Broken));
    println!("of {} promises, {held} hold and {broken} are broken", verdicts.len());
    assert!((held + broken) * 100 >= verdicts.len() * 95 && held > 0 && broken > 0);
}
