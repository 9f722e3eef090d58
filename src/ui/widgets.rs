//! The few pieces that the views share, so that they look alike.

use egui::style::ScrollStyle;
use egui::text::CCursorRange;
use egui::text_edit::TextEditOutput;
use egui::{
    Button, CentralPanel, CursorIcon, DragValue, Frame, Id, Key, Label, Margin, Modifiers, Painter,
    Panel, Rect, Response, RichText, ScrollArea, Sense, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};

use super::theme::palette;
use super::type_scale::{GAP, LARGE, SMALL, SMALL_GAP};
use crate::limits::MAX_SIDE;
use crate::model::{Details, Size};
use crate::palette::Palette;

/// Gives a control the name that a screen reader says, where its look has none or too little.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Text that scrolls within `height`, by the arrows and the page keys too.
pub fn reading_pane(ui: &mut Ui, height: f32, text: impl FnOnce(&mut Ui)) {
    let steps = [
        (Key::ArrowUp, 40.0),
        (Key::ArrowDown, -40.0),
        (Key::PageUp, height),
        (Key::PageDown, -height),
    ];
    let pressed =
        |&(key, _): &(Key, f32)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let distance: f32 = steps.into_iter().filter(pressed).map(|(_, distance)| distance).sum();
    ui.spacing_mut().scroll = ScrollStyle::solid();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        if distance != 0.0 {
            ui.scroll_with_delta(vec2(0.0, distance));
        }
        text(ui);
    });
}

/// The button that a newcomer should press.
pub fn primary(ui: &Ui, text: impl Into<RichText>) -> Button<'static> {
    let palette = palette(ui);
    Button::new(text.into().color(palette.on_accent.solid())).fill(palette.accent.solid())
}

pub fn focus_ring(painter: &Painter, rect: Rect, palette: &Palette) {
    painter.rect_stroke(rect.expand(1.0), 6, (2.0, palette.text.solid()), StrokeKind::Outside);
}

pub fn icon(symbol: &str) -> Button<'static> {
    Button::new(RichText::new(symbol).size(LARGE)).min_size(vec2(36.0, 30.0))
}

pub fn full_width(ui: &Ui, height: f32) -> Vec2 {
    vec2(ui.available_width(), height)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(SMALL_GAP);
    ui.label(RichText::new(title.to_uppercase()).size(SMALL).extra_letter_spacing(1.2).weak());
}

/// A label cut to one line, for text that a user wrote, which may be of any length.
pub fn one_line(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).truncate())
}

/// Like `one_line`, but without a tooltip of the whole text, for use on something that is clicked.
pub fn clipped(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(Label::new(text.into()).truncate().show_tooltip_when_elided(false));
}

/// Makes `rect` a button, which a screen reader calls `name`.
pub fn area_button(ui: &Ui, rect: Rect, id: Id, name: &str) -> Response {
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Gives `control` the keyboard while nothing else has it, so that Enter alone presses it.
pub fn focus_by_default(control: &Response) {
    let ctx = &control.ctx;
    if ctx.memory(|memory| memory.focused().is_none())
        && !ctx.input(|input| input.pointer.any_down())
    {
        control.request_focus();
    }
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// What a board's author has to say before play.
pub fn notes(ui: &mut Ui, details: &Details) {
    if !details.author.trim().is_empty() {
        one_line(ui, RichText::new(format!("by {}", start_of(&details.author))).small().weak());
    }
    if !details.notes.trim().is_empty() {
        let notes = Label::new(RichText::new(start_of(&details.notes)).italics()).wrap();
        ScrollArea::vertical().id_salt("notes").max_height(96.0).show(ui, |ui| ui.add(notes));
    }
}

/// The first part of `text`. Laying out more would cost time in every frame, and nobody reads it.
pub fn start_of(text: &str) -> String {
    const MOST_CHARACTERS: usize = 4000;
    text.trim().chars().take(MOST_CHARACTERS).collect()
}

/// The part of a view above its cards.
pub fn header(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new()
        .inner_margin(Margin { left: 22, right: 22, top: 14, bottom: 2 })
        .show(ui, contents);
}

/// A side panel that scrolls where the window is too low for it.
pub fn side_panel(ui: &mut Ui, panel: Panel, width: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(palette(ui).panel.solid());
    panel.exact_size(width).resizable(false).frame(frame).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(12, 8)).show(ui, contents);
        });
    });
}

pub fn bar(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(palette(ui).panel.solid()).inner_margin(Margin::symmetric(10, 5));
    panel.resizable(false).frame(frame).show(ui, contents);
}

/// Fills the rest of the window with the colour behind boards, and shows `contents` there.
#[track_caller]
pub fn backdrop(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    // egui numbers widgets in order. Without a fixed id, a bar that comes or goes would renumber
    // these, which closes menus and loses clicks.
    let steady = egui::UiBuilder::new().id(egui::Id::new(std::panic::Location::caller()));
    let panel = CentralPanel::default().frame(Frame::new().fill(palette(ui).ground.solid()));
    panel.show(ui, |ui| ui.scope_builder(steady, contents));
}

pub fn card(ui: &Ui) -> Frame {
    let palette = palette(ui);
    let frame = Frame::new().fill(palette.panel.solid()).stroke((1.0, palette.border.solid()));
    frame.corner_radius(8).inner_margin(10)
}

/// Says that there is nothing here, and what to do next.
pub fn empty_state(ui: &mut Ui, title: &str, advice: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.heading(title);
        ui.weak(advice);
        ui.add_space(GAP);
        buttons(ui);
    });
}

pub fn text_field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint).margin(Margin::symmetric(7, 4))
}

/// A dialog's first field. It takes the focus, with its text selected, while nothing else has it.
pub fn main_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let output = text_field(text, name).desired_width(f32::INFINITY).show(ui);
    let response = output.response.response.clone();
    let is_focus_free = ui.memory(|memory| memory.focused().is_none());
    if is_focus_free && !response.lost_focus() && !ui.is_sizing_pass() {
        focus_and_select(ui, output);
    }
    named(response, name)
}

pub fn focus_and_select(ui: &Ui, mut field: TextEditOutput) {
    field.response.request_focus();
    field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
    field.state.store(ui.ctx(), field.response.id);
}

/// Lets Up and Down take the focus out of a text field, so that a menu of rows gets them again.
pub fn leave_by_arrows(field: &Response) {
    let is_pressed = |key| field.ctx.input(|input| input.key_pressed(key));
    if field.has_focus() && [Key::ArrowUp, Key::ArrowDown].into_iter().any(is_pressed) {
        field.surrender_focus();
    }
}

/// For a rider's name, which must fit on the scoreboard.
pub fn name_field<'a>(name: &'a mut String, hint: &str) -> TextEdit<'a> {
    text_field(name, hint).char_limit(24).desired_width(f32::INFINITY)
}

pub fn size_fields(ui: &mut Ui, size: &mut Size) {
    let mut sides = [size.width(), size.height()];
    ui.horizontal(|ui| {
        for (side, name) in sides.iter_mut().zip(["Width", "Height"]) {
            let label = ui.label(name);
            ui.add(DragValue::new(side).range(1..=MAX_SIDE).speed(0.2)).labelled_by(label.id);
        }
    });
    *size = Size::clamped(sides[0], sides[1]);
}
