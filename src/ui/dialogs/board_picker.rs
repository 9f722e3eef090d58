//! The library's boards with their pictures, to be searched and picked from.

use std::sync::Arc;

use egui::{Button, Context, RichText, ScrollArea, Sense, Ui, vec2};

use super::frame::{Dialog, Flow, confirm, modal, preview_size};
use crate::documents::{ChosenBoard, DocumentRequest, PackChange, PackEdit, Purpose};
use crate::model::counted;
use crate::storage::{Entry, Listing, Source, with_its_folder};
use crate::ui::cards::Thumbnails;
use crate::ui::request::Request;
use crate::ui::widgets;

const PICTURE: egui::Vec2 = vec2(66.0, 44.0);
const LONGEST_TITLE: usize = 32;

pub struct BoardPicker {
    listing: Listing,
    search: String,
    /// The boards ticked for a pack, in the order of ticking. `None` where one click picks a board.
    ticked: Option<Vec<Source>>,
    unlisted: Vec<ChosenBoard>,
    thumbnails: Thumbnails<Source>,
}

impl BoardPicker {
    pub fn for_the_setup(listing: &Listing, unlisted: &[ChosenBoard]) -> Self {
        let (listing, unlisted) = (listing.clone(), unlisted.into());
        Self {
            listing,
            search: String::new(),
            ticked: None,
            unlisted,
            thumbnails: Thumbnails::default(),
        }
    }

    pub fn for_a_pack(listing: &Listing) -> Self {
        Self { ticked: Some(Vec::new()), ..Self::for_the_setup(listing, &[]) }
    }

    /// Returns whether the board was picked.
    fn row(&mut self, ui: &mut Ui, entry: &Entry) -> bool {
        let Ok(summary) = &entry.summary else { return false };
        let (rect, picture) = ui.allocate_exact_size(PICTURE, Sense::CLICK);
        self.thumbnails.paint(ui, rect, entry.source.clone(), &summary.preview);
        let title: String = entry.title.chars().take(LONGEST_TITLE).collect();
        let is_picked = match &mut self.ticked {
            Some(ticked) => {
                let mut is_ticked = ticked.contains(&entry.source);
                if ui.checkbox(&mut is_ticked, title).changed() {
                    ticked.retain(|source| *source != entry.source);
                    ticked.extend(is_ticked.then(|| entry.source.clone()));
                }
                false
            }
            None => ui.button(title).clicked() || picture.clicked(),
        };
        let file = entry.source.file().map_or("built in".into(), with_its_folder);
        widgets::one_line(
            ui,
            RichText::new(format!("{}  ·  {file}", summary.describe())).small().weak(),
        );
        is_picked
    }

    fn list(&mut self, ui: &mut Ui, found: &[Arc<Entry>]) -> Option<Request> {
        let (mut picked, height) = (None, preview_size(ui).y);
        for board in &self.unlisted {
            if ui.add(Button::new(format!("{}  ·  not saved", board.title)).truncate()).clicked() {
                picked = Some(Request::Choose(Box::new(board.clone())));
            }
        }
        self.thumbnails.begin_frame();
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        list.show_rows(ui, PICTURE.y, found.len(), |ui, shown| {
            for entry in &found[shown] {
                if ui.horizontal(|ui| self.row(ui, entry)).inner {
                    picked = Some(ride_on(entry));
                }
            }
        });
        picked
    }
}

fn ride_on(entry: &Entry) -> Request {
    DocumentRequest::Use(entry.source.clone(), Purpose::Ride).into()
}

impl Dialog for BoardPicker {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(
            ctx,
            if self.ticked.is_some() { "Add boards" } else { "Another board" },
            500.0,
            |ui| {
                widgets::main_field(ui, &mut self.search, "Search");
                let is_found =
                    |entry: &&Arc<Entry>| entry.is_board() && entry.matches(&self.search);
                let found = Vec::from_iter(self.listing.entries().filter(is_found).cloned());
                if let Some(picked) = self.list(ui, &found) {
                    return Flow::Submit(picked);
                }
                match &self.ticked {
                    Some(ticked) => {
                        let label = format!("Add {}", counted(ticked.len(), "board"));
                        let add = || {
                            DocumentRequest::from(PackEdit::Change(PackChange::Add(ticked.clone())))
                                .into()
                        };
                        confirm(ui, &label, !ticked.is_empty(), add)
                    }
                    None => confirm(ui, "Take the first", !found.is_empty(), || ride_on(&found[0])),
                }
            },
        )
    }
}
