//! Whom and what a game's server refuses.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};

use fsm_core::__private::protocol::Steering;
use fsm_core::__private::registry::{self, Game};
use fsm_core::{Inspector, StateMachine};

use super::guard::{DISTANCE_TO_PLAYER, Machine};
use super::{Scene, wait_until};

const HOLD: &str = "{\"steer\":{\"agent\":1,\"steering\":\"hold\"}}\n";

impl Scene {
    fn game(&self) -> Game {
        registry::games(&self.folder.path().join("games")).unwrap().remove(0)
    }

    fn say(&self, text: &str) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.game().port)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        BufReader::new(stream)
    }
}

fn answer(stream: &mut BufReader<TcpStream>) -> String {
    stream.lines().next().and_then(Result::ok).unwrap_or_default()
}

#[test]
fn nothing_is_answered_or_obeyed_without_the_secret() {
    let scene = Scene::new();
    let (_ai, secret) = (scene.inspector.watch(Machine::new()), scene.game().secret);
    assert_ne!(secret, Scene::new().game().secret);
    let from_a_page =
        format!("POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n\r\n{secret}\n");
    for opening in ["", "\n", &format!("{}\n", &secret[1..]), &format!("{secret}0\n"), &from_a_page]
    {
        let mut stream = scene.say(&format!("{opening}{HOLD}"));
        assert_eq!(answer(&mut stream), r#"{"Err":"that is not the game's secret"}"#);
        assert_eq!((answer(&mut stream), scene.inspector.is_holding()), (String::new(), false));
    }
    let mut stream = scene.say(&format!("{secret}\n{HOLD}"));
    assert_eq!(
        (answer(&mut stream), scene.inspector.is_holding()),
        (r#"{"Ok":null}"#.into(), true)
    );
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_secret() {
    use std::os::unix::fs::PermissionsExt;

    let scene = Scene::new();
    let games = scene.folder.path().join("games");
    let file = games.read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(
        [games, file].map(|path| path.metadata().unwrap().permissions().mode() & 0o777),
        [0o700, 0o600]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_alone_and_only_while_it_has_a_use() {
    let scene = Scene::new();
    let port = format!(":{:04X} 00000000:0000 0A", scene.game().port);
    let addresses = || {
        let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let before = table.lines().filter_map(|line| line.split_once(&port));
        before.map(|(start, _)| start[start.len() - 8..].to_owned()).collect::<Vec<_>>()
    };
    let ai = scene.inspector.watch(Machine::new());
    drop(scene.inspector);
    assert_eq!(addresses()[0], "0100007F");
    drop(ai);
    wait_until(|| addresses().is_empty());
}

#[test]
fn bad_questions_get_their_causes() {
    let mut scene = Scene::new();
    let (_ai, secret) = (scene.inspector.watch(Machine::new()), scene.game().secret);
    let mut stream = scene.say(&format!("{secret}\n[\n\"agents\"\n{}", "x".repeat((64 << 10) + 1)));
    for cause in ["cannot read the question", "Ok", "at most 65536 bytes"] {
        assert!(answer(&mut stream).contains(cause), "{cause}");
    }
    let set = |name: &str, bits| Steering::Override {
        parameter: name.into(),
        bits: Some(bits),
        edition: 0,
    };
    for (agent, steering, cause) in [
        (2, Steering::Hold, "has left the game"),
        (1, Steering::Break { state: "Nap".into(), is_set: true }, "no state `Nap`"),
        (1, set("mana", 0), "no parameter `mana`"),
        (1, set("canSeePlayer", 2), "no value of `canSeePlayer`"),
        (1, set("health", 1 << 32), "no value of `health`"),
    ] {
        assert!(scene.viewer.steer(agent, steering).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn there_is_room_for_only_so_many_connections() {
    let mut scene = Scene::new();
    let idle: Vec<_> = (0..16).map(|_| scene.say("")).collect();
    assert!(answer(&mut scene.say("")).contains("too many viewers"));
    drop(idle);
    wait_until(|| scene.viewer.agents().is_ok());
}

#[test]
fn a_viewer_that_never_reads_does_not_block_the_game() {
    let mut scene = Scene::new();
    let mut ai = scene.inspector.watch(Machine::new());
    let mut run = || {
        for tick in 0..4000_u16 {
            ai.set(DISTANCE_TO_PLAYER, tick.into());
            ai.update(0.015_625, &mut ());
        }
    };
    run();
    // Far more than the sockets' buffers hold.
    let questions = "{\"follow\":{\"agent\":1,\"seen\":null}}\n".repeat(500);
    let _deaf = scene.say(&format!("{}\n{questions}", scene.game().secret));
    (0..25).for_each(|_| run());
    assert_eq!(ai.time_in_state(), 26.0 * 62.5);
    scene.assert_replays(1, &ai);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = Inspector::start_in(file.path().join("games")).unwrap_err().to_string();
    assert!(error.starts_with("cannot list the game in") && error.contains("games"), "{error}");
}
