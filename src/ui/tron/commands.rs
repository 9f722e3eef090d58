//! When the Tron view's commands can run, and what they do.

use super::replay_screen::ReplayScreen;
use super::{Screen, Start, TronView};
use crate::dice::Dice;
use crate::editor::Document;
use crate::error::Result;
use crate::generate::Recipe;
use crate::play::{Phase, Session, rematch};
use crate::rules::Driver;
use crate::storage::{Recovered, Setup};
use crate::ui::action::{Action, View};
use crate::ui::command::{State, TronCommand};
use crate::ui::shell::Shell;
use crate::ui::venue::Venue;

impl TronView {
    pub fn state(&self, command: TronCommand) -> State {
        use TronCommand::*;
        let is_setting_up = matches!(self.screen, Screen::SetUp);
        let has_moves = self.game().is_some_and(|game| game.round.position().tick() > 0);
        let is_board_new = || {
            self.unfinished_match()
                .is_some_and(|session| *session.game().round.board() != self.next.board)
        };
        match (command, &self.screen) {
            (Go, _) => State::enabled(
                !self.is_under_way() || self.session.as_ref().is_some_and(Session::can_skip),
            ),
            (Pause, _) => State::enabled(self.phase().is_some_and(|phase| phase != Phase::Over)),
            (OnePlayer | TwoPlayers | RandomArena, _) => State::enabled(is_setting_up),
            (BackToMatch, _) => State::enabled(is_setting_up && self.unfinished_match().is_some()),
            (RestartOnBoard, _) => State::enabled(!self.is_under_way() && is_board_new()),
            (SetUp | EditPosition | CopyPosition(_), _) => State::enabled(!is_setting_up),
            (Watch, _) => State::enabled(has_moves),
            (EditBoard, _) => State::ENABLED,
            (_, Screen::Replay(screen)) => screen.state(command),
            _ => State::default(),
        }
    }

    pub fn run(&mut self, command: TronCommand, shell: &mut Shell) -> Result<()> {
        use TronCommand::*;
        let (setup, game) = (&shell.settings.setup, self.game().cloned());
        match (command, game) {
            (Go, _) => self.go(shell),
            (Pause, _) if self.is_under_way() => self.pause(),
            (Pause, _) => self.go(shell),
            (OnePlayer | TwoPlayers, _) => {
                let quick =
                    if command == OnePlayer { Setup::one_player() } else { Setup::two_players() };
                let setup = Setup { riders: quick.riders, first_to: quick.first_to, ..*setup };
                self.start = Some(Start { setup, keeps_the_score: false });
            }
            (RandomArena, _) => {
                let board =
                    Recipe::random_arena(Dice::fresh_seed(), setup.riders.len()).generate()?;
                self.set_up(Venue::new(board.name.clone(), board));
            }
            (BackToMatch | CloseReplay, _) => self.screen = Screen::Match,
            (RestartOnBoard, _) => {
                let riders =
                    self.session.iter().flat_map(|session| session.game().riders.clone()).collect();
                self.start =
                    Some(Start { setup: Setup { riders, ..*setup }, keeps_the_score: true });
            }
            (SetUp, _) => self.set_up(self.next.clone()),
            (EditBoard, _) => {
                shell.emit(Action::Visit(Box::new(self.venue().clone()), View::Editor))
            }
            (Watch, Some(game)) => {
                self.pause();
                self.stage.clear_bursts();
                self.screen = Screen::Replay(Box::new(ReplayScreen::new(game)));
            }
            (EditPosition, Some(game)) => {
                let mut board = game.round.to_board();
                board.set_name(&format!(
                    "{} at tick {}",
                    self.current.title,
                    game.round.position().tick()
                ));
                shell.emit(Action::OpenTab(Box::new(Document::unsaved(Recovered {
                    board,
                    file: None,
                }))));
            }
            (CopyPosition(format), Some(game)) => shell.copy_as_text(game.round.to_board(), format),
            (TakeOver, Some(mut game)) => {
                // Taking over a game between bots means taking the first seat.
                if !game.riders.iter().any(|rider| rider.driver.is_human()) {
                    game.riders[0].driver = Driver::Human;
                }
                self.begin(game)?;
            }
            _ => {
                if let Screen::Replay(screen) = &mut self.screen {
                    screen.run(command);
                }
            }
        }
        Ok(())
    }

    fn go(&mut self, shell: &mut Shell) {
        match (self.phase(), &mut self.session) {
            (Some(Phase::Over), Some(session)) => {
                let game = session.game().clone();
                shell.work_on(game.round.board().grid.size(), "Preparing the round", move || {
                    Ok(Action::Ride(Box::new(rematch(&game))))
                });
            }
            (Some(Phase::Paused), Some(session)) => session.resume(),
            (Some(_), Some(session)) => session.skip(),
            _ => {
                self.start =
                    Some(Start { setup: shell.settings.setup.clone(), keeps_the_score: false });
            }
        }
    }
}
