//! When each command can run, and what the window's own commands do.

use egui::ViewportCommand;

use super::App;
use crate::error::Result;
use crate::play::Speaker;
use crate::storage::Settings;
use crate::ui::action::{Action, AfterSave, Output, TabSave, View};
use crate::ui::command::{AppCommand, Command, ExploreCommand, State, specs};
use crate::ui::dialogs::{CommandPalette, NewBoard, OpenFile, SaveFile, ShortcutSheet};
use crate::ui::theme::SCALE_STEP;
use crate::ui::venue::Venue;

impl App {
    pub(super) fn state(&self, command: Command, is_in_scope: bool) -> State {
        match command {
            _ if !is_in_scope => State::default(),
            Command::App(command) => self.own_state(command),
            Command::Editor(command) => self.editor.state(command),
            Command::Explore(command) => {
                self.explore.as_ref().map(|explore| explore.state(command)).unwrap_or_default()
            }
            Command::Tron(command) => self.tron.state(command),
        }
    }

    /// Does nothing unless the command is enabled.
    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        let here = self.scope();
        let is_in_scope =
            specs().any(|(scope, spec)| spec.command == command && scope.includes(here));
        match command {
            _ if !self.state(command, is_in_scope).is_enabled => {}
            Command::App(command) => self.run_own(command)?,
            Command::Editor(command) => self.editor.run(command, &self.ctx, &mut self.shell)?,
            Command::Explore(ExploreCommand::Leave) => {
                self.view = self.explore.take().map_or(View::Library, |explore| explore.came_from);
            }
            Command::Explore(command) => {
                if let Some(explore) = &mut self.explore {
                    explore.run(command, &mut self.shell);
                }
            }
            Command::Tron(command) => self.tron.run(command, &mut self.shell)?,
        }
        Ok(())
    }

    fn own_state(&self, command: AppCommand) -> State {
        use AppCommand::*;
        let settings = &self.shell.settings;
        let has_board = self.editor.workspace.active().is_some();
        match command {
            Save | SaveAs => State::enabled(match self.view {
                View::Editor => has_board,
                View::Tron => self.tron.game().is_some(),
                View::Library | View::Explore => false,
            }),
            Export(_) | CloseTab => State::enabled(has_board),
            Show(View::Explore) => State {
                is_enabled: has_board || self.explore.is_some() || self.view == View::Tron,
                is_on: self.view == View::Explore,
            },
            Show(view) => State::on(self.view == view),
            FullScreen => State::on(self.is_full_screen()),
            Theme(theme) => State::on(settings.theme == theme),
            GridLines => State::on(settings.grid_lines),
            ReducedMotion => State::on(settings.reduced_motion),
            Mute => State { is_enabled: Speaker::IS_BUILT_IN, is_on: settings.muted },
            LargerInterface => State::enabled(settings.scale < *Settings::SCALES.end()),
            SmallerInterface => State::enabled(settings.scale > *Settings::SCALES.start()),
            New | Open | Quit | NormalInterface | Palette | Shortcuts => State::ENABLED,
        }
    }

    fn run_own(&mut self, command: AppCommand) -> Result<()> {
        use AppCommand::*;
        let is_full_screen = self.is_full_screen();
        let (shell, tab) = (&mut self.shell, self.editor.workspace.active());
        let settings = &mut shell.settings;
        let rescaled = |scale: f32| scale.clamp(*Settings::SCALES.start(), *Settings::SCALES.end());
        let save = tab.map(|tab| TabSave { tab: tab.id, then: AfterSave::Stay });
        match command {
            New => shell.ask(NewBoard::new()),
            Open => shell.ask(OpenFile::new(shell)),
            Save | SaveAs if self.view == View::Tron => {
                if let Some(game) = self.tron.game() {
                    let title = format!("{} game", self.tron.venue().title);
                    shell.ask(SaveFile::new(
                        Output::Game(Box::new(game.clone())),
                        &title,
                        &shell.folders.saves,
                    ));
                }
            }
            Save => shell.actions.extend(save.map(Action::Save)),
            SaveAs => shell.actions.extend(save.map(Action::SaveAs)),
            Export(format) => {
                if let Some(tab) = tab {
                    let folder = tab.document.file().and_then(|(file, _)| file.parent());
                    let output = Output::Export(tab.board().clone(), format);
                    shell.ask(SaveFile::new(
                        output,
                        &tab.document.title(),
                        folder.unwrap_or(&shell.folders.saves),
                    ));
                }
            }
            CloseTab => shell.actions.extend(tab.map(|tab| Action::CloseTab(tab.id))),
            Quit => self.quit(),
            Show(view) => self.switch_to(view),
            FullScreen => self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full_screen)),
            Theme(theme) => settings.theme = theme,
            GridLines => settings.grid_lines ^= true,
            ReducedMotion => settings.reduced_motion ^= true,
            Mute => settings.muted ^= true,
            LargerInterface => settings.scale = rescaled(settings.scale + SCALE_STEP),
            SmallerInterface => settings.scale = rescaled(settings.scale - SCALE_STEP),
            NormalInterface => settings.scale = 1.0,
            Palette => shell.ask(CommandPalette::default()),
            Shortcuts => shell.ask(ShortcutSheet),
        }
        Ok(())
    }

    fn is_full_screen(&self) -> bool {
        self.ctx.input(|input| input.viewport().fullscreen == Some(true))
    }

    /// Explore and Tron take the board that is on the screen. Without one they are as they were.
    fn switch_to(&mut self, view: View) {
        let is_unused = if view == View::Explore {
            self.explore.is_none()
        } else {
            !self.tron.has_been_given_a_board()
        };
        let venue = match (self.view, &self.explore) {
            (here, _) if here == view => None,
            (View::Explore, Some(explore)) => Some(explore.venue.clone()),
            (View::Tron, _) => Some(self.tron.venue().clone()),
            (here, _) if here == View::Editor || is_unused => {
                self.editor.workspace.active().map(Venue::of)
            }
            _ => None,
        };
        match (view, venue) {
            (View::Explore, Some(venue)) => return self.visit(venue, view),
            (View::Tron, Some(venue)) => self.tron.come_back_with(venue),
            _ => {}
        }
        self.show(view);
    }

    pub(super) fn show(&mut self, view: View) {
        if view != View::Tron {
            self.tron.pause();
        }
        self.view = view;
    }
}
