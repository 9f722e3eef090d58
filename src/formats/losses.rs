//! What a format cannot hold. Lost tiles are found by reading the export back.

use std::collections::BTreeSet;

use super::text::excerpt;
use super::{Format, Hints, sokoban};
use crate::job;
use crate::model::{Acting, Board, DEFAULT_SIGHT, Details, Grid, Item, Span};
use crate::pack::{Pack, PackLevel};

const MOST_NAMES: usize = 8;

/// Warnings about what is missing from `bytes`, the export of `board` as `format`.
pub fn losses(board: &Board, format: Format, bytes: &[u8]) -> Vec<String> {
    if matches!(format, Format::Ron | Format::Code | Format::Tmx | Format::Tmj) {
        return Vec::new();
    }
    if format == Format::Sokoban {
        return sokoban::losses(board);
    }
    if format == Format::Png && board.details.acting == Acting::None {
        // Nobody expects a picture to keep item names, unless it draws the signs of acting items.
        return left_out(lost_details(&board.details, format).collect());
    }
    if let Some(warning) = unreadable_line(board).filter(|_| format == Format::Line) {
        return vec![warning];
    }
    let back = super::read(bytes, &Hints { from: Some(format), ..Hints::default() });
    let back = match back.and_then(|import| import.content.into_board()) {
        Ok(board) => board,
        Err(error) => return vec![format!("this export will not read back: {error}")],
    };
    let mut lost = lost_tiles(&board.grid, &back.grid);
    lost.extend(board.name().map(|_| "the name".into()));
    lost.extend((board.sight() != DEFAULT_SIGHT).then(|| "the sight radius".into()));
    lost.extend(lost_details(&board.details, format));
    left_out(lost)
}

/// Warnings about what the export of `pack` as `format` leaves out.
pub fn losses_of_pack(pack: &Pack, format: Format) -> Vec<String> {
    let of_level = |(level, number): (&PackLevel, usize)| {
        let mut board = level.board.clone();
        board.details.goal = Some(level.goal.clone());
        sokoban::losses(&board).into_iter().map(move |loss| format!("level {number}: {loss}"))
    };
    pack.levels.iter().zip(1..).filter(|_| format == Format::Sokoban).flat_map(of_level).collect()
}

pub(super) fn left_out(lost: Vec<String>) -> Vec<String> {
    if lost.is_empty() { lost } else { vec![format!("this format leaves out {}", lost.join(", "))] }
}

/// The `details` that are set, for a format that holds none of them.
pub(super) fn lost_details(details: &Details, format: Format) -> impl Iterator<Item = String> {
    let Details {
        author,
        notes,
        look,
        acting,
        wrap,
        trail,
        rules,
        goal,
        intended,
        name: _,
        sight: _,
    } = details;
    let all = [
        (*acting != Acting::None, "the switch that makes items act"),
        (*wrap, "the wrapping of the edges"),
        (*trail, "the trail"),
        (goal.is_some(), "the goal"),
        (!intended.is_empty(), "the intended walk"),
        (rules.is_some(), "the rules"),
        (!author.is_empty(), "the author"),
        (!notes.is_empty(), "the notes"),
        (!look.is_empty() && format != Format::Png, "the look"),
    ];
    all.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, what)| what.into())
}

/// The warning for a board that has no `line` form that reads back.
pub fn unreadable_line(board: &Board) -> Option<String> {
    let size = board.grid.size();
    (!size.is_square())
        .then(|| format!("a line is read as a square, so this board of {size} will not read back"))
}

fn lost_tiles(original: &Grid, back: &Grid) -> Vec<String> {
    let mut items = BTreeSet::new();
    let mut hidden = false;
    for pos in original.differences(back).into_iter().flat_map(Span::positions) {
        job::checkpoint();
        let (had, has) = (original.contents(pos), back.contents(pos));
        hidden |= had.is_hidden() && !has.is_hidden();
        for item in had.items().filter(|item: &Item| !has.has(item)) {
            if items.len() <= MOST_NAMES && !items.contains(item.name()) {
                items.insert(item.to_string());
            }
        }
    }
    let mut lost: Vec<String> =
        hidden.then(|| "which tiles are hidden".into()).into_iter().collect();
    lost.extend(lost_items(items));
    lost
}

/// Names the first few of `items`, and says if there are more.
pub(super) fn lost_items(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let items = BTreeSet::from_iter(items.into_iter().take(MOST_NAMES + 1));
    let named = items.iter().take(MOST_NAMES).map(|name| format!("the item {}", excerpt(name)));
    named.chain((items.len() > MOST_NAMES).then(|| "more items".into())).collect()
}
