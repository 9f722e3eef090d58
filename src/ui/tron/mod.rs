//! The Tron view: the set-up, a match, and its replay.

mod commands;
mod controls;
mod match_screen;
mod replay_screen;
mod scoreboard;
mod setup_form;
mod setup_screen;
mod stage;

use std::path::PathBuf;
use std::time::Duration;

use egui::Ui;

use self::controls::Controls;
use self::replay_screen::ReplayScreen;
use self::stage::Stage;
use super::PlayRequest;
use super::command::Scope;
use super::shell::Shell;
use super::venue::Venue;
use crate::error::{Result, invalid};
use crate::job::Derived;
use crate::model::Board;
use crate::play::{Arena, Phase, Session, Speaker};
use crate::rules::{Game, Rider};
use crate::storage::{Library, Settings, Setup, built_in_boards, title_of};

enum Screen {
    SetUp,
    Match,
    Replay(Box<ReplayScreen>),
}

/// A round that begins as soon as its arena has been worked out.
struct Start {
    setup: Setup,
    keeps_the_score: bool,
}

pub struct TronView {
    screen: Screen,
    /// Where the next match would be.
    next: Venue,
    is_board_given: bool,
    arena: Derived<(Board, usize), Result<Arena>>,
    start: Option<Start>,
    pub(super) session: Option<Session>,
    /// Where the session is.
    current: Venue,
    /// Where `--record` saves each finished round.
    record: Option<PathBuf>,
    stage: Stage,
    controls: Controls,
    /// Opened with the first sound.
    speaker: Option<Speaker>,
    last_frame: f64,
}

impl TronView {
    pub fn new() -> Self {
        let board = &built_in_boards()[0];
        let venue = Venue::new(board.name.clone(), board.clone());
        Self {
            screen: Screen::SetUp,
            next: venue.clone(),
            is_board_given: false,
            arena: Derived::default(),
            start: None,
            session: None,
            current: venue,
            record: None,
            stage: Stage::default(),
            controls: Controls::default(),
            speaker: None,
            last_frame: 0.0,
        }
    }

    pub fn take_request(&mut self, request: PlayRequest, settings: &mut Settings) {
        if let Some(drivers) = request.drivers {
            settings.setup.riders = drivers.into_iter().map(Rider::new).collect();
        }
        settings.setup.pace = request.pace.unwrap_or(settings.setup.pace);
        self.record = request.record;
        let title = title_of(&request.board, &request.file);
        self.set_up(Venue { file: Some(request.file), ..Venue::new(title, request.board) });
    }

    pub fn set_up(&mut self, venue: Venue) {
        self.pause();
        (self.next, self.is_board_given) = (venue, true);
        self.screen = Screen::SetUp;
    }

    /// Someone who left a match to edit its board comes back to that match.
    pub fn come_back_with(&mut self, venue: Venue) {
        self.set_up(venue);
        if self.unfinished_match().is_some() && self.next.is_version_of(&self.current) {
            self.screen = Screen::Match;
        }
    }

    /// A saved game waits, paused, for Enter.
    pub fn open_game(&mut self, title: String, game: Game) -> Result<()> {
        let venue = Venue::new(title, game.round.board().clone());
        self.begin(game)?;
        (self.next, self.current, self.is_board_given) = (venue.clone(), venue, true);
        self.pause();
        Ok(())
    }

    pub fn begin(&mut self, game: Game) -> Result<()> {
        (self.session, self.screen) = (Some(Session::new(game)?), Screen::Match);
        self.controls.stop_rebinding();
        self.stage.clear_bursts();
        Ok(())
    }

    pub fn pause(&mut self) {
        self.start = None;
        self.controls.stop_rebinding();
        if let Some(session) = &mut self.session {
            session.pause();
        }
    }

    fn unfinished_match(&self) -> Option<&Session> {
        self.session.as_ref().filter(|session| session.game().match_winner().is_none())
    }

    /// Where the match is, while it is on the screen.
    fn phase(&self) -> Option<Phase> {
        self.session.as_ref().filter(|_| matches!(self.screen, Screen::Match)).map(Session::phase)
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.phase(), Some(Phase::Countdown(_) | Phase::Running | Phase::Skipping))
    }

    pub fn has_been_given_a_board(&self) -> bool {
        self.is_board_given
    }

    /// The one that is on the screen.
    pub fn venue(&self) -> &Venue {
        if matches!(self.screen, Screen::SetUp) { &self.next } else { &self.current }
    }

    /// The game as it is on the screen.
    pub fn game(&self) -> Option<&Game> {
        match &self.screen {
            Screen::SetUp => None,
            Screen::Match => self.session.as_ref().map(Session::game),
            Screen::Replay(screen) => Some(screen.replay.game()),
        }
    }

    pub fn scope(&self) -> Scope {
        if matches!(self.screen, Screen::Replay(_)) { Scope::Replay } else { Scope::Tron }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, library: &Library) {
        let now = ui.input(|input| input.time);
        let elapsed =
            Duration::from_secs_f64((now - std::mem::replace(&mut self.last_frame, now)).max(0.0));
        self.poll_gamepads(ui.ctx(), shell);
        if let Err(error) = self.prepare_arena(shell) {
            shell.notices.fail(error);
        }
        match &mut self.screen {
            Screen::SetUp => self.setup_screen(ui, shell, library),
            Screen::Match => self.match_screen(ui, shell, elapsed),
            Screen::Replay(screen) => {
                screen.show(ui, shell, &mut self.stage, &self.current.title, elapsed)
            }
        }
    }

    /// Placing the starts can take a while on a large board, so it runs in the background.
    fn prepare_arena(&mut self, shell: &Shell) -> Result<()> {
        let setup = match &self.start {
            Some(start) => &start.setup,
            None if matches!(self.screen, Screen::SetUp) => &shell.settings.setup,
            None => return Ok(()),
        };
        let wanted = (self.next.board.clone(), setup.riders.len());
        self.arena
            .update(&wanted, &shell.wake, |(board, riders)| Arena::new(board.clone(), *riders));
        let Some(arena) = self.arena.current(&wanted) else { return Ok(()) };
        let Some(Start { setup, keeps_the_score }) = self.start.take() else { return Ok(()) };
        let game = arena.as_ref().map_err(|cause| invalid!("{cause}"))?.game(&setup);
        self.begin(match &self.session {
            Some(session) if keeps_the_score => session.game().followed_by(game.round),
            _ => game,
        })?;
        self.current = self.next.clone();
        Ok(())
    }
}
