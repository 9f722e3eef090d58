//! All the views, and which is shown. Only that view gets input, is advanced and is painted.

use std::time::Duration;

use egui::{Context, Event, Ui};

use super::analysis::{self, AnalysisView};
use super::command::{ExploreCommand, Scope, View};
use super::controls::Controls;
use super::dialogs::Dialogs;
use super::editor::EditorView;
use super::endless::{self, EndlessView};
use super::explore::{self, ExploreView};
use super::friends::{CupView, StandingsView};
use super::library::LibraryView;
use super::notices::Notices;
use super::owners::Owners;
use super::pack::{PackView, level_bar};
use super::puzzle::PuzzleView;
use super::request::Request;
use super::theme::RiderLooks;
use super::tron::TronView;
use super::{menu_bar, tutorial_bar, window};
use crate::documents::{self, ChosenBoard, ChosenLevel};
use crate::error::Result;
use crate::job::Jobs;
use crate::model::Goal;
use crate::play::endless::{PuzzleWish, note_solution_shown};
use crate::play::{Analysis, lurd, rival};
use crate::puzzles::PuzzleKind;
use crate::rules::Game;
use crate::storage::{LoggedPuzzle, Setup};

pub struct Views {
    shown: View,
    pub library: LibraryView,
    pub pack: PackView,
    endless: EndlessView,
    pub editor: EditorView,
    pub explore: ExploreView,
    pub puzzle: PuzzleView,
    pub tron: TronView,
    pub analysis: AnalysisView,
    pub cup: CupView,
    pub standings: StandingsView,
    pub dialogs: Dialogs,
    pub notices: Notices,
}

impl Views {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            shown: View::Library,
            library: LibraryView::default(),
            pack: PackView::default(),
            endless: EndlessView::default(),
            editor: EditorView::new(jobs),
            explore: ExploreView::new(View::Library),
            puzzle: PuzzleView::default(),
            tron: TronView::new(jobs),
            analysis: AnalysisView::new(String::new(), View::Library),
            cup: CupView::default(),
            standings: StandingsView::new(View::Tron),
            dialogs: Dialogs::default(),
            notices: Notices::default(),
        }
    }

    pub fn shown(&self) -> View {
        self.shown
    }

    pub fn show(&mut self, view: View, owners: &mut Owners) {
        if view != View::Tron {
            owners.matches.pause();
        }
        if view == View::Library {
            self.pack.stop_arranging();
        }
        if view == View::Standings {
            // The analysis board is dropped when it is left, so the standings cannot return to it.
            let came_from = Some(self.shown).filter(|&it| it != View::Analysis);
            self.standings = StandingsView::new(came_from.unwrap_or(View::Tron));
        }
        self.cup.leave();
        owners.analysis.take_if(|_| view != View::Analysis);
        if view == View::Editor
            && let Some(tab) = owners.documents.tabs.active()
            && let Some(notice) = note_solution_shown(tab.board(), &mut owners.progress)
        {
            self.notices.add(notice);
        }
        self.shown = view;
    }

    /// Whether there is a position or a board on the screen to take to the analysis board.
    pub fn can_analyse(&self, owners: &Owners) -> bool {
        match self.shown {
            View::Editor => owners.documents.tabs.active().is_some(),
            shown => matches!(shown, View::Tron | View::TronPuzzle),
        }
    }

    pub fn analyse(&mut self, owners: &mut Owners) -> Result<()> {
        let Some(chosen) = self.board(owners) else { return Ok(()) };
        let study = match self.shown {
            View::Tron => self.tron.study_to_analyse(&owners.matches),
            View::TronPuzzle => owners.solo.study_the_puzzle(),
            _ => None,
        };
        if self.shown == View::Tron
            && let Some(notice) = note_solution_shown(&chosen.board, &mut owners.progress)
        {
            self.notices.add(notice);
        }
        let analysis = match study {
            Some(study) => Analysis::new(study, &owners.jobs)?,
            None => Analysis::of_board(chosen.board, &owners.jobs)?,
        };
        self.show_analysis(chosen.title, analysis, owners);
        Ok(())
    }

    pub fn show_analysis(&mut self, title: String, analysis: Analysis, owners: &mut Owners) {
        self.analysis = AnalysisView::new(title, self.shown);
        owners.analysis = Some(analysis);
        self.show(View::Analysis, owners);
    }

    /// Shows `view`. Explore and Tron take the board on the screen. If there is none, they keep
    /// their own, or else take the editor's.
    pub fn switch_to(&mut self, view: View, owners: &mut Owners) {
        let is_unused = match view {
            _ if view == self.shown => return,
            View::Explore => owners.solo.walk().is_none(),
            _ => !owners.matches.draft.is_chosen(),
        };
        let editors = || owners.documents.tabs.active().filter(|_| is_unused).map(ChosenBoard::of);
        match (view, self.board(owners).or_else(editors)) {
            (View::Explore, Some(chosen)) if chosen.tab.is_some() => {
                return owners.solo.try_out(chosen, None);
            }
            (View::Explore, Some(chosen)) => return owners.solo.begin(chosen, Goal::Explore),
            (View::Tron, Some(chosen)) => {
                self.tron.show_set_up();
                owners.matches.come_back_with(chosen);
            }
            _ => {}
        }
        self.show(view, owners);
    }

    pub fn scope(&self) -> Scope {
        match self.shown {
            View::Library => Scope::Library,
            View::Pack => Scope::Pack,
            View::Endless => Scope::Endless,
            View::Editor => Scope::Editor,
            View::Explore | View::TronPuzzle => Scope::Explore,
            View::Tron => self.tron.scope(),
            View::Analysis => Scope::Analysis,
            View::Cup => Scope::Cup,
            View::Standings => Scope::Standings,
        }
    }

    /// The board that is on the screen.
    pub fn board(&self, owners: &Owners) -> Option<ChosenBoard> {
        match self.shown {
            View::Library
            | View::Pack
            | View::Endless
            | View::Analysis
            | View::Cup
            | View::Standings => None,
            View::Editor => owners.documents.tabs.active().map(ChosenBoard::of),
            View::Explore | View::TronPuzzle => {
                owners.solo.attempt().map(|attempt| attempt.board.clone())
            }
            View::Tron => Some(self.tron.board(&owners.matches).clone()),
        }
    }

    /// The level of a pack that is being played.
    pub fn level<'a>(&self, owners: &'a Owners) -> Option<&'a ChosenLevel> {
        match self.shown {
            View::Explore | View::TronPuzzle => {
                owners.solo.attempt().and_then(|attempt| attempt.board.level_with(attempt.goal()))
            }
            View::Tron if !self.tron.is_setting_up() => owners.matches.plan()?.level(),
            _ => None,
        }
    }

    /// The generated puzzle that is being played.
    pub fn logged_puzzle<'a>(&self, owners: &'a Owners) -> Option<&'a LoggedPuzzle> {
        let attempt = owners.solo.attempt().filter(|_| self.scope() == Scope::Explore)?;
        attempt.logged(&owners.progress.get().puzzles)
    }

    /// Returns whether `event` was used.
    pub fn take(
        &mut self,
        ctx: &Context,
        event: &Event,
        controls: &mut Controls,
        owners: &mut Owners,
    ) -> bool {
        let Owners { matches, settings, documents, .. } = owners;
        let request = match (self.shown, event) {
            (View::Tron, _) => return self.tron.take_key(ctx, event, controls, matches, settings),
            (View::Cup, _) => return self.cup.menu.take_key(ctx, event),
            (View::Standings, _) => return self.standings.menu.take_key(ctx, event),
            (View::Analysis, _) => return analysis::take_key(ctx, event, controls, settings),
            (View::Explore, Event::Paste(text)) if let Some(ways) = lurd::read(text) => {
                Request::Follow(ways)
            }
            (View::Explore, Event::Copy) => ExploreCommand::CopyWalk.into(),
            (View::Explore | View::TronPuzzle, _) => {
                return explore::take_key(event, self.shown == View::Explore, controls, settings);
            }
            (View::Editor, Event::Paste(text)) if let Some(tab) = documents.tabs.active() => {
                Request::Paste(tab.id, text.clone(), None)
            }
            (_, Event::Paste(text)) => documents::DocumentRequest::import_text(text.clone()).into(),
            _ => return false,
        };
        controls.request(request);
        true
    }

    /// Lets `elapsed` pass in the view that is shown, and keeps its background work current.
    pub fn advance(
        &mut self,
        ctx: &Context,
        elapsed: Duration,
        controls: &mut Controls,
        owners: &mut Owners,
    ) {
        let next = self.logged_puzzle(owners).map(|puzzle| PuzzleWish::Next(puzzle.kind));
        let log = &owners.progress.get().puzzles;
        owners.puzzles.make_ahead(next, log);
        match self.shown {
            View::Endless => {
                let daily = PuzzleWish::Daily((owners.today)().date);
                owners.puzzles.make_ahead(
                    [daily].into_iter().chain(PuzzleKind::ALL.map(PuzzleWish::Next)),
                    log,
                )
            }
            View::Explore => self.explore.advance(ctx, &mut owners.solo, &owners.settings),
            View::Analysis => {
                if let Some(analysis) = &mut owners.analysis {
                    analysis.update();
                }
            }
            View::Tron => {
                owners.matches.draft.rival =
                    rival::fitting(owners.settings.rival, owners.progress.get());
                self.tron.advance(ctx, elapsed, &mut owners.matches, owners.library.listing())
            }
            View::Pack if let Some(pack) = owners.documents.packs.open() => owners
                .level_checks
                .update(self.pack.in_sight.iter().filter_map(|&index| pack.level(index))),
            View::Editor => self.editor.advance(ctx, controls, &mut owners.documents.tabs),
            View::Cup => {
                owners.matches.draft.listing = owners.library.listing().clone();
                self.cup.advance(&owners.matches)
            }
            View::Library | View::Pack | View::TronPuzzle | View::Standings => {}
        }
    }

    fn rider_looks(&self, Owners { matches, settings, analysis, .. }: &Owners) -> RiderLooks {
        let of_game = |game: &Game| RiderLooks::new(&game.riders, game.teams(), settings);
        let of_setup = |setup: &Setup| RiderLooks::new(&setup.riders, setup.teams(), settings);
        let looks = match self.shown {
            View::Tron if self.tron.is_setting_up() => Some(of_setup(&matches.draft.setup)),
            View::Tron => self.tron.game(matches).map(of_game),
            View::Analysis => analysis.as_ref().map(|it| of_game(it.game())),
            View::Cup => matches.next_in_cup().as_ref().map(of_setup),
            _ => None,
        };
        looks.unwrap_or_default()
    }

    pub fn paint(&mut self, ui: &mut Ui, controls: &mut Controls, owners: &Owners) {
        self.rider_looks(owners).install(ui.ctx());
        let hides_menus =
            self.shown == View::Tron && self.tron.hides_menus() && window::is_full_screen(ui.ctx());
        if !hides_menus {
            menu_bar::show(ui, controls, &owners.settings);
        }
        let tab = owners.tutorial.as_ref().and_then(|_| self.board(owners)?.tab);
        tutorial_bar::show(ui, controls, owners, self.shown, tab);
        if let Some(level) = self.level(owners) {
            level_bar::show(ui, controls, level, owners.progress.get());
        }
        let log = &owners.progress.get().puzzles;
        if let Some(puzzle) = self.logged_puzzle(owners) {
            endless::bar::show(ui, controls, puzzle, log);
        }
        let Owners { documents, stamps, settings, .. } = owners;
        match self.shown {
            View::Library => self.library.show(ui, controls, owners),
            View::Pack => self.pack.show(ui, controls, owners),
            View::Endless => self.endless.show(ui, controls, log, (owners.today)()),
            View::Editor => {
                level_bar::show_for_editing(ui, controls, documents.tabs.active());
                self.editor.show(ui, controls, &documents.tabs, stamps.listing(), settings)
            }
            View::Explore => self.explore.show(ui, controls, &owners.solo, settings),
            View::TronPuzzle => self.puzzle.show(ui, controls, &owners.solo, settings),
            View::Analysis => {
                if let Some(analysis) = &owners.analysis {
                    self.analysis.show(ui, controls, analysis, settings);
                }
            }
            View::Tron => self.tron.show(ui, controls, &owners.matches, settings),
            View::Cup => self.cup.show(ui, controls, &owners.matches, settings),
            View::Standings => self.standings.show(ui, controls, &owners.matches),
        }
    }
}
