use std::time::Duration;

use egui::{Align2, Area, Button, Context, Id, Label, Order, RichText, vec2};
use egui_phosphor::regular as icons;

use super::theme::palette;
use super::type_scale::HEADING;
use super::widgets;
use crate::notice::{Notice, NoticeKind};

const MOST_SHOWN: usize = 4;

struct ShownNotice {
    notice: Notice,
    /// When the notice disappears, in egui's time. It is set when the notice is first shown.
    until: Option<f64>,
}

/// Short messages over the view. An error stays until it is dismissed, or what failed succeeds.
#[derive(Default)]
pub struct Notices(Vec<ShownNotice>);

impl Notices {
    pub fn add(&mut self, new: Notice) {
        let is_outdated = |old: &Notice| match (old.kind, new.kind) {
            _ if old.text == new.text => true,
            (NoticeKind::Done, NoticeKind::Done) => true,
            _ => old.subject.is_some() && old.subject == new.subject,
        };
        self.0.retain(|shown| !is_outdated(&shown.notice));
        self.0.push(ShownNotice { notice: new, until: None });
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.0.retain(|shown| shown.until.is_none_or(|until| until > now));
        // The older ones wait their turn.
        let hidden = self.0.len().saturating_sub(MOST_SHOWN);
        for ShownNotice { notice, until } in &mut self.0[hidden..] {
            let seconds = match notice.kind {
                NoticeKind::Done => 3.0,
                NoticeKind::Warning => 12.0,
                NoticeKind::Error => continue,
            };
            let left = *until.get_or_insert(now + seconds) - now;
            ctx.request_repaint_after(Duration::from_secs_f64(left));
        }
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::new("notices")).order(Order::Foreground);
        // While all notices are of success, clicks pass through them, so they never block a stroke.
        let area =
            area.interactable(self.0.iter().any(|shown| shown.notice.kind != NoticeKind::Done));
        area.anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -44.0)).show(ctx, |ui| {
            ui.set_max_width(380.0);
            self.0.extract_if(hidden.., |shown| !shown.show(ui)).for_each(drop);
        });
    }
}

impl ShownNotice {
    /// Returns false if the user has dismissed the notice.
    fn show(&self, ui: &mut egui::Ui) -> bool {
        let palette = palette(ui);
        let (symbol, colour) = match self.notice.kind {
            NoticeKind::Done => (icons::CHECK_CIRCLE, palette.exit),
            NoticeKind::Warning => (icons::WARNING, palette.warning),
            NoticeKind::Error => (icons::X_CIRCLE, palette.error),
        };
        let card = widgets::card(ui).fill(palette.raised.solid()).stroke((1.0, colour.faded(0.6)));
        let row = |ui: &mut egui::Ui| {
            ui.label(RichText::new(symbol).size(HEADING).color(colour.solid()));
            ui.vertical(|ui| {
                ui.set_max_width(300.0);
                let words = ui.add(Label::new(&self.notice.text).wrap());
                ui.ctx().accesskit_node_builder(words.id, |node| {
                    node.set_live(egui::accesskit::Live::Polite)
                });
            });
            self.notice.kind == NoticeKind::Done
                || !widgets::named(ui.add(Button::new(icons::X).frame(false)), "Dismiss").clicked()
        };
        card.show(ui, |ui| ui.horizontal_top(row).inner).inner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_goes_only_when_the_same_thing_succeeds() {
        let mut notices = Notices::default();
        notices.add(Notice::error("a is not saved").about("a"));
        notices.add(Notice::error("c cannot be read"));
        for number in 0..2 * MOST_SHOWN {
            notices.add(Notice::warning(number));
        }
        notices.add(Notice::done("Copied"));
        notices.add(Notice::done("Saved b").about("b"));
        let errors = |notices: &Notices| {
            notices.0.iter().filter(|shown| shown.notice.kind == NoticeKind::Error).count()
        };
        assert_eq!(errors(&notices), 2);
        notices.add(Notice::done("Saved a").about("a"));
        assert_eq!((errors(&notices), notices.0[0].notice.text.as_str()), (1, "c cannot be read"));
    }
}
