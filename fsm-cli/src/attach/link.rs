//! The connection to a game.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;

use fsm_core::__private::protocol::{Bookmark, LEASE, Listing, News, Question, RELEASE, Steering};
use fsm_core::__private::registry::{self, Game};
use serde::de::DeserializeOwned;

/// Errors are sentences for the user.
pub struct Link {
    folder: PathBuf,
    game: Game,
    /// The game hangs up on a viewer that is silent for long.
    stream: Option<BufReader<TcpStream>>,
}

impl Link {
    /// The one game that is running, or the one with this name or process id.
    pub(crate) fn find(wanted: Option<&str>) -> Result<Self, String> {
        Self::find_in(registry::folder().map_err(|error| error.to_string())?, wanted)
    }

    /// The same among those listed in `folder`.
    pub fn find_in(folder: PathBuf, wanted: Option<&str>) -> Result<Self, String> {
        let games = registry::games(&folder)
            .map_err(|error| format!("cannot look for games in {}: {error}", folder.display()))?;
        let game = choose(games, wanted)?;
        if game.release != RELEASE {
            let Game { name, release, .. } = game;
            return Err(format!(
                "{name} uses fsm-core {release}, and this is fsm {RELEASE}; install fsm-cli {release}"
            ));
        }
        Ok(Self { folder, game, stream: None })
    }

    /// The same game, if it has been started again.
    pub(crate) fn later_run(&self) -> Option<Self> {
        let games = registry::games(&self.folder).ok()?;
        let is_over = games.iter().all(|game| game.secret != self.game.secret);
        Self::find_in(self.folder.clone(), Some(&self.game.name)).ok().filter(|_| is_over)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Those that are watched now.
    pub fn agents(&mut self) -> Result<Vec<Listing>, String> {
        self.ask(&Question::Agents)
    }

    /// None for an agent that has left the game and is forgotten.
    pub fn follow(&mut self, agent: u64, seen: Option<Bookmark>) -> Result<Option<News>, String> {
        self.ask(&Question::Follow { agent, seen })
    }

    /// It lasts as long as this link is in use.
    pub fn steer(&mut self, agent: u64, steering: Steering) -> Result<(), String> {
        self.ask(&Question::Steer { agent, steering })
    }

    fn ask<T: DeserializeOwned>(&mut self, question: &Question) -> Result<T, String> {
        let had_stream = self.stream.is_some();
        let answer = self.exchange(question).or_else(|error| {
            if had_stream && !is_timeout(&error) { self.exchange(question) } else { Err(error) }
        });
        answer.unwrap_or_else(|error| {
            let name = &self.game.name;
            Err(if is_timeout(&error) {
                format!("{name} does not answer, as when it is stopped in a debugger")
            } else {
                format!("{name} has gone: {error}")
            })
        })
    }

    /// A failure drops the connection, so that a late answer is not taken for the next one.
    fn exchange<T: DeserializeOwned>(
        &mut self,
        question: &Question,
    ) -> io::Result<Result<T, String>> {
        let (mut stream, mut lines) = match self.stream.take() {
            Some(stream) => (stream, String::new()),
            None => (self.connect()?, format!("{}\n", self.game.secret)),
        };
        lines += &serde_json::to_string(question)?;
        stream.get_mut().write_all((lines + "\n").as_bytes())?;
        let mut answer = String::new();
        if stream.read_line(&mut answer)? == 0 {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        let answer = serde_json::from_str(&answer)?;
        self.stream = Some(stream);
        Ok(answer)
    }

    fn connect(&self) -> io::Result<BufReader<TcpStream>> {
        // Once the game has ended, its port may be another program's.
        let games = registry::games(&self.folder)?;
        if !games.iter().any(|game| game.secret == self.game.secret) {
            return Err(io::Error::other("it is no longer running"));
        }
        let stream =
            TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, self.game.port).into(), LEASE)?;
        stream.set_read_timeout(Some(LEASE))?;
        stream.set_write_timeout(Some(LEASE))?;
        stream.set_nodelay(true)?;
        Ok(BufReader::new(stream))
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock)
}

fn choose(mut games: Vec<Game>, wanted: Option<&str>) -> Result<Game, String> {
    if games.is_empty() {
        return Err("no game is running; start one that has the `inspect` feature and calls \
                    `Inspector::start`, or adds `FsmInspectorPlugin`"
            .into());
    }
    // One process may have started several inspectors.
    let shares_process =
        |game: &Game| games.iter().filter(|it| it.process == game.process).count() > 1;
    let ids: Vec<_> = games
        .iter()
        .map(|game| {
            if shares_process(game) {
                format!("{}:{}", game.process, game.port)
            } else {
                game.process.to_string()
            }
        })
        .collect();
    let is_wanted =
        |&index: &usize| wanted.is_none_or(|it| it == games[index].name || it == ids[index]);
    let found: Vec<_> = (0..games.len()).filter(is_wanted).collect();
    if let [index] = found[..] {
        return Ok(games.swap_remove(index));
    }
    let choices: Vec<_> = games
        .iter()
        .zip(&ids)
        .map(|(game, id)| format!("`--game {id}` for {}", game.name))
        .collect();
    let problem = match wanted {
        Some(name) if found.is_empty() => format!("no game `{name}` is running"),
        _ => "several games are running".into(),
    };
    Err(format!("{problem}; give {}", choices.join(", or ")))
}
