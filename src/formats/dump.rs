//! `dump`: a Tron position, one letter a cell.

use super::letters::{parse_row, size_of};
use super::text_body::{TextBody, check_spacing, gather};
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Grid, Plane, Pos, Seat, Size, Square, TronState};

/// What a cell holds in the two text forms of a [`TronState`], `dump` and `line`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Empty,
    Obstacle,
    Head,
    Trail(Seat),
}

pub fn read(input: &TextBody) -> Result<Grid> {
    let rows = gather(input.filled_lines())?;
    check_spacing(&rows)?;
    let size = size_of(&rows)?;
    let meaning = |letter: char| match letter {
        '.' => Some(Shown::Empty),
        'x' | 'X' => Some(Shown::Obstacle),
        '*' => Some(Shown::Head),
        digit => Seat::new(digit.to_digit(10)? as usize).map(Shown::Trail),
    };
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        cells.extend(
            parse_row(row.text, y, size.width() as usize, meaning)
                .map_err(|cause| row.error(cause))?,
        );
    }
    assemble(size, &cells)
}

/// The board that `cells` show, in reading order.
pub fn assemble(size: Size, cells: &[Shown]) -> Result<Grid> {
    if cells.iter().filter(|cell| matches!(cell, Shown::Trail(_))).count() > MAX_ITEM_PLACES {
        return Err(Error::TooManyItems);
    }
    let shown = Plane::from_fn(size, |pos| cells[(pos.y * size.width() + pos.x) as usize]);
    let heads: Vec<Pos> = shown.find(|cell| cell == Shown::Head).take(Seat::COUNT + 1).collect();
    if let Some(extra) = heads.get(Seat::COUNT) {
        return Err(invalid!(
            "there is a fifth head at {extra}, but a game has at most four riders"
        ));
    }
    let squares = shown.map(|cell| match cell {
        Shown::Trail(seat) => Square::new(false, Some(seat)),
        other => Square::new(other == Shown::Obstacle, None),
    });
    let mut state = TronState { squares, heads: [None; Seat::COUNT] };
    for (&head, seat) in heads.iter().zip(owners(&heads, &shown)) {
        state.heads[seat.index()] = Some(head);
    }
    Ok(state.to_grid())
}

/// The seat of each head. The seating in which most heads touch their own trail is chosen, and a
/// tie goes to the seating closest to reading order.
fn owners(heads: &[Pos], shown: &Plane<Shown>) -> [Seat; Seat::COUNT] {
    let touches = |head: Pos, seat| {
        head.neighbours().iter().any(|&near| shown.get(near) == Some(Shown::Trail(seat)))
    };
    let seatings = (0..256).map(|code| [6, 4, 2, 0].map(|shift| Seat::ALL[code >> shift & 3]));
    seatings
        .filter(|seating| Seat::ALL.iter().all(|seat| seating.contains(seat)))
        .min_by_key(|seating| {
            heads.iter().zip(seating).filter(|&(&head, &seat)| !touches(head, seat)).count()
        })
        .unwrap_or(Seat::ALL)
}
