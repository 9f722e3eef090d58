//! Which level is on the screen, with its notes and its goal.

use egui::{Label, Panel, RichText, ScrollArea, Sides, Ui};
use egui_phosphor::regular as icons;

use crate::documents::{ChosenLevel, DocumentRequest, Purpose, Save};
use crate::editor::{Origin, Tab};
use crate::storage::{Progress, Source, file_name};
use crate::ui::cards::stars;
use crate::ui::command::AppCommand;
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::LARGE;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, controls: &mut Controls, chosen: &ChosenLevel, progress: &Progress) {
    let (summary, pack) = (chosen.summary(), &chosen.pack);
    widgets::bar(ui, Panel::top("level"), |ui| {
        ui.horizontal(|ui| {
            controls.icon_button(ui, AppCommand::BackToPack);
            let words = |ui: &mut Ui| {
                ui.colored_label(
                    palette(ui).accent.solid(),
                    summary.goal.sentence(&chosen.level().board),
                );
                let place = format!(
                    "Level {} of {} in {}",
                    chosen.index() + 1,
                    pack.summaries.len(),
                    pack.title
                );
                widgets::one_line(ui, RichText::new(place).weak());
            };
            Sides::new().height(30.0).shrink_left().truncate().show(ui, words, |ui| {
                controls.icon_button(ui, AppCommand::NextLevel);
                stars::show(ui, progress.stars(summary.key, &summary.goal), 16.0);
            });
        });
        let notes = widgets::start_of(&chosen.level().board.details.notes);
        if !notes.is_empty() {
            let notes = Label::new(RichText::new(notes).size(LARGE)).wrap();
            ScrollArea::vertical()
                .max_height(64.0)
                .auto_shrink([false, true])
                .show(ui, |ui| ui.add(notes));
        }
    });
}

/// The bar that leads from an edited level back to its pack. Other tabs get no bar.
pub fn show_for_editing(ui: &mut Ui, controls: &mut Controls, tab: Option<&Tab>) {
    let Some((tab, Origin::Level(level))) = tab.map(|tab| (tab, tab.document.origin())) else {
        return;
    };
    let back = DocumentRequest::Use(Source::File(level.pack.clone()), Purpose::Arrange);
    let (label, request) = if tab.document.is_modified() {
        (
            "Save and go back",
            DocumentRequest::Save(Save { then: Some(Box::new(back)), ..Save::of(tab.id) }),
        )
    } else {
        ("Back to the pack", back)
    };
    widgets::bar(ui, Panel::top("edited level"), |ui| {
        ui.horizontal(|ui| {
            if widgets::named(ui.button(format!("{}  {label}", icons::CARET_LEFT)), label).clicked()
            {
                controls.request(request);
            }
            let place = format!("This is a level of {}", file_name(&level.pack));
            widgets::one_line(ui, RichText::new(place).weak());
        });
    });
}
