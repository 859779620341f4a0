//! The functions of expressions that Rust has no exact twin of. Generated code calls them too.

/// `b` if it is less, so a NaN counts only as `a`.
#[inline(always)]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// `b` if it is greater.
#[inline(always)]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// `high` wins if the bounds are crossed.
#[inline(always)]
pub fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

/// Saturating, and 0 for a NaN.
#[inline]
pub fn floor(value: f32) -> i32 {
    let towards_zero = value as i32;
    towards_zero.saturating_sub((f64::from(towards_zero) > f64::from(value)).into())
}

/// With the divisor's sign, as in Lua, and 0 for a divisor of 0.
#[inline]
pub fn int_remainder(dividend: i32, divisor: i32) -> i32 {
    let rest = dividend.checked_rem(divisor).unwrap_or(0);
    if rest != 0 && (rest < 0) != (divisor < 0) { rest + divisor } else { rest }
}

/// The same for floats.
#[inline]
pub fn float_remainder(dividend: f32, divisor: f32) -> f32 {
    let rest = if divisor == 0.0 { 0.0 } else { dividend % divisor };
    if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest }
}
