//! Tron puzzles: positions from rounds between two bots, in which exactly one move wins.

use super::{MOST_LEEWAY, RatedPuzzle};
use crate::bots::{
    free_tiles, rate_puzzle, sole_win, takes_most_territory, territory_after, wander, winning_steps,
};
use crate::dice::Dice;
use crate::generate::{BoardKind, Recipe};
use crate::model::{Direction, Goal, Seat, Size, Transform};
use crate::rules::{Move, Position, Round, Rules, VisiblePosition};

/// What a position must offer to become the puzzle.
struct Wish {
    difficulty: u8,
    /// Whether the move that takes most territory must lose.
    is_a_trap: bool,
}

pub fn generate(difficulty: u8, dice: &mut Dice) -> RatedPuzzle {
    let wish = Wish { difficulty, is_a_trap: difficulty >= 5 && dice.chance(65) };
    let wanted_way = Direction::ALL[dice.below(4)];
    loop {
        let Some((round, way)) = search_a_round(&wish, dice) else { continue };
        let (position, mut board) = (round.position(), round.to_board());
        let turns = [Transform::Clockwise, Transform::HalfTurn, Transform::Anticlockwise];
        if let Some(turn) = turns.into_iter().find(|turn| turn.direction(way) == wanted_way) {
            board.grid = board.grid.transformed(turn);
        }
        board.details.goal = Some(Goal::Puzzle);
        if winning_steps(position) == Some(vec![way]) {
            return RatedPuzzle { board, difficulty: rate_puzzle(position, &[way]) };
        }
    }
}

/// Plays a new round until a position meets `wish`. Returns the round and the winning move there.
fn search_a_round(wish: &Wish, dice: &mut Dice) -> Option<(Round, Direction)> {
    let side = 7 + i32::from(wish.difficulty) / 3;
    let recipe = Recipe {
        kind: BoardKind::Arena { four_riders: false, density: dice.between(8..=24) as u32 },
        size: Size::clamped(side + dice.between(0..=2), side + dice.between(0..=1)),
        seed: dice.bits(),
        hidden: false,
    };
    let arena = recipe.generate().ok()?;
    let starts = [arena.grid.start(Seat::FIRST)?, arena.grid.start(Seat::SECOND)?];
    let mut round = Round::new(arena, &starts, Rules::CLASSIC);
    while round.position().outcome().is_none() {
        let position = round.position();
        if let Some(way) = wish.met_by(position) {
            return Some((round, way));
        }
        let ways = [Seat::FIRST, Seat::SECOND].map(|seat| ride(position, seat, dice));
        round.step(|seat| Move::Ride(ways[seat.index()]));
    }
    None
}

/// Moves like an average player: mostly for the most territory, and otherwise at random but safely.
fn ride(position: &Position, seat: Seat, dice: &mut Dice) -> Direction {
    let whim = wander(position, seat, dice);
    let territory = |&way: &Direction| territory_after(position, seat, Move::Ride(way));
    let greedy = Direction::ALL.into_iter().chain([whim]).max_by_key(territory);
    greedy.filter(|_| dice.chance(60)).unwrap_or(whim)
}

impl Wish {
    fn met_by(&self, position: &Position) -> Option<Direction> {
        let ours = position.head(Seat::FIRST)?;
        let theirs = position.head(Seat::SECOND)?;
        let visible = VisiblePosition::on(position);
        let least_room = if self.difficulty >= 8 { 40 } else { 6 };
        let least_ways = if self.difficulty >= 6 { 3 } else { 2 };
        // Heads two tiles apart are ruled out, since the answer there would only be to dodge.
        let is_a_choice = position.tick() >= 4
            && visible.beside(ours).count() >= least_ways
            && ours.distance(theirs) != 2;
        if !is_a_choice
            || !(least_room..=52).contains(&free_tiles(position))
            || !visible.territory().starts_meet
        {
            return None;
        }
        let would_do = |way| {
            visible.ahead(ours, way).is_some()
                && rate_puzzle(position, &[way]).tenths.abs_diff(10 * self.difficulty)
                    <= MOST_LEEWAY
                && !(self.is_a_trap && takes_most_territory(position, way))
        };
        sole_win(position, &Vec::from_iter(Direction::ALL.into_iter().filter(|&way| would_do(way))))
    }
}
