//! One value out of an interval, for a script that people read.

use fsm_model::{Type, Value};

use super::Interval;

impl Interval {
    /// `wanted` if it is inside. Or else, of the values with the fewest decimals, the nearest.
    pub(crate) fn nearest(self, wanted: f64) -> f64 {
        let wanted = if self.is_float { f64::from(wanted as f32) } else { wanted.round() };
        if self.holds(wanted) {
            return wanted;
        }
        let (end, inwards): (_, fn(f64) -> f64) =
            if wanted > self.high { (self.high, f64::floor) } else { (self.low, f64::ceil) };
        let rounded = (0..9).flat_map(|decimals| {
            let scale = 10_f64.powi(decimals);
            // The float 1.1 is a little more than 1.1, and would be rounded up to 1.2.
            [(end * scale).round(), inwards(end * scale)].map(|it| f64::from((it / scale) as f32))
        });
        rounded.filter(|_| self.is_float).find(|&it| self.holds(it)).unwrap_or(end) + 0.0
    }

    /// A bound or a pick, as a value of this type. A timer's is in seconds.
    #[expect(clippy::cast_sign_loss, reason = "ids and enums start at zero")]
    pub(crate) fn typed(number: f64, value_type: Type) -> Value {
        match value_type {
            Type::Float | Type::Timer => Value::Float(number as f32),
            Type::Int => Value::Int(number as i32),
            _ => value_type.decode(number as u64),
        }
    }
}
