//! A crowd's data: an array for each slot.

use core::ops::DerefMut;
use std::vec::Vec;

use fsm_model::{Kind, Layout};

use super::bits::{BLOCK, Bits};
use crate::debug::AgentName;

/// Whether arrays are owned, or are one thread's share of them.
pub trait Holder {
    type Of<X: 'static>: DerefMut<Target = [X]>;
}

pub enum Owned {}

impl Holder for Owned {
    type Of<X: 'static> = Vec<X>;
}

/// One slot of every agent.
pub enum Column<H: Holder> {
    /// The crowd's clock minus the agent's, wrapping.
    Clock(H::Of<u64>),
    Wide(H::Of<u64>),
    Float(H::Of<f32>),
    Int(H::Of<i32>),
    Half(H::Of<u16>),
    Bool(H::Of<bool>),
    Byte(H::Of<u8>),
}

/// Evaluates `$body` on a column's array, with `$wrap` the way back to a column.
macro_rules! with_array {
    ($column:expr, |$array:ident, $wrap:ident| $body:expr) => {
        with_array!($column, $array, $wrap, $body, Clock Wide Float Int Half Bool Byte)
    };
    ($column:expr, |$array:ident| $body:expr) => {
        with_array!(@plain $column, $array, $body, Clock Wide Float Int Half Bool Byte)
    };
    (@plain $column:expr, $array:ident, $body:expr, $($kind:ident)+) => {
        match $column { $(Column::$kind($array) => $body,)+ }
    };
    ($column:expr, $array:ident, $wrap:ident, $body:expr, $($kind:ident)+) => {
        match $column { $(Column::$kind($array) => { let $wrap = Column::$kind; $body })+ }
    };
}
pub(super) use with_array;

/// What both the crowd's clock and the kernel's agents' stay within: 146 years. A longer time might
/// saturate, which a shared clock cannot express.
pub(super) const HORIZON: u64 = 1 << 62;

/// What a crowd knows of 512 agents besides their slots.
#[derive(Clone, Default)]
pub struct Block {
    /// Those whose states have changed since the last update listed them.
    pub(super) changed: Bits,
    /// Those that the last update listed as changed.
    pub(super) listed: Bits,
    /// Whether some agent has had a time past the [`HORIZON`].
    pub(super) has_long_time: bool,
}

pub struct Columns<H: Holder, T: 'static> {
    /// The index in the crowd of the first agent here.
    pub(super) first: usize,
    /// Advancing this adds to every agent's clocks without writing to any.
    pub(super) clock: u64,
    pub(super) frames: usize,
    /// By cell.
    pub(super) slots: Vec<Column<H>>,
    pub(super) blocks: H::Of<Block>,
    /// Each agent's frames are together.
    pub(super) values: H::Of<T>,
    pub(super) names: H::Of<AgentName>,
    pub(super) unused_seeds: H::Of<Option<u64>>,
}

impl<H: Holder, T> Columns<H, T> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.names.len()
    }
}

impl<T: Clone + Default> Columns<Owned, T> {
    pub(super) fn new(layout: &Layout) -> Self {
        let slots = layout.slots.iter().map(|slot| match slot.kind {
            Kind::Clock => Column::Clock(Vec::new()),
            Kind::Wide => Column::Wide(Vec::new()),
            Kind::Float => Column::Float(Vec::new()),
            Kind::Int => Column::Int(Vec::new()),
            Kind::Half => Column::Half(Vec::new()),
            Kind::Bool => Column::Bool(Vec::new()),
            Kind::Byte => Column::Byte(Vec::new()),
        });
        let (blocks, values, names, unused_seeds) = Default::default();
        Self {
            first: 0,
            clock: 0,
            frames: layout.frames,
            slots: slots.collect(),
            blocks,
            values,
            names,
            unused_seeds,
        }
    }

    /// Adds blank agents at the end, until there are `count`.
    pub(super) fn grow(&mut self, count: usize) {
        for column in &mut self.slots {
            with_array!(column, |array| array.resize(count, Default::default()));
        }
        self.values.resize(count * self.frames, T::default());
        self.names.resize(count, AgentName::default());
        self.unused_seeds.resize(count, None);
        self.blocks.resize(count.div_ceil(BLOCK), Block::default());
    }

    /// Moves the last agent into this one's place.
    pub(super) fn swap_remove(&mut self, agent: usize) {
        for column in &mut self.slots {
            with_array!(column, |array| _ = array.swap_remove(agent));
        }
        for frame in (agent * self.frames..(agent + 1) * self.frames).rev() {
            self.values.swap_remove(frame);
        }
        self.names.swap_remove(agent);
        self.unused_seeds.swap_remove(agent);
        let last = self.len();
        let from = self.blocks[last / BLOCK].clone();
        let to = &mut self.blocks[agent / BLOCK];
        to.changed.set(agent % BLOCK, from.changed.contains(last % BLOCK));
        to.listed.set(agent % BLOCK, from.listed.contains(last % BLOCK));
        to.has_long_time |= from.has_long_time;
        self.blocks[last / BLOCK].changed.set(last % BLOCK, false);
        self.blocks[last / BLOCK].listed.set(last % BLOCK, false);
        self.blocks.truncate(last.div_ceil(BLOCK));
    }
}

impl<T: Clone> Clone for Columns<Owned, T> {
    fn clone(&self) -> Self {
        let slots =
            self.slots.iter().map(|column| with_array!(column, |array, wrap| wrap(array.clone())));
        Self {
            slots: slots.collect(),
            blocks: self.blocks.clone(),
            values: self.values.clone(),
            names: self.names.clone(),
            unused_seeds: self.unused_seeds.clone(),
            ..*self
        }
    }
}
