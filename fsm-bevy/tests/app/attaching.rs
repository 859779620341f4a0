//! What `fsm attach` sees of an app, and does to it.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};

use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use fsm_bevy::prelude::*;
use fsm_core::__private::protocol::{Listing, News, Question, Steering};
use fsm_core::__private::registry;
use fsm_core::Inspector;
use tempfile::TempDir;

use crate::game::Game;
use crate::hunter::{HEALTH, Machine as Hunter, Message, State};

struct Viewer(
    BufReader<TcpStream>,
    #[expect(dead_code, reason = "the game is listed in it")] TempDir,
);

fn attached() -> (Game, Viewer) {
    let (mut game, folder) = (Game::new(FsmPlugin::<Hunter>::new()), TempDir::new().unwrap());
    game.add_plugins(FsmInspectorPlugin::with(Inspector::start_in(&folder).unwrap()));
    let listed = registry::games(folder.path()).unwrap().remove(0);
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, listed.port)).unwrap();
    writeln!(stream, "{}", listed.secret).unwrap();
    (game, Viewer(BufReader::new(stream), folder))
}

impl Viewer {
    fn ask<T: serde::de::DeserializeOwned>(&mut self, question: &Question) -> T {
        let mut line = serde_json::to_string(question).unwrap() + "\n";
        self.0.get_mut().write_all(line.as_bytes()).unwrap();
        line.clear();
        self.0.read_line(&mut line).unwrap();
        serde_json::from_str::<Result<T, String>>(&line).unwrap().unwrap()
    }

    fn agents(&mut self) -> Vec<String> {
        let agents: Vec<Listing> = self.ask(&Question::Agents);
        agents.iter().map(|it| format!("{} {} {}", it.id, it.name, it.leaves.concat())).collect()
    }

    fn steer(&mut self, steering: Steering) {
        self.ask::<()>(&Question::Steer { agent: 1, steering });
    }
}

#[test]
fn every_machine_is_listed_by_its_name_for_as_long_as_it_is_there() {
    let (mut game, mut viewer) = attached();
    let named = game.spawn((Name::new("Ada"), Fsm::<Hunter>::default()));
    let plain = game.spawn(Fsm::<Hunter>::default());
    assert_eq!(viewer.agents(), ["1 Ada ", "2 hunter "]);

    game.world_mut().entity_mut(plain).insert(Name::new("Bo"));
    game.world_mut().entity_mut(named).insert(Fsm::<Hunter>::default());
    game.step();
    assert_eq!(viewer.agents(), ["1 Ada Rest", "2 Bo Rest"]);

    game.world_mut().entity_mut(named).remove::<Fsm<Hunter>>();
    assert_eq!(viewer.agents(), ["2 Bo Rest"]);
    game.world_mut().despawn(plain);
    assert_eq!(viewer.agents(), [""; 0]);
}

#[test]
fn the_past_has_the_updates_and_the_commands() {
    let (mut game, mut viewer) = attached();
    let entity = game.spawn(Fsm::<Hunter>::default());
    game.step();
    game.step();
    game.ask::<Hunter>(entity, |fsm| _ = fsm.set(HEALTH, 0.0).send(Message::Hit));
    let news: News = viewer.ask(&Question::Follow { agent: 1, seen: None });
    let commands = news
        .script
        .lines()
        .filter(|line| !line.starts_with(['#']) && !line.starts_with("snapshot"));
    assert_eq!(commands.collect::<Vec<_>>(), ["update 0.25 2", "set health 0", "send hit"]);
}

#[test]
fn a_break_stops_time_and_a_step_is_one_update() {
    let (mut game, mut viewer) = attached();
    let [held, other] = [(); 2].map(|()| game.spawn(Fsm::<Hunter>::default()));
    let times = |game: &mut Game| {
        (0..3).for_each(|_| game.update());
        [held, other]
            .map(|entity| game.fsm::<Hunter>(entity).time_in(State::Rest).unwrap().as_millis())
    };
    viewer.steer(Steering::Break { state: "Rest".into(), is_set: true });
    assert_eq!(times(&mut game), [250, 250]);
    assert!(game.world().resource::<Time<Virtual>>().is_paused());

    viewer.steer(Steering::Step);
    assert_eq!(times(&mut game), [500, 500]);
    viewer.steer(Steering::Go);
    assert_eq!(times(&mut game), [1250, 1250]);

    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    viewer.steer(Steering::Hold);
    game.update();
    viewer.steer(Steering::Go);
    assert_eq!(times(&mut game), [1250, 1250], "the game's own pause stays");
}
