use std::time::Duration;

use egui::{Panel, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::mark_art::MarkArt;
use super::match_screen::{PANEL_WIDTH, position_buttons};
use super::round_art::{RoundArt, Scene, territory};
use super::{odds_graph, scoreboard};
use crate::bots::Mark;
use crate::job::{BackgroundCache, Jobs};
use crate::model::{Plane, Seat};
use crate::play::{
    Matches, PlayedRound, Replay, RoundReview, describe_mark, explain_mark, turning_point,
    turning_point_line,
};
use crate::rules::{Game, Position};
use crate::storage::Settings;
use crate::ui::canvas::{self, Tint};
use crate::ui::command::{AppCommand, State, TronCommand};
use crate::ui::controls::Controls;
use crate::ui::drop_down;
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::type_scale::{LARGE, SMALL_GAP};
use crate::ui::widgets;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub struct ReplayScreen {
    pub replay: Replay,
    pub title: String,
    round_art: RoundArt,
    shows_territory: bool,
    /// The tints of each rider's territory, and the ratio of their sizes.
    territory: BackgroundCache<Position, (Plane<Tint>, String)>,
    /// The mark on the move that comes next, while the replay stands still.
    mark: Option<MarkArt>,
    /// Whether to jump to the turning point once the review is done. Another command cancels this.
    awaits_turning_point: bool,
}

impl ReplayScreen {
    pub fn new(title: String, game: Game, jobs: &Jobs) -> Self {
        Self {
            replay: Replay::new(game),
            title,
            round_art: RoundArt::default(),
            shows_territory: false,
            territory: BackgroundCache::new(jobs, "Counting the territory"),
            mark: None,
            awaits_turning_point: false,
        }
    }

    /// The seat that a person takes over to try again in a round of bots.
    pub fn seat_to_take(&self) -> Seat {
        let riding = self.replay.game().round.position().riding().next().map(|(seat, _)| seat);
        self.mark.as_ref().map(|art| art.mark.seat).or(riding).unwrap_or(Seat::FIRST)
    }

    /// The request to keep the mark that is shown as a puzzle.
    pub fn puzzle_request(&self) -> Option<Request> {
        let title = self.title.clone();
        let before = Box::new(self.replay.game().round.clone());
        Some(Request::MakePuzzle { title, before, mark: self.mark.as_ref()?.mark.clone() })
    }

    /// The round of the match that comes after this one, or before it.
    pub fn other_round<'a>(&self, matches: &'a Matches, is_after: bool) -> Option<PlayedRound<'a>> {
        let wanted =
            self.replay.whole().round_number.checked_add_signed(if is_after { 1 } else { -1 })?;
        matches.rounds().into_iter().find(|round| round.game.round_number == wanted)
    }

    fn review_of<'a>(&self, matches: &'a Matches) -> Option<&'a RoundReview> {
        matches.coach.review_of(&self.replay.whole().round)
    }

    fn other_mark<'a>(&self, matches: &'a Matches, is_after: bool) -> Option<&'a Mark> {
        // Marks are ordered by tick and seat. While no mark is shown, the seat is `None`, which
        // sorts before all the marks of the next tick.
        let here = (self.replay.tick() + 1, self.mark.as_ref().map(|art| art.mark.seat));
        let mut marks = self.review_of(matches)?.so_far.marks.iter();
        let place = |mark: &Mark| (mark.tick, Some(mark.seat));
        if is_after {
            marks.find(|mark| place(mark) > here)
        } else {
            marks.rfind(|mark| place(mark) < here)
        }
    }

    fn go_to(&mut self, mark: &Mark) {
        self.replay.seek(mark.tick - 1);
        self.mark = Some(MarkArt::new(mark.clone(), &self.replay.game().round));
    }

    pub fn advance(&mut self, elapsed: Duration, matches: &Matches) {
        self.replay.advance(elapsed);
        if let Some(review) = self.review_of(matches) {
            self.follow_the_review(review);
        }
        if self.shows_territory {
            self.territory
                .update(self.replay.game().round.position(), |position| Ok(territory(position)));
        }
    }

    fn follow_the_review(&mut self, review: &RoundReview) {
        if self.awaits_turning_point && review.is_complete() {
            self.awaits_turning_point = false;
            if let Some(mark) = turning_point(self.replay.whole(), &review.so_far) {
                self.go_to(mark);
            }
        }
        let is_next =
            |mark: &Mark| mark.tick == self.replay.tick() + 1 && !self.replay.is_playing();
        self.mark.take_if(|art| !is_next(&art.mark));
        if let (None, Some(mark)) = (&self.mark, review.so_far.marks.iter().find(|it| is_next(it)))
        {
            self.go_to(mark);
        }
    }

    pub fn state(&self, command: TronCommand, matches: &Matches) -> State {
        match command {
            TronCommand::StepBack | TronCommand::ToStart => {
                State::enabled(self.replay.tick() > 0 || self.replay.is_playing())
            }
            TronCommand::StepOn | TronCommand::ToEnd => {
                State::enabled(self.replay.tick() < self.replay.last_tick())
            }
            TronCommand::Mark { is_after } => {
                State::enabled(self.other_mark(matches, is_after).is_some())
            }
            TronCommand::Round { is_after } => {
                State::enabled(self.other_round(matches, is_after).is_some())
            }
            TronCommand::KeepAsPuzzle => State::enabled(self.mark.is_some()),
            TronCommand::Territory => State::on(self.shows_territory),
            TronCommand::TryAgain => {
                State::enabled(self.replay.game().round.position().outcome().is_none())
            }
            _ => State::ENABLED,
        }
    }

    pub fn run(&mut self, command: TronCommand, matches: &Matches) {
        self.awaits_turning_point = command == TronCommand::TurningPoint;
        let replay = &mut self.replay;
        match command {
            TronCommand::TurningPoint => replay.seek(replay.last_tick()),
            TronCommand::Mark { is_after } => {
                if let Some(mark) = self.other_mark(matches, is_after) {
                    self.go_to(mark);
                }
            }
            TronCommand::PlayOrStop => replay.toggle(),
            TronCommand::StepBack => replay.seek(replay.tick().saturating_sub(1)),
            TronCommand::StepOn => replay.seek(replay.tick() + 1),
            TronCommand::ToStart => replay.seek(0),
            TronCommand::ToEnd => replay.seek(replay.last_tick()),
            TronCommand::Territory => self.shows_territory ^= true,
            _ => {}
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        matches: &Matches,
        settings: &Settings,
    ) {
        let review = self.review_of(matches);
        widgets::bar(ui, Panel::bottom("transport"), |ui| {
            let replay = &mut self.replay;
            let review = review.map(|review| &review.so_far);
            if let Some(tick) =
                odds_graph::show(ui, review, replay.game(), replay.tick(), replay.last_tick())
            {
                replay.seek(tick);
                ui.ctx().request_repaint();
            }
            odds_graph::legend(ui, review, replay.whole(), replay.tick());
            ui.horizontal_wrapped(|ui| self.transport(ui, controls));
        });
        if self.replay.is_playing() {
            ui.ctx().request_repaint();
        }
        let game = self.replay.game();
        let territory =
            self.territory.latest().into_iter().flatten().find(|_| self.shows_territory);
        widgets::side_panel(ui, Panel::right("match"), PANEL_WIDTH, |ui| {
            let whole = &self.replay.whole().round;
            match matches.practice().filter(|practice| practice.live.game().round == *whole) {
                Some(practice) => scoreboard::show_practice(ui, &self.title, game, practice.tick()),
                None => scoreboard::show(ui, &self.title, game),
            }
            if let Some(review) = review {
                coaching(ui, review, &self.replay, self.mark.as_ref());
            }
            ui.add_space(SMALL_GAP);
            ui.vertical_centered_justified(|ui| {
                let button =
                    widgets::primary(ui, RichText::new("Try again from here  (Enter)").size(LARGE));
                controls.custom(ui, TronCommand::TryAgain, button.min_size(vec2(0.0, 34.0)));
            });
            controls.wide_button(ui, TronCommand::TurningPoint);
            if self.mark.is_some() {
                controls.wide_button(ui, TronCommand::KeepAsPuzzle);
            }
            controls.wide_button(ui, AppCommand::Analyse);
            controls.wide_button(ui, TronCommand::CloseReplay);
            ui.collapsing("More", |ui| position_buttons(ui, controls));
            if let Some((_, ratio)) = territory {
                ui.label(format!("Territory {ratio}"));
            }
        });
        widgets::backdrop(ui, |ui| {
            let rect = canvas::surface(ui, controls, "The replay").rect;
            let scene = Scene {
                glide: self.replay.glide(),
                tints: territory
                    .map(|(tints, _)| tints)
                    .or(self.mark.as_ref().map(|art| &art.tints)),
                ..Scene::still(game)
            };
            for pane in self.round_art.paint(ui, rect, &scene, settings) {
                let is_still = settings.reduced_motion;
                if let Some(art) = &self.mark {
                    art.paint(&pane, ui, is_still);
                }
            }
        });
    }

    fn transport(&mut self, ui: &mut Ui, controls: &mut Controls) {
        controls.icon_button(ui, TronCommand::ToStart);
        controls.icon_button(ui, TronCommand::StepBack);
        controls.custom(
            ui,
            TronCommand::PlayOrStop,
            widgets::icon(if self.replay.is_playing() { icons::PAUSE } else { icons::PLAY }),
        );
        controls.icon_button(ui, TronCommand::StepOn);
        controls.icon_button(ui, TronCommand::ToEnd);

        let (tick, last) = (self.replay.tick(), self.replay.last_tick());
        ui.add_sized([84.0, 24.0], egui::Label::new(format!("{tick} of {last}")));
        for is_after in [false, true] {
            controls.icon_button(ui, TronCommand::Mark { is_after });
        }
        ui.add_space(SMALL_GAP);
        controls.icon_button(ui, TronCommand::Round { is_after: false });
        ui.label(format!("Round {}", self.replay.whole().round_number));
        controls.icon_button(ui, TronCommand::Round { is_after: true });
        ui.add_space(SMALL_GAP);
        let label = |speed: f32| format!("{speed} ×");
        let (speed, options) = (&mut self.replay.speed, SPEEDS.map(|speed| (speed, label(speed))));
        drop_down::show(ui, "Replay speed", 70.0, &label(*speed), speed, &options)
            .on_hover_text("Replay speed");
        controls.icon_button(ui, TronCommand::Territory);
    }
}

fn coaching(ui: &mut Ui, review: &RoundReview, replay: &Replay, mark: Option<&MarkArt>) {
    let game = replay.whole();
    match (mark, &review.failure) {
        (Some(MarkArt { mark, .. }), _) => {
            let words = format!("Next, at tick {}: {}", mark.tick, describe_mark(game, mark));
            ui.colored_label(odds_graph::colour_of(mark.kind, palette(ui)), words);
            ui.label(RichText::new(explain_mark(game, mark)).size(LARGE)).on_hover_text(
                "The dots show how it goes on, and green is what the better move gains",
            )
        }
        (None, Some(failure)) => ui.weak(format!("No review: {failure}")),
        (None, None) if review.is_complete() => {
            ui.label(turning_point_line(game, &review.so_far).unwrap_or_default())
        }
        (None, None) => ui.weak("Going over the round…"),
    };
}
