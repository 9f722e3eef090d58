use std::path::PathBuf;

use crate::documents::{ChosenBoard, Request};
use crate::model::{Board, Preset};
use crate::play::Matches;
use crate::rules::{Driver, Pace, Rider};
use crate::storage::{Setup, title_of};

/// What the window shows first.
pub enum Launch {
    /// With nothing to open, the library.
    Open(Vec<Request>),
    Play(Box<PlayRequest>),
}

/// The arguments of `gridlight play`. Without them the riders and the pace are as they were last
/// time, and the rules are the board's own or else `classic`.
pub struct PlayRequest {
    pub board: Board,
    pub file: PathBuf,
    pub drivers: Option<Vec<Driver>>,
    pub pace: Option<Pace>,
    pub preset: Option<Preset>,
    pub record: Option<PathBuf>,
}

impl PlayRequest {
    /// The riders and the pace are kept in `stored` for next time, and the rules are not.
    pub fn set_up(self, matches: &mut Matches, stored: &mut Setup) {
        let Self { board, file, drivers, pace, preset, record } = self;
        let preset =
            preset.or(board.details.rules.map(|rules| rules.preset)).unwrap_or(Preset::Classic);
        if let Some(path) = record {
            matches.record_to(path);
        }
        let riders = drivers.map(|drivers| Vec::from_iter(drivers.into_iter().map(Rider::new)));
        if let Some(riders) = &riders {
            (stored.riders, stored.joined_with) = (riders.clone(), Default::default());
        }
        stored.pace = pace.unwrap_or(stored.pace);
        let title = title_of(board.name(), &file);
        matches.choose_board(ChosenBoard { file: Some(file), ..ChosenBoard::new(title, board) });
        matches.keep_setup_in(stored);
        matches.next.change_for_now(|setup| {
            setup.extras = preset.into();
            setup.riders.truncate(riders.as_ref().map_or(usize::MAX, Vec::len));
        });
    }
}
