//! Time as whole nanoseconds.

/// Rounds seconds to the nearest nanosecond, halves up. Negative and NaN are zero.
#[inline]
#[expect(clippy::cast_sign_loss, reason = "the cast saturates, and makes NaN zero")]
pub const fn nanoseconds(seconds: f64) -> u64 {
    (seconds * 1e9 + 0.5) as u64
}

/// The inverse of [`nanoseconds`], as expressions read a time.
#[inline]
#[expect(clippy::cast_precision_loss, reason = "the result is an f32 anyway")]
pub fn seconds(nanoseconds: u64) -> f32 {
    (nanoseconds as f64 / 1e9) as f32
}

/// The time at which a wait is over, or `None` if it never is.
///
/// A millionth is taken off to absorb the rounding in `dt`. Negative and NaN count as zero.
#[inline]
pub fn wait_end(seconds: f32) -> Option<u64> {
    let whole = nanoseconds(seconds.into());
    (seconds != f32::INFINITY).then_some(whole - whole / 1_000_000)
}

/// The next value of a state's done flags, given whether it `is_done` in this update.
#[inline(always)]
pub fn shift_done_flags(flags: u64, is_done: bool) -> u64 {
    (flags & 1) << 1 | u64::from(is_done)
}

/// What is left of a countdown after `dt`. A hundredth of a step absorbs the rounding in `dt`.
#[inline(always)]
pub fn counted_down(left: u64, dt: u64) -> u64 {
    let left = left.saturating_sub(dt);
    if left <= dt / 100 { 0 } else { left }
}

/// The part of `dt` that is left over when it takes a running countdown from `left` to zero.
#[inline(always)]
pub fn get_excess(left: u64, dt: u64) -> u64 {
    if left == 0 { 0 } else { dt.saturating_sub(left) }
}

/// The time that a countdown restarts from. An `excess` of `length` or more is dropped.
#[inline(always)]
pub fn subtract_excess(length: u64, excess: u64) -> u64 {
    if excess < length { length - excess } else { length }
}

/// The length of a `minimumTimeInState`, a `heldFor` or a `cooldown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wait {
    /// Over at this many nanoseconds: see [`wait_end`].
    Fixed(u64),
    /// As many seconds as the float parameter with this index holds.
    Parameter(u16),
    /// As many seconds as an expression gives.
    Computed(crate::ExpressionId),
}
