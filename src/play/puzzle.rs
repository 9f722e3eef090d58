//! One round, turn by turn, against a rival who answers each move as well as it can be answered.

use super::study::Bookmark;
use super::{SoundCue, Study};
use crate::bots::{best_answer, best_defence, reflex, winning_steps};
use crate::error::{Result, invalid};
use crate::model::{Board, BotLevel, Direction, Item, Pace, Seat, TileFlags};
use crate::rules::{Driver, Game, Move, Outcome, Position, Rider, Round, Rules, VisiblePosition};

#[derive(Clone)]
pub struct Puzzle {
    pub was_helped: bool,
    has_stepped_back: bool,
    study: Study,
    /// Where the player stood before each restart, with `foregone`, so that the restart can be taken back.
    restarts: Vec<(Bookmark, Option<Round>)>,
    hint: Option<Direction>,
    /// The round played to its end, once the last move has lost it or made the win plain.
    foregone: Option<Round>,
}

/// The opening position of a puzzle on `board`.
pub fn opening(board: &Board) -> Result<Round> {
    match [Seat::FIRST, Seat::SECOND].map(|seat| board.grid.start(seat)) {
        [Some(ours), Some(theirs)] if ours != theirs => {
            Ok(Round::new(board.clone(), &[ours, theirs], Rules::CLASSIC))
        }
        _ => Err(invalid!("A puzzle needs a Player and a Player 2, on two tiles")),
    }
}

/// A puzzle made from the position of `round`, with `seat` as the Player. It fails unless exactly
/// one rival still rides, and the search proves that `played` throws away a win.
pub fn from_mistake(round: &Round, seat: Seat, played: Move) -> Result<Board> {
    let position = round.position();
    let rivals =
        Vec::from_iter(position.riding().map(|(rival, _)| rival).filter(|&rival| rival != seat));
    let [rival] = rivals[..] else {
        return Err(invalid!("A puzzle has two riders, and here there are more"));
    };
    let mut board = round.to_board();
    board.grid.remove_everywhere(TileFlags::HIDDEN | TileFlags::STARTS);
    let used = position
        .size()
        .area()
        .positions()
        .filter(|&pos| !VisiblePosition::on(position).is_unused(pos));
    for pos in used {
        let owner = Seat::ALL.into_iter().find(|&it| position.head(it) == Some(pos));
        let trail = position.state().squares.get(pos).and_then(|square| square.trail());
        for seat in Seat::ALL {
            board.grid.set(pos, &Item::trail(seat), false);
        }
        let new_seat = |old| match old {
            _ if old == seat => Seat::FIRST,
            _ if old == rival => Seat::SECOND,
            _ => Seat::ALL[2],
        };
        match (owner.map(new_seat), trail.map(new_seat)) {
            (Some(rider @ (Seat::FIRST | Seat::SECOND)), _) => {
                board.grid.move_start(rider, Some(pos))
            }
            (Some(rider), _) | (_, Some(rider)) => board.grid.set(pos, &Item::trail(rider), true),
            (None, None) => {}
        }
    }
    board.details.rules = None;
    board.details.notes = "".into();
    match winning_steps(opening(&board)?.position()) {
        None => {
            Err(invalid!("There is too much room left here to prove a win, so it makes no puzzle"))
        }
        Some(ways) if ways.is_empty() => {
            Err(invalid!("No move is sure to win here, so it makes no puzzle"))
        }
        Some(ways) if ways.iter().any(|&way| played == Move::Ride(way)) => Err(invalid!(
            "Under classic rules the move that was played wins too, so it makes no puzzle"
        )),
        Some(_) => Ok(board),
    }
}

fn is_won(round: &Round) -> bool {
    round.position().outcome() == Some(Outcome::Win(Seat::FIRST))
}

/// The round played to its end, if the result is settled. A lost round is played with the best
/// defence. A win is settled once the riders are apart and the Player wins by reflex alone.
fn foregone(round: &Round) -> Option<Round> {
    let played_out = |choose: fn(&Position) -> Direction| {
        let mut line = round.clone();
        while line.position().outcome().is_none() {
            let way = choose(line.position());
            let answer = best_answer(line.position(), way);
            line.step(|seat| Move::Ride(if seat == Seat::FIRST { way } else { answer }));
        }
        line
    };
    let position = round.position();
    if position.outcome().is_some() || winning_steps(position)?.is_empty() {
        return Some(played_out(best_defence));
    }
    let are_apart = !VisiblePosition::on(position).territory().starts_meet;
    are_apart.then(|| played_out(|position| reflex(position, Seat::FIRST))).filter(is_won)
}

impl Puzzle {
    pub fn new(board: &Board) -> Result<Self> {
        let riders = [Driver::Human, Driver::Bot(BotLevel::Champion)].map(Rider::new).into();
        let study =
            Study::new(Game { pace: Pace::TurnByTurn, ..Game::new(riders, opening(board)?) });
        Ok(Self {
            was_helped: false,
            has_stepped_back: false,
            study,
            restarts: Vec::new(),
            hint: None,
            foregone: None,
        })
    }

    /// Whether a move was taken back or the puzzle restarted. An undone restart does not count.
    pub fn was_retried(&self) -> bool {
        self.has_stepped_back || !self.restarts.is_empty()
    }

    pub fn game(&self) -> &Game {
        self.study.game()
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn tick(&self) -> usize {
        self.study.tick()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let plain_win = self.foregone.as_ref().filter(|line| is_won(line));
        plain_win.unwrap_or(&self.game().round).position().outcome()
    }

    pub fn foregone(&self) -> Option<&Round> {
        self.foregone.as_ref()
    }

    /// The line that punishes the last move, if that was wrong.
    pub fn refutation(&self) -> Option<&Round> {
        self.foregone().filter(|line| !is_won(line))
    }

    pub fn played_out(&self) -> Game {
        Game { round: self.foregone().unwrap_or(&self.game().round).clone(), ..self.game().clone() }
    }

    pub fn has_won(&self) -> bool {
        self.outcome() == Some(Outcome::Win(Seat::FIRST))
    }

    pub fn hint(&self) -> Option<Direction> {
        self.hint
    }

    pub fn allows(&self, way: Direction) -> bool {
        let visible = VisiblePosition::on(self.game().round.position());
        self.outcome().is_none() && visible.is_meant(Seat::FIRST, way)
    }

    /// Makes the move and the rival's answer, and returns the sound. `None` if it is not allowed.
    pub fn ride(&mut self, way: Direction) -> Option<SoundCue> {
        if !self.allows(way) {
            return None;
        }
        let answer = best_answer(self.game().round.position(), way);
        self.study.play(|seat| Move::Ride(if seat == Seat::FIRST { way } else { answer }));
        self.hint = None;
        self.foregone = foregone(&self.game().round);
        Some(match self.outcome() {
            Some(Outcome::Win(Seat::FIRST)) => SoundCue::SUCCESS,
            Some(_) => SoundCue::Crash(Seat::FIRST),
            None => SoundCue::Step,
        })
    }

    pub fn can_step_back(&self) -> bool {
        self.tick() > 0 || !self.restarts.is_empty()
    }

    /// Takes back the last move. If there is none, takes back the last restart.
    pub fn step_back(&mut self) {
        if let Some(before) = self.tick().checked_sub(1) {
            self.study.seek(before);
            self.has_stepped_back = true;
            self.foregone = None;
        } else if let Some((bookmark, foregone)) = self.restarts.pop() {
            self.study.go_to(bookmark);
            self.foregone = foregone;
        }
        self.hint = None;
    }

    pub fn restart(&mut self) {
        if self.tick() > 0 {
            self.restarts.push((self.study.bookmark(), self.foregone.take()));
            self.study.seek(0);
            self.hint = None;
        }
    }

    /// Shows a winning move until the next move is made. The error says why there is no hint.
    pub fn ask_for_hint(&mut self) -> Result<(), &'static str> {
        let ways = winning_steps(self.game().round.position())
            .ok_or("There is too much room here for a hint")?;
        self.hint = ways.first().copied();
        self.was_helped = true;
        self.hint.map(drop).ok_or("No move is sure to win from here: step back")
    }
}
