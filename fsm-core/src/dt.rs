//! The length of an update.

use core::hint::select_unpredictable;
use core::time::Duration;

/// A time step, made from `f32` or `f64` seconds or a [`Duration`].
///
/// `update` converts its argument itself. A loop over many agents can convert once instead:
///
/// ```
/// let dt = fsm_core::Dt::from(1.0 / 60.0);
/// assert_eq!(dt.duration().as_micros(), 16_666);
/// ```
///
/// Negative, NaN and infinite seconds count as zero, and make `update` report
/// [`Fault::BadTime`](crate::Fault::BadTime).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dt {
    pub(crate) nanoseconds: u64,
    /// Negative for a bad step. With a third field, `Dt` would not be passed in registers.
    pub(crate) seconds: f32,
}

impl Dt {
    /// The step as `update` callbacks receive it.
    #[inline]
    pub fn seconds(self) -> f32 {
        self.seconds.max(0.0)
    }

    #[inline(always)]
    pub(crate) fn is_bad(self) -> bool {
        self.seconds < 0.0
    }

    /// Set for a bad step. It is for -0.0 too, which only costs that update its short cut.
    #[inline(always)]
    pub(crate) fn sign(self) -> u32 {
        self.seconds.to_bits() & (1 << 31)
    }

    /// The step as timers count it, in whole nanoseconds.
    pub fn duration(self) -> Duration {
        Duration::from_nanos(self.nanoseconds)
    }
}

impl From<f32> for Dt {
    #[inline]
    fn from(seconds: f32) -> Self {
        // With no branch, the optimiser moves all this out of a game's loop over agents.
        let is_good = (seconds + 0.0).to_bits() < f32::INFINITY.to_bits();
        let seconds = select_unpredictable(is_good, seconds, -1.0);
        Self { nanoseconds: fsm_model::nanoseconds(seconds.into()), seconds }
    }
}

impl From<f64> for Dt {
    #[inline]
    fn from(seconds: f64) -> Self {
        let is_good = (seconds + 0.0).to_bits() < f64::INFINITY.to_bits();
        let seconds = select_unpredictable(is_good, seconds, -1.0);
        Self {
            nanoseconds: fsm_model::nanoseconds(seconds),
            seconds: (seconds as f32).min(f32::MAX),
        }
    }
}

impl From<Duration> for Dt {
    #[inline]
    fn from(duration: Duration) -> Self {
        let nanoseconds = duration.as_nanos().try_into().unwrap_or(u64::MAX);
        Self { nanoseconds, seconds: duration.as_secs_f32() }
    }
}
