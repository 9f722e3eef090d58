//! The choices for a new cup.

use egui::{Sense, Ui, vec2};

use crate::model::{counted, listed};
use crate::play::{CupDraft, SetupDraft};
use crate::rules::{CupKind, Driver, Rider};
use crate::storage::{Cup, Listing, RiderName, Source};
use crate::ui::cards::Thumbnails;
use crate::ui::row_menu::{MenuRows, stepped};
use crate::ui::tron::rider_form::{self, RiderForm};
use crate::ui::tron::{driver_name, setup_form};
use crate::ui::type_scale::{GAP, LARGE};
use crate::ui::widgets;

const PICTURE: egui::Vec2 = vec2(160.0, 110.0);

pub struct CupForm {
    pub draft: CupDraft,
    handicaps: RiderForm,
    thumbnails: Thumbnails<Source>,
}

impl CupForm {
    pub fn new(draft: CupDraft) -> Self {
        Self { draft, handicaps: RiderForm::default(), thumbnails: Thumbnails::default() }
    }

    /// `known` has the people and the boards to choose from.
    pub fn rows(&mut self, ui: &mut Ui, rows: &mut MenuRows, known: &SetupDraft) {
        let draft = &mut self.draft;
        draft.setup.people.clone_from(&known.setup.people);
        let kinds = [(CupKind::League, "league"), (CupKind::Knockout, "knockout")];
        let meaning = "Everybody meets everybody, or whoever loses is out";
        rows.one_of(ui, "Kind", &mut draft.kind, &kinds, meaning);
        for index in 0..(draft.setup.riders.len() + 1).min(*Cup::ENTRANTS.end()) {
            entrant(ui, rows, draft, index);
        }
        widgets::hint(
            ui,
            "Enter types a name. Left and Right go through the known names and the bots.",
        );
        for index in 0..=draft.boards.len() {
            board(ui, rows, draft, index, &known.listing);
        }
        setup_form::preset(ui, rows, &mut draft.setup);
        setup_form::speed_and_length(ui, rows, &mut draft.setup);
        self.handicaps.for_a_cup(ui, rows, &mut draft.setup);
    }

    pub fn preview(&mut self, ui: &mut Ui, listing: &Listing) {
        let CupDraft { kind, setup, boards } = &self.draft;
        ui.heading("A new cup");
        let names = RiderName::of_all(&setup.riders);
        let count = self.draft.matches();
        let how = match kind {
            CupKind::League => "everybody meets everybody, and the most wins take the cup",
            CupKind::Knockout => "the pairs are drawn, and whoever loses is out",
        };
        let text = format!("{} ride two at a time. In {count} matches {how}.", listed(&names));
        ui.label(egui::RichText::new(text).size(LARGE));
        if let Some(summary) = rider_form::summary(setup) {
            ui.colored_label(ui.visuals().warn_fg_color, summary);
        }
        widgets::section(ui, &format!("On {}", counted(boards.len(), "board")));
        self.thumbnails.begin_frame();
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        ui.horizontal_wrapped(|ui| {
            for entry in boards.iter().filter_map(|source| listing.entry(source)) {
                let (rect, _) = ui.allocate_exact_size(PICTURE, Sense::hover());
                if let (Ok(summary), true) = (&entry.summary, ui.is_rect_visible(rect)) {
                    self.thumbnails.paint(ui, rect, entry.source.clone(), &summary.preview);
                }
            }
        });
    }
}

/// The row of entrant `index`. The row after the last entrant adds a new one.
fn entrant(ui: &mut Ui, rows: &mut MenuRows, draft: &mut CupDraft, index: usize) {
    let label = format!("Rider {}", index + 1);
    let step = match draft.setup.riders.get_mut(index) {
        Some(Rider { name, driver: Driver::Human, .. }) => {
            rows.name(ui, &label, name, &format!("Player {}", index + 1))
        }
        Some(bot) => rows.choice(ui, &label, &driver_name(&bot.driver), "Who rides"),
        None => {
            let mut new = Rider::new(Driver::Human);
            let step = rows.name(ui, &label, &mut new.name, "nobody");
            draft.setup.riders.extend(Some(new).filter(|new| !new.name.is_empty()));
            step
        }
    };
    if step != 0 {
        let (mut choices, here) = draft.choices_of_entrant(index);
        put_at(
            &mut draft.setup.riders,
            index,
            choices.swap_remove(stepped(here, step, choices.len())),
        );
    }
}

/// The row of board `index`. The row after the last board adds a new one.
fn board(ui: &mut Ui, rows: &mut MenuRows, draft: &mut CupDraft, index: usize, listing: &Listing) {
    let current = draft.boards.get(index);
    let value = current.map_or("none".into(), |source| listing.title_of(source));
    let step = rows.choice(
        ui,
        &format!("Board {}", index + 1),
        &value,
        "The matches go through the boards in turn",
    );
    if step == 0 {
        return;
    }
    let mut choices = draft.choices_of_board(index, listing);
    if !choices.is_empty() {
        let here = choices.iter().position(|choice| choice.as_ref() == current).unwrap_or(0);
        put_at(&mut draft.boards, index, choices.swap_remove(stepped(here, step, choices.len())));
    }
}

/// Replaces the element at `index`, or appends past the end. `None` removes the element.
fn put_at<T>(list: &mut Vec<T>, index: usize, new: Option<T>) {
    list.splice(index.min(list.len())..list.len().min(index + 1), new);
}
