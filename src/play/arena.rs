use crate::analysis::{Field, Territory, place_starts};
use crate::error::Result;
use crate::job;
use crate::model::{Board, Ground, Marks, Pos, Preset, Seat, TronState};
use crate::rules::{Game, Round, Rules};
use crate::storage::Setup;

/// A board made ready for a number of riders.
#[derive(Clone, Debug)]
pub struct Arena {
    pub board: Board,
    pub starts: Vec<Pos>,
    pub territory: Territory,
}

impl Arena {
    pub fn new(board: Board, riders: usize) -> Result<Self> {
        let starts = job::part(0.0..0.8, || place_starts(&board, riders))?;
        Ok(Self { territory: territory(&board, &starts), board, starts })
    }

    /// The first round of a match. `setup` has as many riders as this arena has starts.
    pub fn game(&self, setup: &Setup) -> Game {
        let round = Round::new(self.board.clone(), &self.starts, rules(&self.board, setup));
        let (scoring, first_to) = setup.goal();
        Game { pace: setup.pace, scoring, first_to, ..Game::new(setup.riders.clone(), round) }
    }

    /// Every rule that can be switched on. The contest protocol knows only `classic`.
    pub fn offers(board: &Board, setup: &Setup) -> Rules {
        let everything =
            Setup { extras: Preset::Arcade.into(), fog: true, race: true, ..setup.clone() };
        rules(board, &everything)
    }
}

fn rules(board: &Board, setup: &Setup) -> Rules {
    if setup.has_program() {
        return Rules::CLASSIC;
    }
    Rules {
        fog: setup.fog && board.grid.has_any(Marks::HIDDEN),
        race: setup.race && board.grid.has_any(Marks::EXIT),
        ..Rules::new(setup.extras, board.grid.size())
    }
}

fn territory(board: &Board, starts: &[Pos]) -> Territory {
    let seated: Vec<(Seat, Pos)> = Seat::ALL.into_iter().zip(starts.iter().copied()).collect();
    Territory::new(&field(board, starts), &seated)
}

fn field(board: &Board, starts: &[Pos]) -> Field {
    Field::rideable(Ground::for_riding(board, starts).terrain(), &TronState::from_grid(&board.grid))
}

/// The next round, or once the match is won, the first of a new one.
pub fn rematch(game: &Game, may_rotate: bool) -> Game {
    if !may_rotate || is_fair(&game.round) {
        return game.followed_by(game.round.rewound());
    }
    let mut starts = game.round.starts();
    starts.rotate_left(1);
    game.followed_by(Round::new(game.round.board().clone(), &starts, game.round.position().rules()))
}

/// Whether no start has more territory than another, nor in a Race a shorter way to an Exit.
fn is_fair(round: &Round) -> bool {
    let (board, starts) = (round.board(), round.starts());
    let is_even_race = || {
        let field = field(board, &starts);
        let steps = |&start| {
            field.path(start, |pos| board.grid.is_marked(pos, Marks::EXIT)).map(|path| path.len())
        };
        let steps: Vec<_> = starts.iter().map(steps).collect();
        steps.windows(2).all(|pair| pair[0] == pair[1])
    };
    territory(board, &starts).balance() == 1.0 && (!round.position().rules().race || is_even_race())
}
