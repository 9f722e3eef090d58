use egui::Context;

use super::frame::{Dialog, Flow, dismiss, modal};
use crate::ui::type_scale::HEADLINE;
use crate::ui::{widgets, wordmark};

const LICENCES: [&str; 2] =
    [include_str!("../../../LICENSE"), include_str!("../../../assets/fonts/OFL.txt")];

pub struct About;

impl Dialog for About {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "About", 420.0, |ui| {
            ui.vertical_centered(|ui| {
                wordmark::show(ui, HEADLINE);
                ui.label(concat!("Version ", env!("CARGO_PKG_VERSION")));
                ui.label(env!("CARGO_PKG_DESCRIPTION"));
                widgets::hint(
                    ui,
                    "Under the MIT licence. The typeface of its titles is Oxanium, by the Oxanium \
                     Project Authors, under the SIL Open Font License.",
                );
            });
            ui.collapsing("Licences", |ui| {
                widgets::reading_pane(ui, 150.0, |ui| {
                    for paragraph in LICENCES.iter().flat_map(|text| text.split("\n\n")) {
                        widgets::hint(ui, paragraph.trim().replace('\n', " "));
                    }
                });
            });
            dismiss(ui, "Close")
        })
    }
}
