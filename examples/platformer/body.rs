//! A hero's body and the level that it collides with, in pixels. Down is positive.

use fsm_examples::FIELD;
use macroquad::math::{Rect, Vec2, vec2};

pub const SIZE: Vec2 = vec2(26.0, 34.0);
const RUN_SPEED: f32 = 250.0;
const GRAVITY: f32 = 1800.0;
const SQUASH_SECONDS: f32 = 0.3;

pub const FLOOR: Rect = Rect::new(0.0, 440.0, FIELD.x, 40.0);
pub const CEILING: Rect = Rect::new(0.0, 310.0, 180.0, 40.0);
pub const SOLIDS: [Rect; 7] = [
    FLOOR,
    CEILING,
    Rect::new(300.0, 350.0, 130.0, 24.0),
    Rect::new(490.0, 270.0, 130.0, 24.0),
    Rect::new(680.0, 190.0, 130.0, 24.0),
    Rect::new(440.0, 120.0, 120.0, 24.0),
    Rect::new(210.0, 160.0, 110.0, 24.0),
];

/// What a hero's controller, human or not, wants in this step.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub move_x: f32,
    pub jump_pressed: bool,
    pub jump_held: bool,
}

pub enum Contact {
    Landed { speed: f32 },
    BumpedHead,
    LostFooting,
}

#[derive(Default)]
pub struct Body {
    pub feet: Vec2,
    pub velocity: Vec2,
    pub intent: Intent,
    pub is_grounded: bool,
    pub is_bored: bool,
    /// Fades from 1 to 0 after a hard landing.
    pub squash: f32,
}

impl Body {
    pub fn new(feet: Vec2) -> Self {
        Self { feet, ..Self::default() }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(self.feet.x - SIZE.x / 2.0, self.feet.y - SIZE.y, SIZE.x, SIZE.y)
    }

    /// Brings the sideways speed at most `change` nearer to the intended one.
    pub fn steer(&mut self, change: f32) {
        let shortfall = self.intent.move_x * RUN_SPEED - self.velocity.x;
        self.velocity.x += shortfall.clamp(-change, change);
    }

    /// Moves one axis at a time, so that a wall is never taken for a floor.
    pub fn advance(&mut self, dt: f32) -> Option<Contact> {
        self.squash = (self.squash - dt / SQUASH_SECONDS).max(0.0);
        self.move_sideways(dt);
        self.move_vertically(dt)
    }

    fn move_sideways(&mut self, dt: f32) {
        let (half, wanted) = (SIZE.x / 2.0, self.feet.x + self.velocity.x * dt);
        self.feet.x = wanted.clamp(half, FIELD.x - half);
        if let Some(wall) = self.obstacle() {
            self.feet.x =
                if self.velocity.x > 0.0 { wall.left() - half } else { wall.right() + half };
        }
        if self.feet.x != wanted {
            self.velocity.x = 0.0;
        }
    }

    fn move_vertically(&mut self, dt: f32) -> Option<Contact> {
        self.velocity.y += GRAVITY * dt;
        self.feet.y += self.velocity.y * dt;
        let was_grounded = std::mem::take(&mut self.is_grounded);
        let Some(solid) = self.obstacle() else {
            return (was_grounded && self.velocity.y > 0.0).then_some(Contact::LostFooting);
        };
        let speed = std::mem::take(&mut self.velocity.y);
        if speed < 0.0 {
            self.feet.y = solid.bottom() + SIZE.y;
            return Some(Contact::BumpedHead);
        }
        self.feet.y = solid.top();
        self.is_grounded = true;
        (!was_grounded).then_some(Contact::Landed { speed })
    }

    /// A solid that the body is inside. Touching does not count.
    fn obstacle(&self) -> Option<Rect> {
        let is_inside = |overlap: Rect| overlap.size().min_element() > 0.0;
        SOLIDS.into_iter().find(|solid| solid.intersect(self.bounds()).is_some_and(is_inside))
    }
}
