//! The editor's view: tabs, the toolbox, the board, and what is known about it.

mod checks;
mod checks_panel;
mod commands;
mod history_panel;
mod inspector;
mod overlays;
mod pointer;
mod status_bar;
mod tab_bar;
mod text_panel;
mod toolbox;

use std::collections::HashMap;

use egui::{Context, Panel, Rect, Sense, Ui};

use self::checks::Checks;
use self::pointer::Pointer;
use super::canvas::{self, BoardArt, Camera, Canvas, Look};
use super::command::{AppCommand, Switch};
use super::shell::Shell;
use super::widgets;
use crate::editor::{Preview, Tab, Workspace};
use crate::formats::Format;
use crate::model::Size;

pub struct EditorView {
    pub workspace: Workspace,
    views: HashMap<u64, TabView>,
    switched_on: Vec<Switch>,
    pointer: Pointer,
    /// Where the board was last drawn, for the commands that move the camera.
    rect: Rect,
    new_ink: String,
    new_item: String,
    text_format: Format,
}

/// How one tab is being looked at.
#[derive(Default)]
struct TabView {
    /// `None` while the board is fitted to the window.
    moved: Option<Camera>,
    fitted: Option<Camera>,
    art: BoardArt,
    carried_art: BoardArt,
    checks: Checks,
}

impl TabView {
    fn camera(&self) -> Option<Camera> {
        self.moved.or(self.fitted)
    }

    /// A change that changes nothing leaves a fitted board fitted.
    fn move_camera(&mut self, change: impl FnOnce(Camera) -> Camera) {
        let moved = self.camera().map(change);
        if moved != self.camera() {
            self.moved = moved;
        }
    }

    fn zoom(&mut self, factor: f32, offset: egui::Vec2) {
        if let Some(fitted) = self.fitted {
            self.move_camera(|camera| camera.zoomed(factor, offset, fitted));
        }
    }

    fn canvas(&mut self, ui: &Ui, rect: Rect, size: Size) -> Canvas {
        let fitted = *self.fitted.insert(Camera::fitting(ui, rect, size));
        self.moved = self.moved.map(|camera| camera.near(rect, size));
        Canvas::new(ui, rect, self.moved.unwrap_or(fitted))
    }
}

impl Default for EditorView {
    fn default() -> Self {
        Self {
            workspace: Workspace::default(),
            views: HashMap::new(),
            switched_on: vec![Switch::Path, Switch::Unreachable, Switch::SidePanel],
            pointer: Pointer::default(),
            rect: Rect::ZERO,
            new_ink: String::new(),
            new_item: String::new(),
            text_format: Format::Grid,
        }
    }
}

impl EditorView {
    pub fn close(&mut self, id: u64) {
        self.workspace.close(id);
        self.views.remove(&id);
    }

    /// For each frame in which the pointer belongs to something else.
    pub fn look_away(&mut self, ctx: &Context, shell: &mut Shell) {
        self.pointer.end_stroke(shell);
        self.pointer.note_clicks_elsewhere(ctx);
    }

    /// Where the middle of a tile of the active board is on the screen.
    #[cfg(test)]
    pub fn point_of(&self, pos: crate::model::Pos) -> egui::Pos2 {
        let camera = self.views[&self.workspace.active().unwrap().id].camera().unwrap();
        self.rect.center() + (canvas::middle(pos) - camera.centre) * camera.tile
    }

    fn is_on(&self, switch: Switch) -> bool {
        self.switched_on.contains(&switch)
    }

    fn look(&self, shell: &Shell) -> Look {
        Look {
            covers_hidden: self.is_on(Switch::PlayersView),
            grid_lines: shell.settings.grid_lines,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(id) = self.workspace.active().map(|tab| tab.id) else {
            return widgets::ground(ui, |ui| {
                widgets::empty_state(
                    ui,
                    "No board is open",
                    "Start a new one, open a file, or pick one in the library.",
                    |ui| {
                        shell.control(ui, AppCommand::New, widgets::primary(ui, "New board…"));
                        shell.button(ui, AppCommand::Open);
                    },
                );
            });
        };
        let mut view = self.views.remove(&id).unwrap_or_default();
        widgets::bar(ui, Panel::bottom("status"), |ui| self.status_bar(ui, shell, &view));
        widgets::side_panel(ui, Panel::left("toolbox"), 186.0, |ui| self.toolbox(ui, shell));
        if self.is_on(Switch::SidePanel) {
            widgets::side_panel(ui, Panel::right("knowledge"), 232.0, |ui| {
                self.side_panel(ui, shell, &mut view)
            });
        }
        widgets::bar(ui, Panel::top("tabs"), |ui| tab_bar::show(ui, shell, &self.workspace));
        widgets::ground(ui, |ui| self.board(ui, shell, &mut view));
        self.views.insert(id, view);
    }

    fn side_panel(&mut self, ui: &mut Ui, shell: &mut Shell, view: &mut TabView) {
        let look = Look { grid_lines: false, ..self.look(shell) };
        let Some(tab) = self.workspace.active_mut() else { return };
        minimap(ui, tab, view, look, self.rect);
        inspector::show(ui, shell, tab, &mut self.new_item);
        if let Some(place) = checks_panel::show(ui, shell, tab, &mut view.checks) {
            // Moving the cursor alone cannot fail.
            let _ = tab.drag(place);
            self.pointer.hand_over_to_keys();
            view.move_camera(|camera| camera.closing_in(canvas::middle(place), self.rect));
        }
        ui.add_space(4.0);
        ui.collapsing("History", |ui| history_panel::show(ui, shell, tab));
        ui.collapsing("As text", |ui| {
            text_panel::show(ui, shell, tab.board(), &mut self.text_format)
        });
    }

    fn board(&mut self, ui: &mut Ui, shell: &mut Shell, view: &mut TabView) {
        let look = self.look(shell);
        let Some((tab, toolbox)) = self.workspace.active_with_tools() else { return };
        let (cursor, size) = (tab.cursor(), tab.grid().size());
        let response = canvas::surface(
            ui,
            shell,
            &format!("Board. Tile {cursor}: {}", tab.grid().contents(cursor)),
        );
        self.rect = response.rect;
        if !shell.is_covered {
            pointer::navigate(ui, &response, view);
        }
        let canvas = view.canvas(ui, response.rect, size);
        if !shell.is_covered
            && let Err(error) = self.pointer.use_tool(ui, shell, &canvas, tab, toolbox)
        {
            shell.notices.fail(error);
        }

        let aim = self.pointer.aim(tab).filter(|_| !shell.is_covered);
        let preview =
            tab.sketch().or_else(|| tab.preview(toolbox, aim?, pointer::press(ui, false)));
        let grid = if let Some(Preview::Paste(pasted, _)) = &preview { pasted } else { tab.grid() };
        view.art.paint(&canvas, grid, look);
        view.checks.update(ui.ctx(), shell, tab, &self.switched_on);
        if !look.covers_hidden {
            view.checks.paint(&canvas, size);
        }
        if let Some(Preview::Carried { tiles, from, to }) = &preview {
            view.carried_art.paint(&canvas.carrying(*from, *to), tiles, look);
        }
        overlays::paint(&canvas, tab, toolbox, preview.as_ref(), self.pointer.is_keyboard_in_use());
    }
}

/// The whole board. A click or a drag brings that place to the middle of the view.
fn minimap(ui: &mut Ui, tab: &Tab, view: &mut TabView, look: Look, main: Rect) {
    let size = tab.grid().size();
    let (rect, response) =
        ui.allocate_exact_size(widgets::full_width(ui, 120.0), Sense::CLICK | Sense::DRAG);
    let canvas = Canvas::fitted(ui, rect, size);
    view.art.paint(&canvas, tab.grid(), look);
    if let Some(point) = response.interact_pointer_pos().filter(|_| view.moved.is_some()) {
        view.move_camera(|camera| Camera { centre: canvas.place(point), ..camera });
    }
    if let Some(camera) = view.camera() {
        canvas.frame_view_of(camera, main, size);
    }
    widgets::named(response, "Minimap");
}
