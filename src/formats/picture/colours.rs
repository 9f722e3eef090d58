//! The colours of exported pictures. Each identifies a tile's content, so pictures read back.

use crate::model::signs::Tone;
use crate::model::{LiveItem, TileFlags};
use crate::palette::{Palette, Rgb};

/// The palette index of the first sign. A lower index is a tile's flags, with at most one start.
const FIRST_SIGN: usize = 0b1001_0000;
pub const GRID_LINE: u8 = 255;
pub const WALL_EDGE: u8 = 254;
pub const JOINT: u8 = 253;
pub const EXIT_SHADE: u8 = 252;
pub const NUMBER: u8 = 251;

pub fn all(palette: &Palette) -> Vec<Rgb> {
    let mut colours: Vec<_> = TileFlags::every().map(|marks| palette.tile(marks)).collect();
    for item in LiveItem::every() {
        for (tone, rgb) in [Tone::Bright, Tone::Shade].into_iter().zip(of_sign(item, palette)) {
            colours[usize::from(sign_index(item, tone))] = rgb;
        }
    }
    let details = [
        palette.on_accent,
        palette.shade(palette.exit),
        palette.joint(),
        palette.obstacle_edge,
        palette.grid,
    ];
    colours[usize::from(NUMBER)..].copy_from_slice(&details);
    colours
}

/// The palette index of a tile. Of several starts on it, only the first is shown.
pub fn tile_index(marks: TileFlags) -> u8 {
    let first = marks.starts().next().map_or(TileFlags::empty(), TileFlags::start);
    ((marks - TileFlags::STARTS) | first).bits()
}

pub fn sign_index(item: LiveItem, tone: Tone) -> u8 {
    (FIRST_SIGN + 2 * number(item) + tone as usize) as u8
}

/// The item whose sign has this colour.
pub fn item_of(rgb: [u8; 3], palette: &Palette) -> Option<LiveItem> {
    LiveItem::every().find(|&item| of_sign(item, palette).contains(&Rgb(rgb)))
}

/// The sign's two colours in the window, with the item's number hidden in their lowest bits.
fn of_sign(item: LiveItem, palette: &Palette) -> [Rgb; 2] {
    let number = number(item) as u8;
    palette.sign(item).map(|Rgb([red, green, blue])| {
        Rgb([red & !3 | number >> 4, green & !3 | number >> 2 & 3, blue & !3 | number & 3])
    })
}

fn number(item: LiveItem) -> usize {
    LiveItem::every().position(|other| other == item).unwrap_or(0)
}
