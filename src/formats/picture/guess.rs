//! What people would agree that the colours of a picture mean.

use super::colours::item_of;
use super::pixels::PixelColour;
use crate::formats::legend::Meaning;
use crate::formats::printed_grid::UNKNOWN_ITEM;
use crate::formats::symbols::{Reading, Symbol};
use crate::model::{Item, Seat, TileFlags};
use crate::palette::Palette;

/// Colours that differ by less in every channel are taken for one.
const LEAST_CONTRAST: u8 = 40;

/// `has_legend` says that a map without walls may be meant.
pub fn guess(reading: &mut Reading, colours: &[PixelColour], has_legend: bool) {
    let colour = |symbol: Symbol| colours[usize::from(symbol)];
    let ours: Option<Vec<_>> = Palette::of_pictures().find_map(|palette| {
        let meaning = |symbol| Some((symbol, our_meaning(colour(symbol)?, &palette)?));
        reading.open().into_iter().map(meaning).collect()
    });
    if let Some(ours) = ours {
        return ours.into_iter().for_each(|(symbol, meaning)| reading.set(symbol, meaning));
    }
    guess_wall_and_floor(reading, colours);
    let first = |meaning: Meaning| {
        reading.with(&meaning).next().map(|symbol| (colour(symbol), meaning.clone()))
    };
    let main = first(Meaning::WALL).zip(first(Meaning::Floor)).map(<[_; 2]>::from);

    for symbol in reading.open() {
        let is_lone = reading.symbols.count(symbol) == 1;
        let nearest = main.iter().flatten().min_by_key(|(main, _)| contrast(*main, colour(symbol)));
        match (colour(symbol), nearest) {
            (None, _) => reading.set(symbol, Meaning::Floor),
            // These are the smoothed edges between the two, and the noise of compression.
            (Some(rgb), Some((main, meaning)))
                if is_grey(rgb) || contrast(*main, Some(rgb)) < LEAST_CONTRAST =>
            {
                reading.set(symbol, meaning.clone())
            }
            (Some(rgb), _) if is_lone && is_mostly(rgb, 1) && !reading.has(&Meaning::PLAYER) => {
                reading.set(symbol, Meaning::PLAYER)
            }
            (Some(rgb), _) if is_lone && is_mostly(rgb, 0) && !reading.has(&Meaning::EXIT) => {
                reading.set(symbol, Meaning::EXIT)
            }
            _ if reading.symbols.share(symbol) >= 0.2 => reading.cannot_tell(),
            _ => {}
        }
    }
    if !has_legend && main.is_none() {
        reading.cannot_tell();
    }
}

/// Of the two most common colours the darker is the wall, unless a colour on black is the border.
fn guess_wall_and_floor(reading: &mut Reading, colours: &[PixelColour]) {
    let lightness = |symbol: Symbol| lightness(colours[usize::from(symbol)]);
    let mut distinct = reading.open();
    if let Some(&first) = distinct.first() {
        let stands_out = |other: Symbol| {
            contrast(colours[usize::from(first)], colours[usize::from(other)]) >= LEAST_CONTRAST
        };
        distinct.retain(|&other| other == first || stands_out(other));
    }
    match (&distinct[..], reading.has(&Meaning::WALL), reading.has(&Meaning::Floor)) {
        ([first, ..], true, false) => reading.set(*first, Meaning::Floor),
        ([first, ..], false, true) if reading.symbols.count(*first) > 1 => {
            reading.set(*first, Meaning::WALL)
        }
        (&[first, second, ..], false, false) => {
            let [dark, light] = if lightness(first) < lightness(second) {
                [first, second]
            } else {
                [second, first]
            };
            let is_coloured = colours[usize::from(light)].is_some_and(|rgb| !is_grey(rgb));
            let border = reading.symbols.border_shares()[usize::from(light)];
            let is_reversed = is_coloured && border > 0.9 && lightness(dark) < 32;
            // White walls with a way in look like this, and a white margin has no gaps.
            if !is_reversed
                && (0.8..1.0).contains(&border)
                && reading.symbols.share(dark) > 0.3
                && reading.symbols.cohesion(light) > 0.99
            {
                reading.cannot_tell();
            }
            reading.set(dark, if is_reversed { Meaning::Floor } else { Meaning::WALL });
            reading.set(light, if is_reversed { Meaning::WALL } else { Meaning::Floor });
        }
        _ => {}
    }
}

/// What a colour is in Gridlight's own pictures.
fn our_meaning(rgb: [u8; 3], palette: &Palette) -> Option<Meaning> {
    let items = [Item::Obstacle, Item::Exit, Item::new(UNKNOWN_ITEM)]
        .into_iter()
        .chain(Seat::ALL.map(Item::Start));
    let is_it = |marks: TileFlags| palette.tile(marks).0 == rgb;
    let mut meanings =
        [Meaning::Floor, Meaning::Hidden].into_iter().chain(items.map(Meaning::Item));
    let of_a_tile = meanings.find(|meaning| {
        is_it(meaning.marks())
            || (*meaning != Meaning::Floor && is_it(meaning.marks() | TileFlags::HIDDEN))
    });
    of_a_tile.or_else(|| item_of(rgb, palette).map(|item| Meaning::Item(item.into())))
}

/// From 0 to 255, and more for no colour at all.
fn lightness(colour: PixelColour) -> i32 {
    colour.map_or(256, |rgb| {
        let [red, green, blue] = rgb.map(i32::from);
        (3 * red + 6 * green + blue) / 10
    })
}

pub fn contrast(a: PixelColour, b: PixelColour) -> u8 {
    let Some((a, b)) = a.zip(b) else { return if a == b { 0 } else { u8::MAX } };
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

fn is_grey([red, green, blue]: [u8; 3]) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) < 24
}

fn is_mostly(rgb: [u8; 3], channel: usize) -> bool {
    (0..3).all(|other| other == channel || rgb[other] < rgb[channel] / 3 * 2)
}
