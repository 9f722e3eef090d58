//! All that a view or a dialog can ask for. Results never come this way: they go to their owner.

use std::sync::Arc;

use super::command::Command;
use crate::bots::Mark;
use crate::documents::{self, ChosenBoard, ChosenLevel};
use crate::editor::TabId;
use crate::formats::{Format, Hints};
use crate::model::{Area, Board, Direction, Grid};
use crate::notice::Notice;
use crate::play::endless::PuzzleWish;
use crate::play::{Action, AnalysisAction, Errand, PlayId};
use crate::rules::Round;
use crate::storage::{Entry, LogChange, ReplacedFile, Settings, Setup, Source};

pub enum Request {
    Run(Command),
    Tell(Notice),
    Documents(documents::DocumentRequest),

    /// The system clipboard's text, and the hints for it if the user has seen a preview.
    Paste(TabId, String, Option<Hints>),
    CopyAsText(Box<Board>, Format),
    CopyShareCode(Arc<Entry>),
    CopyPicture(Source),
    CopyText(String),
    AskToExport(Vec<Arc<Entry>>),
    ToggleFavourite(Source),

    Duplicate(Vec<Arc<Entry>>),
    AskForNewName(Arc<Entry>),
    MoveToTrash(Vec<Arc<Entry>>),
    BringBack(ReplacedFile),
    DiscardReplaced(Vec<ReplacedFile>),

    AskForPackOf(Vec<Source>),
    AskForGoal(ChosenLevel),
    PlayLevel(ChosenLevel),
    Puzzle(PuzzleWish),
    GiveUpPuzzle,
    WatchBest(Box<ChosenBoard>),

    KeepStamp {
        name: String,
        grid: Grid,
        area: Area,
    },
    UseStamp(Arc<Entry>, TabId),

    Errand(Errand),
    /// Walks the steps that the user has pasted.
    Follow(Vec<Direction>),
    Act(Action),
    /// For what has no command, such as a step on the analysis board.
    Analyse(AnalysisAction),
    MakePuzzle {
        title: String,
        before: Box<Round>,
        mark: Mark,
    },

    /// Makes these boards and packs the boards of the next match.
    RideOn(Vec<Source>),
    /// Gives the Tron set-up a board that the library does not list.
    Choose(Box<ChosenBoard>),
    AskForAnotherBoard,
    Continue(PlayId),
    GiveUp(PlayId),
    ChangeSetup(Box<Setup>),
    ChangeSettings(Box<Settings>),
    ChangeLog(LogChange),
}

impl<C: Into<Command>> From<C> for Request {
    fn from(command: C) -> Self {
        Self::Run(command.into())
    }
}

impl From<documents::DocumentRequest> for Request {
    fn from(request: documents::DocumentRequest) -> Self {
        Self::Documents(request)
    }
}

impl From<Notice> for Request {
    fn from(notice: Notice) -> Self {
        Self::Tell(notice)
    }
}

impl From<LogChange> for Request {
    fn from(change: LogChange) -> Self {
        Self::ChangeLog(change)
    }
}
