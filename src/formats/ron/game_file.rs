use serde::{Deserialize, Deserializer, Serialize};

use super::board_file::BoardFile;
use super::lists::counted;
use super::version::{check_version, first_version};
use crate::error::{Result, invalid};
use crate::job;
use crate::model::{Board, BotLevel, Direction, Extras, Pace, Pos, Seat, check_text};
use crate::rules::{Driver, Game, Handicap, Move, Rider, Round, Rules, Scoring, TickEvent};

/// The newest version of game files, which adds earlier rounds, ranks, teams and handicaps. A game
/// is written in the lowest version that holds it.
pub const VERSION: u64 = 3;
const VERSION_WITH_RULES: u64 = 2;
const VERSION_WITH_TEAMS: u64 = 3;

/// Stands for any program: a file never holds a command to run.
const EXTERNAL: &str = "external";

/// A game without its board, which is kept elsewhere.
pub type BareGame = GameFile<()>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields, bound(deserialize = "B: Deserialize<'de>"))]
pub struct GameFile<B = BoardFile> {
    #[serde(default = "first_version")]
    version: u64,
    board: B,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    pace: Pace,
    #[serde(default, skip_serializing_if = "is_by_wins")]
    scoring: Scoring,
    first_to: u32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    evened: bool,
    round: u32,
    #[serde(deserialize_with = "two_to_four")]
    riders: Vec<RiderFile>,
    #[serde(
        default = "Vec::new",
        deserialize_with = "earlier_rounds",
        skip_serializing_if = "Vec::is_empty"
    )]
    earlier: Vec<GameFile<B>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Rider", deny_unknown_fields)]
struct RiderFile {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    driver: String,
    #[serde(default, skip_serializing_if = "Handicap::is_none")]
    handicap: Handicap,
    /// The rider's points before this round.
    #[serde(default)]
    wins: u32,
    start: (i32, i32),
    moves: String,
}

fn is_by_wins(scoring: &Scoring) -> bool {
    *scoring == Scoring::Wins
}

impl GameFile {
    pub fn new(game: &Game) -> Result<Self> {
        let board = BoardFile::new(game.round.board())?;
        let mut file = Self::with_board(game, board.version, board);
        file.earlier = game.earlier.iter().map(Self::new).collect::<Result<_>>()?;
        let is_new = |rider: &Rider| rider.driver.rank().is_some() || !rider.handicap.is_none();
        if !file.earlier.is_empty()
            || game.riders.iter().any(is_new)
            || !game.teams().is_none()
            || game.is_evened
        {
            file.version = file.version.max(VERSION_WITH_TEAMS);
        }
        Ok(file)
    }

    /// Roughly the file's length in bytes, for reporting progress.
    pub fn length(&self) -> usize {
        self.board.length() + self.riders.iter().map(|rider| rider.moves.len()).sum::<usize>()
    }

    pub fn into_game(mut self) -> Result<Game> {
        check_version(self.version, VERSION)?;
        let board = std::mem::take(&mut self.board).into_board()?;
        let earlier =
            std::mem::take(&mut self.earlier).into_iter().map(|round| match round.riders.len() {
                riders if riders != self.riders.len() || !round.earlier.is_empty() => {
                    Err(invalid!(
                        "an earlier round has the riders of its match, and no rounds of its own"
                    ))
                }
                _ => round.into_game(),
            });
        Ok(Game { earlier: earlier.collect::<Result<_>>()?, ..self.played_on(board)? })
    }
}

impl BareGame {
    pub fn of(game: &Game) -> Self {
        Self::with_board(game, first_version(), ())
    }
}

impl<B> GameFile<B> {
    fn with_board(game: &Game, board_version: u64, board: B) -> Self {
        let riders = game.seats().zip(game.round.starts()).map(|(seat, start)| {
            let Rider { name, driver, handicap } = game.rider(seat);
            RiderFile {
                name: name.clone(),
                driver: if driver.is_external() { EXTERNAL.into() } else { driver.to_string() },
                handicap: *handicap,
                wins: game.earlier_points[seat.index()],
                start: (start.x, start.y),
                moves: game.round.moves(seat).iter().map(Move::to_string).collect(),
            }
        });
        let is_classic = game.round.position().rules().extras() == Extras::default();
        Self {
            version: if is_classic && is_by_wins(&game.scoring) {
                board_version
            } else {
                VERSION_WITH_RULES.max(board_version)
            },
            board,
            rules: game.round.position().rules(),
            pace: game.pace,
            scoring: game.scoring,
            first_to: game.first_to,
            evened: game.is_evened,
            round: game.round_number,
            riders: riders.collect(),
            earlier: Vec::new(),
        }
    }

    pub fn played_on(&self, board: Board) -> Result<Game> {
        self.pace.check()?;
        if self.first_to == 0 || self.round == 0 {
            return Err(invalid!("`first_to` and `round` are at least 1"));
        }
        self.rules.check(board.grid.size())?;
        self.rules.teams.check(self.riders.len())?;
        let wins = |seat: Seat| self.riders.get(seat.index()).map_or(0, |rider| rider.wins);
        if Seat::ALL.into_iter().any(|seat| wins(seat) != wins(self.rules.teams.captain(seat))) {
            return Err(invalid!("the riders of a team have the same `wins`"));
        }
        let mut starts = Vec::new();
        for (rider, seat) in self.riders.iter().zip(Seat::ALL) {
            let start = Pos::new(rider.start.0, rider.start.1);
            if !board.grid.size().contains(start) || starts.contains(&start) {
                return Err(invalid!(
                    "rider {seat} starts at {start}, which is off the board or taken"
                ));
            }
            starts.push(start);
        }
        let mut round = Round::new(board, &starts, self.rules);
        replay(&mut round, &self.riders)?;
        Ok(Game {
            riders: self.riders.iter().map(RiderFile::rider).collect::<Result<_>>()?,
            pace: self.pace,
            scoring: self.scoring,
            first_to: self.first_to,
            is_evened: self.evened,
            earlier_points: Seat::ALL.map(wins),
            round_number: self.round,
            round,
            earlier: Default::default(),
        })
    }
}

impl RiderFile {
    fn rider(&self) -> Result<Rider> {
        let driver = match self.driver.parse() {
            _ if self.driver == EXTERNAL => Driver::Bot(BotLevel::Champion),
            Ok(Driver::External(_)) => {
                return Err(invalid!("a saved game cannot name a command to run"));
            }
            other => other?,
        };
        check_text("a rider's name", &self.name)?;
        Ok(Rider { name: self.name.clone(), driver, handicap: self.handicap })
    }
}

/// Plays the riders' moves, and refuses any that the rules would not have asked for.
fn replay(round: &mut Round, riders: &[RiderFile]) -> Result<()> {
    let mut scripts: Vec<_> = riders.iter().map(|rider| rider.moves.chars().peekable()).collect();
    while scripts.iter_mut().any(|script| script.peek().is_some()) {
        let position = round.position();
        job::checkpoint();
        let tick = position.tick() + 1;
        let mut moves = [Move::Forfeit; Seat::COUNT];
        for (script, seat) in scripts.iter_mut().zip(Seat::ALL) {
            let refuse = |cause: &str| invalid!("tick {tick}: rider {seat} {cause}");
            match (script.next(), position.crash(seat), position.outcome()) {
                (Some(_), Some(_), _) => return Err(refuse("moves after it has crashed")),
                (Some(_), _, Some(_)) => return Err(refuse("moves after the round has ended")),
                (None, None, None) => return Err(refuse("has no move, though the others do")),
                (None, ..) => {}
                (Some(letter), None, None) => {
                    let way = |letter: char| {
                        Direction::of_letter(letter).ok_or_else(|| {
                            refuse(&format!(
                                "has the move {letter:?}, which is not N, E, S, W or X"
                            ))
                        })
                    };
                    moves[seat.index()] = match script.next_if_eq(&Move::BOOST) {
                        Some(_) => {
                            Move::Boost(way(letter)?, way(script.next().unwrap_or(Move::BOOST))?)
                        }
                        None if letter.eq_ignore_ascii_case(&Move::FORFEIT) => Move::Forfeit,
                        None if script.next_if_eq(&Move::RESCUE).is_some() => {
                            Move::Rescue(way(letter)?)
                        }
                        None => Move::Ride(way(letter)?),
                    };
                }
            }
        }
        let events = round.step(|seat| moves[seat.index()]);
        let is_unmade = |seat: &Seat| {
            moves[seat.index()].extra().is_some() && !events.contains(&TickEvent::Boosted(*seat))
        };
        if let Some(seat) = Seat::ALL.into_iter().find(is_unmade) {
            return Err(invalid!(
                "tick {tick}: rider {seat} has an extra step that the rules do not allow"
            ));
        }
    }
    Ok(())
}

fn two_to_four<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<RiderFile>, D::Error> {
    counted(deserializer, 2..=Seat::COUNT, "a game has 2 to 4 riders")
}

fn earlier_rounds<'de, D: Deserializer<'de>, B: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<GameFile<B>>, D::Error> {
    counted(deserializer, 0..=Game::MOST_EARLIER, "a game holds at most 200 earlier rounds")
}
