//! One level, from its rows of symbols to a board.

use std::fmt;

use super::expand_runs;
use crate::error::{Error, Result, invalid};
use crate::formats::letters::check_limits;
use crate::job;
use crate::limits::{MAX_ITEM_PLACES, MAX_SIDE};
use crate::model::{Acting, Board, Details, Grid, Item, LiveItem, Pos, Size};

pub const FLOOR: [char; 4] = [' ', '-', '_', '\u{a0}'];
pub const PIECES: [char; 6] = ['#', '@', '+', '$', '*', '.'];
const PLAYERS: [char; 2] = ['@', '+'];
const CRATES: [char; 2] = ['$', '*'];
const TARGETS: [char; 3] = ['.', '*', '+'];

/// The title, author and notes of a level or a collection.
#[derive(Default)]
pub struct Words {
    pub title: String,
    pub author: String,
    pub notes: String,
}

impl Words {
    pub fn note(&mut self, line: &str) {
        self.notes.extend([if self.notes.is_empty() { "" } else { "\n" }, line]);
    }

    /// Fills in the author where `details` has none, and if `with_all`, the name and the notes too.
    pub fn fill_in(&self, details: &mut Details, with_all: bool) {
        let texts = [
            (&mut details.author, &self.author),
            (&mut details.name, &self.title),
            (&mut details.notes, &self.notes),
        ];
        for (own, ours) in texts.into_iter().take(if with_all { 3 } else { 1 }) {
            if own.is_empty() {
                *own = ours.as_str().into();
            }
        }
    }
}

#[derive(Default)]
pub struct Level {
    pub words: Words,
    /// The rows as the file writes them, each with its line number.
    pub lines: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
pub struct Counts {
    players: usize,
    crates: usize,
    targets: usize,
    /// The number of floor symbols, not counting those at the ends of rows.
    floor: usize,
}

impl Counts {
    fn of(rows: &[String]) -> Self {
        let count = |symbols: &[char]| {
            rows.iter().map(|row| row.trim_start_matches(FLOOR).matches(symbols).count()).sum()
        };
        Self {
            players: count(&PLAYERS),
            crates: count(&CRATES),
            targets: count(&TARGETS),
            floor: count(&FLOOR),
        }
    }

    pub fn are_sound(self) -> bool {
        self.players == 1 && self.crates == self.targets && self.crates > 0
    }

    /// Whether it has two of Player, Crates and Targets, and `.` is not plainly the floor.
    pub fn may_be_sokoban(self) -> bool {
        let Self { players, crates, targets, floor } = self;
        let dots_are_floor = targets > floor && targets > 2 * crates;
        [players, crates, targets].iter().filter(|&&count| count > 0).count() >= 2
            && !dots_are_floor
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [(self.players, "Player"), (self.crates, "Crate"), (self.targets, "Target")];
        let [players, crates, targets] = counts
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        write!(
            f,
            "has {players}, {crates} and {targets}, but needs one Player, and as many Targets as \
             Crates, at least one"
        )
    }
}

impl Level {
    /// The rows with their runs expanded, and without the floor around the level.
    fn rows(&self) -> Result<Vec<String>> {
        let mut rows = Vec::new();
        for (line, text) in &self.lines {
            job::checkpoint();
            let most = MAX_SIDE * text.split('|').count().min(MAX_SIDE);
            let expanded = expand_runs(text, most).ok_or_else(|| {
                invalid!(
                    "line {line}: a count or a bracket is left open, or a row is longer than \
                     {MAX_SIDE}"
                )
            })?;
            let is_known =
                |symbol: &char| FLOOR.contains(symbol) || PIECES.contains(symbol) || *symbol == '|';
            if let Some(symbol) = expanded.chars().find(|symbol| !is_known(symbol)) {
                return Err(invalid!("line {line}: {symbol:?} is no symbol of Sokoban"));
            }
            let parts = expanded.split_terminator('|').take(MAX_SIDE + 1);
            rows.extend(parts.map(|row| row.trim_end_matches(FLOOR).replace(FLOOR, " ")));
            if rows.len() > MAX_SIDE {
                return Err(
                    self.error(format_args!("there are more rows than the limit of {MAX_SIDE}"))
                );
            }
        }
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        let margin = rows.iter().filter_map(|row| row.find(PIECES)).min().unwrap_or(0);
        Ok(rows.iter().map(|row| row.get(margin..).unwrap_or_default().into()).collect())
    }

    fn error(&self, cause: impl fmt::Display) -> Error {
        invalid!("line {}: {cause}", self.lines.first().map_or(1, |&(line, _)| line))
    }

    pub fn counts(&self) -> Result<Counts> {
        Ok(Counts::of(&self.rows()?))
    }

    pub fn board(&self) -> Result<Board> {
        let rows = self.rows()?;
        let counts = Counts::of(&rows);
        if !counts.are_sound() {
            return Err(self.error(format_args!("it {counts}")));
        }
        if 2 * counts.crates > MAX_ITEM_PLACES {
            return Err(self.error(Error::TooManyItems));
        }
        let width = rows.iter().map(String::len).max().unwrap_or(0);
        let mut grid =
            Grid::empty(Size::new(width, rows.len()).map_err(|cause| self.error(cause))?);
        let items = [
            (&['#'][..], Item::Obstacle),
            (&PLAYERS, Item::PLAYER),
            (&CRATES, LiveItem::Crate.into()),
            (&TARGETS, LiveItem::Target.into()),
        ];
        for (row, y) in rows.iter().zip(0..) {
            job::checkpoint();
            for (symbols, item) in &items {
                row.match_indices(*symbols)
                    .for_each(|(x, _)| grid.set(Pos::new(x as i32, y), item, true));
            }
        }
        let mut board =
            Board { details: Details { acting: Acting::Moving, ..Details::default() }, grid };
        self.words.fill_in(&mut board.details, true);
        check_limits(&board).map_err(|cause| self.error(cause))?;
        Ok(board)
    }
}
