//! Computer players: a position in, a move out.

mod boost;
mod bot;
mod computer;
mod easy;
mod engine;
mod escape;
mod exhaustive;
mod external;
mod habits;
mod process;
mod puzzle;
mod race;
mod reflex;
mod review;
mod skill;
mod surroundings;
mod teamwork;
#[cfg(test)]
mod tests;

pub use bot::Bot;
pub use computer::{Computer, ComputerThread, MoveOrForfeit};
pub use engine::{Budget, train};
pub use exhaustive::Exhaustive;
pub use external::{Forfeit, protocol_digit};
pub use puzzle::{
    best_answer, best_defence, free_tiles, rate_puzzle, sole_win, takes_most_territory,
    winning_steps,
};
pub use reflex::{reflex, wander};
pub use review::{
    Judgement, Line, Mark, MarkKind, Reason, Review, ReviewEffort, WinShares, check_reviewable,
    territory_after,
};
