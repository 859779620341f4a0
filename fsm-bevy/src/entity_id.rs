//! Encodes entities as `id`s, in a range that a game's own numbers and hashes do not use.
//!
//! `Entity::to_bits` alone is ambiguous: a first-generation entity is a 32-bit number with bit 31 set.

use bevy_ecs::prelude::*;

/// Sets bit 63. The other bits are irregular, so that values near `u64::MAX` decode to no entity.
const ENTITY_MASK: u64 = 0x9E37_79B9_7F4A_7C15;
const MAX_INDEX_BITS: u32 = 28;
const MAX_GENERATION_BITS: u32 = 31;
/// Admits a million entities whose indices are each reused 67 million times.
const MAX_TOTAL_BITS: u32 = 46;

/// An entity as the value of an `id` parameter or field. None is zero.
///
/// The result is not `Entity::to_bits`; decode it with [`entity_of`].
#[inline]
pub fn id_of(entity: impl Into<Option<Entity>>) -> u64 {
    entity.into().map_or(0, |entity| entity.to_bits() ^ ENTITY_MASK)
}

/// The inverse of [`id_of`], for an entity whose index is below 2²⁸, whose generation is below 2³¹,
/// and which needs at most 46 bits for both.
///
/// A number below 2⁶³ is never an entity, so scenes and clones leave it unchanged.
#[inline]
pub fn entity_of(id: u64) -> Option<Entity> {
    decode_bits(id ^ ENTITY_MASK)
}

#[inline]
fn decode_bits(bits: u64) -> Option<Entity> {
    Entity::try_from_bits(bits).filter(|entity| {
        let index_bits = entity.index_u32().bit_width();
        let generation_bits = entity.generation().to_bits().bit_width();
        index_bits <= MAX_INDEX_BITS
            && generation_bits <= MAX_GENERATION_BITS
            && index_bits + generation_bits <= MAX_TOTAL_BITS
    })
}

/// Converts an `id` to or from its form in a scene file, which stores an entity as `Entity::to_bits`.
///
/// It exchanges the two entity ranges, so it is its own inverse and loses no value.
pub(crate) fn swap_scene_encoding(id: u64) -> u64 {
    if entity_of(id).or(decode_bits(id)).is_some() { id ^ ENTITY_MASK } else { id }
}
