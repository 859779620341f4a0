//! Shapes and text that several demos draw.

use macroquad::prelude::*;

use crate::{FIELD, window};

/// The built-in font is sharp at this size.
const FONT_SIZE: u16 = 16;

/// Near black, for outlines and the ground of labels.
pub const INK: Color = Color::from_hex(0x1a_1d_26);

/// The height of a [`label`].
pub const LABEL_HEIGHT: f32 = 18.0;

/// Text whose baseline starts at `start`.
#[expect(clippy::cast_sign_loss, reason = "the size is at least 1")]
pub fn text(words: &str, start: Vec2, color: Color) {
    // Glyphs are made at the size they have on screen, since stretched ones lose strokes.
    let font_size = (f32::from(FONT_SIZE) * window::scale()).round().max(1.0) as u16;
    let font_scale = f32::from(FONT_SIZE) / f32::from(font_size);
    let params = TextParams { font_size, font_scale, color, ..TextParams::default() };
    draw_text_ex(words, start.x.round(), start.y.round(), params);
}

/// Text on a dark plate around `center`, moved as far as it must be to stay on the field.
pub fn label(words: &str, center: Vec2, color: Color) {
    let size = vec2(measure_text(words, None, FONT_SIZE, 1.0).width + 12.0, LABEL_HEIGHT);
    let corner = (center - size / 2.0).min(FIELD - size).max(Vec2::ZERO).round();
    rectangle(corner, size, INK.with_alpha(0.85));
    text(words, corner + vec2(6.0, 13.0), color);
}

/// A filled rectangle.
pub fn rectangle(corner: Vec2, size: Vec2, color: Color) {
    draw_rectangle(corner.x, corner.y, size.x, size.y, color);
}

/// A filled circle, with more sides than macroquad's own.
pub fn disc(center: Vec2, radius: f32, color: Color) {
    draw_poly(center.x, center.y, 48, radius, 0.0, color);
}

/// A straight line.
pub fn line(from: Vec2, to: Vec2, thickness: f32, color: Color) {
    draw_line(from.x, from.y, to.x, to.y, thickness, color);
}

/// A small gauge, filled to `fraction`.
pub fn bar(center: Vec2, fraction: f32, color: Color) {
    gauge(center, vec2(36.0, 4.0), fraction, color);
}

/// A gauge of any size, filled to `fraction`.
pub fn gauge(center: Vec2, size: Vec2, fraction: f32, color: Color) {
    let corner = center - size / 2.0;
    rectangle(corner - 1.0, size + 2.0, INK);
    rectangle(corner, size * vec2(fraction.clamp(0.0, 1.0), 1.0), color);
}

/// Covers the field with squares of two colors.
pub fn checkers(even: Color, odd: Color) {
    const TILE: f32 = 48.0;
    rectangle(Vec2::ZERO, FIELD, even);
    let tiles = (FIELD / TILE).as_ivec2();
    for row in 0..tiles.y {
        for column in (row % 2..tiles.x).step_by(2) {
            rectangle(ivec2(column, row).as_vec2() * TILE, Vec2::splat(TILE), odd);
        }
    }
}
