use std::ops::Range;

use egui::{FocusDirection, Id, Key, Rect, ScrollArea, Ui, UiBuilder, pos2, vec2};

use crate::ui::controls::Controls;
use crate::ui::type_scale::GAP;
use crate::ui::widgets;

const CARD: egui::Vec2 = vec2(190.0, 186.0);
const MARGIN: f32 = 22.0;
const HEADING_HEIGHT: f32 = 30.0;

/// Cards under headings. Only those on the screen are laid out, and the arrows move the focus.
#[derive(Default)]
pub struct CardGrid {
    focused: Option<usize>,
    /// The card that is to get the focus when it is next shown.
    wanted: Option<usize>,
}

/// The place of one card.
pub struct Slot {
    /// Counted through all sections.
    pub index: usize,
    pub rect: Rect,
}

struct CardRow<'a> {
    top: f32,
    cards: Range<usize>,
    heading: Option<&'a str>,
}

impl CardGrid {
    pub fn focused(&self) -> Option<usize> {
        self.focused
    }

    pub fn focus(&mut self, index: usize) {
        self.wanted = Some(index);
    }

    pub fn has_keyboard(&self) -> bool {
        self.focused.or(self.wanted).is_some()
    }

    /// Each section has a heading, which may be empty, and a number of cards. `card` returns the
    /// id of the widget that is the card.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        sections: &[(&str, usize)],
        mut card: impl FnMut(&mut Ui, &mut Controls, Slot) -> Id,
    ) {
        let room = ui.available_width() - 2.0 * MARGIN + GAP;
        let columns = (room / (CARD.x + GAP)).max(1.0) as usize;
        let pitch = (room / columns as f32).floor();
        let rows = rows_of(sections, columns);
        if !controls.is_covered {
            self.follow_the_arrows(ui, &rows);
        }
        let (wanted, _) = (self.wanted.take(), self.focused.take());
        ScrollArea::vertical().auto_shrink(false).animated(false).show_viewport(ui, |ui, view| {
            let origin = ui.max_rect().min + vec2(MARGIN, 0.0);
            ui.set_height(rows.last().map_or(0.0, |last| last.top + CARD.y + MARGIN));
            let is_needed = |row: &&CardRow| {
                (view.top() - CARD.y..view.bottom() + HEADING_HEIGHT).contains(&row.top)
                    || wanted.is_some_and(|index| row.cards.contains(&index))
            };
            for row in rows.iter().filter(is_needed) {
                let corner = origin + vec2(0.0, row.top);
                if let Some(heading) = row.heading {
                    let place = Rect::from_min_max(
                        corner - vec2(0.0, HEADING_HEIGHT),
                        pos2(corner.x + room, corner.y),
                    );
                    widgets::section(&mut ui.new_child(UiBuilder::new().max_rect(place)), heading);
                }
                for (column, index) in row.cards.clone().enumerate() {
                    let rect = Rect::from_min_size(
                        corner + vec2(column as f32 * pitch, 0.0),
                        vec2(pitch - GAP, CARD.y),
                    );
                    let id = card(ui, controls, Slot { index, rect });
                    if wanted == Some(index) {
                        ui.memory_mut(|memory| memory.request_focus(id));
                        ui.scroll_to_rect(rect.expand(HEADING_HEIGHT), None);
                        // Scrolling takes effect in a later frame, and a card that is not laid out
                        // loses the focus, so ask again.
                        self.wanted = (!ui.is_rect_visible(rect)).then_some(index);
                        ui.ctx().request_repaint();
                    }
                    if ui.memory(|memory| memory.has_focus(id)) {
                        self.focused = Some(index);
                    }
                }
            }
        });
    }

    /// Down leads from any control above to the first card, and Up from the top row back.
    fn follow_the_arrows(&mut self, ui: &Ui, rows: &[CardRow]) {
        let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
        let Some(key) = arrows.into_iter().find(|&key| ui.input(|input| input.key_pressed(key)))
        else {
            return;
        };
        let focus = ui.memory(|memory| memory.focused());
        let last = rows.last().map_or(0, |row| row.cards.end - 1);
        let is_above = focus
            .and_then(|id| ui.ctx().read_response(id))
            .is_some_and(|it| it.rect.top() < ui.cursor().top());
        let here = self.wanted.or(self.focused).map(|index| index.min(last));
        let place = here.and_then(|index| {
            Some((index, rows.iter().position(|row| row.cards.contains(&index))?))
        });
        self.wanted = match (key, place) {
            (Key::ArrowDown, None) if is_above => Some(0),
            (_, None) => return,
            (Key::ArrowLeft, Some((index, _))) => Some(index.saturating_sub(1)),
            (Key::ArrowRight, Some((index, _))) => Some(last.min(index + 1)),
            (key, Some((index, row))) => {
                let other = if key == Key::ArrowUp {
                    row.checked_sub(1)
                } else {
                    Some((row + 1).min(rows.len() - 1))
                };
                let column = index - rows[row].cards.start;
                other.map(|other| (rows[other].cards.start + column).min(rows[other].cards.end - 1))
            }
        };
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            if let Some(id) = focus {
                memory.surrender_focus(id);
            }
        });
        ui.ctx().request_repaint();
    }
}

fn rows_of<'a>(sections: &[(&'a str, usize)], columns: usize) -> Vec<CardRow<'a>> {
    let mut rows = Vec::new();
    let mut top = 0.0;
    let mut first = 0;
    for &(heading, count) in sections {
        top += if heading.is_empty() { GAP } else { HEADING_HEIGHT };
        for start in (first..first + count).step_by(columns) {
            let heading = (start == first && !heading.is_empty()).then_some(heading);
            rows.push(CardRow { top, cards: start..(start + columns).min(first + count), heading });
            top += CARD.y + GAP;
        }
        first += count;
    }
    rows
}
