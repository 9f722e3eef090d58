//! Rows that the arrows and Enter alone can work, with the focus always in sight.
//!
//! egui's own focus moves by geometry, and its lists must be opened first. With a gamepad, Up and
//! Down should always reach the next row, and Left and Right should change its value.

use egui::{
    Align2, Button, Event, FontId, Id, Key, Rect, Response, RichText, Sense, Ui, WidgetInfo,
    WidgetType, vec2,
};
use egui_phosphor::regular as icons;

use crate::model::counted;
use crate::ui::canvas::is_focus_elsewhere;
use crate::ui::command::Command;
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::LARGE;
use crate::ui::widgets;

pub const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Menu {
    /// The row that has the focus, or `None` for the main button.
    focus: Option<Id>,
    /// The key that is to act on the rows when they are next shown.
    key: Option<Key>,
    has_moved: bool,
    /// The row that has the focus, in words for a screen reader.
    pub description: String,
}

/// A menu while its rows are added, from the top.
pub struct MenuRows<'a> {
    menu: &'a mut Menu,
    pub controls: &'a mut Controls,
    ids: Vec<Option<Id>>,
    main: Option<Command>,
}

impl Menu {
    /// Returns whether `event` was used.
    pub fn take_key(&mut self, ctx: &egui::Context, event: &Event) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter};
        match *event {
            Event::Key {
                key: key @ (ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Enter),
                pressed: true,
                repeat,
                modifiers,
                ..
            } if modifiers.is_none() && !is_focus_elsewhere(ctx) => {
                self.key = (key != Enter || !repeat).then_some(key);
                true
            }
            _ => false,
        }
    }

    /// Enter on a row that has no use for it presses the main button.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        add: impl FnOnce(&mut Ui, &mut MenuRows),
    ) {
        let mut rows = MenuRows { menu: self, controls, ids: Vec::new(), main: None };
        add(ui, &mut rows);
        let MenuRows { ids, main, .. } = rows;
        let here = ids.iter().position(|&id| id == self.focus);
        let count = ids.len();
        let next = match (self.key.take(), here) {
            (_, None) => None,
            (Some(Key::ArrowUp | Key::ArrowLeft), Some(here)) => ids[(here + count - 1) % count],
            (Some(Key::ArrowDown | Key::ArrowRight), Some(here)) => ids[(here + 1) % count],
            (key, _) => {
                controls.requests.extend(main.filter(|_| key.is_some()).map(Into::into));
                self.focus
            }
        };
        self.has_moved = std::mem::replace(&mut self.focus, next) != next;
        if self.has_moved {
            ui.ctx().request_repaint();
        }
    }
}

impl MenuRows<'_> {
    /// The button that has the focus at first.
    pub fn main(&mut self, ui: &mut Ui, command: impl Into<Command>, label: &str) {
        let button = widgets::primary(ui, RichText::new(format!("{label}  (Enter)")).size(LARGE));
        let command = *self.main.insert(command.into());
        let add = |ui: &mut Ui| self.controls.custom(ui, command, button.min_size(vec2(0.0, 36.0)));
        let response = widgets::named(ui.vertical_centered_justified(add).inner, label);
        self.add(ui, None, response.rect, label);
    }

    /// A button with the command's label and shortcut. A disabled command is left out.
    pub fn command(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        self.command_with(ui, command, &command.spec().shortcut(ui.ctx()));
    }

    /// Like `command`, with `note` in place of the shortcut.
    pub fn command_with(&mut self, ui: &mut Ui, command: impl Into<Command>, note: &str) {
        let spec = command.into().spec();
        if self.controls.state(spec.command).is_enabled {
            let button = Button::new(spec.caption()).shortcut_text(note);
            self.custom(ui, spec.command, button.min_size(widgets::full_width(ui, 28.0)));
        }
    }

    pub fn custom(&mut self, ui: &mut Ui, command: Command, button: Button) {
        let rect = self.controls.custom(ui, command, button).rect;
        let name = command.spec().name();
        if self.add(ui, Some(Id::new(name)), rect, name) && self.take(Key::Enter) {
            self.controls.request(command);
        }
    }

    /// The heading of a section that Enter, Left, Right or a click opens and closes.
    pub fn fold(&mut self, ui: &mut Ui, name: &str, is_open: &mut bool) {
        let caret = if *is_open { icons::CARET_DOWN } else { icons::CARET_RIGHT };
        let button =
            Button::new(format!("{caret}  {name}")).right_text("").frame_when_inactive(false);
        let response =
            widgets::named(ui.add(button.min_size(widgets::full_width(ui, ROW_HEIGHT))), name);
        let has_focus = self.add(ui, Some(Id::new(name)), response.rect, name);
        let is_pressed = has_focus
            && [Key::Enter, Key::ArrowLeft, Key::ArrowRight].into_iter().any(|key| self.take(key));
        *is_open ^= is_pressed || response.clicked();
    }

    /// Shows `value` beside `label`. Returns -1 or 1 to step to the previous or next value, else 0.
    pub fn choice(&mut self, ui: &mut Ui, label: &str, value: &str, meaning: &str) -> isize {
        let head = |ui: &mut Ui| drop(ui.label(label).on_hover_text(meaning));
        self.choice_after(ui, label, head, value, meaning)
    }

    /// Like `choice`, with the widgets of `head` in place of the label.
    pub fn choice_after(
        &mut self,
        ui: &mut Ui,
        name: &str,
        head: impl FnOnce(&mut Ui),
        value: &str,
        meaning: &str,
    ) -> isize {
        self.between_arrows(ui, name, head, |ui| drop(widgets::one_line(ui, value)), value, meaning)
    }

    /// A choice whose value is a name, which Enter or a click lets the user type.
    pub fn name(&mut self, ui: &mut Ui, label: &str, name: &mut String, hint: &str) -> isize {
        const MEANING: &str = "Enter types a name, and Left and Right go through the known ones";
        let is_entered = self.menu.focus == Some(Id::new(label)) && self.take(Key::Enter);
        let value = if name.is_empty() { hint } else { name.as_str() }.to_owned();
        let mut is_typing = false;
        let field = |ui: &mut Ui| {
            let field = widgets::name_field(name, hint).id(Id::new((label, "field")));
            let output = field
                .horizontal_align(egui::Align::Center)
                .frame(egui::Frame::NONE)
                .margin(0)
                .vertical_align(egui::Align::Center)
                .show(ui);
            is_typing = widgets::named(output.response.response.clone(), label).has_focus();
            widgets::leave_by_arrows(&output.response);
            if is_entered {
                widgets::focus_and_select(ui, output);
            }
        };
        let head = |ui: &mut Ui| drop(ui.label(label).on_hover_text(MEANING));
        let step = self.between_arrows(ui, label, head, field, &value, MEANING);
        if is_typing {
            self.menu.focus = Some(Id::new(label));
        }
        step
    }

    fn between_arrows(
        &mut self,
        ui: &mut Ui,
        name: &str,
        head: impl FnOnce(&mut Ui),
        middle: impl FnOnce(&mut Ui),
        value: &str,
        meaning: &str,
    ) -> isize {
        let (row, _) = ui.allocate_exact_size(widgets::full_width(ui, ROW_HEIGHT), Sense::hover());
        let (left, right) = row.split_left_right_at_fraction(0.38);
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        head(
            &mut ui.new_child(
                egui::UiBuilder::new()
                    .id_salt(name)
                    .max_rect(left.with_min_x(left.left() + 4.0))
                    .layout(layout),
            ),
        );
        ui.painter().rect_filled(right, 5, palette(ui).raised.solid());
        let (before, after) = right.split_left_right_at_x(right.left() + 2.0 * ROW_HEIGHT);
        let clicks = [
            arrow(ui, before, Align2::LEFT_CENTER, &format!("{name}: the one before"))
                .on_hover_text(meaning),
            arrow(ui, after, Align2::RIGHT_CENTER, &format!("{name}: {value}"))
                .on_hover_text(meaning),
        ];
        let room = right.shrink2(vec2(20.0, 0.0));
        let text = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(room)
                .layout(egui::Layout::centered_and_justified(egui::Direction::LeftToRight)),
        );
        middle(&mut { text });

        let id = Some(Id::new(name));
        if clicks.iter().any(Response::clicked) {
            self.menu.focus = id;
        }
        let has_focus = self.add(ui, id, row, &format!("{name}: {value}"));
        let mut steps =
            |click: &Response, key| isize::from(click.clicked() || (has_focus && self.take(key)));
        steps(&clicks[1], Key::ArrowRight) - steps(&clicks[0], Key::ArrowLeft)
    }

    /// A row that steps through `options`, wrapping at the ends. `current` need not be among them.
    pub fn one_of<T: Copy + PartialEq>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        current: &mut T,
        options: &[(T, &str)],
        meaning: &str,
    ) {
        let here = options.iter().position(|(option, _)| option == current);
        let step = self.choice(ui, label, here.map_or("custom", |here| options[here].1), meaning);
        if step != 0 {
            *current = options[here.map_or(0, |here| stepped(here, step, options.len()))].0;
        }
    }

    /// A row that steps through the numbers `options`, and shows 0 as "none".
    pub fn amount(
        &mut self,
        ui: &mut Ui,
        label: &str,
        current: &mut u8,
        options: &[u8],
        unit: &str,
        meaning: &str,
    ) {
        let text =
            |&count: &u8| if count == 0 { "none".into() } else { counted(count.into(), unit) };
        let texts = Vec::from_iter(options.iter().map(text));
        let options = Vec::from_iter(options.iter().copied().zip(texts.iter().map(String::as_str)));
        self.one_of(ui, label, current, &options, meaning);
    }

    pub fn switch(&mut self, ui: &mut Ui, label: &str, is_on: &mut bool, meaning: &str) {
        self.one_of(ui, label, is_on, &[(false, "off"), (true, "on")], meaning);
    }

    /// Returns whether the row has the focus.
    fn add(&mut self, ui: &Ui, id: Option<Id>, rect: Rect, description: &str) -> bool {
        self.ids.push(id);
        let has_focus = self.menu.focus == id;
        if has_focus && !is_focus_elsewhere(ui.ctx()) {
            widgets::focus_ring(ui.painter(), rect, palette(ui));
            description.clone_into(&mut self.menu.description);
            if self.menu.has_moved {
                ui.scroll_to_rect(rect.expand(ROW_HEIGHT), None);
            }
        }
        has_focus
    }

    fn take(&mut self, key: Key) -> bool {
        self.menu.key.take_if(|pressed| *pressed == key).is_some()
    }
}

/// The index that is `step` on from `here`, wrapping at `count`.
pub fn stepped(here: usize, step: isize, count: usize) -> usize {
    (here as isize + step).rem_euclid(count as isize) as usize
}

/// One arrow of a choice. It can be clicked, but never takes the focus.
fn arrow(ui: &Ui, rect: Rect, side: Align2, name: &str) -> Response {
    let response = ui.interact(rect, ui.id().with((name.split(':').next(), side)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let colour = if response.hovered() { palette(ui).accent } else { palette(ui).faint_text };
    let caret = if side == Align2::LEFT_CENTER { icons::CARET_LEFT } else { icons::CARET_RIGHT };
    ui.painter().text(
        side.pos_in_rect(&rect.shrink(4.0)),
        side,
        caret,
        FontId::proportional(LARGE),
        colour.solid(),
    );
    response
}
