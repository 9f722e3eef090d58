use crate::analysis::{StepTable, Territory, place_starts};
use crate::error::Result;
use crate::job;
use crate::model::{Board, BoardInPlay, Pos, Preset, Seat, TileFlags, TronState};
use crate::rules::{Game, Round, Rules};
use crate::storage::Setup;

/// A board made ready for a number of riders.
#[derive(Clone, Debug)]
pub struct Arena {
    pub board: Board,
    pub starts: Vec<Pos>,
    pub territory: Territory,
    /// Whether every start is equally far from an Exit.
    is_even_race: bool,
}

impl Arena {
    pub fn new(board: Board, riders: usize) -> Result<Self> {
        let starts = job::part(0.0..0.8, || place_starts(&board, riders))?;
        Ok(Self::with_starts(board, starts))
    }

    fn with_starts(board: Board, starts: Vec<Pos>) -> Self {
        let in_play = BoardInPlay::for_riding(&board, &starts);
        let state = TronState::from_grid(&in_play.grid);
        let table = StepTable::rideable(in_play.step_rules(), &state);
        let seated = Vec::from_iter(Seat::ALL.into_iter().zip(starts.iter().copied()));
        let to_an_exit = |&start| {
            Some(table.path(start, |pos| board.grid.is_marked(pos, TileFlags::EXIT))?.len())
        };
        let is_even_race = !board.grid.has_any(TileFlags::EXIT)
            || Vec::from_iter(starts.iter().map(to_an_exit))
                .windows(2)
                .all(|pair| pair[0] == pair[1]);
        Self { territory: Territory::new(&table, &seated), is_even_race, board, starts }
    }

    /// Whether no start has more territory than another, nor in a Race a shorter way to an Exit.
    /// Otherwise the starts rotate between rounds.
    pub fn is_fair(&self, is_race: bool) -> bool {
        self.territory.balance() == 1.0 && (self.is_even_race || !is_race)
    }

    /// The first round of a match. `setup` has as many riders as this arena has starts.
    pub fn game(&self, setup: &Setup) -> Game {
        let round = Round::new(self.board.clone(), &self.starts, rules(&self.board, setup));
        let (scoring, first_to) = setup.goal();
        let Setup { pace, is_evened, .. } = *setup;
        Game { pace, scoring, first_to, is_evened, ..Game::new(setup.riders.clone(), round) }
            .with_handicaps()
    }

    /// The rules that `setup` could have on `board`. An external program can play only `classic`.
    pub fn offers(board: &Board, setup: &Setup) -> Rules {
        let everything =
            Setup { extras: Preset::Arcade.into(), fog: true, race: true, ..setup.clone() };
        rules(board, &everything)
    }
}

pub(super) fn rules(board: &Board, setup: &Setup) -> Rules {
    if setup.has_program() {
        return Rules::CLASSIC;
    }
    Rules {
        fog: setup.fog && board.grid.has_any(TileFlags::HIDDEN),
        race: setup.race && board.grid.has_any(TileFlags::EXIT),
        teams: setup.teams(),
        ..Rules::new(setup.extras, board.grid.size())
    }
}

/// The next round, or once the match is won, the first of a new one.
pub fn rematch(game: &Game, may_rotate: bool) -> Game {
    let arena = || Arena::with_starts(game.round.board().clone(), game.round.starts());
    if !may_rotate || arena().is_fair(game.round.position().rules().race) {
        return game.followed_by(game.round.rewound());
    }
    let mut starts = game.round.starts();
    starts.rotate_left(1);
    game.followed_by(Round::new(game.round.board().clone(), &starts, game.round.position().rules()))
}
