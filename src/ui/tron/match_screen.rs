use egui::{Align2, FontId, Panel, RichText, Ui, vec2};

use super::round_art::{RoundArt, Scene, head_at, impact};
use super::scoreboard;
use crate::formats::Format;
use crate::model::Direction;
use crate::palette::{Palette, Rgb};
use crate::play::{Phase, Session};
use crate::rules::{Game, Outcome};
use crate::storage::Settings;
use crate::ui::canvas::{self, Canvas, banner, trails};
use crate::ui::command::{AppCommand, TronCommand};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::{key_sets, widgets};

#[derive(Default)]
pub struct MatchScreen {
    pub round_art: RoundArt,
}

impl MatchScreen {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        title: &str,
        session: &Session,
        settings: &Settings,
    ) {
        let is_waiting_for_keys =
            !session.awaited().is_empty() && session.phase() == Phase::Running;
        if session.is_under_way() && !is_waiting_for_keys {
            ui.ctx().request_repaint();
        }
        widgets::side_panel(ui, Panel::right("match"), 250.0, |ui| {
            scoreboard::show(ui, title, session.game());
            for failure in session.failures() {
                ui.colored_label(ui.visuals().error_fg_color, failure);
            }
            ui.add_space(4.0);
            buttons(ui, controls, session);
        });
        widgets::ground(ui, |ui| {
            let banner = headline(session, palette(ui));
            let description =
                banner.as_ref().map_or("The round is under way", |(headline, ..)| headline);
            let rect = canvas::surface(ui, controls, description).rect;
            let scene = Scene { game: session.game(), glide: session.glide(), tints: None };
            let panes = self.round_art.paint(ui, rect, &scene, settings);
            for pane in &panes {
                guide_the_riders(pane, session, settings);
            }

            let (round, whole) = (
                &session.game().round,
                Canvas::fitted(ui, rect, session.game().round.board().grid.size()),
            );
            if let Phase::Countdown(left) = session.phase() {
                let (number, colour) =
                    (left.as_secs_f32().ceil().max(1.0), whole.palette.text.faded(0.85));
                whole.painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    number,
                    FontId::proportional(120.0),
                    colour,
                );
            }
            if let Some((headline, advice, colour)) = banner {
                let last_crash =
                    session.game().seats().filter_map(|seat| impact(round, seat)).last();
                let focus =
                    last_crash.unwrap_or_else(|| head_at(round, crate::model::Seat::FIRST, 1.0));
                let is_edited = controls.state(TronCommand::KeepOldBoard).is_enabled;
                let advice = if is_edited { "Enter rides the edited board" } else { advice };
                banner::paint_banner(&whole, &headline, advice, colour, focus);
            }
        });
    }
}

/// The headline over the board, what to do next, and their colour.
fn headline(session: &Session, palette: &Palette) -> Option<(String, &'static str, Rgb)> {
    let game = session.game();
    let result = |game: &Game| match (game.match_winner(), game.round.position().outcome()?) {
        (Some(seat), _) => Some((
            format!("{} wins the match, {}", game.title(seat), game.score()),
            "Enter for a rematch",
            palette.rider(seat),
        )),
        (None, Outcome::Win(seat)) => Some((
            format!("{} wins the round", game.title(seat)),
            "Enter for the next round",
            palette.rider(seat),
        )),
        (None, Outcome::Draw) => Some(("A draw".into(), "Enter for the next round", palette.text)),
    };
    if session.phase() == Phase::Paused {
        Some(("Paused".into(), "Enter resumes", palette.text))
    } else {
        result(game)
    }
}

/// Before the start, and while a step waits: who is where, with which keys, and going which way.
fn guide_the_riders(canvas: &Canvas, session: &Session, settings: &Settings) {
    let (game, people, awaited) = (session.game(), session.people(), session.awaited());
    let is_counting = matches!(session.phase(), Phase::Countdown(_));
    let is_first_turn = game.round.position().tick() == 0
        && !awaited.is_empty()
        && session.phase() == Phase::Running;
    for (seat, _) in game.round.position().riding() {
        let (place, colour) = (head_at(&game.round, seat, 1.0), canvas.palette.rider(seat));
        let centre = canvas.point(place);
        if awaited.contains(&seat) {
            canvas.painter.circle_stroke(
                centre,
                (0.75 * canvas.tile).max(11.0),
                (2.0, colour.solid()),
            );
        }
        if !(is_counting || is_first_turn) || !canvas.rect.contains(centre) {
            continue;
        }
        let intention = session.intention(seat).filter(|_| is_counting);
        if let Some(way) = intention {
            trails::paint_arrow(canvas, place, way, colour.solid());
        }
        let control = match people.iter().position(|&person| person == seat) {
            Some(person) => key_sets::describe_for(settings, person, people.len()),
            None => scoreboard::driver_name(&game.rider(seat).driver),
        };
        let distance = 0.6 * canvas.tile + 26.0;
        let is_below =
            intention == Some(Direction::North) || centre.y - distance - 20.0 < canvas.rect.top();
        let offset = vec2(0.0, if is_below { distance } else { -distance });
        banner::paint_tag(
            canvas,
            centre + offset,
            &format!("{}\n{control}", game.title(seat)),
            colour,
        );
    }
}

fn buttons(ui: &mut Ui, controls: &mut Controls, session: &Session) {
    let is_edited = controls.state(TronCommand::KeepOldBoard).is_enabled;
    let go = match session.phase() {
        _ if is_edited => Some("Ride the edited board"),
        Phase::Paused => Some("Resume"),
        Phase::Over if session.game().match_winner().is_some() => Some("Rematch"),
        Phase::Over => Some("Next round"),
        _ => session.can_skip().then_some("Skip to the end"),
    };
    if let Some(label) = go {
        ui.vertical_centered_justified(|ui| {
            let button =
                widgets::primary(ui, RichText::new(format!("{label}  (Enter)")).size(15.0));
            widgets::named(
                controls.custom(ui, TronCommand::Go, button.min_size(vec2(0.0, 34.0))),
                label,
            );
        });
    }
    if !matches!(session.phase(), Phase::Paused | Phase::Over) {
        return controls.wide_button(ui, TronCommand::Pause);
    }
    if controls.state(TronCommand::RestartOnBoard).is_enabled {
        let other = if is_edited { TronCommand::KeepOldBoard } else { TronCommand::RestartOnBoard };
        controls.wide_button(ui, other);
        widgets::hint(ui, "The board has changed. The score is kept either way.");
    }
    controls.wide_button(ui, TronCommand::Watch);
    controls.wide_button(ui, AppCommand::Save);
    controls.wide_button(ui, TronCommand::SetUp);
    ui.collapsing("More", |ui| {
        controls.wide_button(ui, TronCommand::EditBoard);
        position_buttons(ui, controls);
    });
}

pub fn position_buttons(ui: &mut Ui, controls: &mut Controls) {
    for command in [
        TronCommand::EditPosition,
        TronCommand::CopyPosition(Format::Dump),
        TronCommand::CopyPosition(Format::Line),
    ] {
        controls.wide_button(ui, command);
    }
}
