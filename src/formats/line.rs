//! `line`: a square Tron position as one line of integers.

use super::dump::{Shown, assemble};
use super::text::excerpt;
use super::text_body::{TextBody, TextLine};
use crate::error::{Result, invalid};
use crate::job;
use crate::limits::MAX_SIDE;
use crate::model::{Grid, STATE_EMPTY, STATE_HEAD, STATE_OBSTACLE, Seat, Size};

/// Whether `first` starts with integers that could not be a row of another format.
pub fn has_signature(first: TextLine) -> bool {
    let start = || first.values().take(4);
    let is_separated = first.text.contains([',', ';']) && start().count() > 1;
    let has_no_tile = first.values().any(|value| value.starts_with('-'))
        || start().count() > 2 && first.text.contains('0');
    start().all(|value| value.parse::<i8>().is_ok()) && (is_separated || has_no_tile)
}

pub fn read(input: &TextBody) -> Result<Grid> {
    let mut cells = Vec::new();
    for line in input.filled_lines() {
        for value in line.values() {
            job::checkpoint();
            if cells.len() == MAX_SIDE * MAX_SIDE {
                return Err(invalid!(
                    "there are more values than the limit of {MAX_SIDE} × {MAX_SIDE}"
                ));
            }
            cells.push(meaning(value).ok_or_else(|| {
                line.error(format_args!(
                    "value {} is {}, not a number from -3 to 3",
                    cells.len() + 1,
                    excerpt(value)
                ))
            })?);
        }
    }
    let side = cells.len().isqrt();
    if side * side != cells.len() {
        return Err(invalid!("{} values do not make a square", cells.len()));
    }
    assemble(Size::new(side, side)?, &cells)
}

fn meaning(value: &str) -> Option<Shown> {
    match value.parse().ok()? {
        STATE_EMPTY => Some(Shown::Empty),
        STATE_HEAD => Some(Shown::Head),
        STATE_OBSTACLE => Some(Shown::Obstacle),
        player => Seat::new(usize::try_from(player).ok()?).map(Shown::Trail),
    }
}
