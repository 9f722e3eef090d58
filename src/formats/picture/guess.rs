//! The guesses that fit the colours of a picture.

use std::cmp::Reverse;

use super::colours::item_of;
use super::pixels::PixelColour;
use crate::formats::choices::MOST_READINGS;
use crate::formats::guess::{Guess, MOST_LOOKED_AT, TOO_COMMON_FOR_AN_ITEM};
use crate::formats::legend::Meaning;
use crate::formats::printed_grid::UNKNOWN_ITEM;
use crate::formats::symbols::{BORDER, CLOSED_BORDER, ONE_PIECE, Symbol};
use crate::model::{Item, Seat, TileFlags};
use crate::palette::Palette;

/// Colours that differ by less in every channel are taken for one.
const LEAST_CONTRAST: u8 = 40;

/// The plausible meanings of the colours, the likeliest guess first. There is at least one.
pub fn fitting<'a>(given: &Guess<'a>, colours: &[PixelColour]) -> Vec<Guess<'a>> {
    let ours = Palette::of_pictures().find_map(|palette| {
        let mut guess = given.clone();
        for symbol in given.open() {
            guess.set(symbol, our_meaning(colours[usize::from(symbol)]?, &palette)?);
        }
        Some(guess)
    });
    if let Some(ours) = ours {
        return vec![ours];
    }
    let distinct = distinct(given, colours);
    let with_the_rest = |wall: Option<Symbol>| {
        let mut guess = given.clone();
        guess.set_all(wall, &Meaning::WALL);
        let floor = distinct.iter().copied().find(|&symbol| Some(symbol) != wall);
        guess.set_all(floor.filter(|_| !given.has(&Meaning::Floor)), &Meaning::Floor);
        guess_rare_colours(&mut guess, colours);
        let mut unclear = guess.open();
        unclear.truncate(MOST_LOOKED_AT);
        unclear.retain(|&symbol| {
            guess.symbols.share(symbol) >= TOO_COMMON_FOR_AN_ITEM
                || (!given.has_legend() && guess.symbols.lies_like_a_wall(symbol))
        });
        guess.either_way(&unclear, |_| false)
    };
    let each = Vec::from_iter(walls(given, &distinct, colours).into_iter().map(with_the_rest));
    (0..3).flat_map(|way| each.iter().map(move |ways| ways[way].clone())).collect()
}

/// The colours without a meaning, commonest first, leaving out near matches of an earlier one.
fn distinct(guess: &Guess, colours: &[PixelColour]) -> Vec<Symbol> {
    let mut distinct: Vec<Symbol> = Vec::new();
    for symbol in guess.open() {
        let stands_out = |&other: &Symbol| {
            contrast(colours[usize::from(symbol)], colours[usize::from(other)]) >= LEAST_CONTRAST
        };
        if distinct.iter().all(stands_out) {
            distinct.push(symbol);
        }
    }
    distinct
}

/// The colours that may be the wall, the likeliest first. `None` adds no wall. A sketch is dark on
/// light, but a game's level is as often light on black, so there the wall must enclose one floor.
fn walls(guess: &Guess, distinct: &[Symbol], colours: &[PixelColour]) -> Vec<Option<Symbol>> {
    let symbols = guess.symbols;
    let colour = |symbol: Symbol| colours[usize::from(symbol)];
    let (first, second) = match distinct {
        _ if guess.has(&Meaning::WALL) => return vec![None],
        _ if guess.has(&Meaning::Floor) => {
            return vec![distinct.first().copied().filter(|&wall| symbols.count(wall) > 1)];
        }
        &[first, second, ..] => (first, second),
        _ if guess.has_legend() => return vec![None],
        _ => return vec![None, distinct.first().copied()],
    };
    let [dark, light] = if lightness(colour(first)) < lightness(colour(second)) {
        [first, second]
    } else {
        [second, first]
    };
    let border = symbols.border_shares();
    let frames =
        |wall: Symbol, least| border[usize::from(wall)] >= least && symbols.share(wall) < 0.75;
    let encloses = |wall: Symbol, least| frames(wall, least) && symbols.cohesion(wall) >= ONE_PIECE;
    let is_coloured = |&symbol: &Symbol| colour(symbol).is_some_and(|rgb| !is_grey(rgb));
    let others = || distinct[2..].iter().copied().filter(is_coloured);
    let is_a_sketch = others().count() <= 2 && others().all(|marker| symbols.count(marker) == 1);
    let is_on_black = lightness(colour(dark)) < 32;

    if is_coloured(&light) && is_on_black && encloses(light, CLOSED_BORDER) {
        vec![Some(light)]
    } else if encloses(dark, BORDER) && (is_a_sketch || colour(dark).is_some_and(is_grey)) {
        vec![Some(dark)]
    } else if !is_a_sketch {
        let opaque = distinct.iter().copied().filter(|&symbol| colour(symbol).is_some());
        let mut common = Vec::from_iter(opaque.take(MOST_READINGS));
        common.sort_by_key(|&wall| (Reverse(frames(wall, BORDER)), wall == first));
        common.into_iter().map(Some).collect()
    } else if encloses(light, BORDER) || symbols.share(dark) > 0.6 {
        vec![Some(light), Some(dark)]
    } else {
        vec![Some(dark)]
    }
}

fn guess_rare_colours(guess: &mut Guess, colours: &[PixelColour]) {
    let colour = |symbol: Symbol| colours[usize::from(symbol)];
    let first = |meaning: Meaning| Some((colour(*guess.with(&meaning).first()?), meaning));
    let main = first(Meaning::WALL).zip(first(Meaning::Floor)).map(<[_; 2]>::from);
    let is_in_greys = main.iter().flatten().all(|(main, _)| main.is_none_or(is_grey));
    for symbol in guess.open() {
        let is_lone = guess.symbols.count(symbol) == 1;
        let nearest = main.iter().flatten().min_by_key(|(main, _)| contrast(*main, colour(symbol)));
        match (colour(symbol), nearest) {
            (None, _) => guess.set(symbol, Meaning::Floor),
            // These colours are smoothed edges between wall and floor, or noise from compression.
            (Some(rgb), Some((main, meaning)))
                if (is_grey(rgb) && is_in_greys) || contrast(*main, Some(rgb)) < LEAST_CONTRAST =>
            {
                guess.set(symbol, meaning.clone())
            }
            (Some(rgb), _) if is_lone && is_mostly(rgb, 1) && !guess.has(&Meaning::PLAYER) => {
                guess.set(symbol, Meaning::PLAYER)
            }
            (Some(rgb), _) if is_lone && is_mostly(rgb, 0) && !guess.has(&Meaning::EXIT) => {
                guess.set(symbol, Meaning::EXIT)
            }
            _ => {}
        }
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

/// From 0 to 255, or 256 for a transparent pixel.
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
