//! Walks as Sokoban players write them: `l`, `u`, `r` and `d`, in capitals where they push.

use super::Walk;
use crate::formats::expand_runs;
use crate::model::Direction;

/// In the order of [`Direction::ALL`].
const LETTERS: &str = "urdl";
const MOST_STEPS: usize = 1_000_000;

pub fn write(walk: &Walk) -> String {
    let letters = walk.footsteps().iter().map(|step| {
        let letter = char::from(LETTERS.as_bytes()[step.way as usize]);
        if step.crate_path.is_empty() { letter } else { letter.to_ascii_uppercase() }
    });
    letters.collect()
}

/// `None` unless `text` is a walk and nothing else.
pub fn read(text: &str) -> Option<Vec<Direction>> {
    let letters = expand_runs(&text.replace(char::is_whitespace, ""), MOST_STEPS)?;
    let way = |letter: char| Some(Direction::ALL[LETTERS.find(letter.to_ascii_lowercase())?]);
    letters.chars().map(way).collect::<Option<Vec<_>>>().filter(|ways| !ways.is_empty())
}
