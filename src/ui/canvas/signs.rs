//! Draws the signs of the items that act, and the links between portals.

use egui::{Color32, Pos2, Shape, Stroke, Vec2};

use super::{Canvas, middle};
use crate::model::signs::{Figure, Tone};
use crate::model::{Grid, LiveItem, Pos, portal_pairs};
use crate::palette::{Palette, Rgb};

/// On a board with more portals than this, no links are drawn, as they could not be told apart.
const MOST_ENDS: usize = 64;

/// `figures` in the colours of `item`, as a square of `side` around `centre`.
pub fn shapes(
    figures: Vec<(Tone, Figure)>,
    item: LiveItem,
    centre: Pos2,
    side: f32,
    palette: &Palette,
) -> impl Iterator<Item = Shape> + use<> {
    coloured(figures, palette.sign(item).map(Rgb::solid), centre, side)
}

/// `figures` as a square of `side` around `centre`, with `colours` for their two tones.
pub fn coloured<F: IntoIterator<Item = (Tone, Figure)>>(
    figures: F,
    colours: [Color32; 2],
    centre: Pos2,
    side: f32,
) -> impl Iterator<Item = Shape> + use<F> {
    let point = move |at: [f32; 2]| centre + Vec2::from(at) * side;
    figures.into_iter().map(move |(tone, figure)| {
        let colour = colours[tone as usize];
        match figure {
            Figure::Disc { centre, radius } => {
                Shape::circle_filled(point(centre), radius * side, colour)
            }
            Figure::Polygon(corners) => Shape::convex_polygon(
                corners.into_iter().map(point).collect(),
                colour,
                Stroke::NONE,
            ),
        }
    })
}

/// Keeps where the portals are, because finding them means reading every named item.
#[derive(Default)]
pub struct PortalLinks {
    /// Each portal's place and item, and whether it lies on floor.
    ends: Vec<(Pos, LiveItem, bool)>,
    pairs: Vec<[Pos; 2]>,
}

impl PortalLinks {
    pub fn paint(&mut self, canvas: &Canvas, grid: &Grid) {
        let portals = LiveItem::all_in(grid).filter(|item| item.is_portal());
        let count: usize = portals.map(|portal| portal.count_in(grid)).sum();
        if count > MOST_ENDS {
            return;
        }
        let is_there = |&(pos, portal, is_floor): &(Pos, LiveItem, bool)| {
            grid.is_floor(pos) == is_floor
                && LiveItem::among(grid.names_at(pos)).any(|item| item == portal)
        };
        if self.ends.len() != count || !self.ends.iter().all(is_there) {
            let ends = LiveItem::places(grid, LiveItem::is_portal);
            self.ends = ends.map(|(pos, portal)| (pos, portal, grid.is_floor(pos))).collect();
            self.pairs = portal_pairs(grid);
        }
        for &(pos, portal, _) in &self.ends {
            if let Some(pair) = self.pairs.iter().find(|pair| pair[0] == pos) {
                let [from, to] = pair.map(|end| canvas.point(middle(end)));
                let rim = (to - from).normalized() * 0.5 * canvas.tile;
                canvas.dashes(
                    [from + rim, to - rim],
                    Stroke::new(1.5, canvas.palette.sign(portal)[0].faded(0.6)),
                );
            }
        }
    }
}
