//! Enough entities to be shared out among threads.

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use fsm_bevy::prelude::*;

use crate::Knight;
use crate::game::Game;
use crate::knight::{DANGER, State};

#[derive(Component)]
struct Danger(f32);

#[derive(Component)]
struct Mounted;

#[derive(Resource, Default)]
struct Entered(Vec<(Entity, State)>);

/// The pool is the process's, and the first app to want one decides its size.
pub fn start_pool() {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(4).build());
}

#[test]
fn events_come_in_the_order_of_the_entities_whatever_their_threads_and_tables() {
    let mut game = Game::new(FsmPlugin::<Knight>::new().bind(DANGER, |danger: &Danger| danger.0));
    assert_eq!(ComputeTaskPool::get().thread_num(), 4);
    game.init_resource::<Entered>();
    game.add_observer(|on: On<StateEntered<Knight>>, mut entered: ResMut<Entered>| {
        entered.0.push((on.entity, on.state));
    });
    let mut rng = fastrand::Rng::with_seed(1);
    let mut knights: Vec<_> = std::iter::repeat_with(|| rng.f32() * 10.0)
        .take(10_000)
        .map(|danger| (game.spawn((Fsm::<Knight>::default(), Danger(danger))), danger))
        .collect();
    fastrand::Rng::with_seed(2).shuffle(&mut knights);
    for &(knight, _) in &knights[..3000] {
        game.world_mut().entity_mut(knight).insert(Mounted);
    }
    game.update();

    knights.sort_by_key(|(knight, _)| knight.index_u32());
    let expected = knights.iter().flat_map(|&(knight, danger)| {
        let states = [State::Idle, State::Fight, State::Swing].map(|state| (knight, state));
        states.into_iter().take(if danger > 5.0 { 3 } else { 1 })
    });
    assert!(expected.eq(game.world().resource::<Entered>().0.iter().copied()));
}
