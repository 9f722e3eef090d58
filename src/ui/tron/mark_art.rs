//! A marked move on the board: the one played, the better one, and the room that each leaves.

use egui::{Vec2, vec2};

use crate::bots::{Mark, room_after};
use crate::model::{Direction, Plane};
use crate::rules::{Move, Position, VisiblePosition};
use crate::ui::canvas::{Canvas, Tint, banner, middle, trails};
use crate::ui::widgets;

/// Half of a label's size, with a margin.
const HALF_LABEL: Vec2 = vec2(62.0, 18.0);

pub struct MarkArt {
    pub mark: Mark,
    /// The room after the move played, and what the better one would have added to it.
    pub tints: Plane<Tint>,
    rooms: [usize; 2],
    head: Vec2,
}

impl MarkArt {
    /// `position` is the one before the move.
    pub fn new(mark: Mark, position: &Position) -> Self {
        let [(played, left), (better, possible)] = [mark.played, Move::Ride(mark.better)]
            .map(|made| room_after(position, mark.seat, made));
        let tints = Plane::from_fn(position.size(), |pos| {
            match [&played, &better].map(|room| room.get(pos) == Some(true)) {
                _ if VisiblePosition::on(position).is_covered(pos) => Tint::None,
                [true, _] => Tint::Territory(mark.seat),
                [false, true] => Tint::Gain,
                [false, false] => Tint::None,
            }
        });
        Self {
            mark,
            tints,
            rooms: [left, possible],
            head: middle(position.head(mark.seat).unwrap_or_default()),
        }
    }

    pub fn gains_room(&self) -> bool {
        self.rooms[1] > self.rooms[0]
    }

    pub fn paint(&self, canvas: &Canvas) {
        let (played, better) = (self.mark.played.first(), Some(self.mark.better));
        let moves =
            [(played, "Played", canvas.palette.error), (better, "Better", canvas.palette.exit)];
        for (index, (way, label, colour)) in moves.into_iter().enumerate() {
            // Both go the same way where only the boost was wrong.
            let side =
                if played == better && index == 1 { way.map(Direction::opposite) } else { way };
            let Some((way, side)) = way.zip(side) else { continue };
            trails::paint_arrow(canvas, self.head, way, colour.solid());
            let outwards = vec2(side.offset().x as f32, side.offset().y as f32);
            let gap = 1.3 * canvas.tile.max(16.0);
            let mut centre = canvas.point(self.head) + outwards * (Vec2::splat(gap) + HALF_LABEL);
            // Pushed back into the view it would cover its arrow, so it stands clear of the other's.
            if outwards.x != 0.0 && !canvas.rect.shrink2(vec2(HALF_LABEL.x, 0.0)).contains(centre) {
                centre.y += if moves[1 - index].0 == Some(Direction::North) { gap } else { -gap };
            }
            banner::paint_tag(
                canvas,
                centre,
                &format!("{label}: {}", widgets::counted(self.rooms[index], "tile")),
                colour,
            );
        }
    }
}
