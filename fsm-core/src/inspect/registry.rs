//! How `fsm attach` finds a game: by a file that only its user can read, and that it keeps locked.

use core::time::Duration;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{env, format, process};

use serde::{Deserialize, Serialize};

use super::protocol::RELEASE;

const CONNECT_TIMEOUT: Duration = Duration::from_millis(200);

/// A running game.
#[derive(Debug, Deserialize, Serialize)]
#[expect(missing_docs, reason = "hidden from games")]
pub struct Game {
    pub release: String,
    /// That of its executable.
    pub name: String,
    pub process: u32,
    pub port: u16,
    pub secret: String,
    /// Where the paths of its files may start.
    pub folders: Vec<String>,
}

/// A game's file, until it is dropped.
pub(super) struct Registration {
    path: PathBuf,
    /// The system lifts the lock however the process ends, which a process id cannot tell.
    _locked: File,
}

/// Where games are listed.
///
/// # Errors
///
/// If the user has no home.
pub fn folder() -> io::Result<PathBuf> {
    let chosen = env::var_os("FSM_GAMES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(env::home_dir()?.join(".cache/fsm/games"))).ok_or_else(|| {
        io::Error::other("this user has no home folder; set FSM_GAMES to a folder of their own")
    })
}

/// The games that are running, oldest process id first. The files of dead ones are removed.
///
/// # Errors
///
/// If the folder is there, and cannot be read.
pub fn games(folder: &Path) -> io::Result<Vec<Game>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "fsm-game"));
    let mut games: Vec<_> =
        paths.filter_map(|path| read_running_game(&path, File::try_lock)).collect();
    games.sort_by_key(|game| (game.process, game.port));
    Ok(games)
}

/// The game that `path` lists, if it is running.
fn read_running_game(
    path: &Path,
    try_lock: impl FnOnce(&File) -> Result<(), TryLockError>,
) -> Option<Game> {
    // NFS grants an exclusive lock only on a file that is open for writing.
    let file = File::options().read(true).write(true).open(path).ok()?;
    match try_lock(&file) {
        Ok(()) => {
            let _ = fs::remove_file(path);
            None
        }
        Err(TryLockError::WouldBlock) => parse_game(&file),
        // Without a working lock the file may be a running game's, so it stays.
        Err(TryLockError::Error(_)) => parse_game(&file).filter(|game| {
            let address = (Ipv4Addr::LOCALHOST, game.port).into();
            TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).is_ok()
        }),
    }
}

/// Reads only the fields that every release has from another release's file, whose format may differ.
fn parse_game(file: &File) -> Option<Game> {
    #[derive(Deserialize)]
    struct Header {
        release: String,
        name: String,
        process: u32,
        port: u16,
    }
    let json = io::read_to_string(file).ok()?;
    let Header { release, name, process, port } = serde_json::from_str(&json).ok()?;
    if release == RELEASE {
        return serde_json::from_str(&json).ok();
    }
    Some(Game { release, name, process, port, secret: String::new(), folders: Vec::new() })
}

impl Registration {
    pub(super) fn new(folder: &Path, port: u16, secret: &str) -> io::Result<Self> {
        let executable = env::current_exe().unwrap_or_default();
        let folders = [
            env::current_dir().ok(),
            env::var_os("BEVY_ASSET_ROOT").map(PathBuf::from),
            env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            executable.parent().map(Path::to_path_buf),
        ];
        let game = Game {
            release: RELEASE.into(),
            name: executable.file_stem().unwrap_or_default().to_string_lossy().into(),
            process: process::id(),
            port,
            secret: secret.into(),
            folders: folders.iter().flatten().map(|it| it.to_string_lossy().into()).collect(),
        };
        Self::write(folder, &game).map_err(|error| {
            let message = format!("cannot list the game in {}: {error}", folder.display());
            io::Error::new(error.kind(), message)
        })
    }

    fn write(folder: &Path, game: &Game) -> io::Result<Self> {
        let (mut builder, mut options) = (DirBuilder::new(), File::options());
        // On Windows a user's home is theirs alone, and what is made in it inherits that.
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        builder.recursive(true).create(folder)?;
        // A game that was killed leaves its file, and they would pile up.
        games(folder)?;
        let path =
            std::path::absolute(folder)?.join(format!("{}-{}.fsm-game", game.process, game.port));
        // Under its real name and not yet locked, it would be taken for a dead game's.
        let draft = path.with_extension("draft");
        let mut file = options.read(true).write(true).create_new(true).open(&draft)?;
        // Where locks fail, readers probe the port instead.
        let _ = file.lock_shared();
        let written = file.write_all(&serde_json::to_vec(game)?);
        written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
            let _ = fs::remove_file(&draft);
        })?;
        Ok(Self { path, _locked: file })
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_lock_error_neither_hides_a_running_game_nor_deletes_its_file() {
        let directory = tempfile::tempdir().unwrap();
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        let registration = Registration::new(directory.path(), port, "secret").unwrap();
        let fail_to_lock = |_: &File| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
        assert_eq!(read_running_game(&registration.path, fail_to_lock).unwrap().secret, "secret");
        drop(listener);
        assert!(read_running_game(&registration.path, fail_to_lock).is_none());
        assert!(registration.path.exists());
    }
}
