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

use egui::Ui;

use self::controls::Controls;
use self::replay_screen::ReplayScreen;
use self::stage::Stage;
use super::PlayRequest;
use super::command::Scope;
use super::shell::Shell;
use crate::error::Result;
use crate::job::Derived;
use crate::model::Board;
use crate::play::{Arena, Phase, Session, Speaker};
use crate::rules::{Game, Rider};
use crate::storage::{Library, Settings, built_in_boards};

enum Screen {
    SetUp,
    Match,
    Replay(Box<ReplayScreen>),
}

/// What to do as soon as the arena has been worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    NewMatch,
    KeepingTheScore,
}

pub struct TronView {
    screen: Screen,
    /// The board of the set-up. A match keeps its own.
    board: Board,
    board_title: String,
    is_board_given: bool,
    arena: Derived<(Board, usize), Result<Arena, String>>,
    start: Option<Start>,
    pub(super) session: Option<Session>,
    match_title: String,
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
        let board = built_in_boards()[0].clone();
        Self {
            screen: Screen::SetUp,
            board_title: board.name.clone(),
            board,
            is_board_given: false,
            arena: Derived::default(),
            start: None,
            session: None,
            match_title: String::new(),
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
        self.set_up(request.title, request.board);
    }

    pub fn set_up(&mut self, title: String, board: Board) {
        self.pause();
        (self.board_title, self.board, self.is_board_given) = (title, board, true);
        self.screen = Screen::SetUp;
    }

    /// Someone who left a match to edit its board comes back to that match.
    pub fn come_from_editor(&mut self, title: String, board: Board) {
        self.set_up(title, board);
        if self.unfinished_match().is_some() && self.board_title == self.match_title {
            self.screen = Screen::Match;
        }
    }

    /// A saved game waits, paused, for Enter.
    pub fn open_game(&mut self, title: String, game: Game) -> Result<()> {
        let board = game.round.board().clone();
        let session = Session::new(game)?;
        self.set_up(title, board);
        self.begin(session);
        self.pause();
        Ok(())
    }

    fn begin(&mut self, session: Session) {
        if *session.game().round.board() == self.board {
            self.match_title = self.board_title.clone();
        }
        (self.session, self.screen) = (Some(session), Screen::Match);
        self.stage.clear_bursts();
    }

    pub fn pause(&mut self) {
        self.start = None;
        self.session.iter_mut().for_each(Session::pause);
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

    pub fn title(&self) -> &str {
        if matches!(self.screen, Screen::SetUp) { &self.board_title } else { &self.match_title }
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
        let elapsed = std::time::Duration::from_secs_f64(
            (now - std::mem::replace(&mut self.last_frame, now)).max(0.0),
        );
        self.poll_gamepads(ui.ctx(), shell);
        if let Err(error) = self.prepare_arena(shell) {
            shell.notices.fail(error);
        }
        match &mut self.screen {
            Screen::SetUp => self.setup_screen(ui, shell, library),
            Screen::Match => self.match_screen(ui, shell, elapsed),
            Screen::Replay(screen) => {
                screen.show(ui, shell, &mut self.stage, &self.match_title, elapsed)
            }
        }
    }

    /// Placing the starts can take a while on a large board, so it runs in the background.
    fn prepare_arena(&mut self, shell: &Shell) -> Result<()> {
        let setup = &shell.settings.setup;
        let riders = match (self.start, &self.session) {
            (Some(Start::KeepingTheScore), Some(session)) => session.game().riders.len(),
            (None, _) if !matches!(self.screen, Screen::SetUp) => return Ok(()),
            _ => setup.riders.len(),
        };
        let wanted = (self.board.clone(), riders);
        self.arena.update(&wanted, &shell.wake, |(board, riders)| {
            Arena::new(board.clone(), *riders).map_err(|error| error.to_string())
        });
        let Some(arena) = self.arena.current(&wanted) else { return Ok(()) };
        let Some(start) = self.start.take() else { return Ok(()) };
        let arena = arena.as_ref().map_err(|cause| crate::error::invalid!("{cause}"))?;
        let session = match (start, &self.session) {
            (Start::KeepingTheScore, Some(session)) => {
                let setup = crate::storage::Setup {
                    riders: session.game().riders.clone(),
                    ..setup.clone()
                };
                session.next_round(arena.game(&setup).round)?
            }
            _ => Session::new(arena.game(setup))?,
        };
        self.begin(session);
        Ok(())
    }
}
