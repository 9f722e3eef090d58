//! Every command, in the order of the menus.

use std::sync::LazyLock;

use egui_phosphor::regular as icons;

use super::spec::parse_shortcut;
use super::{
    AppCommand, Command, CupCommand, EditorCommand, ExploreCommand, Group, LibraryCommand,
    PackCommand, Preference, Scope, Spec, StandingsCommand, Switch, ToolCommand, TronCommand, View,
};
use crate::editor::{Hiding, Lines, Tool};
use crate::formats::Format;
use crate::model::{Colour, Direction, LiveItem, Mirror, Seat, Transform};
use crate::play::AnalysisAction;
use crate::storage::ThemeChoice;

/// A command, its label, its keys with spaces between them, and its icon.
type CommandRow<C> = (C, &'static str, &'static str, &'static str);

pub fn groups() -> &'static [Group] {
    static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(build);
    &GROUPS
}

pub fn specs() -> impl Iterator<Item = &'static Spec> {
    groups().iter().flat_map(|group| &group.specs)
}

/// The commands that have keys, under the title of their scope.
pub fn shortcut_sheet() -> [(&'static str, Vec<&'static Spec>); 10] {
    use Scope::{Analysis, Anywhere, Cup, Editor, Endless, Explore, Library, Pack, Replay, Tron};
    [Anywhere, Library, Endless, Pack, Editor, Explore, Tron, Replay, Analysis, Cup].map(|listed| {
        let here =
            specs().filter(|spec| spec.scope.title() == listed.title() && !spec.keys.is_empty());
        (listed.title(), here.collect())
    })
}

impl Command {
    pub fn spec(self) -> &'static Spec {
        let found = specs().find(|spec| spec.command == self);
        found.expect("every command that has a control is in the table")
    }
}

fn build() -> Vec<Group> {
    [
        files(),
        editing(),
        tools(),
        board(),
        seeing(),
        browsing(),
        playing(),
        analysing(),
        among_friends(),
        window(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn group<C: Copy + Into<Command>>(
    menu: &'static str,
    scope: Scope,
    rows: &[CommandRow<C>],
) -> Group {
    let spec = |&(command, label, keys, icon): &CommandRow<C>| Spec {
        command: command.into(),
        scope,
        label,
        icon,
        keys: keys.split_whitespace().map(parse_shortcut).collect(),
    };
    Group { menu, specs: rows.iter().map(spec).collect() }
}

#[rustfmt::skip]
fn files() -> Vec<Group> {
    use AppCommand::*;
    vec![
        group("File", Scope::Anywhere, &[
            (New, "New board…", "Ctrl+N", icons::PLUS),
            (NewPack, "New pack…", "", icons::STACK_PLUS),
            (Open, "Open…", "Ctrl+O", icons::FOLDER_OPEN),
        ]),
        group("File", Scope::Anywhere, &[
            (Save, "Save", "Ctrl+S", icons::FLOPPY_DISK),
            (SaveAs, "Save as…", "Ctrl+Shift+S", ""),
        ]),
        group("File", Scope::Anywhere, &[(CopyShareCode, "Copy share code", "", icons::SHARE_NETWORK)]),
        group("File", Scope::Editor, &[
            (Duplicate, "Duplicate the board", "", ""),
            (CopyPicture, "Copy picture", "", ""),
            (Export(Format::Png), "Export a picture…", "", ""),
        ]),
        group("File/Export in another format", Scope::Editor, &[
            (Export(Format::Tmx), "Export for Tiled (tmx)…", "", ""),
            (Export(Format::Contest), "Export a contest map…", "", ""),
            (Export(Format::Sokoban), "Export a Sokoban level…", "", ""),
            (Export(Format::Movingai), "Export a Moving AI map…", "", ""),
            (Export(Format::Rows), "Export as rows…", "", ""),
            (Export(Format::Grid), "Export as grid…", "", ""),
            (Export(Format::Dump), "Export as dump…", "", ""),
            (Export(Format::Line), "Export as line…", "", ""),
        ]),
        group("File", Scope::Editor, &[(CloseTab, "Close the board", "Ctrl+W", "")]),
        group("File", Scope::Anywhere, &[(Quit, "Quit", "Ctrl+Q", "")]),
    ]
}

#[rustfmt::skip]
fn editing() -> Vec<Group> {
    use EditorCommand::{Cancel, Copy, Cut, Delete, KeepStamp, Paste, Redo, SelectAll, Transform as Turn, Undo};
    vec![
        group("Edit", Scope::Editor, &[
            (Undo, "Undo", "Ctrl+Z", icons::ARROW_U_UP_LEFT),
            (Redo, "Redo", "Ctrl+Shift+Z Ctrl+Y", icons::ARROW_U_UP_RIGHT),
        ]),
        group("Edit", Scope::Editor, &[
            (Cut, "Cut", "Ctrl+X", ""),
            (Copy, "Copy", "Ctrl+C", ""),
            (Paste, "Paste", "Ctrl+V", ""),
            (Delete, "Delete", "Delete Backspace", ""),
            (KeepStamp, "Keep as a stamp…", "", ""),
            (SelectAll, "Select all", "Ctrl+A", ""),
            (Cancel, "Cancel or deselect", "Escape", ""),
        ]),
        group("Edit", Scope::Editor, &[
            (Turn(Transform::FlipLeftRight), "Flip left to right", "X", icons::FLIP_HORIZONTAL),
            (Turn(Transform::FlipTopBottom), "Flip top to bottom", "Y", icons::FLIP_VERTICAL),
            (Turn(Transform::Clockwise), "Rotate right", "Z", icons::ARROW_CLOCKWISE),
            (Turn(Transform::Anticlockwise), "Rotate left", "Shift+Z", icons::ARROW_COUNTER_CLOCKWISE),
        ]),
    ]
}

#[rustfmt::skip]
fn tools() -> Vec<Group> {
    use EditorCommand::{EraseWithTool, Mirror as Paint, MoveCursor, UseTool};
    use LiveItem::{Arrow, Door, Gem, Key, Map, Portal, Torch};
    use ToolCommand::{
        FillShapes, Hiding as Strokes, LargerBrush, NextShape, PlaceExit, PlaceItem, PlaceObstacle,
        PlaceStart, PlaceVisibility, SmallerBrush, Tool as Take,
    };
    vec![
        group("Edit/Place", Scope::Editor, &[
            (PlaceObstacle, "Place Obstacle", "1", ""),
            (PlaceStart(Seat::ALL[0]), "Place Player", "2", ""),
            (PlaceExit, "Place Exit", "3", ""),
            (PlaceVisibility, "Hide or reveal tiles", "4", ""),
            (PlaceStart(Seat::ALL[1]), "Place Player 2", "5", ""),
            (PlaceStart(Seat::ALL[2]), "Place Player 3", "6", ""),
            (PlaceStart(Seat::ALL[3]), "Place Player 4", "7", ""),
        ]),
        group("Edit/Items", Scope::Editor, &[
            (PlaceItem(Key(Colour::Red)), "Place Red key", "", ""),
            (PlaceItem(Door(Colour::Red)), "Place Red door", "", ""),
            (PlaceItem(Key(Colour::Green)), "Place Green key", "", ""),
            (PlaceItem(Door(Colour::Green)), "Place Green door", "", ""),
            (PlaceItem(Key(Colour::Blue)), "Place Blue key", "", ""),
            (PlaceItem(Door(Colour::Blue)), "Place Blue door", "", ""),
            (PlaceItem(Key(Colour::Gold)), "Place Gold key", "", ""),
            (PlaceItem(Door(Colour::Gold)), "Place Gold door", "", ""),
            (PlaceItem(Gem), "Place Gem", "G", ""),
            (PlaceItem(Portal(1)), "Place Portal", "O", ""),
            (PlaceItem(Arrow(Direction::North)), "Place Arrow north", "", ""),
            (PlaceItem(Arrow(Direction::East)), "Place Arrow east", "", ""),
            (PlaceItem(Arrow(Direction::South)), "Place Arrow south", "", ""),
            (PlaceItem(Arrow(Direction::West)), "Place Arrow west", "", ""),
            (PlaceItem(Torch), "Place Torch", "", ""),
            (PlaceItem(Map), "Place Map", "", ""),
            (PlaceItem(LiveItem::Crate), "Place Crate", "", ""),
            (PlaceItem(LiveItem::Target), "Place Target", "", ""),
            (PlaceItem(LiveItem::Plate(Colour::Red)), "Place Red plate", "", ""),
            (PlaceItem(LiveItem::Plate(Colour::Green)), "Place Green plate", "", ""),
            (PlaceItem(LiveItem::Plate(Colour::Blue)), "Place Blue plate", "", ""),
            (PlaceItem(LiveItem::Plate(Colour::Gold)), "Place Gold plate", "", ""),
            (PlaceItem(LiveItem::Switch), "Place Switch", "", ""),
            (PlaceItem(LiveItem::Gate), "Place Gate", "", ""),
            (PlaceItem(LiveItem::OpenGate), "Place Open gate", "", ""),
            (PlaceItem(LiveItem::Ice), "Place Ice", "", ""),
            (PlaceItem(LiveItem::CrackedFloor), "Place Cracked floor", "", ""),
            (PlaceItem(LiveItem::Signpost), "Place Signpost", "", ""),
        ]),
        group("Edit/Visibility", Scope::Editor, &[
            (Strokes(Hiding::Auto), "Visibility: the brush toggles, shapes hide", "", ""),
            (Strokes(Hiding::Hide), "Visibility: always hide", "", ""),
            (Strokes(Hiding::Reveal), "Visibility: always reveal", "", ""),
        ]),
        group("Edit/Tool", Scope::Editor, &[
            (Take(Tool::Brush), "Brush", "B", icons::PAINT_BRUSH),
            (Take(Tool::Eraser), "Eraser", "E", icons::ERASER),
            (Take(Tool::Clear), "Erase everything on a tile", "Shift+E", icons::BROOM),
            (Take(Tool::Line), "Line", "L", icons::LINE_SEGMENT),
            (Take(Tool::Rectangle), "Rectangle", "", icons::RECTANGLE),
            (Take(Tool::Ellipse), "Ellipse", "", icons::CIRCLE),
            (Take(Tool::Fill), "Fill", "F", icons::PAINT_BUCKET),
            (Take(Tool::Picker), "Picker", "I", icons::EYEDROPPER),
            (Take(Tool::Select), "Select", "R", icons::SELECTION),
            (NextShape, "Rectangle, then ellipse", "P", ""),
            (FillShapes, "Filled shapes", "Shift+P", ""),
            (LargerBrush, "Larger brush", "]", ""),
            (SmallerBrush, "Smaller brush", "[", ""),
        ]),
        group("Edit/Mirror", Scope::Editor, &[
            (Paint(Mirror::Off), "Mirror off", "", icons::PROHIBIT),
            (Paint(Mirror::LeftRight), "Mirror left and right", "", icons::SQUARE_SPLIT_HORIZONTAL),
            (Paint(Mirror::TopBottom), "Mirror top and bottom", "", icons::SQUARE_SPLIT_VERTICAL),
            (Paint(Mirror::Both), "Mirror both ways", "", icons::GRID_FOUR),
            (Paint(Mirror::HalfTurn), "Mirror by a half turn", "", icons::ARROWS_CLOCKWISE),
            (Paint(Mirror::QuarterTurn), "Mirror by quarter turns", "", icons::PINWHEEL),
        ]),
        group("", Scope::Editor, &[
            (MoveCursor(Direction::North), "Cursor up", "Up", ""),
            (MoveCursor(Direction::South), "Cursor down", "Down", ""),
            (MoveCursor(Direction::West), "Cursor left", "Left", ""),
            (MoveCursor(Direction::East), "Cursor right", "Right", ""),
            (UseTool, "Use the tool at the cursor", "Enter", ""),
            (EraseWithTool, "Erase with the tool at the cursor", "Shift+Enter", ""),
        ]),
    ]
}

#[rustfmt::skip]
fn board() -> Vec<Group> {
    use EditorCommand::{
        AddBorder, Crop, Details, HideAll, Insert, InvertVisibility, Remove, Resize, RevealAll,
        SwitchItemsOn, Symmetrise, TestFairness,
    };
    vec![
        group("Board", Scope::Editor, &[
            (Details, "Board details…", "F2", ""),
            (SwitchItemsOn, "Switch the items on", "", icons::KEY),
            (Resize, "Resize…", "", ""),
            (Crop, "Crop to the selection", "", ""),
            (AddBorder, "Add a border wall", "", ""),
        ]),
        group("Board/Rows and columns", Scope::Editor, &[
            (Insert(Lines::Rows), "Insert rows above", "", ""),
            (Insert(Lines::Columns), "Insert columns to the left", "", ""),
            (Remove(Lines::Rows), "Delete rows", "", ""),
            (Remove(Lines::Columns), "Delete columns", "", ""),
        ]),
        group("Board/Make symmetric", Scope::Editor, &[
            (Symmetrise(Mirror::LeftRight), "Symmetric from the left half", "", ""),
            (Symmetrise(Mirror::TopBottom), "Symmetric from the top half", "", ""),
            (Symmetrise(Mirror::HalfTurn), "Symmetric by turning the top half", "", ""),
            (Symmetrise(Mirror::Both), "Symmetric from the top left quarter", "", ""),
            (Symmetrise(Mirror::QuarterTurn), "Symmetric by turning the top left quarter", "", ""),
        ]),
        group("Board", Scope::Editor, &[
            (HideAll, "Hide all", "", ""),
            (RevealAll, "Reveal all", "", ""),
            (InvertVisibility, "Invert visibility", "", ""),
        ]),
        group("Board", Scope::Editor, &[(AppCommand::WalkFromHere, "Walk from here", "Shift+F6", "")]),
        group("Board", Scope::Editor, &[
            (TestFairness, "Test fairness", "", icons::SCALES),
            (EditorCommand::MakeHarder, "Make it harder", "", icons::TREND_UP),
            (EditorCommand::ForgetIntended, "Forget the intended walk", "", ""),
        ]),
    ]
}

#[rustfmt::skip]
fn seeing() -> Vec<Group> {
    use EditorCommand::{Fit, NextTab, PreviousTab, Switch as Show, ZoomIn, ZoomOut};
    vec![
        group("View", Scope::Editor, &[
            (ZoomIn, "Zoom in", "Ctrl+Plus Ctrl+=", ""),
            (ZoomOut, "Zoom out", "Ctrl+Minus", ""),
            (Fit, "Fit the board", "Ctrl+/ Ctrl+0", icons::CORNERS_OUT),
        ]),
        group("View", Scope::Editor, &[
            (Show(Switch::PlayersView), "Player's view", "V", icons::EYE),
            (Show(Switch::Path), "Show the shortest path", "", icons::PATH),
            (Show(Switch::Territory), "Show territory", "T", icons::CHART_PIE_SLICE),
            (Show(Switch::Unreachable), "Show unreachable floor", "", icons::PROHIBIT_INSET),
            (Show(Switch::SidePanel), "Side panel", "F9", icons::SIDEBAR_SIMPLE),
        ]),
        group("", Scope::Editor, &[
            (NextTab, "Next board", "Ctrl+PageDown", ""),
            (PreviousTab, "Previous board", "Ctrl+PageUp", ""),
        ]),
    ]
}

#[rustfmt::skip]
fn browsing() -> Vec<Group> {
    use LibraryCommand::*;
    vec![
        group("", Scope::Library, &[
            (SelectAll, "Select all cards", "Ctrl+A", ""),
            (Ride, "Ride on these", "", icons::LIGHTNING),
            (MakePack, "Make a pack…", "", icons::STACK_PLUS),
            (Export, "Export pictures…", "", icons::IMAGE),
            (Duplicate, "Duplicate", "Ctrl+D", icons::COPY),
            (Trash, "Move to the trash", "Delete", icons::TRASH),
            (TakeBack, "Take back the deletion", "Ctrl+Z", icons::ARROW_U_UP_LEFT),
            (Back, "Deselect or go back", "Escape", icons::X),
        ]),
        group("", Scope::Endless, &[
            (AppCommand::LeavePuzzles, "Back to the library", "Escape", icons::CARET_LEFT),
        ]),
        group("", Scope::Pack, &[
            (PackCommand::Arrange, "Edit the pack", "Ctrl+E", icons::PENCIL_SIMPLE),
            (PackCommand::AddBoards, "Add boards…", "", icons::PLUS),
            (PackCommand::Details, "Pack details…", "F2", ""),
            (PackCommand::Undo, "Undo", "Ctrl+Z", icons::ARROW_U_UP_LEFT),
            (PackCommand::Redo, "Redo", "Ctrl+Shift+Z Ctrl+Y", icons::ARROW_U_UP_RIGHT),
            (PackCommand::Leave, "Back to the library", "Escape", icons::CARET_LEFT),
        ]),
        group("", Scope::Anywhere, &[
            (AppCommand::Search, "Search the library", "Ctrl+F", icons::MAGNIFYING_GLASS),
            (AppCommand::Begin, "Play the levels", "", icons::PLAY),
            (AppCommand::LeaveTutorial, "Leave the tutorial", "", icons::X),
            (AppCommand::Continue, "Continue", "", icons::PLAY),
            (AppCommand::BackToPack, "Back to the pack", "", icons::CARET_LEFT),
            (AppCommand::NextLevel, "Skip to the next level", "", icons::SKIP_FORWARD),
            (AppCommand::Puzzles, "Puzzles", "", icons::PUZZLE_PIECE),
            (AppCommand::NextPuzzle, "Next puzzle", "", icons::SKIP_FORWARD),
            (AppCommand::GiveUpPuzzle, "Give up", "", icons::FLAG),
        ]),
    ]
}

#[rustfmt::skip]
fn playing() -> Vec<Group> {
    use TronCommand::*;
    vec![
        group("", Scope::Explore, &[
            (ExploreCommand::StepBack, "Step back", "Backspace Ctrl+Z", icons::ARROW_U_UP_LEFT),
            (ExploreCommand::Restart, "Restart", "R", icons::ARROW_COUNTER_CLOCKWISE),
            (ExploreCommand::Hint, "Hint", "H", icons::LIGHTBULB),
            (ExploreCommand::LastChance, "Back to the last chance", "B", icons::REWIND),
            (ExploreCommand::CopyWalk, "Copy the walk as LURD", "Ctrl+C", icons::COPY),
            (ExploreCommand::KeepIntended, "Keep as the intended walk", "", icons::PATH),
            (ExploreCommand::EditBoard, "Edit this board", "Ctrl+E", icons::PENCIL_SIMPLE),
            (ExploreCommand::Leave, "Leave", "Escape", icons::SIGN_OUT),
        ]),
        group("", Scope::Tron, &[
            (Go, "Start or go on", "Enter", icons::PLAY),
            (Pause, "Pause", "Escape Space", icons::PAUSE),
            (OnePlayer, "1 player", "", icons::USER),
            (TwoPlayers, "2 players", "", icons::USERS),
            (Rival, "A rival for me", "", icons::SCALES),
            (RandomArena, "Random arena", "", icons::DICE_FIVE),
            (NewMatch, "Start a new match", "", icons::FLAG),
            (NextBoard, "Next board", "", icons::SKIP_FORWARD),
            (BackToMatch, "Back to the match", "", icons::PLAY),
            (RestartOnBoard, "Restart on the new board", "", icons::ARROW_COUNTER_CLOCKWISE),
            (KeepOldBoard, "Go on with the old board", "", ""),
            (EndPractice, "End the practice", "", icons::SIGN_OUT),
            (SetUp, "Set-up", "Ctrl+U", icons::SLIDERS_HORIZONTAL),
            (Watch, "Watch the replay", "Ctrl+R", icons::FILM_STRIP),
            (EditBoard, "Edit this board", "Ctrl+E", icons::PENCIL_SIMPLE),
        ]),
        group("", Scope::TronAndReplay, &[
            (TurningPoint, "Show the turning point", "C", icons::CHALKBOARD_TEACHER),
            (EditPosition, "Edit this position", "", icons::PENCIL_SIMPLE_LINE),
            (CopyPosition(Format::Dump), "Copy as dump", "", icons::COPY),
            (CopyPosition(Format::Line), "Copy as line", "", icons::COPY),
        ]),
        group("", Scope::Replay, &[
            (PlayOrStop, "Play or stop", "Space", icons::PLAY),
            (StepBack, "One tick back", "Left", icons::CARET_LEFT),
            (StepOn, "One tick on", "Right", icons::CARET_RIGHT),
            (ToStart, "To the start", "Home", icons::SKIP_BACK),
            (ToEnd, "To the end", "End", icons::SKIP_FORWARD),
            (Territory, "Show territory", "T", icons::CHART_PIE_SLICE),
            (Mark { is_after: false }, "The mark before", "Up", icons::ARROW_LINE_LEFT),
            (Mark { is_after: true }, "The next mark", "Down", icons::ARROW_LINE_RIGHT),
            (Round { is_after: false }, "The round before", "PageUp", icons::CARET_DOUBLE_LEFT),
            (Round { is_after: true }, "The next round", "PageDown", icons::CARET_DOUBLE_RIGHT),
            (TryAgain, "Try again from here", "Enter", icons::GAME_CONTROLLER),
            (KeepAsPuzzle, "Keep as a puzzle", "P", icons::PUZZLE_PIECE),
            (CloseReplay, "Close the replay", "Escape", icons::X),
        ]),
    ]
}

#[rustfmt::skip]
fn analysing() -> Vec<Group> {
    use AnalysisAction::*;
    vec![
        group("View", Scope::Anywhere, &[(AppCommand::Analyse, "Analysis board", "Ctrl+L", icons::GIT_BRANCH)]),
        group("", Scope::Tron, &[(AppCommand::Drill, "Those moves as puzzles", "", icons::PUZZLE_PIECE)]),
        group("", Scope::Analysis, &[
            (Command::from(PlayTheBest), "Play the best moves", "Space", icons::MAGIC_WAND),
            (StepBack.into(), "One tick back", "Backspace Comma", icons::CARET_LEFT),
            (StepOn.into(), "One tick on", "Period", icons::CARET_RIGHT),
            (ToStart.into(), "To the start", "Home", icons::SKIP_BACK),
            (ToEnd.into(), "To the end", "End", icons::SKIP_FORWARD),
            (Line { is_after: false }.into(), "The line before", "PageUp", icons::CARET_UP),
            (Line { is_after: true }.into(), "The next line", "PageDown", icons::CARET_DOWN),
            (MainLine.into(), "Back to the main line", "M", icons::ARROW_U_UP_LEFT),
            (Rider(Seat::ALL[0]).into(), "Move rider 1", "1", ""),
            (Rider(Seat::ALL[1]).into(), "Move rider 2", "2", ""),
            (Rider(Seat::ALL[2]).into(), "Move rider 3", "3", ""),
            (Rider(Seat::ALL[3]).into(), "Move rider 4", "4", ""),
            (HandOver.into(), "Hand this rider to a bot, or take it back", "B", icons::ROBOT),
            (NextExercise.into(), "The next puzzle", "Enter", icons::ARROW_RIGHT),
            (AppCommand::LeaveAnalysis.into(), "Leave", "Escape", icons::SIGN_OUT),
        ]),
    ]
}

#[rustfmt::skip]
fn among_friends() -> Vec<Group> {
    vec![
        group("", Scope::Anywhere, &[
            (AppCommand::Show(View::Cup), "Cup", "", icons::TROPHY),
            (AppCommand::Show(View::Standings), "Standings", "", icons::RANKING),
        ]),
        group("", Scope::Cup, &[
            (CupCommand::Start, "Start the cup", "", icons::TROPHY),
            (CupCommand::Ride, "Ride the next match", "", icons::PLAY),
            (CupCommand::TakeBack, "Take back the last match…", "", icons::ARROW_U_UP_LEFT),
            (CupCommand::GiveUp, "Give up the cup…", "", icons::FLAG),
            (CupCommand::New, "A new cup", "", icons::PLUS),
            (CupCommand::Leave, "Back to the set-up", "Escape", icons::CARET_LEFT),
        ]),
        group("", Scope::Standings, &[
            (StandingsCommand::Rename, "Change this name…", "F2", icons::PENCIL_SIMPLE),
            (StandingsCommand::Remove, "Remove this name…", "", icons::TRASH),
            (StandingsCommand::TakeBack, "Take back this match…", "", icons::ARROW_U_UP_LEFT),
        ]),
        group("", Scope::Standings, &[(AppCommand::LeaveStandings, "Leave the standings", "Escape", icons::CARET_LEFT)]),
    ]
}

#[rustfmt::skip]
fn window() -> Vec<Group> {
    use AppCommand::{About, FullScreen, Palette, QuickMatch, Shortcuts, Show};
    use Preference::*;
    vec![
        group("", Scope::Anywhere, &[
            (Show(View::Library), "Library", "F3", icons::SQUARES_FOUR),
            (Show(View::Editor), "Editor", "F4", icons::PENCIL_SIMPLE),
            (Show(View::Explore), "Explore", "F6", icons::FOOTPRINTS),
            (Show(View::Tron), "Tron", "F5", icons::LIGHTNING),
            (QuickMatch, "Quick match", "", icons::LIGHTNING),
        ]),
        group("View", Scope::Anywhere, &[
            (Command::from(GridLines), "Grid lines", "Ctrl+G", icons::GRID_NINE),
            (FullScreen.into(), "Full screen", "F11", ""),
            (ReducedMotion.into(), "Reduced motion", "", ""),
        ]),
        group("View/Sound", Scope::Anywhere, &[
            (Louder, "Louder", "F8", ""),
            (Quieter, "Quieter", "F7", ""),
            (Mute, "Mute", "Ctrl+M", ""),
        ]),
        group("View/Theme", Scope::Anywhere, &[
            (Theme(ThemeChoice::Dark), "Dark theme", "", ""),
            (Theme(ThemeChoice::Light), "Light theme", "", ""),
        ]),
        group("View/Interface scale", Scope::Anywhere, &[
            (LargerInterface, "Larger interface", "", ""),
            (SmallerInterface, "Smaller interface", "", ""),
            (NormalInterface, "Normal interface size", "", ""),
        ]),
        group("Help", Scope::Anywhere, &[
            (AppCommand::Manual, "Manual", "Shift+F1", icons::BOOK_OPEN),
            (AppCommand::Tutorial, "Tutorial", "", ""),
            (Shortcuts, "Shortcuts", "F1", ""),
            (Palette, "Find a command…", "Ctrl+Shift+P", ""),
            (About, "About Gridlight", "", ""),
        ]),
    ]
}
