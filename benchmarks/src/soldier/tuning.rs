//! The kinds of hand-written soldier.

/// What a kind of soldier does differently from the plain one.
pub trait Tuning: Default + 'static {
    /// Whether a timed state starts with what the last one has overshot by.
    const CARRIES_OVER: bool = false;

    fn of_kind(_kind: usize) -> Self {
        Self::default()
    }

    #[inline]
    fn thresholds(&self) -> &Thresholds {
        &USUAL
    }

    /// Lets time pass, and says whether the soldier would join a fight.
    #[inline]
    fn sense(&mut self, sees: bool, _dt: f32) -> bool {
        sees
    }

    #[inline]
    fn strike(&mut self) {}

    /// Whether it winds up again now.
    #[inline]
    fn repeats(&mut self) -> bool {
        true
    }
}

/// Thresholds that each agent stores.
#[derive(Clone, Copy)]
pub struct Thresholds {
    pub attack_within: f32,
    pub chase_beyond: f32,
    pub flee_below: f32,
    pub return_above: f32,
    pub windup_time: f32,
}

const USUAL: Thresholds = Thresholds {
    attack_within: 1.1,
    chase_beyond: 1.4,
    flee_below: 20.0,
    return_above: 50.0,
    windup_time: 0.5,
};

impl Default for Thresholds {
    fn default() -> Self {
        USUAL
    }
}

impl Tuning for Thresholds {
    #[inline]
    fn thresholds(&self) -> &Self {
        self
    }
}

/// Thresholds that are compiled in.
#[derive(Default)]
pub struct Constants;

impl Tuning for Constants {}

/// A kind, whose thresholds are in a table.
#[derive(Default)]
pub struct Varied(u8);

const KINDS: [Thresholds; 3] = [
    USUAL,
    Thresholds {
        attack_within: 2.0,
        chase_beyond: 2.5,
        flee_below: 15.0,
        return_above: 40.0,
        windup_time: 0.625,
    },
    Thresholds {
        attack_within: 0.8,
        chase_beyond: 1.0,
        flee_below: 30.0,
        return_above: 70.0,
        windup_time: 0.375,
    },
];

impl Tuning for Varied {
    fn of_kind(kind: usize) -> Self {
        Self(kind as u8)
    }

    #[inline]
    fn thresholds(&self) -> &Thresholds {
        &KINDS[usize::from(self.0)]
    }
}

/// A counter, a cooldown and a draw.
#[derive(Default)]
pub struct Timed {
    strikes: i32,
    shouts: u32,
    cooldown: f32,
    dice: u64,
}

impl Tuning for Timed {
    const CARRIES_OVER: bool = true;

    #[inline]
    fn sense(&mut self, sees: bool, dt: f32) -> bool {
        self.cooldown = (self.cooldown - dt).max(0.0);
        sees
    }

    #[inline]
    fn strike(&mut self) {
        self.strikes += 1;
    }

    #[inline]
    fn repeats(&mut self) -> bool {
        if self.cooldown > 0.0 {
            return false;
        }
        let mut dice = fastrand::Rng::with_seed(self.dice);
        self.shouts += u32::from(dice.f32() >= 0.75);
        (self.cooldown, self.dice) = (1.0, dice.get_seed());
        true
    }
}

/// A suspicion that rises and falls.
#[derive(Default)]
pub struct Wary(f32);

impl Tuning for Wary {
    #[inline]
    fn sense(&mut self, sees: bool, dt: f32) -> bool {
        self.0 = if sees { (self.0 + 4.0 * dt).min(2.0) } else { (self.0 - dt).max(0.0) };
        sees && self.0 >= 1.0
    }
}
