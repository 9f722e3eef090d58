//! The manual: its contents or what a search has found, beside a page.

use egui::{Button, Context, Frame, Key, Label, Modifiers, RichText, ScrollArea, Ui, vec2};

use super::frame::{Dialog, Flow, dismiss, modal};
use crate::manual::{self, Block, Phrase, Piece, Section};
use crate::ui::theme::palette;
use crate::ui::type_scale::SMALL_GAP;
use crate::ui::widgets;

const LIST_WIDTH: f32 = 210.0;

#[derive(Default)]
pub struct ManualReader {
    query: String,
    /// The index of the section that reading starts from.
    shown: usize,
    /// The section that the list has last scrolled to.
    scrolled_to: usize,
    /// The sections from which links were followed, with the latest last.
    way_back: Vec<usize>,
}

impl Dialog for ManualReader {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Manual", 880.0, |ui| {
            let height = (ctx.content_rect().height() - 220.0).max(100.0);
            let pressed =
                |key| usize::from(ui.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
            let (up, down) = (pressed(Key::ArrowUp), pressed(Key::ArrowDown));
            let is_new_query =
                widgets::main_field(ui, &mut self.query, "Search the manual").changed();
            let found = manual::search(&self.query);
            if is_new_query || up + down > 0 {
                let here = found.iter().position(|&it| it == self.shown).filter(|_| !is_new_query);
                let wanted = found.get((here.unwrap_or(0) + down).saturating_sub(up));
                self.shown = wanted.copied().unwrap_or(self.shown);
            }
            ui.horizontal_top(|ui| {
                let column = egui::Layout::top_down(egui::Align::Min);
                ui.allocate_ui_with_layout(vec2(LIST_WIDTH, height), column, |ui| {
                    let list = ScrollArea::vertical().auto_shrink(false).max_height(height);
                    list.min_scrolled_height(height).show(ui, |ui| self.list(ui, &found));
                });
                ui.vertical(|ui| {
                    ui.push_id(self.shown, |ui| {
                        widgets::reading_pane(ui, height, |ui| self.rest_of_the_page(ui))
                    })
                });
            });
            dismiss(ui, "Close")
        })
    }
}

impl ManualReader {
    /// Lists the sections found, or without a search every page and the open page's sections.
    fn list(&mut self, ui: &mut Ui, found: &[usize]) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let is_searching = !self.query.trim().is_empty();
        let page = manual::sections()[self.shown].file;
        if found.is_empty() {
            ui.weak("No section has all of these words.");
        }
        for (index, section) in found.iter().map(|&index| (index, &manual::sections()[index])) {
            let label = match section {
                Section { is_title: true, heading, .. } => heading.clone(),
                _ if is_searching => format!("{} ({})", section.heading, section.page_title()),
                _ if section.file == page => format!("    {}", section.heading),
                _ => continue,
            };
            let row = ui.add(Button::selectable(index == self.shown, label).wrap());
            if index == self.shown && std::mem::replace(&mut self.scrolled_to, index) != index {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                self.shown = index;
            }
        }
    }

    fn rest_of_the_page(&mut self, ui: &mut Ui) {
        let rest = &manual::sections()[self.shown..];
        let on_this_page = rest.iter().take_while(|section| section.file == rest[0].file).count();
        let next_page = self.shown + on_this_page;
        ui.set_width(ui.available_width());
        if let Some(&origin) = self.way_back.last()
            && ui.link(format!("Back to: {}", manual::sections()[origin].heading)).clicked()
        {
            self.shown = origin;
            self.way_back.pop();
        }
        for section in &rest[..on_this_page] {
            self.section(ui, section);
            ui.add_space(SMALL_GAP);
        }
        if let Some(next) = rest.get(on_this_page)
            && ui.link(format!("Next: {}", next.heading)).clicked()
        {
            self.shown = next_page;
        }
    }

    fn section(&mut self, ui: &mut Ui, section: &Section) {
        // Rows are otherwise as high as a button, which would set a bullet apart from its text.
        ui.spacing_mut().interact_size.y = 0.0;
        ui.heading(&section.heading);
        for block in &section.blocks {
            match block {
                Block::Paragraph(phrases) => self.words(ui, section, phrases),
                Block::ListItem(bullet, phrases) => {
                    ui.horizontal_top(|ui| {
                        ui.label(bullet);
                        ui.vertical(|ui| self.words(ui, section, phrases));
                    });
                }
                Block::Code(code) => {
                    widgets::card(ui).show(ui, |ui| {
                        ui.add(
                            Label::new(RichText::new(code.trim_end()).monospace())
                                .selectable(true)
                                .wrap(),
                        )
                    });
                }
                Block::Table(rows) => self.table(ui, section, rows),
            }
        }
    }

    fn words(&mut self, ui: &mut Ui, section: &Section, phrases: &[Phrase]) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
            for phrase in phrases {
                let target = phrase.link.as_ref().and_then(|link| section.follow(link));
                for piece in manual::pieces(&phrase.text, &self.query) {
                    let text = styled(ui, phrase, piece);
                    match target {
                        Some(target) if ui.link(text.clone()).clicked() => {
                            self.way_back.push(std::mem::replace(&mut self.shown, target));
                        }
                        Some(_) => {}
                        None => _ = ui.label(text),
                    }
                }
            }
        });
    }

    /// A column's width grows with the square root of its longest cell, so none is squeezed.
    fn table(&mut self, ui: &mut Ui, section: &Section, rows: &[Vec<Vec<Phrase>>]) {
        let longest =
            |column: usize| rows.iter().map(|row| manual::joined(&row[column]).len()).max();
        let weights = Vec::from_iter(
            (0..rows[0].len()).map(|it| (longest(it).unwrap_or(0) as f32 + 2.0).sqrt()),
        );
        let unit =
            (ui.available_width() - 8.0 * (weights.len() + 1) as f32) / weights.iter().sum::<f32>();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
            for (index, row) in rows.iter().enumerate() {
                let fill =
                    palette(ui).raised.faded([if index == 0 { 1.0 } else { 0.4 }, 0.0][index % 2]);
                Frame::new().fill(fill).inner_margin(4).show(ui, |ui| {
                    ui.horizontal_top(|ui| {
                        for (cell, weight) in row.iter().zip(&weights) {
                            ui.vertical(|ui| {
                                ui.set_width(unit * weight);
                                self.words(ui, section, cell);
                            });
                        }
                    });
                });
            }
        });
    }
}

fn styled(ui: &Ui, phrase: &Phrase, piece: Piece) -> RichText {
    let mut text = RichText::new(piece.text);
    if phrase.is_code {
        text = text.monospace().background_color(ui.visuals().code_bg_color);
    } else if phrase.is_strong {
        text = text.color(palette(ui).warning.solid());
    }
    if piece.is_found { text.background_color(palette(ui).accent.faded(0.35)) } else { text }
}
