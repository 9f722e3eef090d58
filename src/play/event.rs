use super::{SoundCue, Success};
use crate::model::{Board, BotLevel};
use crate::notice::Notice;
use crate::pack::BoardKey;
use crate::storage::{LoggedPuzzle, Setup};

/// What `Matches` and `Solo` report to the window.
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
        /// Its board, if it was a level of a pack.
        level: Option<BoardKey>,
    },
    Won(Box<Success>),
    /// A generated puzzle, as it is now logged.
    PuzzleSolved(Box<LoggedPuzzle>),
    /// A puzzle that was made from a mistake in a review, and proved.
    PuzzleMade(Box<Board>),
    Sound(SoundCue),
    Notice(Notice),
}
