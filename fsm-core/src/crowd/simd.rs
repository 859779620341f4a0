//! All that a crowd knows of instruction sets.
//!
//! The compiler vectorises plain loops for whatever it is compiling for. It needs help only to
//! gather their outcomes into bits.

use super::bits::{BLOCK, Bits};

pub(super) const CACHE_LINE: usize = 64;

/// Work that is compiled once for each instruction set. `run` and all that it calls must be inlined.
pub(super) trait Vectorised {
    type Output;

    fn run(self) -> Self::Output;
}

/// Does the work with the widest vectors that the processor has.
#[inline(never)]
pub(super) fn dispatch<W: Vectorised>(work: W) -> W::Output {
    cfg_select! {
        all(feature = "avx2", target_arch = "x86_64") => {
            struct Operation<W>(W);

            impl<W: Vectorised> rten_simd::SimdOp for Operation<W> {
                type Output = W::Output;

                #[inline(always)]
                fn eval<I: rten_simd::Isa>(self, _: I) -> W::Output {
                    self.0.run()
                }
            }
            rten_simd::SimdOp::dispatch(Operation(work))
        }
        _ => { work.run() }
    }
}

/// Makes `plane` the agents whose value `holds` is true for.
///
/// Meanwhile it starts to fetch `later`, a few lines at a time: a burst would stall the processor.
#[inline(always)]
pub(super) fn select<X: Copy>(
    plane: &mut Bits,
    values: &[X; BLOCK],
    later: Option<&[X; BLOCK]>,
    holds: impl Fn(usize, X) -> bool,
) {
    for (word, bytes) in plane.0.iter_mut().enumerate() {
        if let Some(later) = later {
            for line in 0..64 * size_of::<X>() / CACHE_LINE {
                prefetch(&later[64 * word + line * CACHE_LINE / size_of::<X>()]);
            }
        }
        for (quarter, bits) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
            let mut outcomes = [0; 16];
            for (place, outcome) in outcomes.iter_mut().enumerate() {
                let agent = 64 * word + 16 * quarter + place;
                *outcome = -i8::from(holds(agent, values[agent]));
            }
            *bits = gather(outcomes).to_le_bytes();
        }
    }
}

/// Turns outcomes, each 0 or -1, into bits with the first one lowest.
#[inline(always)]
fn gather(outcomes: [i8; 16]) -> u16 {
    cfg_select! {
        // The optimiser joins this to the comparisons, and widens both where it may.
        all(target_arch = "x86_64", target_feature = "sse2") => {
            safe_arch::move_mask_i8_m128i(outcomes.into()).cast_unsigned() as u16
        }
        _ => { gather_portably(outcomes) }
    }
}

#[allow(dead_code, reason = "where there is SSE2, only the tests use it")]
#[inline(always)]
fn gather_portably(outcomes: [i8; 16]) -> u16 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    /// Multiplying by this gathers the lowest bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [0; 2];
    for (byte, eight) in bytes.iter_mut().zip(outcomes.as_chunks().0) {
        let eight = u64::from_le_bytes(eight.map(i8::cast_unsigned));
        *byte = ((eight & ONES).wrapping_mul(GATHER) >> 56) as u8;
    }
    u16::from_le_bytes(bytes)
}

/// Starts to fetch a value into the cache, where the processor has a safe way to be asked.
#[inline(always)]
pub(super) fn prefetch<X>(value: &X) {
    cfg_select! {
        all(target_arch = "x86_64", target_feature = "sse2") => { safe_arch::prefetch_t0(value); }
        _ => { let _ = value; }
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;

    #[test]
    fn both_forms_gather_every_pattern() {
        for bits in 0..=u16::MAX {
            let outcomes = from_fn(|place| -i8::from(bits >> place & 1 == 1));
            assert_eq!((gather(outcomes), gather_portably(outcomes)), (bits, bits));
        }
    }

    struct Below<'a, X>(&'a [X; BLOCK], X);

    impl<X: Copy + PartialOrd> Vectorised for Below<'_, X> {
        type Output = Bits;

        #[inline(always)]
        fn run(self) -> Bits {
            let mut plane = Bits::EVERYONE;
            select(&mut plane, self.0, Some(self.0), |_, value| value < self.1);
            plane
        }
    }

    fn check<X: Copy + PartialOrd>(from_bits: impl Fn(u32) -> X) {
        let values = &from_fn(|agent| from_bits((agent as u32).wrapping_mul(0x9E37_79B9)));
        for &bound in values {
            for plane in [dispatch(Below(values, bound)), Below(values, bound).run()] {
                assert!(plane.agents().eq((0..BLOCK).filter(|&agent| values[agent] < bound)));
            }
        }
    }

    #[test]
    fn selecting_is_the_same_with_and_without_dispatch() {
        check(|bits| bits as u8);
        check(u32::cast_signed);
        check(|bits| if bits % 9 == 0 { f32::NAN } else { f32::from_bits(bits) });
    }
}
