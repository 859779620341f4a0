//! Which markers are kept, and when they come and go.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;
use fsm_core::Definition;

use crate::game::{Diary, Game};
use crate::hunter::{self, Machine as Hunter, tags};
use crate::knight::{State, states};
use crate::studio::Studio;
use crate::{Knight, logs};

#[derive(Component, Default)]
struct Busy;

fn note_comings_and_goings<C: Component>(game: &mut Game) {
    game.add_observer(|_: On<Add<C>>, mut diary: ResMut<Diary>| diary.0.push("+".into()));
    game.add_observer(|_: On<Remove<C>>, mut diary: ResMut<Diary>| diary.0.push("-".into()));
}

#[test]
fn markers_exist_by_default_before_any_query_names_them() {
    for plugin in [FsmPlugin::<Hunter>::new(), FsmPlugin::new().prune_markers().keep_all_markers()]
    {
        let mut game = Game::new(plugin);
        let entity = game.spawn(Fsm::<Hunter>::default());
        game.ask::<Hunter>(entity, |fsm| _ = fsm.go_to(hunter::State::Stalk));
        game.update();
        let world = game.world_mut();
        assert!(world.entity(entity).contains::<HasTag<tags::Hidden>>());
        assert!(!world.entity(entity).contains::<InState<hunter::states::Rest>>());
        assert_eq!(world.query::<&InState<hunter::states::Stalk>>().iter(world).count(), 1);
    }
}

#[test]
fn pruning_avoids_archetype_moves_for_unused_markers() {
    let mut game = Game::new(FsmPlugin::<Knight>::new().prune_markers());
    let entity = game.spawn(Fsm::<Knight>::default());
    let archetype = game.world().entity(entity).archetype().id();
    game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Swing));
    assert_eq!(game.step().last().unwrap(), "enter Swing");
    assert_eq!(game.world().entity(entity).archetype().id(), archetype);
}

#[test]
fn a_query_an_observer_or_keep_marker_exempts_a_marker_from_pruning() {
    let mut game = Game::new(
        FsmPlugin::<Knight>::new().prune_markers().keep_marker::<InState<states::Idle>>(),
    );
    game.add_systems(FixedUpdate, |_: Query<(), Without<InState<states::Fight>>>| {});
    game.add_observer(|_: On<Remove<InState<states::Stagger>>>| {});
    let entity = game.spawn(Fsm::<Knight>::default());
    game.update();
    assert_eq!(game.markers(entity), ["Idle"]);
    for (state, marker) in [(State::Swing, "Fight"), (State::Stagger, "Stagger")] {
        game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(state));
        assert_eq!(game.markers(entity), [marker]);
    }
}

#[test]
fn a_pruned_marker_that_is_queried_late_is_inserted_with_a_warning() {
    let mut game = Game::new(FsmPlugin::<Knight>::new().prune_markers());
    let [awake, asleep] = [(); 2].map(|()| game.spawn(Fsm::<Knight>::default()));
    for entity in [awake, asleep] {
        game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Recover));
    }
    game.world_mut().entity_mut(asleep).insert(Disabled);
    (0..2).for_each(|_| game.update());
    game.world_mut().query::<&InState<states::Recover>>();
    game.update();
    assert_eq!([game.markers(awake), game.markers(asleep)], [["Recover"]; 2]);
    assert_eq!(logs::count("the marker of the state `Recover` was first named after"), 1);
}

#[test]
fn a_tag_s_marker_lasts_through_all_the_states_that_have_it() {
    fn life<M: fsm_bevy::FsmMachine, C: Component>(plugin: FsmPlugin<M>, machine: M) -> String {
        let mut game = Game::new(plugin);
        note_comings_and_goings::<C>(&mut game);
        let hunt = machine.outline().states().find(|it| it.name() == "Hunt").unwrap().handle();
        let entity = game.spawn(Fsm::new(machine));
        game.ask::<M>(entity, |fsm| _ = fsm.go_to(hunt).push(hunt, M::Value::default()).pop());
        (0..6).flat_map(|_| game.step()).collect::<Vec<_>>().join(", ")
    }
    let expected = "enter Rest, exit Rest, +, enter Hunt, enter Stalk, pause Stalk, pause Hunt, \
        enter Hunt, enter Stalk, exit Stalk, exit Hunt, resume Hunt, resume Stalk, \
        exit Stalk, enter Crouch, exit Crouch, -, enter Leap";
    assert_eq!(life::<_, HasTag<tags::Hidden>>(FsmPlugin::new(), Hunter::new()), expected);
    let loaded = Definition::load("tests/app/hunter.fsm").unwrap().spawn();
    let plugin = FsmPlugin::<LoadedMachine>::new().with_tag_marker::<Busy>("hidden");
    assert_eq!(life::<_, Busy>(plugin, loaded), expected);
}

#[test]
fn states_that_are_active_together_can_share_a_marker() {
    let plugin =
        FsmPlugin::<Hunter>::new().with_marker::<Busy>("Hunt").with_marker::<Busy>("Stalk");
    let mut game = Game::new(plugin);
    note_comings_and_goings::<Busy>(&mut game);
    let entity = game.spawn(Fsm::<Hunter>::default());
    for (state, events) in [
        (hunter::State::Hunt, "enter Rest, exit Rest, +, enter Hunt, enter Stalk"),
        (hunter::State::Leap, "exit Stalk, enter Leap"),
        (hunter::State::Stalk, "exit Leap, enter Stalk"),
        (hunter::State::Rest, "exit Stalk, exit Hunt, -, enter Rest"),
    ] {
        game.ask::<Hunter>(entity, |fsm| _ = fsm.go_to(state));
        assert_eq!(game.events().join(", "), events);
    }
}

#[test]
fn a_name_that_no_loaded_machine_has_is_an_error_once_all_have_come() {
    let names = ["Lokk", "Look", "Sulk", "imp:Hoop", "imp:Hop", "titan:Stomp"];
    let plugin =
        names.iter().fold(FsmPlugin::<LoadedMachine>::new(), FsmPlugin::with_marker::<Busy>);
    let mut studio = Studio::new(plugin.with_tag_marker::<Busy>("imp:flyng"));
    let [imp, owl] = [(); 2].map(|()| studio.assets().reserve_handle());
    let entities =
        [&imp, &owl].map(|it| studio.game.spawn(FsmSource::<LoadedMachine>::new(it.clone())));
    studio.supply(&imp, "imp.fsm", "return { states = { Hop = {}, Look = {} } }");
    studio.game.update();
    assert!(logs::have("`imp` has no state `Hoop`") && logs::have("`imp` has no tag `flyng`"));
    assert!(!logs::have("`Lokk`"), "the owl may have it");

    studio.supply(&owl, "owl.fsm", "return { states = { Hop = {}, Sulk = {} } }");
    (0..3).for_each(|_| studio.game.update());
    assert_eq!(logs::count("none of `imp`, `owl` has a state `Lokk`"), 1);
    assert!(!logs::have("state `Sulk`, so") && !logs::have("`Stomp`"));
    assert_eq!(entities.map(|it| studio.game.world().entity(it).contains::<Busy>()), [true, false]);
}

#[test]
fn a_renamed_state_keeps_its_markers() {
    type Ai = Live<Knight>;
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    let text = include_str!("knight.fsm").replace("Idle", "Rest");
    studio.supply(&asset, "knight.fsm", &text.replace("Rest = {", "Rest = { formerly = 'Idle',"));
    let entity = studio.game.spawn(FsmSource::<Ai>::new(asset));
    assert_eq!(studio.game.step(), ["enter Rest"]);
    assert_eq!(studio.game.markers(entity), ["Idle"]);
}
