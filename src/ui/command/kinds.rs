//! The commands, by who carries them out.

use crate::editor::{Hiding, Lines, Tool};
use crate::formats::Format;
use crate::model::{Direction, LiveItem, Mirror, Seat, Transform};
use crate::play::{Action, AnalysisAction};
use crate::storage::ThemeChoice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Library,
    Editor,
    Explore,
    Tron,
    Pack,
    Endless,
    TronPuzzle,
    Analysis,
    Cup,
    Standings,
}

impl View {
    /// The view whose button in the menu bar is lit while this view is shown.
    pub fn in_the_switch(self) -> Self {
        match self {
            Self::Pack | Self::Endless => Self::Library,
            Self::TronPuzzle | Self::Analysis | Self::Cup | Self::Standings => Self::Tron,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    App(AppCommand),
    Preference(Preference),
    Library(LibraryCommand),
    Pack(PackCommand),
    Tool(ToolCommand),
    Editor(EditorCommand),
    Explore(ExploreCommand),
    Tron(TronCommand),
    Analysis(AnalysisAction),
    Cup(CupCommand),
    Standings(StandingsCommand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppCommand {
    New,
    NewPack,
    Open,
    Save,
    SaveAs,
    Export(Format),
    CopyShareCode,
    CopyPicture,
    Duplicate,
    CloseTab,
    Quit,
    Show(View),
    Search,
    /// `Continue` under another label, for a player who has begun nothing yet.
    Begin,
    Continue,
    QuickMatch,
    BackToPack,
    NextLevel,
    Puzzles,
    LeavePuzzles,
    NextPuzzle,
    GiveUpPuzzle,
    WalkFromHere,
    Analyse,
    Drill,
    LeaveAnalysis,
    LeaveStandings,
    FullScreen,
    Palette,
    Manual,
    Tutorial,
    LeaveTutorial,
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Theme(ThemeChoice),
    GridLines,
    ReducedMotion,
    Mute,
    Louder,
    Quieter,
    LargerInterface,
    SmallerInterface,
    NormalInterface,
}

/// Commands that act on the selected cards, or else on the card that has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryCommand {
    SelectAll,
    Ride,
    MakePack,
    Export,
    Duplicate,
    Trash,
    TakeBack,
    /// Clears the selection, or else the search, or else leaves the subfolder.
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackCommand {
    Arrange,
    AddBoards,
    Details,
    Undo,
    Redo,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolCommand {
    PlaceObstacle,
    PlaceStart(Seat),
    PlaceExit,
    PlaceVisibility,
    /// A portal of any number means the next portal that the board needs.
    PlaceItem(LiveItem),
    Tool(Tool),
    NextShape,
    FillShapes,
    LargerBrush,
    SmallerBrush,
    Hiding(Hiding),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    KeepStamp,
    SelectAll,
    Cancel,
    Transform(Transform),
    Mirror(Mirror),
    MoveCursor(Direction),
    UseTool,
    EraseWithTool,
    Details,
    SwitchItemsOn,
    MakeHarder,
    ForgetIntended,
    Resize,
    Crop,
    Insert(Lines),
    Remove(Lines),
    AddBorder,
    Symmetrise(Mirror),
    HideAll,
    RevealAll,
    InvertVisibility,
    TestFairness,
    ZoomIn,
    ZoomOut,
    Fit,
    Switch(Switch),
    NextTab,
    PreviousTab,
}

/// An overlay or a panel of the editor that can be turned on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    PlayersView,
    Path,
    Territory,
    Unreachable,
    SidePanel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExploreCommand {
    StepBack,
    Restart,
    Hint,
    LastChance,
    CopyWalk,
    KeepIntended,
    EditBoard,
    Leave,
}

impl ExploreCommand {
    /// The action of the game that this command stands for, if there is one.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::StepBack => Some(Action::StepBack),
            Self::Restart => Some(Action::Restart),
            Self::Hint => Some(Action::Hint),
            _ => None,
        }
    }

    pub const BUTTONS: [Self; 5] =
        [Self::Hint, Self::StepBack, Self::Restart, Self::EditBoard, Self::Leave];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TronCommand {
    /// What Enter does: starts, resumes after a pause, skips to the end, or begins a rematch.
    Go,
    Pause,
    OnePlayer,
    TwoPlayers,
    Rival,
    RandomArena,
    NewMatch,
    NextBoard,
    BackToMatch,
    RestartOnBoard,
    KeepOldBoard,
    SetUp,
    Watch,
    EditBoard,
    EditPosition,
    CopyPosition(Format),
    PlayOrStop,
    StepBack,
    StepOn,
    ToStart,
    ToEnd,
    Territory,
    TryAgain,
    EndPractice,
    TurningPoint,
    KeepAsPuzzle,
    /// Goes to the next marked move, or to the one before.
    Mark {
        is_after: bool,
    },
    Round {
        is_after: bool,
    },
    CloseReplay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CupCommand {
    Start,
    Ride,
    TakeBack,
    GiveUp,
    New,
    Leave,
}

/// Commands that act on the name or the match that is marked in the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandingsCommand {
    Rename,
    Remove,
    TakeBack,
}

macro_rules! part_of_command {
    ($($variant:ident($part:ty)),+) => {$(
        impl From<$part> for Command {
            fn from(part: $part) -> Self {
                Self::$variant(part)
            }
        }
    )+};
}
part_of_command!(
    App(AppCommand),
    Preference(Preference),
    Library(LibraryCommand),
    Pack(PackCommand),
    Tool(ToolCommand),
    Editor(EditorCommand),
    Explore(ExploreCommand),
    Tron(TronCommand),
    Analysis(AnalysisAction),
    Cup(CupCommand),
    Standings(StandingsCommand)
);

/// Where a command works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    Library,
    Pack,
    Endless,
    Editor,
    /// Explore, and also Tron puzzles.
    Explore,
    Tron,
    Replay,
    TronAndReplay,
    Analysis,
    Cup,
    Standings,
}

impl Scope {
    pub fn includes(self, here: Self) -> bool {
        let is_a_game = matches!(here, Self::Tron | Self::Replay);
        self == Self::Anywhere || self == here || (self == Self::TronAndReplay && is_a_game)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Anywhere => "Anywhere",
            Self::Library => "Library",
            Self::Pack => "Pack",
            Self::Endless => "Puzzles",
            Self::Editor => "Editor",
            Self::Explore => "Explore and puzzles",
            Self::Tron | Self::TronAndReplay => "Tron",
            Self::Replay => "Replay",
            Self::Analysis => "Analysis board",
            Self::Cup | Self::Standings => "Cup and standings",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    pub is_enabled: bool,
    pub is_on: bool,
}

impl State {
    pub const ENABLED: Self = Self::enabled(true);

    pub const fn enabled(is_enabled: bool) -> Self {
        Self { is_enabled, is_on: false }
    }

    pub const fn on(is_on: bool) -> Self {
        Self { is_enabled: true, is_on }
    }
}
