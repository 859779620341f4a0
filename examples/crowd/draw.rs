//! Draws each guard as one pixel of one texture.

use std::cell::RefCell;

use fsm_examples::{FIELD, paint};
use macroquad::prelude::*;

use crate::ai::State;
use crate::game::Game;

thread_local! {
    // Made on first use, since a texture needs the window.
    static CANVAS: RefCell<(Image, Texture2D)> = {
        let size = FIELD.as_u16vec2();
        let image = Image::gen_image_color(size.x, size.y, paint::INK);
        let texture = Texture2D::from_image(&image);
        RefCell::new((image, texture))
    };
}

fn color(state: State) -> Color {
    Color::from_hex(match state {
        State::Patrol => 0x3d_6b_c0,
        State::Alert => 0xff_e0_5a,
        State::Chase => 0xff_5a_3c,
        State::Flee => 0x3e_d0_6a,
        State::Return => 0xc0_9a_ff,
    })
}

pub fn game(game: &Game) {
    CANVAS.with_borrow_mut(|(image, texture)| {
        plot(game, image.get_image_data_mut());
        texture.update(image);
        draw_texture(texture, 0.0, 0.0, WHITE);
    });
    draw_circle_lines(game.pointer.x, game.pointer.y, 6.0, 2.0, WHITE);

    let minds = &game.guards.minds;
    let status = format!(
        "{} guards    update: {:.3} ms{}    changed: {}",
        minds.len(),
        game.update_time.as_secs_f64() * 1000.0,
        if cfg!(debug_assertions) { " (debug build: try --release)" } else { "" },
        minds.changed().count(),
    );
    paint::label(&status, Vec2::ZERO, WHITE);
    let mut place = vec2(FIELD.x, paint::LABEL_HEIGHT / 2.0);
    for state in State::ALL {
        paint::label(&format!("{state:<6}"), place, color(state));
        place.y += paint::LABEL_HEIGHT;
    }
}

fn plot(game: &Game, pixels: &mut [[u8; 4]]) {
    let palette: [[u8; 4]; _] = State::ALL.map(|state| color(state).into());
    pixels.fill(paint::INK.into());
    for body in &game.guards.bodies {
        if body.position.cmpge(Vec2::ZERO).all() && body.position.cmplt(FIELD).all() {
            let pixel = body.position.as_uvec2();
            pixels[(pixel.y * FIELD.as_uvec2().x + pixel.x) as usize] =
                palette[body.state as usize];
        }
    }
}
