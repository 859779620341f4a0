//! Watched members of a crowd.

use fsm_core::__private::protocol::Steering;
use fsm_core::{Crowd, StateMachine};

use super::Scene;
use super::guard::{CAN_SEE_PLAYER, DISTANCE_TO_PLAYER, Machine, State, WAS_HIT};

#[test]
fn watching_changes_no_member_and_each_past_replays() {
    const WATCHED: [usize; 3] = [3, 600, 16_500];
    let (mut scene, mut dice) = (Scene::new(), fastrand::Rng::with_seed(1));
    let mut plain: Crowd<_> = (0..17_000).map(|_| Machine::new()).collect();
    let mut watched = plain.clone();
    for index in WATCHED {
        watched.watch(index, &scene.inspector);
    }
    for tick in 0..40 {
        let (index, sees, distance) =
            (dice.choice(WATCHED).unwrap(), dice.bool(), 2.0 * dice.f32());
        for crowd in [&mut plain, &mut watched] {
            crowd.column_mut(CAN_SEE_PLAYER).fill(sees);
            crowd.column_mut(DISTANCE_TO_PLAYER).fill(distance);
            match tick % 8 {
                0 => crowd.trigger(index, WAS_HIT),
                1 => crowd.member(index).go_to(State::Patrol, &mut ()),
                _ => {}
            }
            if tick % 2 == 0 {
                crowd.update(0.75, &mut ());
            } else {
                crowd.par_update(0.75, &mut [(); 17_000], |_, _| ());
            }
        }
        assert!(plain.changed().eq(watched.changed()));
    }
    assert!(plain.machines().eq(watched.machines()));
    for (index, id) in WATCHED.into_iter().zip(1..) {
        let script = scene.assert_replays(id, &watched.machine(index));
        assert_eq!(
            (script.matches("snapshot {").count(), script.matches("\nupdate ").count()),
            (1, 40)
        );
    }
}

#[test]
fn a_member_is_held_alone_and_followed_to_another_index() {
    let mut scene = Scene::new();
    let mut crowd: Crowd<_> = (0..4).map(|_| Machine::new()).collect();
    crowd.watch(3, &scene.inspector);
    crowd.watch(1, &scene.inspector);
    crowd.update(1.0, &mut ());
    scene.steer(Steering::Hold);
    crowd.update(1.0, &mut ());
    crowd.swap_remove(1);
    crowd.update(1.0, &mut ());
    assert_eq!(crowd.machines().map(|it| it.time_in_state()).collect::<Vec<_>>(), [3.0, 1.0, 3.0]);
    assert_eq!(scene.ids(), [1]);
    assert!(scene.script(1).ends_with("}\nupdate 1\n"));
}
