//! The pixels of one tile, as the window draws it. The middle pixel identifies the tile's content.

use std::cmp::Reverse;

use super::colours::{self, EXIT_SHADE, GRID_LINE, JOINT, NUMBER, WALL_EDGE};
use crate::model::signs::{self, Point, Sign, Tone, Walls};
use crate::model::{Board, ItemLayer, ItemName, LiveItem, Pos, TileFlags};

/// The pattern on walls repeats after this many tiles, so that few tile images are needed.
const ROCK_PERIOD: i32 = 4;

/// All that decides how a tile looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileImage<'a> {
    marks: u8,
    /// The topmost item that acts, and the next below it.
    items: [Option<LiveItem>; 2],
    name: Option<&'a str>,
    /// For a wall, which of the 3 × 3 tiles around it are walls too, row by row.
    walls_around: [[bool; 3]; 3],
    pattern_at: (i32, i32),
}

impl<'a> TileImage<'a> {
    pub fn of(board: &'a Board, pos: Pos, marks: TileFlags) -> Self {
        let is_wall = marks.contains(TileFlags::OBSTACLE);
        let has_wall =
            |x, y| is_wall && board.grid.is_marked(pos + Pos::new(x, y), TileFlags::OBSTACLE);
        let names = if marks.contains(TileFlags::NAMED) && !is_wall {
            board.grid.names_at(pos)
        } else {
            &[]
        };
        let item = |name: &ItemName| {
            LiveItem::named(name).filter(|item| item.acts_under(board.details.acting))
        };
        let mut items = [None; 2];
        let mut acting = Vec::from_iter(names.iter().filter_map(item));
        acting.sort_by_key(|item| Reverse(item.row().layer));
        items.iter_mut().zip(acting).for_each(|(slot, item)| *slot = Some(item));
        Self {
            marks: marks.bits(),
            items,
            name: names.first().filter(|_| items[0].is_none()).map(|name| &**name),
            walls_around: [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| has_wall(x, y))),
            pattern_at: if is_wall { (pos.x % ROCK_PERIOD, pos.y % ROCK_PERIOD) } else { (0, 0) },
        }
    }

    fn marks(&self) -> TileFlags {
        TileFlags::from_bits_retain(self.marks)
    }

    /// The sign to draw on the tile, and the palette indices of its two tones.
    fn sign(&self) -> (Sign, [u8; 2]) {
        let marks = self.marks();
        let own = colours::tile_index(self.marks());
        match (marks.starts().next(), self.name) {
            (Some(seat), _) => (signs::start(seat), [own, NUMBER]),
            _ if marks.contains(TileFlags::EXIT) => (signs::exit(), [own, EXIT_SHADE]),
            _ if let Some(item) = self.items[0] => (
                item.row().sign.clone(),
                [Tone::Bright, Tone::Shade].map(|tone| colours::sign_index(item, tone)),
            ),
            (_, Some(name)) => (vec![(Tone::Bright, signs::token(name))], [own; 2]),
            (None, None) => (Vec::new(), [own; 2]),
        }
    }

    /// The palette index of each pixel, row by row.
    pub fn pixels(&self, side: u32, walls: Walls) -> Vec<u8> {
        let (figures, tones) = self.sign();
        let is_marked = self.marks().intersects(TileFlags::STARTS | TileFlags::EXIT);
        let below =
            self.items[usize::from(!is_marked)].filter(|item| item.row().layer < ItemLayer::Thing);
        let joints = walls.joints(Pos::new(self.pattern_at.0, self.pattern_at.1));
        let has_a_sign_of_its_own = tones[0] != colours::tile_index(self.marks());
        let pixel = |(x, y): (u32, u32)| {
            let point = [x, y].map(|at| (at as f32 + 0.5) / side as f32 - 0.5);
            let tone_of = |sign: &Sign| {
                sign.iter().rfind(|(_, figure)| figure.contains(point)).map(|&(tone, _)| tone)
            };
            match tone_of(&figures) {
                None if [x, y] == [side / 2; 2] => tones[usize::from(has_a_sign_of_its_own)],
                _ if [x, y] == [side / 2; 2] && !has_a_sign_of_its_own => tones[0],
                Some(tone) => tones[tone as usize],
                None if let Some(item) = below
                    && let Some(tone) = tone_of(&item.row().sign) =>
                {
                    colours::sign_index(item, tone)
                }
                None => self.ground([x, y], side, point, &joints),
            }
        };
        (0..side).flat_map(|y| (0..side).map(move |x| (x, y))).map(pixel).collect()
    }

    fn ground(&self, pixel: [u32; 2], side: u32, [x, y]: Point, joints: &[[Point; 2]]) -> u8 {
        let under = self.marks() & (TileFlags::OBSTACLE | TileFlags::HIDDEN);
        let edge = (side / 18).max(1);
        let [column, row] =
            pixel.map(|at| usize::from(at >= edge) + usize::from(at >= side - edge));
        let is_on = |[from, to]: &[Point; 2]| {
            (from[0]..to[0]).contains(&x) && (from[1]..to[1]).contains(&y)
        };
        let around = &self.walls_around;
        match under {
            TileFlags::OBSTACLE
                if !(around[row][column] && around[1][column] && around[row][1]) =>
            {
                WALL_EDGE
            }
            TileFlags::OBSTACLE if joints.iter().any(is_on) => JOINT,
            _ if under.is_empty() && pixel.contains(&0) => GRID_LINE,
            _ => under.bits(),
        }
    }
}
