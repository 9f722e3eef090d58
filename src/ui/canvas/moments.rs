//! Short animations of what has just happened on a board.

use std::f32::consts::TAU;

use egui::emath::easing::cubic_out;
use egui::{Color32, Stroke, Vec2};

use super::{Canvas, middle, signs};
use crate::model::{BoardInPlay, LiveItem, Pos, TileFlags};
use crate::palette::Rgb;

/// The most animations that one step starts, since a key may open a million doors.
const MOST_AT_ONCE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Taken(LiveItem),
    /// A door has opened.
    Opened(LiveItem),
    Crash(Rgb),
    Win(Rgb),
}

impl Moment {
    fn seconds(self) -> f64 {
        match self {
            Self::Taken(_) | Self::Opened(_) => 0.5,
            Self::Crash(_) => 0.7,
            Self::Win(_) => 1.1,
        }
    }
}

#[derive(Default)]
pub struct Moments {
    /// The number of the last step that was seen, and the board after it.
    last: Option<(usize, BoardInPlay)>,
    /// Each animation with its place in tiles, and the time at which it began.
    running: Vec<(Moment, Vec2, f64)>,
}

impl Moments {
    /// Starts animations for the items taken and the doors opened since the last call. Returns
    /// whether play has advanced by a few steps, and has not stood still, jumped or gone back.
    pub fn follow(&mut self, step: usize, in_play: &BoardInPlay, now: f64) -> bool {
        const MOST_STEPS_A_FRAME: usize = 4;
        if self.last.as_ref().is_some_and(|&(last, _)| last == step) {
            return false;
        }
        let is_next = |(last, old): &(usize, BoardInPlay)| {
            (last + 1..=last + MOST_STEPS_A_FRAME).contains(&step)
                && old.grid.size() == in_play.grid.size()
        };
        let Some((_, old)) = self.last.replace((step, in_play.clone())).filter(is_next) else {
            self.running.clear();
            return false;
        };
        if count_of_items(&old) != count_of_items(in_play) || old.keys != in_play.keys {
            for (pos, moment) in changes(&old, in_play).take(MOST_AT_ONCE) {
                self.start(moment, middle(pos), now);
            }
        }
        true
    }

    pub fn start(&mut self, moment: Moment, place: Vec2, now: f64) {
        self.running.push((moment, place, now));
    }

    pub fn paint(&mut self, canvas: &Canvas, now: f64) {
        self.running.retain(|&(moment, _, start)| now - start < moment.seconds());
        for &(moment, place, start) in &self.running {
            let age = ((now - start) / moment.seconds()) as f32;
            let fading = canvas.faded(1.0 - age * age);
            let eased = cubic_out(age);
            let paint_item = |item: LiveItem, place, size: f32| {
                fading.painter.extend(signs::shapes(
                    item.row().sign.clone(),
                    item,
                    canvas.point(place),
                    size * canvas.tile,
                    canvas.palette,
                ));
            };
            match moment {
                Moment::Taken(item) => {
                    paint_item(item, place - 0.9 * eased * Vec2::Y, 1.0 + 0.3 * eased);
                    sparks(
                        &fading,
                        place,
                        8,
                        0.9 * eased * canvas.tile,
                        canvas.palette.sign(item)[0].solid(),
                    );
                }
                Moment::Opened(door) => {
                    paint_item(door, place, 1.0 - age);
                    ring(
                        &fading,
                        place,
                        (0.5 + eased) * canvas.tile,
                        canvas.palette.sign(door)[0].solid(),
                    );
                }
                Moment::Crash(colour) => {
                    let radius = eased * (3.2 * canvas.tile).max(44.0);
                    ring(&fading, place, 0.8 * radius, colour.solid());
                    sparks(&fading, place, 22, radius, colour.solid());
                }
                Moment::Win(colour) => {
                    let radius = eased * (3.0 * canvas.tile).max(90.0);
                    [0.4, 0.7, 1.0].into_iter().for_each(|share| {
                        ring(&fading, place, share * radius, colour.faded(1.1 - share))
                    });
                    sparks(&fading, place, 14, radius, canvas.palette.warning.solid());
                }
            }
            canvas.painter.ctx().request_repaint();
        }
    }
}

fn count_of_items(in_play: &BoardInPlay) -> usize {
    LiveItem::all_in(&in_play.grid).map(|item| item.count_in(&in_play.grid)).sum()
}

fn changes<'a>(
    old: &'a BoardInPlay,
    new: &'a BoardInPlay,
) -> impl Iterator<Item = (Pos, Moment)> + 'a {
    let changed = old.grid.differences(&new.grid).into_iter().flat_map(|span| span.positions());
    let taken = changed.flat_map(move |pos| {
        let is_gone = move |item: &LiveItem| {
            item.can_be_picked_up() && !new.step_rules().items(pos).any(|left| left == *item)
        };
        old.step_rules().items(pos).filter(is_gone).map(move |item| (pos, Moment::Taken(item)))
    });
    let has_opened = move |item| matches!(item, LiveItem::Door(colour) if new.keys.contains(colour) && !old.keys.contains(colour));
    let doors =
        (old.keys != new.keys).then(|| new.step_rules().places(has_opened)).into_iter().flatten();
    let in_sight = doors.filter(|&(pos, _)| !new.grid.is_marked(pos, TileFlags::HIDDEN));
    taken.chain(in_sight.map(|(pos, door)| (pos, Moment::Opened(door))))
}

fn ring(canvas: &Canvas, place: Vec2, radius: f32, colour: Color32) {
    canvas.painter.circle_stroke(canvas.point(place), radius, Stroke::new(2.5, colour));
}

fn sparks(canvas: &Canvas, place: Vec2, count: u8, radius: f32, colour: Color32) {
    for spark in (0..count).map(f32::from) {
        let flight = Vec2::angled(spark * TAU / f32::from(count))
            * radius
            * (0.55 + 0.6 * (spark * 0.618).fract());
        let centre = canvas.point(place);
        canvas.painter.line_segment([centre + 0.8 * flight, centre + flight], (2.5, colour));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Colour::Red;
    use crate::model::testing::live;

    #[test]
    fn a_key_and_its_door_get_a_moment_but_going_back_gets_none() {
        let mut moments = Moments::default();
        let before = BoardInPlay::new(&live("Pr*RG"));
        let mut after = before.clone();
        after.take(Pos::new(1, 0), crate::model::Travel::OnFoot);
        assert!(!moments.follow(0, &before, 0.0) && moments.follow(1, &after, 0.0));
        let begun =
            Vec::from_iter(moments.running.iter().map(|&(moment, place, _)| (moment, place.x)));
        assert_eq!(
            begun,
            [(Moment::Taken(LiveItem::Key(Red)), 1.5), (Moment::Opened(LiveItem::Door(Red)), 3.5)]
        );
        assert!(!moments.follow(0, &before, 0.0) && moments.running.is_empty());
    }
}
