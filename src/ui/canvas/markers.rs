//! What stands on tiles: starts, Exits, named items and trails.

use std::ops::Bound;

use egui::ecolor::HsvaGamma;
use egui::{Align2, Color32, FontId, Pos2, Rect, StrokeKind, Vec2};

use super::{Canvas, DrawOptions, middle, signs};
use crate::model::signs::{Tone, exit, gate, number_of, open_door, open_gate, start, token};
use crate::model::{Area, Gates, Grid, Item, ItemLayer, ItemName, LiveItem, Pos, Seat, TileFlags};
use crate::palette::{Palette, Rgb};

const SMALLEST_TEXT: f32 = 7.5;

/// The colour of a named item, which is the same on every board and in every run.
pub fn item_colour(name: &str, palette: &Palette) -> Color32 {
    if let Some(seat) = Item::trail_owner(name) {
        return palette.rider(seat).solid();
    }
    if let Some(item) = LiveItem::named(name) {
        return palette.sign(item)[0].solid();
    }
    let (s, v) = if palette.is_dark() { (0.6, 1.0) } else { (0.75, 0.7) };
    HsvaGamma { h: (number_of(name) % 360) as f32 / 360.0, s, v, a: 1.0 }.into()
}

pub(super) fn paint_items(canvas: &Canvas, grid: &Grid, visible: Area, options: DrawOptions) {
    let shown = |pos| options.shown(grid.marks().get(pos).unwrap_or_default());
    let names_at =
        |pos| if shown(pos).contains(TileFlags::NAMED) { grid.names_at(pos) } else { &[] };
    let trail_at = |pos| names_at(pos).iter().find_map(|name| Item::trail_owner(name));
    let occupied = visible.positions().filter(|&pos| {
        shown(pos).intersects(TileFlags::EXIT | TileFlags::NAMED | TileFlags::STARTS)
    });
    for pos in occupied {
        let marks = shown(pos);
        let mut items = Vec::from_iter(names_at(pos).iter().filter_map(|name| options.item(name)));
        items.sort_by_key(|item| (item.row().layer, item != &LiveItem::Crate));
        let (below, things) =
            items.split_at(items.partition_point(|item| item.row().layer < ItemLayer::Thing));
        let is_wall = marks.contains(TileFlags::OBSTACLE);
        for &item in below {
            paint_sign(canvas, pos, item, options, is_wall);
        }
        if let Some(seat) = trail_at(pos) {
            let joins = |&next: &Pos| {
                trail_at(next) == Some(seat) || shown(next).contains(TileFlags::start(seat))
            };
            paint_trail_tile(canvas, pos, seat, pos.neighbours().into_iter().filter(joins));
        }
        if marks.contains(TileFlags::EXIT) {
            paint_exit(canvas, pos, options);
        }
        if let Some(seat) = marks.starts().next() {
            paint_start(canvas, pos, seat);
        }
        let mut is_shared = marks.intersects(TileFlags::EXIT | TileFlags::STARTS);
        for &item in things.iter().take(2) {
            let is_badge =
                std::mem::replace(&mut is_shared, true) || (is_wall && !item.stops_bikes());
            if item == LiveItem::Crate && !is_badge {
                paint_crate(canvas, middle(pos), below.contains(&LiveItem::Target));
            } else {
                paint_sign(canvas, pos, item, options, is_badge);
            }
        }
        is_shared |= is_wall || !below.is_empty();
        let is_inert =
            |name: &&_| Item::trail_owner(name).is_none() && options.item(name).is_none();
        if let Some(name) = names_at(pos).iter().map(|name| &**name).find(is_inert) {
            paint_named(canvas, pos, name, &label_of(name, grid), is_shared);
        }
    }
}

/// `is_badge` draws the sign small in a corner, for a tile that holds something else too.
pub fn paint_sign(canvas: &Canvas, pos: Pos, item: LiveItem, options: DrawOptions, is_badge: bool) {
    let (side, shift) = if is_badge { (0.55, Vec2::new(0.22, -0.22)) } else { (1.0, Vec2::ZERO) };
    let centre = canvas.point(middle(pos) + shift);
    let side = side * canvas.tile;
    if is_badge {
        canvas.painter.circle_filled(centre, 0.5 * side, canvas.palette.floor.faded(0.85));
    }
    let figures = match item {
        LiveItem::Door(colour) if options.open_doors.contains(colour) => open_door(),
        LiveItem::Gate if options.gates == Gates::Swapped => open_gate(),
        LiveItem::OpenGate if options.gates == Gates::Swapped => gate(),
        _ => item.row().sign.clone(),
    };
    canvas.painter.extend(signs::shapes(figures, item, centre, side, canvas.palette));
}

/// A Crate on a Target takes the Target's colour.
pub fn paint_crate(canvas: &Canvas, place: Vec2, is_on_a_target: bool) {
    let coloured_as = if is_on_a_target { LiveItem::Target } else { LiveItem::Crate };
    let sign = LiveItem::Crate.row().sign.clone();
    canvas.painter.extend(signs::shapes(
        sign,
        coloured_as,
        canvas.point(place),
        canvas.tile,
        canvas.palette,
    ));
}

/// Highlights the doors or the gates that a plate or a Switch at `pointed` controls.
pub fn light_what_it_works(canvas: &Canvas, grid: &Grid, pointed: Pos, options: DrawOptions) {
    const MOST_LIT: usize = 2000;
    let items_at = |pos| {
        let is_shown =
            options.shown(grid.marks().get(pos).unwrap_or_default()).contains(TileFlags::NAMED);
        grid.names_at(pos)
            .iter()
            .filter(move |_| is_shown)
            .filter_map(move |name| options.item(name))
    };
    for control in items_at(pointed).filter(|item| !item.works().is_empty()) {
        let colour = canvas.palette.sign(control)[0];
        let worked = control.works();
        let named = grid.names_in(canvas.visible(grid.size())).map(|(pos, _)| pos);
        for pos in
            named.filter(|&pos| items_at(pos).any(|item| worked.contains(&item))).take(MOST_LIT)
        {
            let rect = canvas.tile_rect(pos).expand(0.12 * canvas.tile);
            canvas.painter.rect(
                rect,
                0.15 * canvas.tile,
                colour.faded(0.25),
                (2.5, canvas.palette.text.solid()),
                StrokeKind::Middle,
            );
        }
    }
}

pub fn paint_start(canvas: &Canvas, pos: Pos, seat: Seat) {
    let centre = canvas.point(middle(pos));
    let side = marker_side(canvas);
    let colour = canvas.palette.rider(seat);
    paint_glow(canvas, centre, side, colour);
    let figures =
        start(seat).into_iter().take(if side < 2.0 * SMALLEST_TEXT { 1 } else { usize::MAX });
    canvas.painter.extend(signs::coloured(
        figures,
        [colour.solid(), canvas.palette.on_accent.solid()],
        centre,
        side,
    ));
}

pub(super) fn paint_glow(canvas: &Canvas, centre: Pos2, side: f32, colour: Rgb) {
    for (reach, opacity) in [(0.72, 0.07), (0.61, 0.1), (0.5, 0.16)] {
        canvas.painter.circle_filled(centre, reach * side, colour.faded(opacity));
    }
}

/// The side of a marker in points: that of a tile, but never too small to see.
pub(super) fn marker_side(canvas: &Canvas) -> f32 {
    canvas.tile.max(if canvas.is_miniature() { 6.0 } else { 15.0 })
}

pub(super) fn paint_exit(canvas: &Canvas, pos: Pos, options: DrawOptions) {
    let colour = if options.exits_open { canvas.palette.exit } else { canvas.palette.faint_text };
    let colours = [colour, canvas.palette.shade(colour)].map(Rgb::solid);
    canvas.painter.extend(signs::coloured(
        exit(),
        colours,
        canvas.point(middle(pos)),
        marker_side(canvas),
    ));
}

/// Paints an item that has no sign as a labelled token. `is_badge` draws it small in a corner.
fn paint_named(canvas: &Canvas, pos: Pos, name: &str, label: &str, is_badge: bool) {
    let (side, shift) = if is_badge { (0.6 * canvas.tile, 0.27) } else { (canvas.tile, 0.0) };
    let centre = canvas.point(middle(pos) + Vec2::splat(shift));
    let colour = item_colour(name, canvas.palette);
    canvas.painter.extend(signs::coloured(
        [(Tone::Bright, token(name))],
        [colour; 2],
        centre,
        side,
    ));
    paint_text(
        canvas,
        centre,
        label,
        FontId::monospace(0.42 * side),
        canvas.palette.on_accent.solid(),
    );
}

/// A name's initial, and the first letter that tells it from the most similar name on the board.
fn label_of(name: &str, grid: &Grid) -> String {
    let before =
        grid.names().range::<str, _>((Bound::Unbounded, Bound::Excluded(name))).next_back();
    let after = grid.names().range::<str, _>((Bound::Excluded(name), Bound::Unbounded)).next();
    let shared = |(other, _): (&ItemName, _)| {
        other.chars().zip(name.chars()).take_while(|(a, b)| a == b).count()
    };
    let shared = before.into_iter().chain(after).map(shared).fold(1, usize::max);
    let second = name.chars().skip(shared).find(|letter| !letter.is_whitespace());
    name.trim().chars().take(1).flat_map(char::to_uppercase).chain(second).collect()
}

pub fn paint_trail_tile(canvas: &Canvas, pos: Pos, seat: Seat, joined: impl Iterator<Item = Pos>) {
    let colour = canvas.palette.rider(seat);
    canvas.painter.rect_filled(canvas.tile_rect(pos), 0, colour.faded(0.12));
    for towards in joined.chain([pos]) {
        let edge = (middle(pos) + middle(towards)) / 2.0;
        let line = Rect::from_two_pos(canvas.point(middle(pos)), canvas.point(edge))
            .expand(0.17 * canvas.tile);
        canvas.painter.rect_filled(line.intersect(canvas.tile_rect(pos)), 0, colour.solid());
    }
}

/// Text that grows with the tiles. It is left out where it would be too small to read.
pub fn paint_text(canvas: &Canvas, centre: Pos2, text: &str, font: FontId, colour: Color32) {
    if font.size >= SMALLEST_TEXT {
        // egui rasterises each font size anew, so sizes are rounded to six for each doubling.
        let size = ((font.size.log2() * 6.0).round() / 6.0).exp2();
        canvas.painter.text(centre, Align2::CENTER_CENTER, text, FontId { size, ..font }, colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_with_one_initial_get_different_labels() {
        let mut grid = Grid::new(1, 1).unwrap();
        let names = ["Coin", "Crown", "Compass", "Key", "Key 1", "Key 2", "axe"];
        for name in &names {
            grid.set(Pos::ORIGIN, &Item::new(name), true);
        }
        assert_eq!(
            names.map(|name| label_of(name, &grid)),
            ["Ci", "Cr", "Cm", "K", "K1", "K2", "Ax"]
        );
    }
}
