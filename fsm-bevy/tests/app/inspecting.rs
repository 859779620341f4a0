//! An `Fsm` as an inspector finds it: through the type registry, by field.

use bevy_ecs::prelude::*;
use bevy_reflect::enums::{DynamicEnum, DynamicVariant};
use bevy_reflect::{GetPath, PartialReflect, Reflect, ReflectRef, TypeInfo};
use fsm_bevy::prelude::*;

use crate::game::Game;
use crate::hunter::{HEALTH, PREY, State, Variant};
use crate::logs;

type Hunter = crate::hunter::Machine<u32>;

fn hunter() -> (Game, Entity) {
    let mut game = Game::new(FsmPlugin::<Hunter>::new());
    let entity = game.spawn(Fsm::<Hunter>::default());
    assert_eq!(game.step(), ["enter Rest"]);
    (game, entity)
}

fn inspect<T>(game: &mut Game, entity: Entity, look: impl FnOnce(&mut dyn Reflect) -> T) -> T {
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let registration = registry.get_with_type_path("fsm_bevy::Fsm<app::hunter, u32>").unwrap();
    let component = registration.data::<ReflectComponent>().unwrap();
    look(&mut *component.reflect_mut(game.world_mut().entity_mut(entity)).unwrap())
}

fn read<T: Reflect + Clone>(game: &mut Game, entity: Entity, path: &str) -> T {
    inspect(game, entity, |fsm| fsm.path::<T>(path).unwrap().clone())
}

fn write<T: Reflect>(game: &mut Game, entity: Entity, path: &str, value: T) {
    inspect(game, entity, |fsm| *fsm.path_mut(path).unwrap() = value);
}

#[test]
fn the_fields_follow_the_machine() {
    let (mut game, entity) = hunter();
    assert_eq!(read::<Vec<String>>(&mut game, entity, "states"), ["Rest"]);
    assert_eq!(read::<String>(&mut game, entity, "parameters[0].name"), "health");
    game.fsm::<Hunter>(entity).set_entity(PREY, entity);
    assert_eq!(read::<Entity>(&mut game, entity, "parameters[1].value.0"), entity);
    game.ask::<Hunter>(entity, |fsm| _ = fsm.push(State::Hunt, 7));
    assert_eq!(read::<Vec<String>>(&mut game, entity, "states"), ["Hunt", "Stalk"]);
    assert_eq!(read::<Vec<u32>>(&mut game, entity, "values"), [0, 7]);
    game.update();
    assert_eq!(read::<f32>(&mut game, entity, "seconds_in_state"), 0.25);

    inspect(&mut game, entity, |fsm| {
        let (TypeInfo::Struct(info), ReflectRef::Struct(fields)) =
            (fsm.reflect_type_info(), fsm.reflect_ref())
        else {
            panic!("an inspector needs fields");
        };
        assert!(fields.iter_fields().map(|field| field.0).eq(info.field_names().iter().copied()));
    });
}

#[test]
fn edits_reach_the_machine_and_a_later_write_wins() {
    let (mut game, entity) = hunter();
    game.ask::<Hunter>(entity, |fsm| _ = fsm.push(State::Rest, 7));
    game.events();
    write(&mut game, entity, "parameters[0].value.0", 3.0_f32);
    write(&mut game, entity, "parameters[3].value.0", String::from("wild"));
    write(&mut game, entity, "variant", Some(String::from("Patient")));
    write(&mut game, entity, "values[0]", 5_u32);
    assert_eq!(game.fsm::<Hunter>(entity).clone().get(HEALTH), 3.0);
    assert_eq!(game.step(), ["exit Rest", "enter Hunt", "enter Stalk"]);
    let ai = game.fsm::<Hunter>(entity);
    let values: Vec<_> = ai.stack().map(|frame| *frame.value()).collect();
    assert_eq!((ai.get(HEALTH), ai.variant(), values), (3.0, Some(Variant::Patient), vec![5, 7]));

    write(&mut game, entity, "parameters[0].value.0", 1.0_f32);
    game.fsm::<Hunter>(entity).set(HEALTH, 2.0);
    game.update();
    assert_eq!(read::<f32>(&mut game, entity, "parameters[0].value.0"), 2.0);
}

#[test]
fn an_edit_that_does_not_fit_is_dropped_and_logged() {
    let (mut game, entity) = hunter();
    let before = game.fsm::<Hunter>(entity).clone();
    write(&mut game, entity, "variant", Some(String::from("Hasty")));
    write(&mut game, entity, "parameters[3].value.0", String::from("sulky"));
    inspect(&mut game, entity, |fsm| {
        let flag = DynamicEnum::new(
            "Bool",
            DynamicVariant::Tuple([true.to_dynamic().unwrap()].into_iter().collect()),
        );
        fsm.reflect_path_mut("parameters[0].value").unwrap().apply(&flag);
    });
    assert_eq!(game.fsm::<Hunter>(entity).clone(), before);
    assert!(logs::have("`hunter` has no variant `Hasty`"));
    assert!(logs::have("no parameter `mood` that a game can set to Enum(\"sulky\")"));
    assert!(logs::have("no parameter `health` that a game can set to Bool(true)"));
}
