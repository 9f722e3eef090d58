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
    /// Opens bytes that have already been read. `is_accepted` says that the user has seen a preview
    /// made with these hints.
    Import {
        file: RawFile,
        hints: Hints,
        is_accepted: bool,
    },
    /// Opens an entry of the library. An open board is taken from its tab, with any unsaved edits.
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
    /// Exports a picture of each board in the sources. The string suggests the file name.
    ExportPictures(String, Vec<Source>, PictureStyle),
    /// Asks where to save the game. The string is the board's title, to suggest a file name.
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
    /// Creates a file for the pack, with the sources' boards added as levels.
    NewPack(Pack, Vec<Source>),
    EditPack {
        edit: PackEdit,
        drops_comments: bool,
    },
    AddToPack(PathBuf, Source),
    KeepPuzzle(Box<Board>),

    Reload(TabId),
    /// Lets the tab's next save overwrite the version of its file that has this fingerprint.
    KeepMine(TabId, Fingerprint),
    Recover,
    DiscardLostWork,

    /// Closes the tab, but asks first if it has unsaved changes.
    Close(TabId),
    Discard(TabId),
    /// Asks about each unsaved board that the user has not yet chosen to discard, and then quits.
    Quit(Quit),
}

/// The user's answers so far about unsaved boards, while quitting.
#[derive(Clone, Debug, Default)]
pub struct Quit {
    pub given_up: Vec<TabId>,
    pub saves_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Edit,
    Explore,
    /// Sets up a match on a board, resumes a saved game, or shows a pack's list of levels.
    Ride,
    /// Plays for the goal that the board asks for, or else sets up a match.
    OwnGoal,
    /// Replays the player's best result on the board.
    Watch,
    /// Plays a pack's first unsolved level.
    Continue,
    /// Plays the pack's level with this index.
    Play(usize),
    /// Edits the order and the goals of a pack's levels.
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
    /// Whether to add the board as a new level, if its pack has lost the original level.
    pub adds_level: bool,
    /// The request to handle once the save has succeeded.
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
    /// The style of picture for an export, and `None` for a save.
    pub fn style(&self) -> Option<PictureStyle> {
        match self {
            Self::Export(.., style) | Self::Pictures(_, style) => Some(*style),
            Self::Board(_) | Self::Game(_) => None,
        }
    }

    /// The title of the dialog that asks where to write this output.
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
    /// Asks for a preview of a foreign map, as read with these hints. The answer is
    /// [`DocumentRequest::Import`].
    AskForLegend(RawFile, Hints),
    /// Asks where to write `output`. No file exists at `suggestion`, so accepting it is safe.
    AskForFile {
        output: Output,
        suggestion: PathBuf,
    },
    /// The window should show the active tab.
    ShowTab {
        is_new: bool,
    },
    Play(Box<ChosenBoard>, Purpose),
    Resume(String, Box<Game>),
    /// The window should show the open pack.
    ShowPack(Purpose),
    /// A file was opened or saved, and belongs in the list of recent files.
    UsedFile(PathBuf),
    /// A file has been renamed from the first path to the second.
    Moved(PathBuf, PathBuf),
    /// Boards have been added to a pack. Each board's key comes with the file that it came from.
    Added(Vec<(BoardKey, PathBuf)>),
    MayQuit,
}

#[derive(Debug)]
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// Enter takes the first choice, so that choice must lose no work.
    pub choices: Vec<(String, DocumentRequest)>,
    /// The label of the button that takes none of the choices.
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
