//! Answers what bounds leave open, differently on each pass through one step.

use fastrand::Rng;

#[derive(Clone, Default)]
pub(super) struct Oracle {
    /// Each answer of this pass, with how many there were to choose from.
    trail: Vec<(usize, usize)>,
    asked: usize,
    /// With this, answers are drawn, and the passes never end.
    rng: Option<Rng>,
}

impl Oracle {
    pub(super) fn drawing(seed: u64) -> Self {
        Self { rng: Some(Rng::with_seed(seed)), ..Self::default() }
    }

    /// A number below `count`.
    pub(super) fn choose(&mut self, count: usize) -> usize {
        if count <= 1 {
            return 0;
        }
        if let Some(rng) = &mut self.rng {
            return rng.u32(..count as u32) as usize;
        }
        if self.asked == self.trail.len() {
            self.trail.push((0, count));
        }
        self.asked += 1;
        self.trail[self.asked - 1].0
    }

    pub(super) fn flip(&mut self) -> bool {
        self.choose(2) == 0
    }

    /// The oracle of the next pass, if any answers are left to give.
    pub(super) fn advanced(mut self) -> Option<Self> {
        self.asked = 0;
        while let Some((answer, count)) = self.trail.pop() {
            if answer + 1 < count {
                self.trail.push((answer + 1, count));
                return Some(self);
            }
        }
        self.rng.is_some().then_some(self)
    }
}
