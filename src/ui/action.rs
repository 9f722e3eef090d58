//! All that a view, a dialog or a background job can ask of the app.

use std::path::PathBuf;
use std::sync::Arc;

use super::command::Command;
use super::venue::Venue;
use crate::editor::{Clip, Document, Edit, Operation, Tab};
use crate::error::{Error, Result};
use crate::formats::{Format, Hints, Import};
use crate::generate::Recipe;
use crate::model::Board;
use crate::play::Walk;
use crate::rules::Game;
use crate::storage::{Entry, Orphans, Staged, Stamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Library,
    Editor,
    Explore,
    Tron,
}

pub enum Action {
    Run(Command),
    /// One after the other, until one fails. Only the last may start work in the background.
    All(Vec<Action>),
    Report(String),
    Warn(String),
    Fail(Error),

    Open(PathBuf, Hints),
    Opened(PathBuf, Hints, Result<(Import, Stamp)>),
    /// Takes a library entry to a view.
    Use(Arc<Entry>, View),
    Visit(Box<Venue>, View),
    Resume {
        title: String,
        game: Box<Game>,
    },
    Generate(Recipe, String),
    OpenTab(Box<Document>),
    Explore(Box<Venue>, Box<Walk>),
    /// Goes on with the walk, which has found a hint or a route.
    Walked(Box<Walk>),
    Ride(Box<Game>),

    Edit(Edit),
    /// A copy of a tab is back from the background, to take its place.
    Edited(Box<Tab>),
    CopyText(String),
    Copied(Box<Clip>),
    /// The system clipboard's text.
    Paste(String),
    Pasted(Box<Clip>),
    ActivateTab(u64),
    /// Asks first if there is anything to lose.
    CloseTab(u64),
    DiscardTab(u64),

    /// Asks for a file, or about a changed one, where that is needed.
    Save(TabSave),
    SaveAs(TabSave),
    Write(Output, PathBuf),
    /// Puts a file in its place. Until then, cancelling leaves none.
    Commit(Box<Staged>),
    CommitTab(TabSave, PathBuf, Result<Box<Staged>>),
    Reload(u64),
    /// Lets a tab's next save replace what something else wrote to its file.
    KeepMine(u64, Stamp),
    Recover(Orphans),
    DiscardRecovered(Orphans),

    Duplicate(Arc<Entry>),
    Rename(Arc<Entry>, String),
    Renamed(Arc<Entry>, String),
    Trash(Arc<Entry>),
}

#[derive(Clone, Copy, Debug)]
pub struct TabSave {
    pub tab: u64,
    pub then: AfterSave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSave {
    Stay,
    CloseTab,
    Quit,
}

/// Something that is about to be written to a file.
#[derive(Clone)]
pub enum Output {
    Tab(TabSave),
    Game(Box<Game>),
    Export(Board, Format),
}

impl<C: Into<Command>> From<C> for Action {
    fn from(command: C) -> Self {
        Self::Run(command.into())
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Operation> for Action {
    fn from(operation: Operation) -> Self {
        Self::Edit(Edit::Apply(operation))
    }
}
