//! The menus of unfinished play and of replaced files. Each is shown only while it has entries.

use egui::{Button, ScrollArea, Ui};
use egui_phosphor::regular as icons;

use crate::play::Resumable;
use crate::storage::{ReplacedFile, file_name};
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::widgets;

/// One line of such a menu.
struct Offer {
    label: String,
    tooltip: String,
    take: Request,
    /// The name of the trash button beside the line, and the request that it makes.
    bin: (String, Request),
}

pub fn unfinished<'a>(
    ui: &mut Ui,
    controls: &mut Controls,
    label: &str,
    all: impl Iterator<Item = Resumable<'a>>,
) {
    let mut all = Vec::from_iter(all);
    if all.is_empty() {
        return;
    }
    ui.menu_button(label, |ui| {
        all.sort_by_key(|play| std::cmp::Reverse(play.played_at()));
        list(ui, controls, &all, |play| Offer {
            label: play.describe(),
            tooltip: "Go on where it stands".into(),
            take: Request::Continue(play.id()),
            bin: (format!("Give up {}", play.name()), Request::GiveUp(play.id())),
        });
    });
}

pub fn replaced_files(ui: &mut Ui, controls: &mut Controls, files: &[ReplacedFile]) {
    if files.is_empty() {
        return;
    }
    ui.menu_button("Replaced files", |ui| {
        widgets::hint(
            ui,
            "The command line wrote over these. A click brings one back as a new file.",
        );
        list(ui, controls, files, |file| Offer {
            label: file_name(&file.path),
            tooltip: file.path.display().to_string(),
            take: Request::BringBack(file.clone()),
            bin: (
                format!("Discard the earlier {}", file_name(&file.path)),
                Request::DiscardReplaced(vec![file.clone()]),
            ),
        });
        if files.len() > 1 && ui.button(format!("Discard all {}", files.len())).clicked() {
            controls.request(Request::DiscardReplaced(files.to_vec()));
        }
    });
}

fn list<T>(ui: &mut Ui, controls: &mut Controls, kept: &[T], offer: impl Fn(&T) -> Offer) {
    ui.set_max_width(480.0);
    let row_height = ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(360.0).show_rows(ui, row_height, kept.len(), |ui, rows| {
        for Offer { label, tooltip, take, bin: (bin_name, give_up) } in kept[rows].iter().map(offer)
        {
            ui.horizontal(|ui| {
                let bin = ui.add(Button::new(icons::TRASH).frame_when_inactive(false));
                if widgets::named(bin, &bin_name).on_hover_text(bin_name).clicked() {
                    controls.request(give_up);
                }
                if ui.add(Button::new(label).truncate()).on_hover_text(tooltip).clicked() {
                    controls.request(take);
                }
            });
        }
    });
}
