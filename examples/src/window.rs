//! The frame loop: fixed steps, then the field, then the log below it.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::prelude::*;

use crate::input::{Event, EventQueue};
use crate::{Demo, FIELD, STEP, log, paint};

const CANVAS: Vec2 = vec2(FIELD.x, FIELD.y + 160.0);
const LOG_LINES: usize = 6;
/// After a stall the game slows down, rather than run ever more steps to catch up.
const LONGEST_FRAME: f32 = 0.25;
const PANEL: Color = Color::from_hex(0x12_15_1c);

pub(crate) fn config(title: &str) -> Conf {
    Conf {
        window_title: title.to_owned(),
        window_width: CANVAS.x as i32,
        window_height: CANVAS.y as i32,
        sample_count: 4,
        ..Conf::default()
    }
}

pub(crate) async fn play<D: Demo>(draw: fn(&D)) {
    log::capture::<D>();
    let (mut game, mut lines) = (D::default(), Vec::new());
    let (mut queue, subscriber) = (EventQueue::default(), register_input_subscriber());
    let mut unplayed = 0.0;

    while !is_key_pressed(KeyCode::Escape) {
        repeat_all_miniquad_input(&mut queue, subscriber);
        game.reload();
        unplayed += get_frame_time().min(LONGEST_FRAME);
        while unplayed >= STEP {
            unplayed -= STEP;
            let input = queue.next_input();
            if input.pressed(KeyCode::R) {
                game.restart();
                lines.clear();
            }
            game.step(&input);
            lines.extend(log::take());
        }
        lines.drain(..lines.len().saturating_sub(LOG_LINES));

        clear_background(PANEL);
        set_camera(&camera());
        draw(&game);
        draw_panel(D::CONTROLS, &lines);
        next_frame().await;
    }
}

fn screen() -> Vec2 {
    vec2(screen_width(), screen_height()).max(Vec2::ONE)
}

/// The magnification that fits the canvas into the window, whatever its shape.
pub(crate) fn scale() -> f32 {
    (screen() / CANVAS).min_element()
}

fn camera() -> Camera2D {
    Camera2D { target: CANVAS / 2.0, zoom: 2.0 * scale() / screen(), ..Camera2D::default() }
}

fn draw_panel(controls: &str, lines: &[String]) {
    draw_rectangle(0.0, FIELD.y, CANVAS.x, CANVAS.y - FIELD.y, PANEL);
    draw_rectangle(0.0, FIELD.y, CANVAS.x, 30.0, Color::from_hex(0x23_29_36));
    let mut pen = vec2(14.0, FIELD.y + 20.0);
    paint::text(&format!("{controls}    R: restart    Esc: quit"), pen, WHITE);
    pen.y += 12.0;
    for (index, line) in lines.iter().enumerate() {
        pen.y += 19.0;
        paint::text(line, pen, if index + 1 == lines.len() { GOLD } else { LIGHTGRAY });
    }
}

impl EventHandler for EventQueue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        if !is_repeat {
            self.push(Event::Press(key));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.push(Event::Release(key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.push(Event::Point(camera().screen_to_world(vec2(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let point = camera().screen_to_world(vec2(x, y));
        let is_on_field = Rect::new(0.0, 0.0, FIELD.x, FIELD.y).contains(point);
        if is_on_field && matches!(button, MouseButton::Left | MouseButton::Right) {
            self.push(Event::Click(point));
        }
    }
}
