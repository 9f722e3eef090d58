//! The words over a round: who is where, the countdown, and how it ended.

use std::time::Duration;

use egui::{Align2, Rect, Vec2, vec2};

use super::round_art::{head_at, impact, room_labels};
use crate::model::{Direction, Seat};
use crate::palette::{Palette, Rgb};
use crate::play::{LiveRound, Phase};
use crate::rules::{Driver, Game, Outcome, Rider, ending};
use crate::storage::{KeySets, Settings};
use crate::ui::canvas::{Canvas, banner, trails};
use crate::ui::key_sets;
use crate::ui::type_scale::display_font;

const COUNTDOWN_SIZE: f32 = 120.0;

pub struct Banner {
    pub headline: String,
    advice: String,
    colour: Rgb,
}

impl Banner {
    /// `is_edited` says that the board has been edited since the round began.
    pub fn of(
        live: &LiveRound,
        is_edited: bool,
        is_practice: bool,
        palette: &Palette,
    ) -> Option<Self> {
        let game = live.game();
        let (headline, winner, advice) =
            match (game.match_winner(), game.round.position().outcome()) {
                _ if live.phase() == Phase::Ready => ("Ready?".into(), None, "Enter starts"),
                _ if live.phase() == Phase::Paused => ("Paused".into(), None, "Enter resumes"),
                (_, None) => return None,
                (winner, _) if is_practice => {
                    let headline = winner.map_or("A draw".into(), |seat| game.wins(seat));
                    (
                        headline + " in practice",
                        winner,
                        "Enter tries again, and Escape ends the practice",
                    )
                }
                (Some(seat), _) => (
                    format!("{} the match, {}", game.wins(seat), game.score()),
                    Some(seat),
                    "Enter for the result",
                ),
                (None, Some(Outcome::Win(seat))) => (
                    format!("{} the round", game.wins(seat)),
                    Some(seat),
                    "Enter for the next round",
                ),
                (None, Some(Outcome::Draw)) => ("A draw".into(), None, "Enter for the next round"),
            };
        let advice = match ending(game) {
            _ if is_edited => "Enter rides the edited board".into(),
            Some(cause) if !live.is_still() => cause,
            _ => advice.into(),
        };
        Some(Self {
            headline,
            advice,
            colour: winner.map_or(palette.text, |seat| palette.rider(seat)),
        })
    }

    pub fn paint(&self, canvas: &Canvas, game: &Game) {
        let round = &game.round;
        let mut places = Vec::from_iter(
            game.seats()
                .filter_map(|seat| impact(round, seat).or(head_at(round, seat, 1.0)))
                .map(|place| canvas.point(place)),
        );
        places.extend(room_labels(round).map(|(place, ..)| canvas.point(place)));
        banner::paint_banner(canvas, &self.headline, &self.advice, self.colour, &places);
    }
}

/// Before the start, labels each rider with its name, keys and direction. Also rings the riders
/// whose move is awaited. Returns the rectangles that the labels and their riders cover.
pub fn guide_the_riders(canvas: &Canvas, live: &LiveRound, settings: &Settings) -> Vec<Rect> {
    let (game, awaited) = (live.game(), live.awaited());
    let is_counting = matches!(live.phase(), Phase::Countdown(_));
    let is_first_turn =
        game.round.position().tick() == 0 && !awaited.is_empty() && live.phase() == Phase::Running;
    let mut covered = Vec::new();
    for (seat, _) in game.round.position().riding() {
        let Some(place) = head_at(&game.round, seat, 1.0) else { continue };
        let centre = canvas.point(place);
        let colour = canvas.palette.rider(seat);
        if awaited.contains(&seat) {
            canvas.painter.circle_stroke(
                centre,
                (0.85 * canvas.tile).max(12.0),
                (2.0, colour.solid()),
            );
        }
        if !(is_counting || is_first_turn) || !canvas.rect.contains(centre) {
            continue;
        }
        let intention = live.intention(seat).filter(|_| is_counting);
        if let Some(way) = intention {
            trails::paint_arrow(canvas, place, way, colour.solid());
        }
        let distance = 0.6 * canvas.tile + 28.0;
        let is_below =
            intention == Some(Direction::North) || centre.y - distance - 20.0 < canvas.rect.top();
        let offset = vec2(0.0, if is_below { distance } else { -distance });
        let can_boost = game.round.position().charge(seat).is_some();
        let controls = controls_of(seat, game.rider(seat), live.key_sets(), can_boost, settings);
        let text = format!("{}\n{controls}", game.title(seat));
        let tag = banner::paint_tag(canvas, centre + offset, &text, colour);
        covered.push(tag.union(Rect::from_center_size(centre, Vec2::splat(2.5 * canvas.tile))));
    }
    covered
}

/// A person's keys, or what else steers the rider.
pub fn controls_of(
    seat: Seat,
    rider: &Rider,
    sets: KeySets,
    can_boost: bool,
    settings: &Settings,
) -> String {
    let steering = key_sets::describe_steering(settings, seat, rider, sets);
    match &rider.driver {
        Driver::Bot(level) => level.name().into(),
        Driver::External(_) => "program".into(),
        Driver::Human if !can_boost => steering,
        Driver::Human => {
            format!("{steering}\n{} boosts", key_sets::describe_boost(settings, sets.of(seat)))
        }
    }
}

/// Paints the seconds left, as near the middle as possible without covering a rider or its name.
pub fn paint_countdown(canvas: &Canvas, left: Duration, covered: &[Rect]) {
    let number = left.as_secs_f32().ceil().max(1.0);
    let colour = canvas.palette.text.faded(0.85);
    let place = countdown_place(canvas.rect, covered).center();
    canvas.painter.text(place, Align2::CENTER_CENTER, number, display_font(COUNTDOWN_SIZE), colour);
}

fn countdown_place(room: Rect, covered: &[Rect]) -> Rect {
    let shares = [0.5, 0.33, 0.67, 0.16, 0.84];
    let at = |x, y| {
        Rect::from_center_size(room.lerp_inside(vec2(x, y)), vec2(0.6, 0.85) * COUNTDOWN_SIZE)
    };
    let mut places = shares.into_iter().flat_map(|x| shares.map(|y| at(x, y)));
    places
        .find(|place| !covered.iter().any(|other| other.intersects(*place)))
        .unwrap_or(at(0.5, 0.5))
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn the_countdown_covers_no_name() {
        let room = Rect::from_min_size(pos2(0.0, 0.0), vec2(650.0, 560.0));
        assert_eq!(countdown_place(room, &[]).center(), room.center());
        let names = [0.5, 0.3]
            .map(|y| Rect::from_center_size(room.lerp_inside(vec2(0.5, y)), vec2(120.0, 90.0)));
        let place = countdown_place(room, &names);
        assert!(room.contains_rect(place) && !names.iter().any(|name| name.intersects(place)));
    }
}
