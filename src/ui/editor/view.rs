use std::collections::HashMap;

use egui::{Context, Panel, Rect, Ui, Vec2, ViewportCommand};

use super::pointer::{self, Pointer};
use super::tab_view::TabView;
use super::toolbox::ToolboxPanel;
use super::{
    checks_panel, history_panel, inspector, minimap, overlays, stamps_panel, status_bar, tab_bar,
    text_panel,
};
use crate::documents::Tabs;
use crate::editor::{Clipboard, Edit, HarderSearch, Operation, Press, Preview, Tab, TabId};
use crate::error::Result;
use crate::formats::Format;
use crate::job::Jobs;
use crate::model::{Area, Pos};
use crate::notice::Notice;
use crate::storage::{Listing, Settings};
use crate::ui::canvas::{self, BoardArt, Canvas, DrawOptions, markers, middle};
use crate::ui::command::{AppCommand, EditorCommand, State, Switch};
use crate::ui::controls::Controls;
use crate::ui::dialogs::{self, Dialogs};
use crate::ui::type_scale::SMALL_GAP;
use crate::ui::widgets;

const ZOOM_STEP: f32 = 1.25;

/// The editor's cameras, panels and pointer. The boards themselves belong to `Documents`.
pub struct EditorView {
    pub toolbox: ToolboxPanel,
    jobs: Jobs,
    views: HashMap<TabId, TabView>,
    switched_on: Vec<Switch>,
    pointer: Pointer,
    /// Where the board was last drawn, for the commands that move the camera.
    rect: Rect,
    /// The tab and the canvas that were last drawn, for finding the tile under the pointer.
    drawn: Option<(TabId, Canvas)>,
    new_item: String,
    text_format: Format,
    stamp_art: BoardArt,
}

impl EditorView {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            toolbox: ToolboxPanel::default(),
            jobs: jobs.clone(),
            views: HashMap::new(),
            switched_on: vec![Switch::Path, Switch::Unreachable, Switch::SidePanel],
            pointer: Pointer::default(),
            rect: Rect::ZERO,
            drawn: None,
            new_item: String::new(),
            text_format: Format::Grid,
            stamp_art: BoardArt::default(),
        }
    }

    pub fn state(&self, command: EditorCommand, tabs: &Tabs) -> State {
        use EditorCommand::*;
        let Some(tab) = tabs.active() else { return State::default() };
        let history = tab.document.history();
        match command {
            Undo => State::enabled(history.done() > 0 || tab.drag_extent().is_some()),
            Redo => State::enabled(history.can_redo()),
            Cut | Copy | Delete | Crop | KeepStamp => State::enabled(tab.selection().is_some()),
            Transform(_) => State::enabled(tab.selection().is_some() || tab.is_pasting()),
            Symmetrise(mirror) => State::enabled(mirror.fits(tab.grid().size())),
            Mirror(mirror) => {
                State { is_enabled: mirror.fits(tab.grid().size()), is_on: tab.mirror() == mirror }
            }
            MakeHarder => State::enabled(HarderSearch::suits(tab.board())),
            ForgetIntended => State::enabled(!tab.board().details.intended.is_empty()),
            SwitchItemsOn => {
                State::enabled(tab.board().acting_for_all() > tab.board().details.acting)
            }
            Switch(switch) => State::on(self.is_on(switch)),
            NextTab | PreviousTab => {
                State::enabled(tabs.all().len() > 1 && !self.pointer.is_drawing())
            }
            _ => State::ENABLED,
        }
    }

    /// Returns the edit that the command asks of the active tab, if it asks for one.
    pub fn run(
        &mut self,
        command: EditorCommand,
        ctx: &Context,
        tabs: &mut Tabs,
        clipboard: &mut Clipboard,
        dialogs: &mut Dialogs,
    ) -> Result<Option<Edit>> {
        use EditorCommand::*;
        let Some(tab) = tabs.active_mut() else { return Ok(None) };
        let view = self.views.entry(tab.id).or_insert_with(|| TabView::new(&self.jobs));
        match command {
            Copy | Cut => clipboard.copy(tab, command == Cut),
            Paste => {
                // If the system clipboard has text, that arrives next and replaces our own copy.
                ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
                if let Some(tiles) = clipboard.tiles() {
                    tab.float(tiles.clone());
                }
            }
            SelectAll => tab.select(Some(tab.grid().size().area())),
            Cancel | UseTool | EraseWithTool if view.judging.is_stepping() => {
                view.judging.stop_stepping()
            }
            Cancel => tab.cancel(),
            Mirror(mirror) => tab.set_mirror(mirror),
            MoveCursor(way) if tab.can_nudge(self.toolbox.in_hand.tool) => {
                return Ok(Some(Edit::Nudge(way)));
            }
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
                return tab.use_tool(&mut self.toolbox.in_hand, press);
            }
            Details => dialogs.open(dialogs::BoardDetails::new(tab)),
            KeepStamp => {
                if let Some(area) = tab.selection() {
                    dialogs.open(dialogs::Naming::of_stamp(tab.grid().clone(), area));
                }
            }
            Resize => dialogs.open(dialogs::Resize::new(tab)),
            TestFairness => {
                view.checks.test_fairness(tab.board());
                self.set(self::Switch::SidePanel, true);
            }
            MakeHarder => {
                view.judging.make_harder(tab);
                self.set(self::Switch::SidePanel, true);
            }
            ZoomIn => view.zoom(ZOOM_STEP, Vec2::ZERO),
            ZoomOut => view.zoom(ZOOM_STEP.recip(), Vec2::ZERO),
            Fit => view.moved = None,
            Switch(switch) => self.set(switch, !self.is_on(switch)),
            NextTab => tabs.cycle(1),
            PreviousTab => tabs.cycle(-1),
            _ => return Ok(plain_edit(command, tab)),
        }
        Ok(None)
    }

    /// The tile under the pointer, else that of the cursor.
    pub fn aim(&self, tab: &Tab) -> Pos {
        self.pointer.aim(tab).filter(|&pos| tab.grid().size().contains(pos)).unwrap_or(tab.cursor())
    }

    /// Ends the stroke. Call it in each frame in which a dialog, a menu or another view has input.
    pub fn release_pointer(&mut self, ctx: &Context, controls: &mut Controls) {
        self.pointer.end_stroke(controls);
        self.pointer.note_clicks_elsewhere(ctx);
    }

    /// Where the middle of a tile is on the screen.
    #[cfg(test)]
    pub fn point_of(&self, tab: TabId, pos: Pos) -> egui::Pos2 {
        let camera = self.views[&tab].camera().unwrap();
        self.rect.center() + (middle(pos) - camera.centre) * camera.tile
    }

    fn is_on(&self, switch: Switch) -> bool {
        self.switched_on.contains(&switch)
    }

    fn set(&mut self, switch: Switch, is_on: bool) {
        self.switched_on.retain(|&other| other != switch);
        self.switched_on.extend(is_on.then_some(switch));
    }

    /// Lets the pointer use the tool, and keeps the checks current.
    pub fn advance(&mut self, ctx: &Context, controls: &mut Controls, tabs: &mut Tabs) {
        self.views.retain(|&id, _| tabs.get(id).is_some());
        let Some(tab) = tabs.active_mut() else { return };
        let is_stepping = self.views.get(&tab.id).is_some_and(|view| view.judging.is_stepping());
        if let Some((_, canvas)) = self
            .drawn
            .as_ref()
            .filter(|(id, _)| *id == tab.id && !controls.is_covered && !is_stepping)
            && let Err(error) =
                self.pointer.use_tool(ctx, controls, canvas, tab, &mut self.toolbox.in_hand)
        {
            controls.request(Notice::error(error));
        }
        let view = self.views.entry(tab.id).or_insert_with(|| TabView::new(&self.jobs));
        view.checks.update(ctx, tab, &self.switched_on);
        view.judging.update(tab, &view.checks);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        tabs: &Tabs,
        stamps: &Listing,
        settings: &Settings,
    ) {
        let Some(tab) = tabs.active() else { return no_board(ui, controls) };
        let mut view = self.views.remove(&tab.id).unwrap_or_else(|| TabView::new(&self.jobs));
        let options = DrawOptions {
            covers_hidden: self.is_on(Switch::PlayersView),
            grid_lines: settings.grid_lines,
            ..DrawOptions::editing(&tab.shown().details)
        };
        widgets::bar(ui, Panel::bottom("status"), |ui| {
            status_bar::show(
                ui,
                controls,
                tab,
                &self.toolbox.in_hand,
                self.pointer.aim(tab),
                view.camera(),
            );
        });
        widgets::side_panel(ui, Panel::left("toolbox"), 186.0, |ui| {
            self.toolbox.show(ui, controls, tab.grid());
        });
        if self.is_on(Switch::SidePanel) {
            widgets::side_panel(ui, Panel::right("knowledge"), 232.0, |ui| {
                minimap::show(
                    ui,
                    tab,
                    &mut view,
                    DrawOptions { grid_lines: false, ..options },
                    self.rect,
                );
                self.side_panel(ui, controls, tab, &mut view, stamps);
            });
        }
        widgets::bar(ui, Panel::top("tabs"), |ui| tab_bar::show(ui, controls, tabs));
        widgets::backdrop(ui, |ui| self.board(ui, controls, tab, &mut view, options));
        self.views.insert(tab.id, view);
    }

    fn side_panel(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        tab: &Tab,
        view: &mut TabView,
        stamps: &Listing,
    ) {
        inspector::show(ui, controls, tab, &mut self.new_item);
        if let Some(place) = checks_panel::show(ui, controls, tab, view) {
            controls.edit(tab.id, Edit::PointAt(place));
            self.pointer.hand_over_to_keys();
            view.move_camera(|camera| camera.closing_in(middle(place), self.rect));
        }
        ui.add_space(SMALL_GAP);
        ui.collapsing("Stamps", |ui| {
            stamps_panel::show(ui, controls, stamps, tab.id, &mut self.stamp_art)
        });
        ui.collapsing("History", |ui| history_panel::show(ui, controls, tab));
        ui.collapsing("As text", |ui| {
            text_panel::show(ui, controls, tab.board(), &mut self.text_format)
        });
    }

    fn board(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        tab: &Tab,
        view: &mut TabView,
        options: DrawOptions,
    ) {
        let cursor = tab.cursor();
        let size = tab.grid().size();
        let toolbox = &self.toolbox.in_hand;
        let description = format!("Board. Tile {cursor}: {}", tab.grid().contents(cursor));
        let response = canvas::surface(ui, controls, &description);
        self.rect = response.rect;
        if !controls.is_covered {
            pointer::navigate(ui, &response, view);
        }
        let canvas = view.canvas(ui, response.rect, tab);

        if response.clicked() || response.drag_stopped_by(egui::PointerButton::Primary) {
            view.judging.stop_stepping();
        }
        let aim =
            self.pointer.aim(tab).filter(|_| !controls.is_covered && !view.judging.is_stepping());
        let preview =
            tab.sketch().or_else(|| tab.preview(toolbox, aim?, pointer::press(ui, false)));
        let grid = if let Some(Preview::Paste(pasted, _)) = &preview { pasted } else { tab.grid() };
        if let Some((grid, options)) = view.judging.in_place_of_the_board(options) {
            view.art.paint(&canvas, &grid, options);
        } else {
            view.art.paint(&canvas, grid, options);
            if !options.covers_hidden {
                view.checks.paint(&canvas, size);
            }
        }
        view.judging.paint(&canvas);
        if let Some(Preview::Carried { tiles, from, to }) = &preview {
            view.carried_art.paint(&canvas.carrying(*from, *to), tiles, options);
        }
        if let Some(aim) = aim {
            markers::light_what_it_works(&canvas, grid, aim, options);
        }
        overlays::paint(&canvas, tab, toolbox, preview.as_ref(), self.pointer.is_keyboard_in_use());
        if let Some((Preview::Paint { effect, .. }, aim)) = preview.zip(aim)
            && toolbox.tool.paints()
        {
            overlays::sign_in_hand(&canvas, tab.grid(), aim, &effect);
        }
        self.drawn = Some((tab.id, canvas));
    }
}

/// The edit for a command that only edits the board, or `None` for any other command.
fn plain_edit(command: EditorCommand, tab: &Tab) -> Option<Edit> {
    let place = tab.selection().unwrap_or(Area::between(tab.cursor(), tab.cursor()));
    Some(match command {
        EditorCommand::Insert(lines) => Operation::Insert(lines, place).into(),
        EditorCommand::Remove(lines) => Operation::Remove(lines, place).into(),
        EditorCommand::Undo => Edit::Undo,
        EditorCommand::Redo => Edit::Redo,
        EditorCommand::Transform(transform) => Edit::Transform(transform),
        EditorCommand::Delete => Edit::Delete(tab.selection()?),
        EditorCommand::Crop => Operation::Crop(tab.selection()?).into(),
        EditorCommand::ForgetIntended => Operation::Intend(Vec::new()).into(),
        EditorCommand::SwitchItemsOn => Operation::SwitchItemsOn.into(),
        EditorCommand::AddBorder => Operation::AddBorder.into(),
        EditorCommand::Symmetrise(mirror) => Operation::Symmetrise(mirror).into(),
        EditorCommand::HideAll => Operation::HideAll.into(),
        EditorCommand::RevealAll => Operation::RevealAll.into(),
        EditorCommand::InvertVisibility => Operation::InvertVisibility.into(),
        _ => return None,
    })
}

fn no_board(ui: &mut Ui, controls: &mut Controls) {
    let advice = "Start a new one, open a file, or pick one in the library.";
    widgets::backdrop(ui, |ui| {
        widgets::empty_state(ui, "No board is open", advice, |ui| {
            controls.custom(ui, AppCommand::New, widgets::primary(ui, "New board…"));
            controls.button(ui, AppCommand::Open);
        });
    });
}
