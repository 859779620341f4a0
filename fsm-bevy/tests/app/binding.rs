//! Parameters that follow components.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;
use fsm_core::Definition;

use crate::game::Game;
use crate::hunter::{HEALTH, Machine as Hunter, Message, PREY};
use crate::logs;

#[derive(Component)]
struct Health(f32);

#[derive(Component)]
struct Quarry(Entity);

#[test]
fn an_update_and_a_command_both_see_the_component_as_it_is() {
    let plugin = FsmPlugin::<Hunter>::new()
        .bind(HEALTH, |health: &Health| health.0)
        .bind(PREY, |quarry: &Quarry| id_of(quarry.0));
    let mut game = Game::new(plugin);
    let unbound = game.spawn(Fsm::<Hunter>::default());
    let entity = game.spawn((Fsm::<Hunter>::default(), Health(4.0), Quarry(unbound)));
    game.update();
    for (entity, health, prey) in [(unbound, 10.0, None), (entity, 4.0, Some(unbound))] {
        let ai = game.fsm::<Hunter>(entity);
        assert_eq!((ai.get(HEALTH), ai.entity(PREY)), (health, prey));
    }

    game.ask::<Hunter>(entity, |fsm| _ = fsm.reset());
    game.step();
    assert_eq!(game.fsm::<Hunter>(entity).get(HEALTH), 4.0, "though the component is unchanged");
    game.world_mut().get_mut::<Health>(entity).unwrap().0 = 0.0;
    game.ask::<Hunter>(entity, |fsm| _ = fsm.send(Message::Hit));
    assert_eq!(game.events().last().unwrap(), "enter Dead");
}

#[test]
fn a_name_is_looked_up_in_each_loaded_machine() {
    let mut game = Game::new(FsmPlugin::<LoadedMachine>::new().bind("health", |it: &Health| it.0));
    let rules = |name, parameters| {
        let states = "A = { transitions = { { to = 'B', conditions = 'health < 5' } } }, B = {}";
        let text = format!("return {{ parameters = {{ {parameters} }}, states = {{ {states} }} }}");
        Definition::from_bytes(name, text).unwrap()
    };
    let bat = rules("bat.fsm", "health = { type = 'float', default = 9 }");
    let rat = rules("rat.fsm", "fur = 'bool', health = { type = 'float', default = 9 }");
    let gnat = rules("gnat.fsm", "health = { type = 'int', default = 9 }");
    for (definition, health) in [(&bat, 1.0), (&rat, 1.0), (&gnat, 1.0), (&bat, 7.0), (&gnat, 1.0)]
    {
        game.spawn((Fsm::new(definition.spawn()), Health(health)));
    }
    let moved = ["enter A", "exit A", "enter B"];
    assert_eq!([game.step(), game.step()].concat(), [&moved[..], &moved, &["enter A"; 3]].concat());
    assert_eq!(logs::count("cannot bind `app::binding::Health` in `gnat`: "), 1);
}
