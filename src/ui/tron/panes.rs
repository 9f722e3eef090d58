//! On a board too large to read, a pane follows each person.

use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use crate::model::Seat;
use crate::rules::Game;
use crate::ui::canvas::Canvas;

pub const FOLLOWING_TILE: f32 = 22.0;

/// The seats that get a pane: the people, or a bot if no person rides and the round goes on. A game
/// without people always follows a bot.
pub fn followed(game: &Game) -> Vec<Seat> {
    let position = game.round.position();
    let people: Vec<Seat> =
        game.seats().filter(|&seat| game.rider(seat).driver.is_human()).collect();
    let is_anyone_riding = people.iter().any(|&seat| position.crash(seat).is_none());
    if is_anyone_riding || (!people.is_empty() && position.outcome().is_some()) {
        people
    } else {
        vec![position.riding().next().map_or(Seat::FIRST, |(seat, _)| seat)]
    }
}

/// A place for the minimap that hides none of `heads`, nor what lies just ahead of them.
pub fn corner_clear_of(heads: &[Pos2], rect: Rect) -> Rect {
    let corners =
        [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP, Align2::CENTER_CENTER];
    let places =
        corners.map(|corner| corner.align_size_within_rect(vec2(150.0, 150.0), rect.shrink(12.0)));
    let is_clear =
        |place: &Rect| !heads.iter().any(|&head| place.expand(4.0 * FOLLOWING_TILE).contains(head));
    places.into_iter().find(is_clear).unwrap_or(places[3])
}

pub fn split(rect: Rect, panes: usize) -> impl Iterator<Item = Rect> {
    let cell = rect.size() / vec2(panes.min(2) as f32, panes.div_ceil(2) as f32);
    (0..panes).map(move |pane| {
        Rect::from_min_size(rect.min + cell * vec2((pane % 2) as f32, (pane / 2) as f32), cell)
            .shrink(5.0)
    })
}

/// Frames a pane in its rider's colour, with an arrow at the rim towards each rival beyond it.
pub fn paint_frame(canvas: &Canvas, seat: Seat, rivals: impl Iterator<Item = (Seat, Pos2)>) {
    let colour = |seat| canvas.palette.rider(seat).solid();
    canvas.painter.rect_stroke(canvas.rect, 4, (2.5, colour(seat)), StrokeKind::Inside);
    for (rival, tip) in
        rivals.filter_map(|(rival, point)| Some((rival, rim_towards(canvas.rect, point)?)))
    {
        let way = (tip - canvas.rect.center()).normalized();
        let (base, side) = (tip - 20.0 * way, 9.0 * way.rot90());
        let outline = Stroke::new(1.5, canvas.palette.ground.solid());
        canvas.painter.add(Shape::convex_polygon(
            vec![base + side, tip, base - side],
            colour(rival),
            outline,
        ));
    }
}

/// Where the line from the middle of `pane` to `point` comes near its rim, if it gets that far.
fn rim_towards(pane: Rect, point: Pos2) -> Option<Pos2> {
    let way = point - pane.center();
    let reach = pane.shrink(8.0).size() / 2.0;
    (!pane.contains(point)).then(|| pane.center() + way * (reach / way.abs()).min_elem())
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn an_arrow_points_only_to_a_rival_beyond_the_pane() {
        let pane = Rect::from_min_max(pos2(0.0, 0.0), pos2(216.0, 116.0));
        assert_eq!(rim_towards(pane, pos2(200.0, 10.0)), None);
        assert_eq!(rim_towards(pane, pos2(1108.0, 58.0)), Some(pos2(208.0, 58.0)));
        assert_eq!(rim_towards(pane, pos2(8.0, -42.0)), Some(pos2(58.0, 8.0)));
    }
}
