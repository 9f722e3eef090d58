//! Who rides, and how the match stands.

use egui::text::LayoutJob;
use egui::{Align, Align2, Frame, Label, Margin, RichText, Sense, Sides, TextFormat, Ui, vec2};

use crate::model::{Preset, Seat, counted};
use crate::rules::{Driver, Game, Scoring, story};
use crate::ui::theme::palette;
use crate::ui::type_scale::{BODY, TITLE, display, display_font};
use crate::ui::widgets;

pub fn driver_name(driver: &Driver) -> String {
    match driver {
        Driver::Human => "Person".into(),
        Driver::Bot(level) => format!("Bot: {}", level.name()),
        Driver::External(_) => "Program".into(),
    }
}

pub fn seat_badge(ui: &mut Ui, seat: Seat) {
    let centre = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover()).0.center();
    ui.painter().circle_filled(centre, 10.0, palette(ui).rider(seat).solid());
    ui.painter().text(
        centre,
        Align2::CENTER_CENTER,
        seat,
        display_font(BODY),
        palette(ui).on_accent.solid(),
    );
}

pub fn show(ui: &mut Ui, title: &str, game: &Game) {
    widgets::one_line(ui, RichText::new(title).heading());
    ui.weak(terms(game));
    riders(ui, game, true);
}

/// `tick` is where the practice branched from the real round.
pub fn show_practice(ui: &mut Ui, title: &str, game: &Game, tick: usize) {
    widgets::one_line(ui, RichText::new(title).heading());
    ui.weak(format!("Practice from tick {}. The match's score stands.", tick + 1));
    riders(ui, game, false);
}

fn riders(ui: &mut Ui, game: &Game, shows_points: bool) {
    for captain in game.captains() {
        let colour = palette(ui).rider(captain);
        let team = || game.teams().members(captain);
        let is_riding = team().any(|seat| game.round.position().crash(seat).is_none());
        let card = widgets::card(ui).inner_margin(Margin::symmetric(8, 4));
        card.fill(colour.faded(if is_riding { 0.09 } else { 0.0 })).show(ui, |ui| {
            for seat in team() {
                let wins = |ui: &mut Ui| {
                    let points = display(game.points(seat).to_string(), TITLE);
                    (shows_points && seat == captain)
                        .then(|| ui.label(points.color(colour.solid())))
                };
                Sides::new().height(32.0).shrink_left().truncate().show(
                    ui,
                    |ui| rider(ui, game, seat),
                    wins,
                );
                if let Some(handicap) = handicap(game, seat) {
                    let under_the_name = Margin { left: 28, top: -6, ..Margin::ZERO };
                    let text = RichText::new(handicap).small().color(palette(ui).warning.solid());
                    Frame::new().inner_margin(under_the_name).show(ui, |ui| ui.label(text));
                }
            }
        });
    }
    if let Some(news) = news(game) {
        ui.colored_label(palette(ui).warning.solid(), news);
    }
    for line in story(game) {
        ui.label(line);
    }
}

fn rider(ui: &mut Ui, game: &Game, seat: Seat) {
    seat_badge(ui, seat);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::one_line(ui, game.title(seat));
        let crashed = if game.round.position().crash(seat).is_some() { ", crashed" } else { "" };
        ui.label(RichText::new(driver_name(&game.rider(seat).driver) + crashed).small().weak());
    });
}

/// A rider's handicap in words, with the number of rescues left once some are used.
fn handicap(game: &Game, seat: Seat) -> Option<String> {
    let (given, left) = (game.handicap(seat), game.rescues_left(seat));
    let used = if left < given.rescues {
        format!(" ({} left)", counted(left.into(), "rescue"))
    } else {
        String::new()
    };
    (!given.is_none()).then(|| given.describe() + &used)
}

/// The scoreboard for full screen, large enough to be read across a room.
pub fn show_large(ui: &mut Ui, game: &Game) {
    let height = (ui.ctx().content_rect().height() / 13.0).round();
    ui.columns(game.captains().count(), |columns| {
        for (ui, seat) in columns.iter_mut().zip(game.captains()) {
            let team = || game.teams().members(seat);
            let is_riding = team().any(|seat| game.round.position().crash(seat).is_none());
            let colour = palette(ui).rider(seat).faded(if is_riding { 1.0 } else { 0.45 });
            let name: String = game.team_title(seat).chars().take(12 * team().count()).collect();
            let mut line = LayoutJob::default();
            for (text, size, gap) in [(name, 0.5, 0.0), (game.points(seat).to_string(), 1.0, 0.3)] {
                let font_id = display_font((size * height).round());
                line.append(
                    &text,
                    gap * height,
                    TextFormat {
                        font_id,
                        color: colour,
                        valign: Align::Center,
                        ..Default::default()
                    },
                );
            }
            ui.vertical_centered(|ui| {
                ui.add(Label::new(line).truncate());
                for handicap in team().filter_map(|seat| handicap(game, seat)) {
                    widgets::one_line(
                        ui,
                        RichText::new(handicap).size((0.3 * height).round()).color(colour),
                    );
                }
            });
        }
    });
    let (text, colour) = news(game)
        .map_or((terms(game), palette(ui).faint_text), |news| (news, palette(ui).warning));
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(text).size((0.3 * height).round()).color(colour.solid()))
    });
}

fn terms(game: &Game) -> String {
    let rules = game.round.position().rules();
    let points = if game.scoring == Scoring::Outlived { " points" } else { "" };
    let mut terms =
        vec![format!("Round {}", game.round_number), format!("first to {}{points}", game.first_to)];
    terms.push(rules.extras().preset().map_or("custom", Preset::name).into());
    terms.extend(
        [(rules.fog, "Fog"), (rules.race, "Race"), (game.is_evened, "evened")]
            .into_iter()
            .filter(|&(is_on, _)| is_on)
            .map(|(_, name)| name.into()),
    );
    terms.join(" · ")
}

/// What the riders should know of a round that is under way.
fn news(game: &Game) -> Option<String> {
    const NOTICE_TICKS: usize = 32;
    let position = Some(game.round.position()).filter(|position| position.outcome().is_none())?;
    if let Some(rooms) = position.rooms() {
        let sizes = Vec::from_iter(rooms.sizes.iter().map(|(_, size)| size.to_string()));
        return Some(format!("Walled apart, and close: {}", sizes.join(" : ")));
    }
    position
        .ticks_to_closing()
        .filter(|&ticks| ticks <= NOTICE_TICKS)
        .map(|_| "The walls are closing in".into())
}
