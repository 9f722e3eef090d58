use std::time::Duration;

use egui::{Align2, Area, Button, Context, Id, Label, Order, RichText, vec2};
use egui_phosphor::regular as icons;

use super::theme::palette;
use super::widgets;

const MOST_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Done,
    Warning,
    Error,
}

struct Notice {
    kind: Kind,
    text: String,
    /// Counted from when it is first shown.
    until: Option<f64>,
}

/// Short messages over the view. An error stays until it is dismissed.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Good news takes the place of earlier news, and of the failure that it may have mended.
    pub fn done(&mut self, text: impl ToString) {
        self.0.retain(|notice| notice.kind == Kind::Warning);
        self.add(Kind::Done, text.to_string());
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(Kind::Warning, text.to_string());
    }

    pub fn fail(&mut self, error: impl ToString) {
        self.add(Kind::Error, error.to_string());
    }

    fn add(&mut self, kind: Kind, text: String) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { kind, text, until: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.0.retain_mut(|notice| {
            let seconds = match notice.kind {
                Kind::Done => 3.0,
                Kind::Warning => 12.0,
                Kind::Error => return true,
            };
            let left = *notice.until.get_or_insert(now + seconds) - now;
            ctx.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
            left > 0.0
        });
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::new("notices")).order(Order::Foreground);
        // Good news lets clicks through, so that it never gets in the way of a stroke.
        let area = area.interactable(self.0.iter().any(|notice| notice.kind != Kind::Done));
        area.anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -44.0)).show(ctx, |ui| {
            ui.set_max_width(380.0);
            self.0.retain(|notice| notice.show(ui));
        });
    }
}

impl Notice {
    /// Returns whether it stays.
    fn show(&self, ui: &mut egui::Ui) -> bool {
        let palette = palette(ui);
        let (symbol, colour) = match self.kind {
            Kind::Done => (icons::CHECK_CIRCLE, palette.exit),
            Kind::Warning => (icons::WARNING, palette.warning),
            Kind::Error => (icons::X_CIRCLE, palette.error),
        };
        let card = widgets::card(ui).fill(palette.raised.solid()).stroke((1.0, colour.faded(0.6)));
        let row = |ui: &mut egui::Ui| {
            ui.label(RichText::new(symbol).size(18.0).color(colour.solid()));
            ui.vertical(|ui| {
                ui.set_max_width(300.0);
                ui.add(Label::new(&self.text).wrap());
            });
            self.kind == Kind::Done
                || !widgets::named(ui.add(Button::new(icons::X).frame(false)), "Dismiss").clicked()
        };
        card.show(ui, |ui| ui.horizontal_top(row).inner).inner
    }
}
