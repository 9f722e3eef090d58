use std::collections::HashMap;
use std::hash::Hash;

use egui::{Align, Button, Layout, Rect, Response, RichText, StrokeKind, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use crate::model::{Board, Keys};
use crate::ui::canvas::{BoardArt, Canvas, DrawOptions};
use crate::ui::theme::palette;
use crate::ui::type_scale::LARGE;
use crate::ui::widgets;

const MARGIN: f32 = 9.0;
const TITLE_HEIGHT: f32 = 26.0;
const LINE_HEIGHT: f32 = 17.0;

/// A card's parts: a picture, a title with buttons beside it, and two lines.
pub struct Face {
    pub picture: Rect,
    title: Rect,
    lines: [Rect; 2],
}

impl Face {
    /// Paints the card's background and border, and lays out its parts.
    pub fn new(ui: &Ui, card: &Response, is_selected: bool) -> Self {
        let palette = palette(ui);
        let (fill, border) = match (is_selected, card.contains_pointer()) {
            (true, _) => (palette.panel.mix(palette.accent, 0.14), palette.accent),
            (_, true) => {
                (palette.panel.mix(palette.raised, 0.6), palette.border.mix(palette.accent, 0.5))
            }
            _ => (palette.panel, palette.border),
        };
        ui.painter().rect(card.rect, 10, fill.solid(), (1.0, border.solid()), StrokeKind::Inside);
        let inside = card.rect.shrink(MARGIN);
        let (picture, words) =
            inside.split_top_bottom_at_y(inside.bottom() - TITLE_HEIGHT - 2.0 * LINE_HEIGHT);
        let (title, lines) = words.split_top_bottom_at_y(words.top() + TITLE_HEIGHT);
        Self { picture, title, lines: lines.split_top_bottom_at_fraction(0.5).into() }
    }

    /// `buttons` are added from the right.
    pub fn title(&self, ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
        let right = &mut ui.new_child(
            UiBuilder::new().max_rect(self.title).layout(Layout::right_to_left(Align::Center)),
        );
        right.spacing_mut().item_spacing.x = 0.0;
        buttons(right);
        let left = &mut row(ui, self.title.with_max_x(right.min_rect().left()));
        widgets::clipped(left, RichText::new(title).size(LARGE));
    }

    /// A `Ui` for one of the two lines under the title. `index` is 0 or 1.
    pub fn line(&self, ui: &mut Ui, index: usize) -> Ui {
        row(ui, self.lines[index])
    }

    pub fn note(&self, ui: &mut Ui, index: usize, text: impl Into<RichText>) {
        widgets::clipped(&mut self.line(ui, index), text.into().small().weak());
    }
}

fn row(ui: &mut Ui, rect: Rect) -> Ui {
    let mut row =
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    row.spacing_mut().item_spacing.x = 5.0;
    row
}

fn quiet(icon: &str) -> Button<'static> {
    Button::new(RichText::new(icon).size(LARGE).weak())
        .frame_when_inactive(false)
        .min_size(vec2(26.0, 24.0))
}

/// Returns whether it was clicked.
pub fn small_button(ui: &mut Ui, icon: &str, name: &str) -> bool {
    ui.spacing_mut().button_padding.x = 5.0;
    widgets::named(ui.add(quiet(icon)), name).on_hover_text(name).clicked()
}

/// A button with three dots that opens `menu`. A right click on `card` opens the same menu.
pub fn more_button(ui: &mut Ui, card: &Response, title: &str, mut menu: impl FnMut(&mut Ui)) {
    ui.spacing_mut().button_padding.x = 5.0;
    let (button, _) =
        egui::containers::menu::MenuButton::from_button(quiet(icons::DOTS_THREE_OUTLINE))
            .ui(ui, &mut menu);
    widgets::named(button, &format!("More for {title}")).on_hover_text("More");
    card.context_menu(menu);
}

/// The cached textures of the boards whose thumbnails are on the screen.
pub struct Thumbnails<Key> {
    shown: HashMap<Key, BoardArt>,
    shown_before: HashMap<Key, BoardArt>,
}

impl<Key> Default for Thumbnails<Key> {
    fn default() -> Self {
        Self { shown: HashMap::new(), shown_before: HashMap::new() }
    }
}

impl<Key: Eq + Hash> Thumbnails<Key> {
    /// Drops the thumbnails that the last frame did not paint.
    pub fn begin_frame(&mut self) {
        self.shown_before = std::mem::take(&mut self.shown);
    }

    pub fn paint(&mut self, ui: &Ui, rect: Rect, key: Key, board: &Board) {
        let mut art = self.shown_before.remove(&key).unwrap_or_default();
        let options = DrawOptions::playing(&board.details, false, Keys::NONE);
        art.paint(&Canvas::fitted(ui, rect, board.grid.size()), &board.grid, options);
        self.shown.insert(key, art);
    }
}
