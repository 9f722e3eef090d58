//! The left panel: what to place, with which tool, and in which mirror.

use egui::{Button, Key, Rect, ScrollArea, Sense, Slider, Ui, vec2};

use super::item_palette;
use crate::editor::{Hiding, Ink, Tool, Toolbox};
use crate::model::{Grid, Item, LiveItem, Mirror, Pos, Seat, Size, Span, TileFlags};
use crate::ui::canvas::markers;
use crate::ui::canvas::{BoardArt, Camera, Canvas, DrawOptions, middle};
use crate::ui::command::{Command, EditorCommand, State, ToolCommand};
use crate::ui::controls::Controls;
use crate::ui::type_scale::{BODY, SMALL_GAP};
use crate::ui::widgets;

/// The most item names that are listed. Any others can be chosen with the Picker tool.
const MOST_NAMES: usize = 24;
const NAMES_HEIGHT: f32 = 76.0;

#[derive(Default)]
pub struct ToolboxPanel {
    pub in_hand: Toolbox,
    /// The name that is being typed under "More to place".
    new_ink: String,
}

impl ToolboxPanel {
    pub fn state(&self, command: ToolCommand) -> State {
        let toolbox = &self.in_hand;
        match command {
            ToolCommand::Tool(tool) => State::on(toolbox.tool == tool),
            ToolCommand::PlaceItem(LiveItem::Signpost) => {
                State::on(toolbox.ink.live_item() == Some(LiveItem::Signpost))
            }
            ToolCommand::FillShapes => State::on(toolbox.filled),
            ToolCommand::Hiding(hiding) => State::on(toolbox.hiding == hiding),
            _ => State::on(ink_of(command).as_ref() == Some(&toolbox.ink)),
        }
    }

    pub fn run(&mut self, command: ToolCommand) {
        let toolbox = &mut self.in_hand;
        match command {
            ToolCommand::Tool(tool) => toolbox.tool = tool,
            ToolCommand::NextShape if toolbox.tool == Tool::Rectangle => {
                toolbox.tool = Tool::Ellipse
            }
            ToolCommand::NextShape => toolbox.tool = Tool::Rectangle,
            ToolCommand::FillShapes => toolbox.filled ^= true,
            ToolCommand::LargerBrush => {
                toolbox.size = (toolbox.size + 1).min(*Toolbox::SIZES.end())
            }
            ToolCommand::SmallerBrush => {
                toolbox.size = (toolbox.size - 1).max(*Toolbox::SIZES.start())
            }
            ToolCommand::Hiding(hiding) => {
                toolbox.hiding = hiding;
                toolbox.choose_ink(Ink::Visibility);
            }
            _ => {
                if let Some(ink) = ink_of(command) {
                    toolbox.choose_ink(ink);
                }
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, grid: &Grid) {
        use ToolCommand::{PlaceExit, PlaceObstacle, PlaceStart, PlaceVisibility};
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        widgets::section(ui, "Place");
        let toolbox = &mut self.in_hand;
        for command in [PlaceObstacle, PlaceStart(Seat::FIRST), PlaceExit, PlaceVisibility] {
            command_row(ui, controls, command);
        }
        if toolbox.ink == Ink::Visibility {
            ui.horizontal(|ui| {
                for (hiding, label) in
                    [(Hiding::Auto, "Auto"), (Hiding::Hide, "Hide"), (Hiding::Reveal, "Reveal")]
                {
                    controls.toggle(ui, ToolCommand::Hiding(hiding), label);
                }
            });
        }
        ui.add_space(SMALL_GAP);
        item_palette::show(ui, controls);
        let mut names: Vec<Ink> = grid
            .names()
            .keys()
            .filter(|name| LiveItem::named(name).is_none())
            .take(MOST_NAMES)
            .map(|name| Ink::Item(Item::Named(name.clone())))
            .collect();
        let is_named = matches!(toolbox.ink, Ink::Item(Item::Named(_)));
        if is_named && toolbox.ink.live_item().is_none() && !names.contains(&toolbox.ink) {
            names.push(toolbox.ink.clone());
        }
        // The names scroll, so that the tools below stay in sight however many there are.
        ui.scope(|ui| {
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let list = ScrollArea::vertical().id_salt("names").max_height(NAMES_HEIGHT);
            list.show(ui, |ui| names.into_iter().for_each(|ink| named_row(ui, toolbox, ink)));
        });
        ui.collapsing("More to place", |ui| {
            item_palette::show_moving(ui, controls);
            for &seat in &Seat::ALL[1..] {
                command_row(ui, controls, PlaceStart(seat));
            }
            ui.menu_button("Trails", |ui| {
                ui.set_width(130.0);
                for seat in Seat::ALL {
                    named_row(ui, toolbox, Ink::Item(Item::trail(seat)));
                }
            });
            let field = widgets::named(
                ui.add(widgets::text_field(&mut self.new_ink, "An item of any name")),
                "Item to place",
            );
            let is_entered =
                field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
            if is_entered && !self.new_ink.trim().is_empty() {
                toolbox.choose_ink(Ink::of(Item::new(std::mem::take(&mut self.new_ink).trim())));
            }
        });

        if toolbox.ink.live_item() == Some(LiveItem::Signpost) {
            signpost_field(ui, &mut toolbox.ink);
        }

        widgets::section(ui, "Tools");
        for row in Tool::ALL.chunks(5) {
            icon_row(ui, controls, 30.0, row.iter().map(|&tool| ToolCommand::Tool(tool).into()));
        }
        tool_options(ui, controls, toolbox);

        widgets::section(ui, "Mirror");
        icon_row(
            ui,
            controls,
            24.5,
            Mirror::ALL.map(|mirror| EditorCommand::Mirror(mirror).into()),
        );
    }
}

/// A field for the text of the Signpost that is about to be placed.
fn signpost_field(ui: &mut Ui, ink: &mut Ink) {
    let said = LiveItem::signpost_text(&ink.to_string()).map(String::from);
    let mut text = said.clone().unwrap_or_default();
    let field = widgets::named(
        ui.add(widgets::text_field(&mut text, "What the Signpost says")),
        "Text of the Signpost",
    );
    if said.is_none() {
        field.request_focus();
    }
    if field.changed() || said.is_none() {
        *ink = Ink::Item(LiveItem::signpost_saying(&text));
    }
}

/// A row of icon buttons, narrower than usual so that the whole toolbox fits a low window.
fn icon_row(
    ui: &mut Ui,
    controls: &mut Controls,
    width: f32,
    commands: impl IntoIterator<Item = Command>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for command in commands {
            let button = widgets::icon(command.spec().icon).selected(controls.state(command).is_on);
            controls.custom(ui, command, button.min_size(vec2(width, 30.0)));
        }
    });
}

/// The ink that `command` chooses, if it chooses one.
fn ink_of(command: ToolCommand) -> Option<Ink> {
    match command {
        ToolCommand::PlaceObstacle => Some(Ink::OBSTACLE),
        ToolCommand::PlaceStart(seat) => Some(Ink::Item(Item::Start(seat))),
        ToolCommand::PlaceExit => Some(Ink::Item(Item::Exit)),
        ToolCommand::PlaceVisibility => Some(Ink::Visibility),
        ToolCommand::PlaceItem(item) => Some(Ink::of(item.into())),
        _ => None,
    }
}

fn tool_options(ui: &mut Ui, controls: &mut Controls, toolbox: &mut Toolbox) {
    use crate::model::Transform::{Clockwise, FlipLeftRight, FlipTopBottom};
    ui.allocate_ui_with_layout(
        widgets::full_width(ui, 32.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.set_min_height(32.0);
            if toolbox.tool.has_size() {
                let label = ui.weak("Size");
                ui.spacing_mut().slider_width = 76.0;
                ui.add(Slider::new(&mut toolbox.size, Toolbox::SIZES).show_value(false))
                    .labelled_by(label.id);
                ui.label(toolbox.size.to_string());
            } else if toolbox.tool.can_be_filled() {
                ui.checkbox(&mut toolbox.filled, "Filled")
                    .on_hover_text(Command::from(ToolCommand::FillShapes).spec().tooltip(ui.ctx()));
            } else if toolbox.tool == Tool::Select {
                for transform in [FlipLeftRight, FlipTopBottom, Clockwise] {
                    controls.icon_button(ui, EditorCommand::Transform(transform));
                }
            }
        },
    );
}

fn command_row(ui: &mut Ui, controls: &mut Controls, command: ToolCommand) {
    if let Some(ink) = ink_of(command) {
        let button = row(ui, &ink, controls.state(command).is_on)
            .shortcut_text(Command::from(command).spec().shortcut(ui.ctx()));
        let rect = controls.custom(ui, command, button).rect;
        sample(ui, rect, &ink);
    }
}

fn named_row(ui: &mut Ui, toolbox: &mut Toolbox, ink: Ink) {
    let name = format!("Place {ink}");
    let response = widgets::named(ui.add(row(ui, &ink, toolbox.ink == ink).right_text("")), &name)
        .on_hover_text(name);
    sample(ui, response.rect, &ink);
    if response.clicked() {
        toolbox.choose_ink(ink);
    }
}

fn row(ui: &Ui, ink: &Ink, is_chosen: bool) -> Button<'static> {
    let room_for_sample = egui::Atom::custom(ui.next_auto_id(), vec2(18.0, 18.0));
    let button = Button::selectable(is_chosen, (room_for_sample, ink.to_string()));
    button.truncate().sense(Sense::click()).min_size(widgets::full_width(ui, 28.0))
}

/// One tile with `ink` on it, drawn as the board draws it.
fn sample(ui: &Ui, row: Rect, ink: &Ink) {
    let mut tile = Grid::empty(Size::clamped(1, 1));
    match ink {
        Ink::Item(item) => tile.set(Pos::ORIGIN, item, true),
        Ink::Portal => LiveItem::Portal(1).place(&mut tile, Pos::ORIGIN),
        Ink::Visibility => tile.change_marks(Span::of(Pos::ORIGIN), |_, _| TileFlags::HIDDEN),
    }
    let rect = Rect::from_center_size(row.left_center() + vec2(16.0, 0.0), vec2(20.0, 20.0));
    let canvas = Canvas::new(ui, rect, Camera { centre: middle(Pos::ORIGIN), tile: 20.0 });
    BoardArt::default().paint(&canvas, &tile, DrawOptions::sample());
    if *ink == Ink::Visibility {
        let font = egui::FontId::proportional(BODY);
        let colour = canvas.palette.faint_text.solid();
        markers::paint_text(
            &canvas,
            rect.center(),
            egui_phosphor::regular::EYE_SLASH,
            font,
            colour,
        );
    }
}
