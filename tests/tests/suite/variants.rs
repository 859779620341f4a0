//! Settings and variants in a running game: saves, reloads and recordings.

use fsm_cli::runner::Style;
use fsm_core::prelude::*;
use fsm_core::{Adjustment, Crowd, Definition, Live, Recorded, Reloader, RestoreError, Snapshot};
use fsm_tests::cases::Case;
use fsm_tests::{assert_mentions, edit, load, run};

fsm_core::include_fsm!("machines/orc.fsm");
use orc::Variant::{Brute, Chief, Scout};
use orc::{DISTANCE, HEALTH, SIGHT, State};

const ORC: Case = Case("machines/orc.fsm");

fn edited(old: &str, new: &str) -> Definition {
    let read = |path: &str| match path {
        "machines/orc.fsm" => Ok(edit(&ORC.read("fsm"), old, new).into()),
        part => std::fs::read(part),
    };
    Definition::load_with(ORC.0, read).unwrap()
}

#[test]
fn a_variant_sets_parameters_only_before_a_start() {
    let mut ai = orc::Machine::new().with_variant(Brute);
    ai.set(DISTANCE, 30.0);
    ai.set_variant(Scout);
    assert_eq!((ai.get(HEALTH), ai.get(DISTANCE), ai.get(SIGHT)), (50.0, 30.0, 20.0));
    ai.start(&mut ());
    ai.set_variant(Chief);
    assert_eq!((ai.get(HEALTH), ai.get(SIGHT), ai.variant()), (50.0, 12.0, Some(Chief)));
    ai.reset(&mut ());
    assert_eq!((ai.get(HEALTH), ai.variant()), (200.0, Some(Chief)));
    ai.set_variant(None);
    assert_eq!(ai, orc::Machine::new());
}

#[test]
fn a_crowd_mixes_variants() {
    let kinds = [None, Some(Scout), Some(Chief)];
    let mut crowd: Crowd<_> =
        kinds.map(|it| orc::Machine::new().with_variant(it)).into_iter().collect();
    crowd.update(0.1, &mut ());
    crowd.column_mut(DISTANCE).fill(15.0);
    crowd.member(0).set_variant(Scout);
    crowd.update(0.1, &mut ());
    assert_eq!(
        [0, 1, 2].map(|it| crowd.state(it)),
        [State::JabWindup, State::JabWindup, State::Lurk]
    );
}

#[test]
fn a_patch_retunes_an_old_save_and_a_running_agent_alike() {
    let mut rules = Reloader::<Live<orc::Machine>>::new();
    let mut ai = rules.spawn().with_variant(Scout);
    ai.start(&mut ());
    let save = serde_json::to_string(&ai).unwrap();
    assert!(save.contains(r#""variant":"Scout""#) && !save.contains("sight"), "{save}");

    rules.apply(&edited("Scout = { sight = 20 },", "")).unwrap_err();
    let reordered = edited(
        "Scout = { sight = 20 },\n        Brute = { patience = 2, health = 200 },",
        "Brute = {}, Scout = { sight = 30, health = 1 },",
    );
    rules.apply(&reordered).unwrap();
    assert!(rules.reload(&mut ai).is_empty());
    let mut loaded = rules.spawn();
    loaded.restore(&serde_json::from_str(&save).unwrap()).unwrap();
    assert_eq!((ai.variant(), ai.get(SIGHT), ai.get(HEALTH)), (Some(Scout), 30.0, 50.0));
    assert_eq!(ai, loaded);
}

#[test]
fn editing_a_default_there_and_back_leaves_each_agent_its_own_value() {
    let with = |sight| {
        format!(
            "{{ parameters = {{ sight = {{ type = 'int', default = {sight} }} }}, states = {{ A = {{}} }} }}"
        )
    };
    let definition = load(&with(5));
    let sight = definition.parameter::<i32>("sight").unwrap();
    let mut band = [definition.spawn(), definition.spawn()];
    band[1].set(sight, 9);
    for default in [9, 5] {
        let edited = definition.reload_from_bytes("test.fsm", with(default)).unwrap();
        assert!(band.iter_mut().all(|ai| ai.reload(&edited).is_empty()));
    }
    assert_eq!(band.map(|ai| ai.get(sight)), [5, 9]);
}

#[test]
fn a_saved_variant_that_is_gone_needs_migrate() {
    let bytes = postcard::to_vec(&orc::Machine::new().with_variant(Scout)).unwrap();
    let save: Snapshot = postcard::from_bytes(&bytes).unwrap();
    let mut ai = edited("Scout = {", "Ranger = {").spawn();
    assert_eq!(ai.restore(&save), Err(RestoreError::VariantGone("Scout".into())));
    assert_eq!(ai.migrate(&save).unwrap().adjustments(), [Adjustment::VariantGone("Scout".into())]);
    assert_eq!(ai.variant(), None);
}

#[test]
fn a_tuning_parameter_becomes_a_setting_and_keeps_its_timer() {
    let with = |head| {
        load(&format!(
            "{{ {head}, states = {{ A = {{ transitions = {{ {{ to = 'B', conditions = 'x < sight and sight > 1 and keen == true', heldFor = 2 }} }} }}, B = {{}} }} }}"
        ))
    };
    let mut old =
        with("parameters = { x = 'float', sight = { type = 'float', default = 5 }, keen = { type = 'bool', default = true } }").spawn();
    old.update(1.5, &mut ());
    let new =
        with("parameters = { x = 'float', y = 'int' }, settings = { sight = 7, keen = true }");
    let mut ai = new.spawn();
    assert_mentions(&ai.restore(&old.snapshot()).unwrap(), &["`sight` is now a setting"]);
    ai.update(0.5, &mut ());
    assert_eq!(
        (ai.state(), ai.get(new.setting::<f32>("sight").unwrap())),
        (new.state("B").unwrap(), 7.0)
    );
    assert_mentions(&new.parameter::<f32>("sight").unwrap_err(), &["`Definition::setting`"]);
}

#[test]
fn a_recording_repeats_each_change_of_variant() {
    struct Promote;

    impl Behavior<orc::Machine> for Promote {
        fn enter(&mut self, _: State, cx: &mut Context<'_, orc::Machine>) {
            if cx.variant() == Some(Brute) {
                cx.set_variant(Chief);
            }
        }
    }

    let mut ai = Recorded::new(orc::Machine::new().with_variant(Brute));
    ai.set(HEALTH, 50.0);
    ai.set(DISTANCE, 10.0);
    ai.update(0.5, &mut Promote);
    ai.set_variant(None);
    let script = format!("{}assert health == 50 and sight == 8\nexpect Jab.Windup", ai.script());
    assert_mentions(&run(ORC.load().spawn(), &script, Style::Trace), &["> variant Brute\n"]);
}

#[test]
fn why_shows_a_settings_value() {
    let mut ai = orc::Machine::new().with_variant(Scout);
    ai.start(&mut ());
    let verdict = ai.explain()[1].verdict().to_string();
    assert_eq!(verdict, "needs distance < sight, but distance is 50 and sight is 20");
}
