//! The searching levels: alpha-beta on bitboards while riders compete, and a longest-path search
//! once they are apart.

mod bitboard;
mod budget;
mod chambers;
mod endgame;
mod evaluation;
mod search;
mod table;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tuning;

use self::bitboard::{Bitboard, Rows};
pub use self::budget::Budget;
use self::search::Search;
use self::table::Table;
use super::surroundings::Surroundings;
use crate::dice::Dice;
use crate::model::Direction;

/// What sets the levels apart.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// How many steps ahead it looks at most.
    depth: u8,
    /// How many positions it tries at most when it is alone and fills its space.
    endgame_nodes: u64,
    /// Whether it knows that not all territory can be filled.
    sees_chambers: bool,
}

impl Style {
    pub const MEDIUM: Self = Self { depth: 1, endgame_nodes: 0, sees_chambers: false };
    pub const HARD: Self = Self { depth: 2, endgame_nodes: 40, sees_chambers: true };
    pub const CHAMPION: Self = Self { depth: 120, endgame_nodes: u64::MAX, sees_chambers: true };
}

/// What a bot keeps from move to move.
#[derive(Default)]
pub struct Memory {
    table: Table,
    /// The rest of the best way found to fill its space.
    plan: Vec<Direction>,
}

/// `None` where every move crashes.
pub fn choose(
    around: &Surroundings,
    style: Style,
    budget: &mut Budget,
    memory: &mut Memory,
    dice: &mut Dice,
) -> Option<Direction> {
    // The smaller the bitboard, the faster the search, so each size is compiled by itself.
    let choose = match (around.size.width(), around.size.height()) {
        (..16, ..=8) => choose_on::<Rows<16, 2>>,
        (..16, ..=16) => choose_on::<Rows<16, 4>>,
        (..16, ..=24) => choose_on::<Rows<16, 6>>,
        (..32, ..=16) => choose_on::<Rows<32, 8>>,
        (..32, ..=24) => choose_on::<Rows<32, 12>>,
        (..32, ..=32) => choose_on::<Rows<32, 16>>,
        (_, ..=32) => choose_on::<Rows<64, 32>>,
        _ => choose_on::<Rows<64, 64>>,
    };
    choose(around, style, budget, memory, dice)
}

fn choose_on<B: Bitboard>(
    around: &Surroundings,
    style: Style,
    budget: &mut Budget,
    memory: &mut Memory,
    dice: &mut Dice,
) -> Option<Direction> {
    if around.rivals.is_empty() {
        budget.allow_at_most(style.endgame_nodes);
        endgame::improve(&mut memory.plan, B::of(&around.free), B::cell(around.head), budget, dice);
        (!memory.plan.is_empty()).then(|| memory.plan.remove(0))
    } else {
        Search::<B>::new(around, style, budget, &mut memory.table)
            .best_move(dice)
            .map(|(direction, _)| direction)
    }
}
