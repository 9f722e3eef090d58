//! What can be asked of the documents, and what they say back.

use std::path::PathBuf;
use std::sync::Arc;

use super::ChosenBoard;
use super::open_pack::OpenPack;
use super::pack_change::PackChange;
use crate::editor::{Document, Edit, TabId};
use crate::formats::{Format, Hints, PictureStyle};
use crate::generate::Recipe;
use crate::model::{Board, Grid};
use crate::notice::Notice;
use crate::pack::{BoardKey, Pack};
use crate::rules::Game;
use crate::storage::{Fingerprint, RawFile, Source};

#[derive(Clone, Debug)]
pub enum DocumentRequest {
    Open(PathBuf, Hints),
    /// Bytes that are already read. `is_accepted` says that the user has seen a preview by these
    /// hints.
    Import {
        file: RawFile,
        hints: Hints,
        is_accepted: bool,
    },
    /// Takes a board of the library. One that is open is taken as it is in its tab, saved or not.
    Use(Source, Purpose),
    /// Goes to the board's own tab, else to its file, else to a tab with the same tiles.
    Show(Box<ChosenBoard>),
    Add(Box<Document>),
    Generate {
        recipe: Recipe,
        name: String,
    },
    Activate(TabId),
    Edit(TabId, Edit),
    /// Lets pasted tiles float over the board, until a click puts them down.
    Float(TabId, Box<Grid>),

    /// Asks for a file if the board has none.
    Save(Save),
    SaveAs(Save),
    Export(TabId, Format, PictureStyle),
    /// A picture of each board in these, under a name that begins with that title.
    ExportPictures(String, Vec<Source>, PictureStyle),
    /// Asks for a file, with the title of its board as a suggestion.
    SaveGame(String, Box<Game>),
    /// The answer to [`Event::AskForFile`].
    Write(Output, PathBuf),
    /// Changes the name inside a file.
    Rename {
        path: PathBuf,
        name: String,
        drops_comments: bool,
    },

    /// Comes back to a pack that was open before.
    ShowPack(Arc<OpenPack>),
    /// A new file for that pack, with those boards added.
    NewPack(Pack, Vec<Source>),
    EditPack {
        edit: PackEdit,
        drops_comments: bool,
    },
    AddToPack(PathBuf, Source),
    KeepPuzzle(Box<Board>),

    Reload(TabId),
    /// Lets the tab's next save replace that version of its file.
    KeepMine(TabId, Fingerprint),
    Recover,
    DiscardLostWork,

    /// Asks first if there is anything to lose.
    Close(TabId),
    Discard(TabId),
    /// Asks about each unsaved board that has not been given up yet.
    Quit(Quit),
}

/// What the user has answered so far, on the way out.
#[derive(Clone, Debug, Default)]
pub struct Quit {
    pub given_up: Vec<TabId>,
    pub saves_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Edit,
    Explore,
    /// Of a pack, its list of levels.
    Ride,
    /// What the board asks for, and else a match.
    OwnGoal,
    /// The best result on it.
    Watch,
    /// A pack's first level that is not solved.
    Continue,
    /// One of a pack's levels.
    Play(usize),
    /// A pack's order and goals.
    Arrange,
}

#[derive(Clone, Debug)]
pub enum PackEdit {
    Change(PackChange),
    Undo,
    Redo,
}

impl DocumentRequest {
    pub fn import_text(text: String) -> Self {
        let file = RawFile::without_path(text.into());
        Self::Import { file, hints: Hints::default(), is_accepted: false }
    }
}

impl From<PackEdit> for DocumentRequest {
    fn from(edit: PackEdit) -> Self {
        Self::EditPack { edit, drops_comments: false }
    }
}

/// A save, and what the user has agreed to so far.
#[derive(Clone, Debug)]
pub struct Save {
    pub tab: TabId,
    /// An outside change to the file that may be overwritten.
    pub overwrites: Option<Fingerprint>,
    pub drops_comments: bool,
    /// A level that its pack no longer holds may be added to it.
    pub adds_level: bool,
    /// What to do once it has succeeded.
    pub then: Option<Box<DocumentRequest>>,
}

impl Save {
    pub fn of(tab: TabId) -> Self {
        Self { tab, overwrites: None, drops_comments: false, adds_level: false, then: None }
    }

    pub fn followed_by(self, next: DocumentRequest) -> Self {
        Self { then: Some(Box::new(next)), ..self }
    }
}

/// Something that is about to be written to a file.
#[derive(Clone, Debug)]
pub enum Output {
    Board(Save),
    Export(TabId, Format, PictureStyle),
    Pictures(Vec<Source>, PictureStyle),
    Game(Box<Game>),
}

impl Output {
    /// `None` unless it is an export.
    pub fn style(&self) -> Option<PictureStyle> {
        match self {
            Self::Export(.., style) | Self::Pictures(_, style) => Some(*style),
            Self::Board(_) | Self::Game(_) => None,
        }
    }

    /// Of the dialog that asks for its file.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Board(_) => "Save the board",
            Self::Export(..) => "Export the board",
            Self::Pictures(..) => "Export pictures",
            Self::Game(_) => "Save the game",
        }
    }
}

#[derive(Debug)]
pub enum Event {
    Notice(Notice),
    Ask(Question),
    /// A map from elsewhere, to be shown as these hints read it. The answer is
    /// [`DocumentRequest::Import`].
    AskForLegend(RawFile, Hints),
    /// `suggestion` is not taken yet, so accepting it loses nothing.
    AskForFile {
        output: Output,
        suggestion: PathBuf,
    },
    /// The active tab is the one to look at.
    ShowTab {
        is_new: bool,
    },
    Play(Box<ChosenBoard>, Purpose),
    Resume(String, Box<Game>),
    /// The open pack is the thing to look at.
    ShowPack(Purpose),
    /// One for the list of recent files.
    UsedFile(PathBuf),
    /// A file has been renamed, from the first to the second.
    Moved(PathBuf, PathBuf),
    /// Boards have become levels of a pack, from these files.
    Added(Vec<(BoardKey, PathBuf)>),
    MayQuit,
}

#[derive(Debug)]
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// Enter takes the first, so that one must lose nothing.
    pub choices: Vec<(String, DocumentRequest)>,
    /// What to call choosing none.
    pub decline: &'static str,
}

impl Question {
    pub(super) fn new(title: &'static str, text: String) -> Self {
        Self { title, text, choices: Vec::new(), decline: "Cancel" }
    }

    pub(super) fn or(mut self, label: &str, request: DocumentRequest) -> Self {
        self.choices.push((label.into(), request));
        self
    }
}
