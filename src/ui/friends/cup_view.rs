use egui::{Frame, Panel, Ui};

use super::cup_board;
use super::cup_form::CupForm;
use super::fireworks::Fireworks;
use super::standings_view::taking_back;
use crate::dice::Dice;
use crate::play::{CupDraft, Matches};
use crate::storage::{LogChange, MatchLog, Settings};
use crate::ui::command::{AppCommand, CupCommand, State, View};
use crate::ui::controls::Controls;
use crate::ui::dialogs::{Confirmation, Dialogs};
use crate::ui::row_menu::{Menu, MenuRows, stepped};
use crate::ui::{canvas, widgets};

/// The cup, or the form for a new one.
#[derive(Default)]
pub struct CupView {
    pub menu: Menu,
    form: Option<CupForm>,
    fireworks: Option<Fireworks>,
    /// The match that the user has stepped to, in place of the next one.
    looked_at: Option<usize>,
}

impl CupView {
    /// Resets the view, but keeps what has been entered in the form.
    pub fn leave(&mut self) {
        self.menu = Menu::default();
        self.fireworks = None;
        self.looked_at = None;
    }

    pub fn celebrate(&mut self) {
        self.fireworks = Some(Fireworks::default());
    }

    pub fn advance(&mut self, Matches { friends, draft, .. }: &Matches) {
        // A new cup must not take the place of one that is being played.
        self.form.take_if(|_| friends.log().open_cup().is_some());
        if friends.log().cup.is_none() && self.form.is_none() {
            self.form = Some(CupForm::new(CupDraft::new(&draft.setup, draft.listed_boards())));
        }
    }

    pub fn state(&self, command: CupCommand, log: &MatchLog) -> State {
        State::enabled(match command {
            CupCommand::Start => self.form.is_some(),
            CupCommand::Ride | CupCommand::GiveUp => log.open_cup().is_some(),
            CupCommand::TakeBack => self.form.is_none() && log.last_of_the_cup().is_some(),
            CupCommand::New => self.form.is_none() && log.open_cup().is_none(),
            CupCommand::Leave => true,
        })
    }

    pub fn run(
        &mut self,
        command: CupCommand,
        controls: &mut Controls,
        dialogs: &mut Dialogs,
        matches: &mut Matches,
    ) {
        self.leave();
        let log = matches.friends.log();
        match command {
            CupCommand::Start => {
                let cup = self
                    .form
                    .as_ref()
                    .map(|form| form.draft.drawn(&mut Dice::new(Dice::fresh_seed())));
                controls.request(LogChange::SetCup(cup.map(Box::new)));
            }
            CupCommand::Ride => matches.ride_in_cup(),
            CupCommand::TakeBack => {
                if let Some(last) = log.last_of_the_cup() {
                    dialogs.open(taking_back(last));
                }
            }
            CupCommand::GiveUp => dialogs.open(Confirmation::new(
                "Give up this cup?",
                "Nobody wins it, and its matches stay in the standings. Leaving it for now costs \
                 nothing.",
                "Yes, give up",
                || LogChange::SetCup(None).into(),
            )),
            CupCommand::New => self.form = CupDraft::like_the_last(log).map(CupForm::new),
            CupCommand::Leave => controls.request(AppCommand::QuickMatch),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        matches: &Matches,
        settings: &Settings,
    ) {
        let cup = matches.friends.log().cup.as_ref().filter(|_| self.form.is_none());
        let (played, all) =
            cup.map_or((0, 1), |cup| (cup.scores.len(), cup.schedule().fixtures.len()));
        let marked = self.looked_at.unwrap_or(played).min(all - 1);
        let width = if self.form.is_some() { 330.0 } else { 250.0 };
        widgets::side_panel(ui, Panel::left("cup"), width, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            self.menu.show(ui, controls, |ui, rows| {
                match &mut self.form {
                    Some(form) => {
                        rows.main(ui, CupCommand::Start, "Start the cup");
                        form.rows(ui, rows, &matches.draft);
                    }
                    None => {
                        rows_of_a_cup(ui, rows, matches);
                        let value = format!("match {}", marked + 1);
                        let step =
                            rows.choice(ui, "Look at", &value, "Scrolls the list of matches");
                        self.looked_at =
                            (step != 0).then(|| stepped(marked, step, all)).or(self.looked_at);
                    }
                }
                rows.command(ui, AppCommand::Show(View::Standings));
                rows.command(ui, CupCommand::Leave);
            });
        });
        widgets::backdrop(ui, |ui| {
            let headline = cup.map_or("A new cup".into(), cup_board::headline);
            let rect =
                canvas::surface(ui, controls, &format!("{headline}. {}", self.menu.description))
                    .rect;
            Frame::new().inner_margin(18).show(ui, |ui| match (&mut self.form, cup) {
                (Some(form), _) => form.preview(ui, &matches.draft.listing),
                (None, Some(cup)) => cup_board::show(ui, cup, marked, matches, settings),
                (None, None) => {}
            });
            if let Some(fireworks) = self.fireworks.as_mut().filter(|_| !settings.reduced_motion) {
                fireworks.paint(ui, rect);
            }
        });
    }
}

fn rows_of_a_cup(ui: &mut Ui, rows: &mut MenuRows, matches: &Matches) {
    match matches.begun_in_cup() {
        _ if matches.friends.log().open_cup().is_none() => {
            rows.main(ui, CupCommand::New, "A new cup")
        }
        Some((_, begun)) => {
            rows.main(ui, CupCommand::Ride, &format!("Go on at {}", begun.game.score()))
        }
        None => rows.main(ui, CupCommand::Ride, "Ride"),
    }
    rows.command(ui, CupCommand::TakeBack);
    rows.command(ui, CupCommand::GiveUp);
}
