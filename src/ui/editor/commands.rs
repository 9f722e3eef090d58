//! When the editor's commands can run, and what they do.

use egui::{Context, Vec2, ViewportCommand};

use super::EditorView;
use crate::editor::{Clip, Edit, Ink, Operation, Press, Tab, Tool, Toolbox};
use crate::error::Result;
use crate::model::Item;
use crate::ui::action::Action;
use crate::ui::canvas::middle;
use crate::ui::command::{EditorCommand, State};
use crate::ui::dialogs;
use crate::ui::shell::Shell;

const ZOOM_STEP: f32 = 1.25;

impl EditorCommand {
    /// What it puts in the user's hand, if that is what it does.
    pub(super) fn ink(self) -> Option<Ink> {
        match self {
            Self::PlaceObstacle => Some(Ink::OBSTACLE),
            Self::PlaceStart(seat) => Some(Ink::Item(Item::Start(seat))),
            Self::PlaceExit => Some(Ink::Item(Item::Exit)),
            Self::PlaceVisibility => Some(Ink::Visibility),
            _ => None,
        }
    }
}

impl EditorView {
    pub fn state(&self, command: EditorCommand) -> State {
        use EditorCommand::*;
        let Some(tab) = self.workspace.active() else { return State::default() };
        let (toolbox, size) = (&self.workspace.toolbox, tab.grid().size());
        let history = tab.document.history();
        match command {
            Undo => State::enabled(history.done() > 0 || tab.drag_extent().is_some()),
            Redo => State::enabled(history.can_redo()),
            Cut | Copy | Delete | Crop => State::enabled(tab.selection().is_some()),
            Transform(_) => State::enabled(tab.selection().is_some() || tab.is_pasting()),
            PlaceObstacle | PlaceStart(_) | PlaceExit | PlaceVisibility => {
                State::on(command.ink().as_ref() == Some(&toolbox.ink))
            }
            Tool(tool) => State::on(toolbox.tool == tool),
            FillShapes => State::on(toolbox.filled),
            Mirror(mirror) => {
                State { is_enabled: mirror.fits(size), is_on: toolbox.mirror_on(size) == mirror }
            }
            Symmetrise(mirror) => State::enabled(mirror.fits(size)),
            Switch(switch) => State::on(self.is_on(switch)),
            NextTab | PreviousTab => {
                State::enabled(self.workspace.tabs().len() > 1 && !self.pointer.is_drawing())
            }
            _ => State::ENABLED,
        }
    }

    pub fn run(&mut self, command: EditorCommand, ctx: &Context, shell: &mut Shell) -> Result<()> {
        use EditorCommand::*;
        let Some((tab, toolbox)) = self.workspace.active_with_tools() else { return Ok(()) };
        let view = self.views.entry(tab.id).or_default();
        let selection = tab.selection();
        match command {
            Undo => shell.emit(Edit::Undo),
            Redo => shell.emit(Edit::Redo),
            Copy => copy(tab, shell, None),
            Cut => copy(tab, shell, selection.map(Operation::Clear)),
            Delete => shell.actions.extend(selection.map(|area| Operation::Clear(area).into())),
            Paste => {
                // If the system clipboard has text, that arrives next and replaces our own copy.
                ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
                self.workspace.paste();
            }
            SelectAll => tab.select(Some(tab.grid().size().area())),
            Cancel => tab.cancel(),
            Transform(transform) => shell.emit(Edit::Transform(transform)),
            PlaceObstacle | PlaceStart(_) | PlaceExit | PlaceVisibility => {
                if let Some(ink) = command.ink() {
                    toolbox.choose_ink(ink);
                }
            }
            Tool(tool) => toolbox.tool = tool,
            NextShape => toolbox.tool = next_shape(toolbox),
            FillShapes => toolbox.filled ^= true,
            LargerBrush => toolbox.size = (toolbox.size + 1).min(*Toolbox::SIZES.end()),
            SmallerBrush => toolbox.size = (toolbox.size - 1).max(*Toolbox::SIZES.start()),
            Mirror(mirror) => toolbox.mirror = mirror,
            MoveCursor(direction) => {
                self.pointer.hand_over_to_keys();
                tab.drag(tab.grid().size().area().clamp(tab.cursor().step(direction)))?;
                view.move_camera(|camera| camera.showing(self.rect, middle(tab.cursor())));
            }
            UseTool | EraseWithTool => {
                // A paste that floats under the pointer goes down where it is seen.
                if let Some(aim) = self.pointer.aim(tab).filter(|_| tab.is_pasting()) {
                    tab.drag(aim)?;
                }
                self.pointer.hand_over_to_keys();
                let press = Press { erases: command == EraseWithTool, joins: false };
                if let Some(release) = tab.use_tool(toolbox, press)? {
                    shell.emit(release);
                }
            }
            Properties => shell.ask(dialogs::Properties {
                name: tab.board().name.clone(),
                sight: tab.board().sight,
            }),
            Resize => shell.ask(dialogs::Resize::new(tab.grid().clone())),
            Crop => shell.actions.extend(selection.map(|area| Operation::Crop(area).into())),
            AddBorder => shell.emit(Operation::AddBorder),
            Symmetrise(mirror) => shell.emit(Operation::Symmetrise(mirror)),
            HideAll => shell.emit(Operation::HideAll),
            RevealAll => shell.emit(Operation::RevealAll),
            InvertVisibility => shell.emit(Operation::InvertVisibility),
            TestFairness => {
                view.checks.test_fairness(tab.board(), shell);
                self.set(crate::ui::command::Switch::SidePanel, true);
            }
            ZoomIn => view.zoom(ZOOM_STEP, Vec2::ZERO),
            ZoomOut => view.zoom(ZOOM_STEP.recip(), Vec2::ZERO),
            Fit => view.moved = None,
            Switch(switch) => self.set(switch, !self.is_on(switch)),
            NextTab => self.workspace.cycle(1),
            PreviousTab => self.workspace.cycle(-1),
        }
        Ok(())
    }

    fn set(&mut self, switch: crate::ui::command::Switch, is_on: bool) {
        self.switched_on.retain(|&other| other != switch);
        self.switched_on.extend(is_on.then_some(switch));
    }
}

/// `afterwards` waits for the copy, so that a cut that is cancelled takes nothing away.
fn copy(tab: &Tab, shell: &mut Shell, afterwards: Option<Operation>) {
    let Some(tiles) = tab.copy() else { return };
    shell.work_on(tiles.size(), "Copying", || {
        let mut actions = vec![Action::Copied(Box::new(Clip::of(tiles)?))];
        actions.extend(afterwards.map(Action::from));
        Ok(Action::All(actions))
    });
}

fn next_shape(toolbox: &Toolbox) -> Tool {
    if toolbox.tool == Tool::Rectangle { Tool::Ellipse } else { Tool::Rectangle }
}
