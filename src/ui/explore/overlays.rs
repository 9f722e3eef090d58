//! What a walk draws over its board: the way so far, the hint, and remarks.

use egui::Vec2;

use crate::model::{Barrier, Direction, LiveItem, Polyline, Seat, TileChange, counted};
use crate::palette::{Palette, Rgb};
use crate::play::{Hint, Walk};
use crate::ui::canvas::{Canvas, banner, middle, trails};
use crate::ui::widgets;

const FOOTSTEPS_SHOWN: usize = 200;

/// The Player's trail, or else its footsteps and the floor that has fallen in.
pub fn paint_way_so_far(canvas: &Canvas, walk: &Walk, drawn_at: Vec2) {
    let steps = walk.footsteps();
    if let (true, Some(first)) = (walk.level().has_trail, steps.first()) {
        let tiles = steps.iter().flat_map(|step| step.path().map(|pos| (step.way, pos)));
        let short = (middle(walk.player()) - drawn_at).length();
        return trails::paint_trail(
            canvas,
            &Polyline::along(first.before.player, tiles),
            short,
            Seat::FIRST,
        );
    }
    let is_clear = |&pos: &_| !walk.level().has_crate(walk.state(), pos);
    for (pos, age) in
        steps.iter().rev().map(|step| step.before.player).filter(is_clear).zip(0..FOOTSTEPS_SHOWN)
    {
        let opacity = 0.45 * (1.0 - age as f32 / FOOTSTEPS_SHOWN as f32);
        let colour = canvas.palette.rider(Seat::FIRST).faded(opacity);
        canvas.painter.circle_filled(canvas.point(middle(pos)), 0.09 * canvas.tile, colour);
    }
    for pos in walk.state().tiles_with(TileChange::Fallen) {
        let rect = canvas.tile_rect(pos);
        let rim = canvas.palette.sign(LiveItem::CrackedFloor)[0];
        canvas.painter.rect_filled(rect, 0, canvas.palette.floor.mix(rim, 0.3).solid());
        canvas.painter.rect_filled(
            rect.shrink(0.06 * canvas.tile),
            0.25 * canvas.tile,
            egui::Color32::BLACK,
        );
    }
}

/// Dots lead to the next push, and an arrow shows it.
pub fn paint_hint(canvas: &Canvas, walk: &Walk) {
    let Some(Hint::Go(ways)) = walk.hint() else { return };
    let colour = canvas.palette.warning.solid();
    let mut arrow: Option<(_, Direction)> = None;
    for (step, &way) in walk.level().follow(walk.state(), ways).zip(ways) {
        let is_push = !step.crate_path.is_empty();
        for pos in step.path().filter(|_| !is_push && ways.len() > 1) {
            canvas.painter.circle_filled(canvas.point(middle(pos)), 0.11 * canvas.tile, colour);
        }
        arrow = Some((if is_push { step.state.player } else { walk.player() }, way));
    }
    if let Some((pos, way)) = arrow {
        trails::paint_arrow(canvas, middle(pos), way, colour);
    }
}

pub fn paint_remark(canvas: &Canvas, walk: &Walk) {
    if let Some((text, colour)) = remark(walk, canvas.palette) {
        let mut above = canvas.point(middle(walk.player())) - Vec2::Y * (0.6 * canvas.tile + 6.0);
        // A Signpost at the start is shown while the player thinks, so move its text up to the
        // board's top edge if there is room.
        let top_row = canvas.point(Vec2::Y * 0.8).y;
        if walk.steps_taken() == 0
            && walk.signpost().is_some()
            && top_row > canvas.rect.top() + 60.0
        {
            above.y = above.y.min(top_row);
        }
        banner::paint_tag_above(canvas, above, &text, colour);
    }
}

/// Why the last step did not do what a newcomer may have expected, or what a Signpost says.
pub fn remark(walk: &Walk, palette: &Palette) -> Option<(String, Rgb)> {
    let state = walk.state();
    let has = |wanted| walk.in_play().step_rules().has(|item| item == wanted);
    let plainly = |text: &str| Some((text.into(), palette.text));
    let to_go =
        |count, item: LiveItem| (format!("{} to go", counted(count, &item.row().name)), item);
    let (text, item) = match walk.bump() {
        Some(Barrier::Door(colour)) => {
            let plate = Some(LiveItem::Plate(colour)).filter(|&plate| has(plate));
            let item = plate.unwrap_or(LiveItem::Key(colour));
            (
                format!("It takes {} {item}", if plate.is_some() { "a weight on a" } else { "a" }),
                item,
            )
        }
        Some(Barrier::Gate) => ("It takes a Switch".into(), LiveItem::Switch),
        Some(Barrier::Arrow) => return plainly("One way only"),
        Some(Barrier::Portal) => return plainly("The far side is blocked"),
        Some(Barrier::EndlessIce) => return plainly("That slide would never end"),
        _ if matches!(walk.hint(), Some(Hint::GoBack(_))) => {
            return Some(("This can no longer be won".into(), palette.warning));
        }
        _ if let Some(text) = walk.signpost().filter(|text| !text.is_empty()) => {
            (widgets::start_of(text), LiveItem::Signpost)
        }
        _ if walk.is_on_an_exit() && state.gems_left > 0 => to_go(state.gems_left, LiveItem::Gem),
        _ if walk.is_on_an_exit() && state.targets_left > 0 => {
            to_go(state.targets_left, LiveItem::Target)
        }
        _ => return None,
    };
    Some((text, palette.sign(item)[0]))
}
