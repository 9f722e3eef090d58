use std::sync::Arc;

use egui::{Button, Id, Rect, RichText, Sides, Ui, UiBuilder};
use egui_phosphor::regular as icons;

use super::arrangement;
use crate::documents::{self, ChosenBoard, ChosenLevel, OpenPack, PackChange, PackEdit, Packs};
use crate::formats::Format;
use crate::model::counted;
use crate::play::{LevelChecks, PackProgress};
use crate::storage::{MOST_STARS, Progress, Source, file_name};
use crate::ui::cards::{CardGrid, Face, Slot, Thumbnails, more_button, stars};
use crate::ui::command::{AppCommand, PackCommand, State, View};
use crate::ui::controls::Controls;
use crate::ui::dialogs::{BoardPicker, Dialogs, PackDetails};
use crate::ui::owners::Owners;
use crate::ui::request::Request;
use crate::ui::type_scale::LARGE;
use crate::ui::widgets;

#[derive(Default)]
pub struct PackView {
    /// The pack whose levels are shown as a list to change, and not as cards.
    arranged: Option<Source>,
    /// The indices of the levels that the last frame showed.
    pub in_sight: Vec<usize>,
    grid: CardGrid,
    thumbnails: Thumbnails<usize>,
}

impl PackView {
    /// A pack without a file cannot be changed, so a copy of it is offered.
    pub fn arrange(&mut self, pack: &OpenPack, dialogs: &mut Dialogs) {
        if pack.file().is_some() {
            self.arranged.clone_from(&pack.source);
        } else {
            dialogs.open(PackDetails::of_copy(pack));
        }
    }

    pub fn stop_arranging(&mut self) {
        self.arranged = None;
    }

    fn is_arranging(&self, pack: &OpenPack) -> bool {
        pack.file().is_some() && self.arranged == pack.source
    }

    pub fn state(&self, command: PackCommand, packs: &Packs) -> Option<State> {
        let is_arranging = self.is_arranging(packs.open()?);
        Some(match command {
            PackCommand::Arrange => State::on(is_arranging),
            PackCommand::AddBoards | PackCommand::Details => State::enabled(is_arranging),
            PackCommand::Undo => State::enabled(is_arranging && packs.can_undo()),
            PackCommand::Redo => State::enabled(is_arranging && packs.can_redo()),
            PackCommand::Leave => State::ENABLED,
        })
    }

    pub fn run(
        &mut self,
        command: PackCommand,
        controls: &mut Controls,
        dialogs: &mut Dialogs,
        owners: &Owners,
    ) {
        let Some(pack) = owners.documents.packs.open() else { return };
        match command {
            PackCommand::Arrange if self.is_arranging(pack) => self.stop_arranging(),
            PackCommand::Arrange => self.arrange(pack, dialogs),
            PackCommand::AddBoards => {
                dialogs.open(BoardPicker::for_a_pack(owners.library.listing()))
            }
            PackCommand::Details => dialogs.open(PackDetails::of_open(pack)),
            PackCommand::Undo => controls.request(documents::DocumentRequest::from(PackEdit::Undo)),
            PackCommand::Redo => controls.request(documents::DocumentRequest::from(PackEdit::Redo)),
            PackCommand::Leave => controls.request(AppCommand::Show(View::Library)),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, owners: &Owners) {
        let Some(pack) = owners.documents.packs.open() else { return };
        let (checks, progress) = (&owners.level_checks, owners.progress.get());
        self.thumbnails.begin_frame();
        let were_in_sight = std::mem::take(&mut self.in_sight);
        widgets::backdrop(ui, |ui| {
            widgets::header(ui, |ui| {
                self.header(ui, controls, pack, progress);
                if pack.file().is_some() {
                    changed_boards(ui, controls, owners, pack);
                }
            });
            if pack.summaries.is_empty() {
                let command = if self.is_arranging(pack) {
                    PackCommand::AddBoards
                } else {
                    PackCommand::Arrange
                };
                widgets::empty_state(
                    ui,
                    "This pack has no levels yet",
                    "Any board of the library can be one.",
                    |ui| {
                        controls.button(ui, command);
                    },
                );
            } else if self.is_arranging(pack) {
                self.in_sight.extend(arrangement::show(
                    ui,
                    controls,
                    pack,
                    owners,
                    &mut self.thumbnails,
                ));
            } else {
                ui.push_id(&pack.source, |ui| self.cards(ui, controls, pack, checks, progress));
            }
        });
        // Levels that have come into sight are checked from the next frame on, so ask for one.
        if self.in_sight != were_in_sight {
            ui.ctx().request_repaint();
        }
    }

    fn header(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        pack: &Arc<OpenPack>,
        progress: &Progress,
    ) {
        let PackProgress { solved, stars, first_unsolved } =
            PackProgress::of(&pack.summaries, progress);
        let (is_arranging, all) = (self.is_arranging(pack), pack.summaries.len());
        ui.horizontal(|ui| {
            controls.icon_button(ui, PackCommand::Leave);
            let title = |ui: &mut Ui| widgets::one_line(ui, RichText::new(&pack.title).heading());
            Sides::new().height(32.0).shrink_left().truncate().show(ui, title, |ui| {
                if is_arranging {
                    return arranging_buttons(ui, controls);
                }
                if let Some(level) = first_unsolved.and_then(|index| pack.level(index)) {
                    let label = if solved == 0 { "Start" } else { "Continue" };
                    let button = widgets::primary(
                        ui,
                        RichText::new(format!("{}  {label}", icons::PLAY)).size(LARGE),
                    );
                    let button =
                        widgets::named(ui.add(button), label).on_hover_text(&level.summary().title);
                    if !controls.is_covered && !self.grid.has_keyboard() {
                        widgets::focus_by_default(&button);
                    }
                    controls.requests.extend(button.clicked().then_some(Request::PlayLevel(level)));
                } else if !controls.is_covered
                    && all > 0
                    && ui.memory(|memory| memory.focused().is_none())
                    && !self.grid.has_keyboard()
                {
                    self.grid.focus(0);
                }
                controls.button(ui, PackCommand::Arrange);
            });
        });
        let mut facts = vec![match pack.file().filter(|_| is_arranging) {
            Some(path) => format!(
                "Each change is saved at once in {}, which is the file to hand on",
                file_name(path)
            ),
            None => format!("{solved} of {all} solved  ·  {stars} of {} stars", MOST_STARS * all),
        }];
        facts.extend(
            Some(widgets::start_of(&pack.pack.author))
                .filter(|it| !it.is_empty())
                .map(|author| format!("by {author}")),
        );
        widgets::one_line(ui, RichText::new(facts.join("  ·  ")).weak());
        if !pack.pack.notes.trim().is_empty() {
            widgets::one_line(ui, widgets::start_of(&pack.pack.notes));
        }
    }

    fn cards(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        pack: &Arc<OpenPack>,
        checks: &LevelChecks,
        progress: &Progress,
    ) {
        let Self { grid, thumbnails, in_sight, .. } = self;
        grid.show(
            ui,
            controls,
            &[("", pack.summaries.len())],
            |ui, controls, Slot { index, rect }| {
                in_sight.push(index);
                pack.level(index).map_or(Id::NULL, |level| {
                    let is_sound =
                        checks.verdict(level.summary()).is_none_or(|verdict| verdict.is_ok());
                    level_card(ui, controls, rect, &level, is_sound, progress, thumbnails)
                })
            },
        );
    }
}

/// Adds the buttons for editing the pack, from right to left.
fn arranging_buttons(ui: &mut Ui, controls: &mut Controls) {
    controls.custom(
        ui,
        PackCommand::Arrange,
        widgets::primary(ui, format!("{}  Done", icons::CHECK)),
    );
    controls.button(ui, PackCommand::AddBoards);
    controls.button(ui, PackCommand::Details);
    controls.icon_button(ui, PackCommand::Redo);
    controls.icon_button(ui, PackCommand::Undo);
}

fn level_card(
    ui: &mut Ui,
    controls: &mut Controls,
    rect: Rect,
    level: &ChosenLevel,
    is_sound: bool,
    progress: &Progress,
    thumbnails: &mut Thumbnails<usize>,
) -> Id {
    let (summary, board) = (level.summary(), &level.level().board);
    let best = progress.best(summary.key, &summary.goal);
    let chosen = || Box::new(ChosenBoard::of_level(level.clone()));
    let ui =
        &mut ui.new_child(UiBuilder::new().id(Id::new(("level", level.index()))).max_rect(rect));
    let card =
        widgets::area_button(ui, rect, ui.id().with("whole"), &format!("Play {}", summary.title));
    let face = Face::new(ui, &card, false);
    thumbnails.paint(ui, face.picture, level.index(), board);
    face.title(ui, &summary.numbered_title(level.index()), |ui| {
        more_button(ui, &card, &summary.title, |ui| {
            if ui.add_enabled(best.is_some(), Button::new("Watch your best")).clicked() {
                controls.request(Request::WatchBest(chosen()));
            }
            if ui.button("Edit the board").clicked() {
                controls.request(documents::DocumentRequest::Show(chosen()));
            }
            if ui.button("Copy share code").clicked() {
                controls.request(Request::CopyAsText(Box::new(board.clone()), Format::Code));
            }
        });
    });
    face.note(ui, 0, summary.goal.label() + if is_sound { "" } else { " · has an error" });
    let line = &mut face.line(ui, 1);
    stars::show(line, best.map_or(0, |best| best.stars), 13.0);
    widgets::clipped(
        line,
        RichText::new(best.map(|best| best.describe()).unwrap_or_default()).small(),
    );
    controls.requests.extend(card.clicked().then(|| Request::PlayLevel(level.clone())));
    card.id
}

/// Says how many levels came from boards that have changed, and offers to take them all.
fn changed_boards(ui: &mut Ui, controls: &mut Controls, owners: &Owners, pack: &OpenPack) {
    let listing = owners.library.listing();
    let origins = &owners.settings.level_origins;
    let changed: Vec<_> = (pack.summaries.iter().enumerate())
        .filter_map(|(index, level)| {
            Some((index, listing.changed_origin(level.key, origins)?.source.clone()))
        })
        .collect();
    if changed.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        let levels = counted(changed.len(), "level");
        let text = format!("{levels} came from a board that has changed since.");
        ui.colored_label(ui.visuals().warn_fg_color, text);
        if ui.button("Take the changes").clicked() {
            controls.request(arrangement::change(PackChange::Renew(changed)));
        }
    });
}
