use std::time::Duration;

use egui::{Context, Event, Ui};

use super::match_screen::MatchScreen;
use super::pads;
use super::replay_screen::ReplayScreen;
use super::setup_screen::SetupScreen;
use crate::devices::Gamepads;
use crate::dice::Dice;
use crate::documents::{self, ChosenBoard};
use crate::editor::Document;
use crate::error::Result;
use crate::generate::Recipe;
use crate::job::Jobs;
use crate::play::{Matches, Phase, Session};
use crate::rules::Game;
use crate::storage::{Listing, Settings, Setup};
use crate::ui::command::{Scope, State, TronCommand};
use crate::ui::controls::Controls;
use crate::ui::key_sets;
use crate::ui::request::Request;

enum Screen {
    SetUp(Box<SetupScreen>),
    Match(Box<MatchScreen>),
    Replay(Box<ReplayScreen>),
}

/// Which of the Tron screens is shown. The match itself belongs to [`Matches`], and is paused on
/// every screen but its own.
pub struct TronView {
    jobs: Jobs,
    screen: Screen,
    /// Opened when the view is first shown.
    gamepads: Option<Gamepads>,
}

impl TronView {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), screen: Screen::SetUp(Box::default()), gamepads: None }
    }

    pub fn show_set_up(&mut self) {
        self.screen = Screen::SetUp(Box::default());
    }

    pub fn show_match(&mut self) {
        match &mut self.screen {
            Screen::Match(screen) => screen.round_art.clear_bursts(),
            _ => self.screen = Screen::Match(Box::default()),
        }
    }

    /// For each frame in which the keyboard belongs to something else.
    pub fn release_keys(&mut self, matches: &mut Matches) {
        matches.pause();
        if let Screen::SetUp(screen) = &mut self.screen {
            screen.key_table.stop_rebinding();
        }
    }

    /// The one that is on the screen.
    pub fn board<'a>(&self, matches: &'a Matches) -> &'a ChosenBoard {
        matches.board().filter(|_| !self.is_setting_up()).unwrap_or(matches.next.board())
    }

    /// The game as it is on the screen.
    pub fn game<'a>(&'a self, matches: &'a Matches) -> Option<&'a Game> {
        match &self.screen {
            Screen::SetUp(_) => None,
            Screen::Match(_) => matches.session().map(Session::game),
            Screen::Replay(screen) => Some(screen.replay.game()),
        }
    }

    pub fn scope(&self) -> Scope {
        if matches!(self.screen, Screen::Replay(_)) { Scope::Replay } else { Scope::Tron }
    }

    fn is_setting_up(&self) -> bool {
        matches!(self.screen, Screen::SetUp(_))
    }

    pub fn state(&self, command: TronCommand, matches: &Matches) -> State {
        use TronCommand::*;
        let is_setting_up = self.is_setting_up();
        let session = matches.session().filter(|_| !is_setting_up);
        State::enabled(match (command, &self.screen) {
            (Go, _) => session.is_none_or(|session| !session.is_under_way() || session.can_skip()),
            (Pause, _) => session.is_some_and(|session| session.phase() != Phase::Over),
            (OnePlayer | TwoPlayers | RandomArena, _) => is_setting_up,
            (BackToMatch, _) => is_setting_up && matches.undecided().is_some(),
            (RestartOnBoard, _) => !matches.is_under_way() && matches.has_new_board(),
            (KeepOldBoard, _) => !is_setting_up && matches.has_edited_board(),
            (SetUp | EditPosition | CopyPosition(_), _) => !is_setting_up,
            (Watch, _) => self.game(matches).is_some_and(|game| game.round.position().tick() > 0),
            (EditBoard, _) => true,
            (_, Screen::Replay(screen)) => return screen.state(command),
            _ => false,
        })
    }

    pub fn run(
        &mut self,
        command: TronCommand,
        controls: &mut Controls,
        matches: &mut Matches,
        setup: &Setup,
    ) -> Result<()> {
        use TronCommand::*;
        match (command, self.game(matches).cloned()) {
            (Go, None) => matches.begin(setup.clone()),
            (Pause, _) if matches.is_under_way() => matches.pause(),
            (Go, _) if matches.has_edited_board() => matches.restart_on_new_board(setup),
            (Go | Pause | KeepOldBoard, _) => matches.go_on(),
            (OnePlayer, _) => matches.begin(setup.with_riders_of(Setup::one_player())),
            (TwoPlayers, _) => matches.begin(setup.with_riders_of(Setup::two_players())),
            (RandomArena, _) => {
                let board =
                    Recipe::random_arena(Dice::fresh_seed(), setup.riders.len()).generate()?;
                matches.choose_board(ChosenBoard::new(board.details.name.to_string(), board));
            }
            (BackToMatch | CloseReplay, _) => self.show_match(),
            (RestartOnBoard, _) => matches.restart_on_new_board(setup),
            (SetUp, _) => {
                matches.pause();
                self.show_set_up();
            }
            (EditBoard, _) => {
                controls.request(documents::Request::Show(Box::new(self.board(matches).clone())))
            }
            (Watch, Some(game)) => {
                matches.pause();
                self.screen = Screen::Replay(Box::new(ReplayScreen::new(game, &self.jobs)));
            }
            (EditPosition, Some(game)) => {
                let mut board = game.round.to_board();
                let (title, tick) = (&self.board(matches).title, game.round.position().tick());
                board.set_name(&format!("{title} at tick {tick}"));
                controls.request(documents::Request::Add(Box::new(Document::unsaved(board))));
            }
            (CopyPosition(format), Some(game)) => {
                controls.request(Request::CopyAsText(Box::new(game.round.to_board()), format))
            }
            (TakeOver, Some(game)) => matches.take_over(game),
            _ => {
                if let Screen::Replay(screen) = &mut self.screen {
                    screen.run(command);
                }
            }
        }
        Ok(())
    }

    /// Returns whether `event` was a key for steering, or for rebinding.
    pub fn take_key(
        &mut self,
        event: &Event,
        controls: &mut Controls,
        matches: &mut Matches,
        settings: &mut Settings,
    ) -> bool {
        if let Screen::SetUp(screen) = &mut self.screen {
            return screen.key_table.take_key(event, controls, settings);
        }
        let session = matches.session_mut().filter(|session| session.is_under_way());
        let Some((session, steer)) = session.zip(key_sets::steer(settings, event)) else {
            return false;
        };
        if !steer.is_repeat {
            session.steer_with(steer.set, steer.direction);
        }
        true
    }

    /// Lets `elapsed` pass on the screen that is shown.
    pub fn advance(
        &mut self,
        ctx: &Context,
        elapsed: Duration,
        controls: &mut Controls,
        matches: &mut Matches,
        setup: &Setup,
    ) {
        pads::poll(self.gamepads.get_or_insert_with(Gamepads::open), ctx, controls, matches);
        match &mut self.screen {
            Screen::SetUp(_) => matches.next.place(setup.riders.len()),
            _ if matches.session().is_none() => self.show_set_up(),
            Screen::Match(_) => matches.advance(elapsed),
            Screen::Replay(screen) => screen.replay.advance(elapsed),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        matches: &Matches,
        listing: &Listing,
        settings: &mut Settings,
    ) {
        let title = &self.board(matches).title;
        match (&mut self.screen, matches.session()) {
            (Screen::SetUp(screen), _) => screen.show(ui, controls, matches, listing, settings),
            (Screen::Match(screen), Some(session)) => {
                screen.show(ui, controls, title, session, settings)
            }
            (Screen::Match(_), None) => {}
            (Screen::Replay(screen), _) => screen.show(ui, controls, title, settings),
        }
    }
}
