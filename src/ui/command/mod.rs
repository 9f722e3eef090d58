//! Commands. One table gives each its label, icon and keys, and feeds the menus, the buttons, the
//! palette and the shortcut sheet.

mod keys;
mod table;

use std::sync::LazyLock;

use egui::{Context, KeyboardShortcut};

#[cfg(test)]
pub use self::keys::parse as parse_shortcut;
pub use self::keys::{command_for, is_plain_shortcut};
use super::action::View;
use crate::editor::Tool;
use crate::formats::Format;
use crate::model::{Direction, Mirror, Seat, Transform};
use crate::storage::ThemeChoice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    App(AppCommand),
    Editor(EditorCommand),
    Explore(ExploreCommand),
    Tron(TronCommand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppCommand {
    New,
    Open,
    Save,
    SaveAs,
    Export(Format),
    CloseTab,
    Quit,
    Show(View),
    FullScreen,
    Theme(ThemeChoice),
    GridLines,
    ReducedMotion,
    Mute,
    LargerInterface,
    SmallerInterface,
    NormalInterface,
    Palette,
    Shortcuts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Cancel,
    Transform(Transform),
    PlaceObstacle,
    PlaceStart(Seat),
    PlaceExit,
    PlaceVisibility,
    Tool(Tool),
    NextShape,
    FillShapes,
    LargerBrush,
    SmallerBrush,
    Mirror(Mirror),
    MoveCursor(Direction),
    UseTool,
    EraseWithTool,
    Properties,
    Resize,
    Crop,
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

/// Something that the editor shows or does not.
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
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TronCommand {
    /// Whatever comes next: the start, the rest after a pause, a skip, or the rematch.
    Go,
    Pause,
    OnePlayer,
    TwoPlayers,
    RandomArena,
    BackToMatch,
    RestartOnBoard,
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
    TakeOver,
    CloseReplay,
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
    Editor(EditorCommand),
    Explore(ExploreCommand),
    Tron(TronCommand)
);

/// Where a command works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    Editor,
    Explore,
    Tron,
    Replay,
    TronAndReplay,
}

impl Scope {
    pub fn includes(self, here: Self) -> bool {
        let is_a_game = matches!(here, Self::Tron | Self::Replay);
        self == Self::Anywhere || self == here || (self == Self::TronAndReplay && is_a_game)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Anywhere => "Anywhere",
            Self::Editor => "Editor",
            Self::Explore => "Explore",
            Self::Tron | Self::TronAndReplay => "Tron",
            Self::Replay => "Replay",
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

/// Commands that stand together in a menu.
pub struct Group {
    /// A menu's name, `Menu/Submenu`, or nothing for commands that only buttons and keys give.
    pub menu: &'static str,
    pub scope: Scope,
    pub specs: Vec<Spec>,
}

pub struct Spec {
    pub command: Command,
    pub label: &'static str,
    pub icon: &'static str,
    pub keys: Vec<KeyboardShortcut>,
}

pub fn groups() -> &'static [Group] {
    static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(table::build);
    &GROUPS
}

pub fn specs() -> impl Iterator<Item = (Scope, &'static Spec)> {
    groups().iter().flat_map(|group| group.specs.iter().map(|spec| (group.scope, spec)))
}

/// The commands that have keys, under the title of their scope.
pub fn shortcut_sheet() -> [(&'static str, Vec<&'static Spec>); 5] {
    [Scope::Anywhere, Scope::Editor, Scope::Explore, Scope::Tron, Scope::Replay].map(|listed| {
        let here = specs()
            .filter(|(scope, spec)| scope.title() == listed.title() && !spec.keys.is_empty());
        (listed.title(), here.map(|(_, spec)| spec).collect())
    })
}

impl Command {
    pub fn spec(self) -> &'static Spec {
        let found = specs().find(|(_, spec)| spec.command == self);
        found.expect("every command that has a control is in the table").1
    }
}

impl Spec {
    pub fn name(&self) -> &'static str {
        self.label.trim_end_matches('…')
    }

    pub fn caption(&self) -> String {
        format!("{}  {}", self.icon, self.label).trim_start().into()
    }

    /// The first of its keys, as this platform writes it.
    pub fn shortcut(&self, ctx: &Context) -> String {
        self.keys.first().map(|key| keys::describe(key, ctx.os().is_mac())).unwrap_or_default()
    }

    pub fn shortcuts(&self, is_mac: bool) -> String {
        self.keys.iter().map(|key| keys::describe(key, is_mac)).collect::<Vec<_>>().join(" or ")
    }

    pub fn tooltip(&self, ctx: &Context) -> String {
        match self.shortcuts(ctx.os().is_mac()).as_str() {
            "" => self.name().into(),
            keys => format!("{} ({keys})", self.name()),
        }
    }
}
