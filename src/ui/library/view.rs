use std::sync::Arc;

use egui::{Event, Key, Ui};

use super::card::{self, EntryCard};
use super::card_menu::{use_for, uses};
use super::selection::Selection;
use super::{starters, toolbar};
use crate::documents::{self, Card, Library, Query};
use crate::formats;
use crate::storage::{Entry, Listing, Order, Source, Tag};
use crate::ui::cards::{CardGrid, Slot, Thumbnails};
use crate::ui::command::{AppCommand, LibraryCommand, State};
use crate::ui::controls::Controls;
use crate::ui::owners::Owners;
use crate::ui::request::Request;
use crate::ui::type_scale::SMALL_GAP;
use crate::ui::{endless, widgets};

#[derive(Default)]
pub struct LibraryView {
    query: Query,
    /// The listing, query, order and favourites from which `cards` was built.
    source: Option<(Listing, Query, Order, Vec<Source>)>,
    cards: Vec<Card>,
    /// Each section's heading, with its number of cards.
    headings: Vec<(&'static str, usize)>,
    selection: Selection,
    grid: CardGrid,
    thumbnails: Thumbnails<Source>,
    wants_search: bool,
}

impl LibraryView {
    pub fn focus_search(&mut self) {
        self.wants_search = true;
    }

    /// The entries that a command acts on: the selected cards, or else the card with the focus.
    fn targets(&self) -> Vec<Arc<Entry>> {
        if self.selection.is_empty() {
            Vec::from_iter(
                self.grid.focused().and_then(|index| self.cards.get(index)?.entry().cloned()),
            )
        } else {
            self.selection.among(&self.cards)
        }
    }

    pub fn state(&self, command: LibraryCommand, library: &Library) -> State {
        let any = |suits: fn(&Entry) -> bool| self.targets().iter().any(|entry| suits(entry));
        State::enabled(match command {
            LibraryCommand::SelectAll => true,
            LibraryCommand::MakePack => any(Entry::is_board),
            LibraryCommand::Ride => any(has_boards),
            LibraryCommand::Duplicate | LibraryCommand::Export => {
                any(|entry| entry.summary.is_ok())
            }
            LibraryCommand::Trash => any(|entry| entry.source.file().is_some()),
            LibraryCommand::TakeBack => library.last_deleted().is_some(),
            LibraryCommand::Back => !self.selection.is_empty() || self.query != Query::default(),
        })
    }

    pub fn run(&mut self, command: LibraryCommand, controls: &mut Controls, library: &mut Library) {
        let targets = self.targets().into_iter();
        match command {
            LibraryCommand::SelectAll => return self.selection.add(&self.cards),
            LibraryCommand::MakePack => {
                let boards =
                    targets.filter(|entry| entry.is_board()).map(|entry| entry.source.clone());
                controls.request(Request::AskForPackOf(boards.collect()));
            }
            LibraryCommand::Ride => {
                let sources =
                    targets.filter(|entry| has_boards(entry)).map(|entry| entry.source.clone());
                controls.request(Request::RideOn(sources.collect()));
            }
            LibraryCommand::Export => controls.request(Request::AskToExport(
                targets.filter(|entry| entry.summary.is_ok()).collect(),
            )),
            LibraryCommand::Duplicate => {
                library.duplicate(targets.filter(|entry| entry.summary.is_ok()).collect())
            }
            LibraryCommand::Trash => library.move_to_trash(targets.collect()),
            LibraryCommand::TakeBack => library.take_back(),
            LibraryCommand::Back if self.selection.is_empty() => self.query.go_back(),
            LibraryCommand::Back => {}
        }
        self.selection = Selection::default();
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, owners: &Owners) {
        toolbar::show_status(ui, controls, &owners.library, self.selection.len());
        widgets::backdrop(ui, |ui| {
            widgets::header(ui, |ui| self.header(ui, controls, owners));
            self.sort_the_cards(
                owners.library.listing(),
                owners.settings.library_order,
                &owners.settings.favourites,
            );
            if !self.cards.is_empty() {
                return self.cards(ui, controls, owners);
            }
            self.grid = CardGrid::default();
            widgets::empty_state(
                ui,
                "Nothing was found",
                "Try fewer letters, or another filter.",
                |ui| {
                    if ui.button("Show everything").clicked() {
                        self.query = Query::default();
                    }
                },
            );
        });
    }

    fn header(&mut self, ui: &mut Ui, controls: &mut Controls, owners: &Owners) {
        let quick_match =
            starters::show(ui, controls, owners.continuation(), owners.progress.get());
        ui.add_space(SMALL_GAP);
        let mut settings = owners.settings.clone();
        let search =
            toolbar::show(ui, controls, &mut self.query, &mut settings.library_order, owners);
        controls.change_settings(&owners.settings, settings);
        let is_pasted = |event: &Event| matches!(event, Event::Paste(_));
        if formats::is_share_code(self.query.search.trim())
            && ui.input(|input| input.events.iter().any(is_pasted))
        {
            controls.request(documents::DocumentRequest::import_text(std::mem::take(
                &mut self.query.search,
            )));
        }
        if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.query.search.clear();
        }
        if std::mem::take(&mut self.wants_search) {
            search.request_focus();
        } else if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            // The same Enter must not press the card too.
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            self.grid.focus(0);
        } else if !controls.is_covered && !self.grid.has_keyboard() {
            widgets::focus_by_default(&quick_match);
        }
    }

    fn sort_the_cards(&mut self, listing: &Listing, order: Order, favourites: &[Source]) {
        let is_current = |(old, query, was, liked): &(Listing, Query, Order, Vec<Source>)| {
            old.is_same(listing) && *query == self.query && *was == order && liked == favourites
        };
        if !self.source.as_ref().is_some_and(is_current) {
            let sections = self.query.sections(listing, order, favourites);
            self.headings =
                sections.iter().map(|section| (section.title, section.cards.len())).collect();
            self.cards = sections.into_iter().flat_map(|section| section.cards).collect();
            self.selection.keep_only(&self.cards);
            self.source = Some((listing.clone(), self.query.clone(), order, favourites.into()));
        }
    }

    fn cards(&mut self, ui: &mut Ui, controls: &mut Controls, owners: &Owners) {
        let Self { query, cards, headings, selection, grid, thumbnails, .. } = self;
        thumbnails.begin_frame();
        // Each folder and each search starts from the top.
        ui.push_id((&query.subfolder.clone(), &query.search.clone()), |ui| {
            grid.show(ui, controls, headings, |ui, controls, Slot { index, rect }| {
                match &cards[index] {
                    Card::Puzzles => {
                        let card = endless::card(
                            ui,
                            rect,
                            &owners.progress.get().puzzles,
                            (owners.today)(),
                        );
                        if card.clicked() {
                            controls.request(AppCommand::Puzzles);
                        }
                        card.id
                    }
                    Card::Folder(path, files) => {
                        let card = card::show_folder(ui, rect, path, *files);
                        if card.clicked() {
                            query.subfolder.clone_from(path);
                            ui.ctx().request_repaint();
                        }
                        card.id
                    }
                    &Card::Entry { ref entry, has_namesake } => {
                        let (is_selected, selected) = (selection.has(entry), selection.len());
                        let card = EntryCard { entry, owners, has_namesake, is_selected, selected };
                        let (card, is_ticked) = card.show(ui, controls, rect, thumbnails);
                        let held = ui.input(|input| input.modifiers);
                        match (card.clicked(), is_ticked) {
                            (false, false) => {}
                            _ if held.shift => selection.extend_to(cards, index),
                            _ if held.command || is_ticked || selected > 0 => {
                                selection.toggle(entry)
                            }
                            _ => controls.request(use_for(entry, uses(entry)[0].1)),
                        }
                        card.id
                    }
                }
            });
        });
    }
}

fn has_boards(entry: &Entry) -> bool {
    entry.is_board() || entry.is(Tag::Pack)
}
