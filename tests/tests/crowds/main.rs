//! Holds crowds to single machines. This has its own binary, since it replaces the allocator.

mod allocation;
mod boundaries;
mod cases;
mod deed;
mod game;
mod generated;
mod limits;
mod members;
mod panics;
mod random;
mod reloading;
mod sums;
mod threads;
mod twins;

/// Crowd sizes around the edges of a block.
const SIZES: [usize; 5] = [1, 511, 512, 513, 1100];
