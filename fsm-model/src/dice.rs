//! An agent's generator of random numbers.

/// The state of a `SplitMix64` generator. Saves and replays depend on its exact sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice(pub u64);

impl Dice {
    /// The next 64 bits.
    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// From 0 up to 1.
    #[inline]
    #[expect(clippy::cast_precision_loss, reason = "24 bits fit")]
    pub fn fraction(&mut self) -> f32 {
        (self.draw() >> 40) as f32 / 16_777_216.0
    }

    /// From `low` to `high`, both included, or `low` if there are none. It always draws.
    pub fn int(&mut self, low: i32, high: i32) -> i32 {
        let count = u64::from(high.max(low).abs_diff(low)) + 1;
        low.wrapping_add_unsigned((((self.draw() >> 32) * count) >> 32) as u32)
    }
}
