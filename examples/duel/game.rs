//! The player and the boss in their arena.

use std::path::Path;

use fsm_core::{Inspector, StateMachine};
use fsm_examples::{Demo, Input, RulesFile, STEP, Script};
use macroquad::input::KeyCode::{self, Down, Key1, Key2, Key3, Left, P, Right, Space, Up, X};
use macroquad::math::{Vec2, vec2};

use crate::boss::{self, Boss, Variant};
use crate::pilot;
use crate::player::{self, Intent, Player};

pub const MACHINES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/machines");
/// Each kind of boss, and the key that starts a fight with it.
pub const KINDS: [(KeyCode, Variant); 3] =
    [(Key1, Variant::Warden), (Key2, Variant::Wraith), (Key3, Variant::Golem)];
const PLAYER_START: Vec2 = vec2(7.0, 6.7);
const BOSS_START: Vec2 = vec2(17.0, 6.7);

pub struct Game {
    pub player: Player,
    pub boss: Boss,
    pub player_rules: RulesFile<player::Ai>,
    pub boss_rules: RulesFile<boss::Ai>,
    pub kind: Variant,
    pub is_piloted: bool,
    inspector: Inspector,
    seed: u64,
}

impl Game {
    /// A fight with `kind`, whose dice follow from `seed`, and whose files are watched in `folder`.
    pub fn new(folder: &Path, kind: Variant, seed: u64, inspector: Inspector) -> Self {
        let player_rules = RulesFile::watch(folder.join("duelist.fsm"));
        let boss_rules = RulesFile::<boss::Ai>::watch(folder.join("warden.fsm"));
        let player = Player::new(inspector.watch(player_rules.spawn()), PLAYER_START);
        let boss = Boss::new(inspector.watch(boss_rules.spawn().seeded(seed)), kind, BOSS_START);
        Self { player, boss, player_rules, boss_rules, kind, is_piloted: false, inspector, seed }
    }

    /// One step, in which the player does as `intent` says.
    pub fn advance(&mut self, intent: Intent) {
        let Self { player, boss, .. } = self;
        player.step(intent, boss, STEP);
        boss.step(player.position, player.is_down(), STEP);
        if let Some(damage) = boss.damage_at(player.position) {
            player.hit(damage, boss.body.position);
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        let inspector = Inspector::start().unwrap_or_else(|error| {
            eprintln!("`fsm attach` will not find this game: {error}");
            Inspector::default()
        });
        Self::new(Path::new(MACHINES), Variant::Warden, 0, inspector)
    }
}

impl Demo for Game {
    const TITLE: &'static str = "Duel";
    const CONTROLS: &'static str = "Arrows: move    X: slash    Space: roll    P: autopilot    Save warden.fsm: change the boss";

    /// The player's slashes would crowd out the boss's decisions.
    fn logs_changes_of(agent: &str) -> bool {
        agent != player::NAME
    }

    fn step(&mut self, input: &Input) {
        if self.inspector.is_holding() {
            return;
        }
        if let Some((_, kind)) = KINDS.into_iter().find(|&(key, _)| input.pressed(key)) {
            self.kind = kind;
            self.restart();
        }
        self.is_piloted ^= input.pressed(P);
        let intent = if self.is_piloted {
            pilot::intent(&self.player, &self.boss)
        } else {
            let direction = vec2(input.axis(Left, Right), input.axis(Up, Down));
            Intent { direction, slash: input.pressed(X), roll: input.pressed(Space) }
        };
        self.advance(intent);
    }

    fn reload(&mut self) {
        self.player_rules.reload(&mut self.player.ai);
        self.boss_rules.reload(&mut self.boss.ai);
    }

    /// Rolls new dice, and keeps the last good rules even while a file is broken.
    fn restart(&mut self) {
        (self.seed, self.is_piloted) = (self.seed + 1, false);
        let boss = self.inspector.watch(self.boss_rules.spawn().seeded(self.seed));
        self.player = Player::new(self.inspector.watch(self.player_rules.spawn()), PLAYER_START);
        self.boss = Boss::new(boss, self.kind, BOSS_START);
    }

    fn script() -> Script {
        Script::new().tap(P).wait(70.0)
    }
}
