//! `Changed<Fsm<M>>` for changes that emit no event.

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_reflect::GetPath;
use fsm_bevy::FsmMachine;
use fsm_bevy::prelude::*;
use fsm_core::Definition;

use crate::Knight;
use crate::game::Game;

#[derive(Component)]
struct Input(f32);

#[derive(Resource, Default)]
struct ChangedCount(usize);

fn spawn_tracked<M: FsmMachine>(game: &mut Game, machine: M) -> Entity {
    let count_changed = |changed: Query<(), Changed<Fsm<M>>>, mut count: ResMut<ChangedCount>| {
        count.0 = changed.iter().count();
    };
    game.init_resource::<ChangedCount>().add_systems(Update, count_changed);
    let entity = game.spawn((Fsm::new(machine), Input(0.0)));
    assert_eq!(run_frames(game), [true]);
    entity
}

/// Whether `Changed` matched in each frame.
fn run_frames<const COUNT: usize>(game: &mut Game) -> [bool; COUNT] {
    [(); COUNT].map(|()| {
        game.update();
        game.world().resource::<ChangedCount>().0 > 0
    })
}

fn spawn_with_reaction(reaction: &str) -> (Game, Entity) {
    let text = format!(
        "return {{
            parameters = {{ input = 'float', count = 'int', shield = {{ type = 'timer', default = 0.9 }} }},
            reactions = {{ {reaction} }},
            states = {{ Idle = {{}} }},
        }}"
    );
    let machine = Definition::from_bytes("reactive.fsm", text).unwrap().spawn();
    let plugin = FsmPlugin::<LoadedMachine>::new().bind("input", |input: &Input| input.0);
    let mut game = Game::new(plugin);
    let entity = spawn_tracked(&mut game, machine);
    (game, entity)
}

#[test]
fn a_reaction_matches_while_it_changes_a_parameter() {
    let (mut game, _) = spawn_with_reaction("{ set = { count = 'min(count + 1, 3)' } }");
    assert_eq!(run_frames(&mut game), [true, true, false, false]);
}

#[test]
fn a_timer_matches_when_it_is_assigned_and_not_while_it_counts_down() {
    let (mut game, _) =
        spawn_with_reaction("{ conditions = 'timeIn(Idle) == 0.75', set = { shield = 0.3 } }");
    assert_eq!(run_frames(&mut game), [false, true, false, false, false]);
}

#[test]
fn a_bound_parameter_matches_when_its_value_changes() {
    let (mut game, entity) = spawn_with_reaction("");
    for value in [1.0, f32::NAN] {
        game.world_mut().entity_mut(entity).insert(Input(value));
        assert_eq!(run_frames(&mut game), [true, false]);
    }
}

#[test]
fn an_inspector_edit_matches_in_the_update_that_applies_it() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = spawn_tracked(&mut game, Knight::default());
    for expected in [true, false] {
        let mut fsm = game.fsm::<Knight>(entity);
        *fsm.bypass_change_detection().path_mut::<u32>("values[0]").unwrap() = 7;
        assert_eq!(run_frames(&mut game), [expected, false]);
    }
}
