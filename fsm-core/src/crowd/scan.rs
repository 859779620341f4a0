//! Makes one check for a whole block of agents, with vector instructions.

use fsm_model::plan::{Check, Sum};
use fsm_model::{Comparison, Kind, Model, Operand, Operator, Slot, Test, Wait};

use super::bits::{BLOCK, Bits};
use super::columns::{Column, Columns, Holder};
use super::simd::{Vectorised, dispatch, select};

/// How many blocks ahead to fetch. The processor's own guesses fall behind, since the kernel moves
/// between arrays, and the next block is needed too soon.
pub(super) const AHEAD: usize = 2;

/// The agents of one block. What it says of those past the end of the crowd means nothing.
pub(super) struct Scan<'a, H: Holder, T: 'static> {
    pub(super) columns: &'a Columns<H, T>,
    pub(super) block: usize,
}

/// For fewer agents than this, looking at each one's time is quicker than a scan of all.
pub(super) const FEW: u32 = 12;

/// For whom a plane is right.
pub(super) enum Accuracy {
    Everyone,
    /// The agents that were asked about.
    Asked,
    /// Those that it leaves out. The others need a closer look.
    AtMost,
}

impl<H: Holder, T> Scan<'_, H, T> {
    pub(super) fn column(&self, slot: Slot) -> &Column<H> {
        &self.columns.slots[slot.cell as usize]
    }

    pub(super) fn nonzero(&self, slot: Slot) -> Bits {
        let mut plane = Bits::NOBODY;
        match self.column(slot) {
            Column::Wide(array) => self.each(&mut plane, array, |value| value == 0),
            Column::Byte(array) => self.each(&mut plane, array, |value| value == 0),
            _ => unreachable!("only the status and timers are asked whether they are zero"),
        }
        !plane
    }

    /// Makes `plane` the agents that the check holds for, as far as `asked` need.
    pub(super) fn check(
        &self,
        model: &Model,
        check: Check,
        asked: Bits,
        plane: &mut Bits,
    ) -> Accuracy {
        let column_of = |index: u16| self.column(model.parameters[usize::from(index)].slot);
        match check {
            Check::Test(Test::IsIn(id)) => {
                let state = model.state(id);
                let (first, span) = (id.0, state.last.0 - id.0);
                match self.column(model.layout.lanes.at(state.lanes.0 as usize)) {
                    Column::Byte(lane) => self.each(plane, lane, move |leaf| {
                        leaf.wrapping_sub(first as u8) <= span as u8
                    }),
                    Column::Half(lane) => {
                        self.each(plane, lane, move |leaf| leaf.wrapping_sub(first) <= span);
                    }
                    _ => return unknown(plane),
                }
            }
            Check::Test(Test::Compare(Comparison {
                left: Operand::Parameter(left),
                operator,
                right,
                ..
            })) => match (column_of(left), right) {
                (Column::Float(left), Operand::Constant(bits)) => {
                    self.compare(plane, left, operator, move |_| f32::from_bits(bits));
                }
                (Column::Int(left), Operand::Constant(bits)) => {
                    self.compare(plane, left, operator, move |_| bits.cast_signed());
                }
                (Column::Bool(flags), Operand::Constant(_)) => self.each(plane, flags, |flag| flag),
                // An agent with a trigger set is not the kernel's.
                (Column::Byte(_), Operand::Constant(_)) => *plane = Bits::NOBODY,
                (left, Operand::Parameter(right)) => match (left, column_of(right)) {
                    (Column::Float(left), Column::Float(right)) => {
                        self.pair(plane, left, operator, right);
                    }
                    (Column::Int(left), Column::Int(right)) => {
                        self.pair(plane, left, operator, right);
                    }
                    _ => return unknown(plane),
                },
                _ => return unknown(plane),
            },
            Check::Lasted(clock, duration) => {
                let (Column::Clock(times), Column::Wide(durations)) =
                    (self.column(clock), self.column(duration))
                else {
                    return unknown(plane);
                };
                let now = self.columns.clock;
                let elapsed = move |since: u64| now.wrapping_sub(since);
                return self.may_have_reached(plane, times, elapsed, durations, |bits| {
                    f32::from_bits(bits as u32)
                });
            }
            Check::Reached(time, wait) => {
                let (Column::Clock(times) | Column::Wide(times)) = self.column(time) else {
                    return unknown(plane);
                };
                // `clock - stored` for a clock, and `stored` for another time, in one form for one loop.
                let (now, flip) = if time.kind == Kind::Clock {
                    (self.columns.clock.wrapping_add(1), u64::MAX)
                } else {
                    (0, 0)
                };
                let elapsed = move |stored: u64| now.wrapping_add(stored ^ flip);
                return match wait {
                    Wait::Fixed(end) => {
                        self.reached(plane, asked, times, move |stored| elapsed(stored) >= end)
                    }
                    Wait::Computed(_) => unknown(plane),
                    Wait::Parameter(index) => match column_of(index) {
                        Column::Float(seconds) => {
                            self.may_have_reached(plane, times, elapsed, seconds, |float| float)
                        }
                        _ => unknown(plane),
                    },
                };
            }
            Check::Test(Test::Compare(_) | Test::Computed(_))
            | Check::IsPaused(_)
            | Check::IsDone(_)
            | Check::Passes(..) => {
                return unknown(plane);
            }
        }
        Accuracy::Everyone
    }

    /// The same for a comparison of sums.
    #[inline(never)]
    pub(super) fn sums(&self, operator: Operator, sides: &[Sum; 2], plane: &mut Bits) -> Accuracy {
        let (left, alone) = (&mut [0.0; BLOCK], Self { block: 0, ..*self });
        self.floats(&sides[0], 0.0, left);
        if let Sum::Constant(right) = sides[1] {
            alone.compare(plane, left, operator, move |_| right);
        } else {
            let right = &mut [0.0; BLOCK];
            self.floats(&sides[1], 0.0, right);
            alone.pair(plane, left, operator, right);
        }
        Accuracy::Everyone
    }

    fn pair<X: Copy + Default + PartialOrd>(
        &self,
        plane: &mut Bits,
        left: &[X],
        operator: Operator,
        right: &[X],
    ) {
        let spare = &mut None;
        let right = self.part(right, spare);
        self.compare(plane, left, operator, move |agent| right[agent]);
    }

    fn reached(
        &self,
        plane: &mut Bits,
        asked: Bits,
        times: &[u64],
        is_over: impl Fn(u64) -> bool,
    ) -> Accuracy {
        if asked.count() >= FEW {
            self.each(plane, times, is_over);
            return Accuracy::Everyone;
        }
        let times = &times[BLOCK * self.block..];
        *plane = asked.filter(|agent| is_over(times[agent]));
        Accuracy::Asked
    }

    /// Compares in `f32`, with times rounded up by more than that and the rule for waits can take off.
    fn may_have_reached<X: Copy + Default>(
        &self,
        plane: &mut Bits,
        times: &[u64],
        elapsed: impl Fn(u64) -> u64,
        seconds: &[X],
        float: impl Fn(X) -> f32,
    ) -> Accuracy {
        let spare = &mut None;
        let seconds = self.part(seconds, spare);
        self.select(plane, times, move |agent, stored| {
            let ticks = elapsed(stored) >> 16;
            #[expect(clippy::cast_precision_loss, reason = "the margin covers it")]
            let at_most = ((ticks as i32) as f32 + 1.0) * 65.6e-6;
            // A branch would not vectorise.
            let is_short = (ticks >> 31 == 0) & (at_most < float(seconds[agent]));
            !is_short
        });
        Accuracy::AtMost
    }

    /// A loop for each operator, since none vectorises with the choice inside it.
    fn compare<X: Copy + Default + PartialOrd>(
        &self,
        plane: &mut Bits,
        left: &[X],
        operator: Operator,
        right: impl Fn(usize) -> X,
    ) {
        match operator {
            Operator::Less => self.select(plane, left, move |agent, left| left < right(agent)),
            Operator::LessOrEqual => {
                self.select(plane, left, move |agent, left| left <= right(agent));
            }
            Operator::Greater => self.select(plane, left, move |agent, left| left > right(agent)),
            Operator::GreaterOrEqual => {
                self.select(plane, left, move |agent, left| left >= right(agent));
            }
            Operator::Equal => self.select(plane, left, move |agent, left| left == right(agent)),
            Operator::NotEqual => self.select(plane, left, move |agent, left| left != right(agent)),
        }
    }

    fn each<X: Copy + Default>(&self, plane: &mut Bits, array: &[X], holds: impl Fn(X) -> bool) {
        self.select(plane, array, move |_, value| holds(value));
    }

    fn select<X: Copy + Default>(
        &self,
        plane: &mut Bits,
        array: &[X],
        holds: impl Fn(usize, X) -> bool,
    ) {
        let later = array.as_chunks().0.get(self.block + AHEAD);
        dispatch(Select { plane, values: self.part(array, &mut None), later, holds });
    }

    /// The block's part of an array. A last, short one is copied to `spare` and padded.
    #[inline(always)]
    fn part<'a, X: Copy + Default>(
        &self,
        array: &'a [X],
        spare: &'a mut Option<[X; BLOCK]>,
    ) -> &'a [X; BLOCK] {
        let (whole, rest) = array.as_chunks();
        whole.get(self.block).unwrap_or_else(|| pad(rest, spare))
    }
}

fn unknown(plane: &mut Bits) -> Accuracy {
    *plane = Bits::EVERYONE;
    Accuracy::AtMost
}

struct Select<'a, X, F> {
    plane: &'a mut Bits,
    values: &'a [X; BLOCK],
    later: Option<&'a [X; BLOCK]>,
    holds: F,
}

impl<X: Copy, F: Fn(usize, X) -> bool> Vectorised for Select<'_, X, F> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        select(self.plane, self.values, self.later, self.holds);
    }
}

#[cold]
fn pad<'a, X: Copy + Default>(rest: &[X], spare: &'a mut Option<[X; BLOCK]>) -> &'a [X; BLOCK] {
    let padded = spare.insert([X::default(); BLOCK]);
    padded[..rest.len()].copy_from_slice(rest);
    padded
}
