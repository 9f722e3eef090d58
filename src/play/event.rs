use super::{SoundCue, Success};
use crate::model::{Board, BotLevel};
use crate::notice::Notice;
use crate::storage::Setup;

/// What the owners of play have to tell.
#[derive(Debug)]
pub enum PlayEvent {
    ShowSetup,
    ShowMatch,
    ShowResult,
    ShowCup,
    /// These riders have taken their seats, so their names are to be remembered.
    Seated(Box<Setup>),
    ShowWalk,
    ShowPuzzle,
    /// A cup, or a half-done walk or puzzle, has been kept, to be continued.
    Kept,
    /// One person's match against bots has ended.
    Decided {
        strongest: BotLevel,
        is_won: bool,
    },
    Won(Box<Success>),
    /// A mistake of a review has been proved to make this puzzle.
    PuzzleMade(Box<Board>),
    Sound(SoundCue),
    Notice(Notice),
}
