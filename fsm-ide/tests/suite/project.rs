//! A folder of machines, and the repository's own.

use std::fs;
use std::path::{Path, PathBuf};

use fsm_ide::{Change, Level, Site, Workspace, apply};
use tempfile::TempDir;

pub const PART: &str = r#"return {
    settings = { windup = 0.5 },
    parameters = { health = "float", reach = "float" },
    messages = { hit = { damage = "float" } },
    states = {
        Windup = { duration = "windup", next = "Strike", tags = { "busy" } },
        Strike = { transitions = { { to = "End", on = "hit", conditions = "health < reach + hit.damage" } } },
        End = { final = true },
    },
}
"#;

pub const HOST: &str = r#"local near = 2

return {
    settings = { sight = 8, windup = 1 },
    variants = { Scout = { sight = 20, mood = "Wild" }, Brute = { like = "Scout", health = 300 } },
    parameters = {
        health = { type = "float", default = 100 },
        distance = "float",
        mood = { type = "enum", values = { "Calm", "Wild" }, default = "Calm" },
    },
    messages = { "alarm", hit = { damage = "float" } },
    states = {
        -- Idle comes first.
        Idle = { transitions = {
            { to = "Chase", conditions = "distance < sight and mood == Wild", action = "shout" },
            { to = "Chase", on = "alarm", set = { mood = "Wild" } },
            { to = "Idle", on = "hit", set = { health = "health - hit.damage" } },
        } },
        Chase = { transitions = {
            { to = "Jab", conditions = { { "distance", "<", near } } },
            { to = "Idle", conditions = "timeIn(Chase) > near * 3" },
        } },
        Jab = {
            include = "parts/swing.fsm", with = { windup = "windup", reach = "distance" }, next = "Chase",
            transitions = { { to = "Idle", on = "alarm", conditions = "isIn(Jab.Windup) or not hasTag(busy)" } },
        },
    },
}
"#;

pub struct Project {
    pub workspace: Workspace,
    folder: TempDir,
    /// The file that had the last `§`, and where.
    pub path: PathBuf,
    pub offset: usize,
}

impl Project {
    /// `text` is open as `orc.fsm`, and the part is on disk.
    pub fn new(text: &str) -> Self {
        let (folder, mut workspace) = (tempfile::tempdir().unwrap(), Workspace::default());
        workspace.folders.push(folder.path().into());
        let mut project = Self { workspace, folder, path: PathBuf::new(), offset: 0 };
        project.save("parts/swing.fsm", PART);
        project.open("orc.fsm", text);
        project
    }

    /// The host, with one edit.
    #[track_caller]
    pub fn host(old: &str, new: &str) -> Self {
        Self::new(&edited(HOST, old, new))
    }

    /// The host, with the cursor in this piece of it.
    #[track_caller]
    pub fn at(piece: &str) -> Self {
        Self::host(&piece.replace('§', ""), piece)
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn save(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path_of(name).parent().unwrap()).unwrap();
        fs::write(self.path_of(name), text).unwrap();
    }

    pub fn open(&mut self, name: &str, text: &str) {
        (self.path, self.offset) = (self.path_of(name), text.find('§').unwrap_or(0));
        self.workspace.set(&self.path, &text.replace('§', ""));
    }

    pub fn text(&self, name: &str) -> String {
        self.workspace.text(&self.path_of(name)).unwrap().to_string()
    }

    pub fn apply(&mut self, change: &Change) {
        for (path, edits) in change {
            self.workspace.set(path, &apply(&self.workspace.text(path).unwrap(), edits));
        }
    }

    /// The codes of the file's problems.
    pub fn problems(&self) -> Vec<&'static str> {
        self.workspace.problems(&self.path).iter().map(|problem| problem.code).collect()
    }

    pub fn has_errors(&self) -> bool {
        self.workspace.problems(&self.path).iter().any(|problem| problem.level == Level::Error)
    }

    /// As `orc:3 name`.
    pub fn describe(&self, site: &Site) -> String {
        let text = self.workspace.text(&site.path).unwrap();
        let line = 1 + text[..site.range.start].matches('\n').count();
        format!("{}:{line} {}", site.path.file_stem().unwrap().display(), &text[site.range.clone()])
    }
}

#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no `{old}`");
    text.replacen(old, new, 1)
}

/// Those in some of the repository's folders, with their texts.
pub fn corpus() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folders = [
        "examples/machines",
        "benchmarks/machines",
        "tests/cases",
        "tests/machines",
        "tests/fixtures",
    ];
    let files = folders
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(root.join(folder)).sort_by_file_name());
    let machines = files
        .map(|it| it.unwrap().into_path())
        .filter(|it| it.extension().is_some_and(|end| end == "fsm"));
    let all: Vec<_> =
        machines.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?))).collect();
    assert!(all.len() > 100);
    all
}
