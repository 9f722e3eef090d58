//! What every dialog is made of.

use egui::{
    Align, Button, Context, Event, Id, Key, Layout, Margin, Modal, Modifiers, Popup, ScrollArea,
    TextEdit, Ui, vec2,
};

use crate::ui::request::Request;
use crate::ui::type_scale::{HEADING, SMALL_GAP, display};
use crate::ui::widgets;

/// A dialog keeps its own copy of what it needs, and its request names what is to be changed.
pub trait Dialog {
    fn show(&mut self, ctx: &Context) -> Flow;
}

pub enum Flow {
    Stay,
    Close,
    Submit(Request),
}

pub fn modal(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui) -> Flow) -> Flow {
    let room = ctx.content_rect().size() - vec2(60.0, 90.0);
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(12);
    // While a drop-down list is open, Escape closes the list and not the dialog.
    let had_a_list = Popup::is_any_open(ctx);
    let flow = Modal::new(Id::new(("dialog", title))).frame(frame).show(ctx, |ui| {
        ctx.accesskit_node_builder(ui.unique_id(), |node| {
            node.set_role(egui::accesskit::Role::Dialog);
            node.set_label(title);
        });
        ui.set_width(width.min(room.x));
        ui.spacing_mut().item_spacing.y = 8.0;
        widgets::one_line(ui, display(title, HEADING));
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, body).inner
    });
    let is_escaped = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    if is_escaped && !had_a_list { Flow::Close } else { flow.inner }
}

/// The largest size of a preview that leaves room for the footer.
pub fn preview_size(ui: &Ui) -> egui::Vec2 {
    widgets::full_width(ui, (ui.ctx().content_rect().height() - 170.0).clamp(80.0, 250.0))
}

/// Whether Enter was pressed, and not for an open list or some other button that has the focus.
pub fn is_entered(ui: &Ui) -> bool {
    let is_enter = |event: &Event| {
        matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
    };
    ui.memory(|memory| memory.focused().is_none())
        && !Popup::is_any_open(ui.ctx())
        && ui.input(|input| input.events.iter().any(is_enter))
}

pub enum Answer {
    Pending,
    Cancel,
    /// An index into the choices. The first is the one that Enter takes.
    Choice(usize),
}

/// The buttons at the foot of a dialog: `choices` from the right, and then `cancel`.
pub fn footer(ui: &mut Ui, choices: &[&str], is_ready: bool, cancel: &str) -> Answer {
    ui.add_space(SMALL_GAP);
    let mut answer = if is_ready && is_entered(ui) && !choices.is_empty() {
        Answer::Choice(0)
    } else {
        Answer::Pending
    };
    ui.allocate_ui_with_layout(
        widgets::full_width(ui, 30.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let size = vec2(84.0, 30.0);
            for (index, &label) in choices.iter().enumerate() {
                let button =
                    if index == 0 { widgets::primary(ui, label) } else { Button::new(label) };
                if ui.add_enabled(is_ready, button.min_size(size)).clicked() {
                    answer = Answer::Choice(index);
                }
            }
            if ui.add(Button::new(cancel).min_size(size)).clicked() {
                answer = Answer::Cancel;
            }
        },
    );
    answer
}

/// A footer with no choice but to leave.
pub fn dismiss(ui: &mut Ui, label: &str) -> Flow {
    match footer(ui, &[], true, label) {
        Answer::Cancel => Flow::Close,
        _ => Flow::Stay,
    }
}

/// A footer with one choice.
pub fn confirm(
    ui: &mut Ui,
    label: &str,
    is_ready: bool,
    request: impl FnOnce() -> Request,
) -> Flow {
    match footer(ui, &[label], is_ready, "Cancel") {
        Answer::Pending => Flow::Stay,
        Answer::Cancel => Flow::Close,
        Answer::Choice(_) => Flow::Submit(request()),
    }
}

/// Adds rows for a name, an author and notes to a grid. `name_of_name` labels the first field.
pub fn text_rows(ui: &mut Ui, name_of_name: &str, [name, author, notes]: [&mut String; 3]) {
    ui.label("Name");
    widgets::main_field(ui, name, name_of_name);
    ui.end_row();

    ui.label("Author");
    widgets::named(ui.add(widgets::text_field(author, "").desired_width(f32::INFINITY)), "Author");
    ui.end_row();

    ui.label("Notes");
    let notes = TextEdit::multiline(notes).hint_text("Shown before play").desired_rows(3);
    let notes = notes.desired_width(f32::INFINITY).margin(Margin::symmetric(7, 4));
    ScrollArea::vertical().max_height(90.0).show(ui, |ui| widgets::named(ui.add(notes), "Notes"));
    ui.end_row();
}
