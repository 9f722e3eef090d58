//! How a cup stands: who rides next and on which keys, or who has won, and all its matches.

use egui::{RichText, Ui};
use egui_phosphor::regular as icons;

use super::table::Table;
use crate::model::Seat;
use crate::play::Matches;
use crate::rules::{CupKind, Fixture, Schedule, Stage};
use crate::storage::{Cup, Settings, Setup};
use crate::ui::theme::palette;
use crate::ui::tron::controls_of;
use crate::ui::type_scale::{GAP, HEADING, HEADLINE, LARGE, SCORE, TITLE, display};
use crate::ui::widgets;

/// Tables stand side by side from this width on.
const ROOM_FOR_TWO: f32 = 560.0;

pub fn headline(cup: &Cup) -> String {
    let winner = cup.schedule().winner.map(|winner| format!("{} wins the cup", cup.name(winner)));
    winner.or_else(|| cup.describe_next()).unwrap_or_default()
}

/// `marked` is the match to keep in sight.
pub fn show(ui: &mut Ui, cup: &Cup, marked: usize, matches: &Matches, settings: &Settings) {
    let schedule = cup.schedule();
    ui.vertical_centered(|ui| match matches.next_in_cup().zip(schedule.next()) {
        Some((setup, (stage, _))) => {
            let (number, all) = (cup.scores.len() + 1, schedule.fixtures.len());
            let board = cup.next_boards().find_map(|it| matches.draft.listing.entry(it));
            let board = board.map(|entry| format!(", on {}", entry.title));
            let line = format!(
                "Next: {}, match {number} of {all}{}",
                stage.name(),
                board.unwrap_or_default()
            );
            widgets::one_line(ui, RichText::new(line).size(LARGE));
            next_riders(ui, &setup, settings);
        }
        None => {
            let gold = palette(ui).warning.solid();
            ui.label(RichText::new(icons::TROPHY).size(SCORE).color(gold));
            widgets::one_line(ui, display(headline(cup), HEADLINE).color(gold));
        }
    });
    ui.add_space(GAP);
    let height = ui.available_height();
    match cup.kind {
        CupKind::Knockout => fixtures(ui, cup, &schedule, marked, height),
        CupKind::League if ui.available_width() < ROOM_FOR_TWO => {
            league_table(ui, cup, &schedule, height / 2.0);
            fixtures(ui, cup, &schedule, marked, ui.available_height());
        }
        CupKind::League => ui.columns_const(|[left, right]| {
            league_table(left, cup, &schedule, height);
            fixtures(right, cup, &schedule, marked, height);
        }),
    }
}

fn next_riders(ui: &mut Ui, setup: &Setup, settings: &Settings) {
    ui.columns(setup.riders.len(), |columns| {
        for ((ui, rider), seat) in columns.iter_mut().zip(&setup.riders).zip(Seat::ALL) {
            let colour = palette(ui).rider(seat);
            let can_boost = setup.may_boost(rider);
            let controls = controls_of(seat, rider, setup.key_sets(), can_boost, settings);
            let (what, controls) = if rider.driver.is_human() {
                (icons::KEYBOARD, controls)
            } else {
                (icons::ROBOT, "a bot".into())
            };
            widgets::card(ui).fill(colour.faded(0.09)).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    widgets::one_line(ui, display(&rider.name, TITLE).color(colour.solid()));
                    let controls = format!("{what}  {}", controls.replace('\n', ", "));
                    widgets::one_line(ui, RichText::new(controls).size(HEADING));
                    let handicap = RichText::new(rider.handicap.describe()).small();
                    widgets::one_line(ui, handicap.color(palette(ui).warning.solid()));
                });
            });
        }
    });
}

fn league_table(ui: &mut Ui, cup: &Cup, schedule: &Schedule, most_height: f32) {
    let order = schedule.table(cup.setup.riders.len());
    let headings = [("Rider", 0.5), ("Played", 0.28), ("Won", 0.22)];
    Table { headings, rows: order.len(), marked: None, most_height }.show(ui, |row| {
        let played = schedule.played(order[row]).count();
        let won = schedule.wins(order[row]);
        [cup.name(order[row]).into(), played.to_string(), won.to_string()]
    });
}

fn fixtures(ui: &mut Ui, cup: &Cup, schedule: &Schedule, marked: usize, most_height: f32) {
    let headings = match cup.kind {
        CupKind::League => [("Match", 0.22), ("", 0.3), ("", 0.18), ("", 0.3)],
        CupKind::Knockout => [("Match", 0.3), ("", 0.28), ("", 0.14), ("", 0.28)],
    };
    Table { headings, rows: schedule.fixtures.len(), marked: Some(marked), most_height }.show(
        ui,
        |row| {
            let Fixture { stage, entrants, score } = schedule.fixtures[row];
            let [first, second] =
                entrants.map(|it| it.map_or("a winner", |it| cup.name(it)).into());
            let score = score.map_or("–".into(), |[ours, theirs]| format!("{ours} : {theirs}"));
            let label =
                if stage == Stage::League { (row + 1).to_string() } else { stage.name().into() };
            [label, first, score, second]
        },
    );
}
