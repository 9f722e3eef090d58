//! Whether each command is enabled, and running it. A view's own commands are passed to that view.

use egui::{Context, ViewportCommand};

use super::command::{self, AppCommand, Command, ExploreCommand, Preference, Spec, State, View};
use super::controls::Controls;
use super::dialogs::{
    About, CommandPalette, Confirmation, ExportPicture, ManualReader, NewBoard, OpenFile,
    PackDetails, ShortcutSheet,
};
use super::owners::Owners;
use super::request::Request;
use super::views::Views;
use super::{preferences, window};
use crate::documents::{self, ChosenBoard, Purpose, Quit, Save};
use crate::editor::{Operation, TabId};
use crate::error::Result;
use crate::formats::{Format, PictureStyle};
use crate::model::{Direction, TileFlags};
use crate::notice::Notice;
use crate::play::endless::PuzzleWish;
use crate::play::{Analysis, Continuation, SoundCue, Tutorial, lurd};
use crate::storage::{Ending, LoggedPuzzle};

pub fn state(spec: &Spec, ctx: &Context, views: &Views, owners: &Owners) -> State {
    let tabs = &owners.documents.tabs;
    let state = match spec.command {
        _ if !spec.scope.includes(views.scope()) => None,
        Command::App(command) => Some(own_state(command, ctx, views, owners)),
        Command::Preference(preference) => {
            Some(preferences::state(preference, ctx, &owners.settings))
        }
        Command::Library(command) => Some(views.library.state(command, &owners.library)),
        Command::Pack(command) => views.pack.state(command, &owners.documents.packs),
        Command::Tool(command) => tabs.active().map(|_| views.editor.toolbox.state(command)),
        Command::Editor(command) => Some(views.editor.state(command, tabs)),
        Command::Explore(ExploreCommand::LastChance) => {
            owners.solo.steps_to_last_chance().map(|_| State::ENABLED)
        }
        Command::Explore(ExploreCommand::KeepIntended) => intention(owners).map(|_| State::ENABLED),
        Command::Explore(ExploreCommand::CopyWalk) => {
            owners.solo.walk().map(|walk| State::enabled(walk.steps_taken() > 0))
        }
        Command::Explore(command) => owners.solo.attempt().map(|attempt| {
            State::enabled(command.action().is_none_or(|action| attempt.play.allows(action)))
        }),
        Command::Tron(command) => Some(views.tron.state(command, &owners.matches)),
        Command::Analysis(command) => {
            owners.analysis.as_ref().map(|it| State::enabled(it.allows(command)))
        }
        Command::Cup(command) => Some(views.cup.state(command, owners.matches.friends.log())),
        Command::Standings(command) => Some(views.standings.state(command, &owners.matches)),
    };
    state.unwrap_or_default()
}

fn intention(owners: &Owners) -> Option<(TabId, Vec<Direction>)> {
    owners.solo.attempt()?.new_intention(&owners.documents.tabs)
}

fn own_state(command: AppCommand, ctx: &Context, views: &Views, owners: &Owners) -> State {
    use AppCommand::*;
    let has_board = owners.documents.tabs.active().is_some();
    let shown = views.shown();
    match command {
        Save | SaveAs => State::enabled(match shown {
            View::Editor => has_board,
            View::Tron => views.tron.game(&owners.matches).is_some(),
            _ => false,
        }),
        CopyShareCode if shown == View::Pack => State::ENABLED,
        CopyShareCode => State::enabled(
            matches!(shown, View::Explore | View::Tron | View::TronPuzzle)
                || has_board && shown == View::Editor,
        ),
        Export(_) | CopyPicture | Duplicate | CloseTab | WalkFromHere => State::enabled(has_board),
        Show(View::Explore) => State {
            is_enabled: has_board || owners.solo.walk().is_some() || shown == View::Tron,
            is_on: shown == View::Explore,
        },
        Show(view) => State::on(shown.in_the_switch() == view),
        LeaveTutorial => {
            State::enabled(owners.tutorial.is_some() || !owners.settings.was_offered_the_tutorial)
        }
        Begin | Continue => State::enabled(owners.continuation().is_some()),
        BackToPack => State::enabled(views.level(owners).is_some()),
        NextLevel => {
            State::enabled(views.level(owners).is_some_and(|level| level.next().is_some()))
        }
        NextPuzzle => {
            State::enabled(views.logged_puzzle(owners).is_some_and(|it| it.ending != Ending::Open))
        }
        GiveUpPuzzle => {
            State::enabled(views.logged_puzzle(owners).is_some_and(LoggedPuzzle::can_be_given_up))
        }
        Analyse => State::enabled(views.can_analyse(owners)),
        Drill => {
            State::enabled(!views.tron.is_setting_up() && !owners.matches.coach.habits().is_empty())
        }
        FullScreen => State::on(window::is_full_screen(ctx)),
        New | NewPack | Open | Search | QuickMatch | Puzzles | LeavePuzzles | LeaveAnalysis
        | LeaveStandings | Quit | Palette | Manual | Tutorial | Shortcuts | About => State::ENABLED,
    }
}

/// Runs `command` if it is enabled.
pub fn run(
    command: Command,
    ctx: &Context,
    views: &mut Views,
    owners: &mut Owners,
    controls: &mut Controls,
) -> Result<()> {
    match command {
        _ if !state(command.spec(), ctx, views, owners).is_enabled => {}
        Command::App(command) => run_own(command, ctx, views, owners, controls)?,
        Command::Analysis(action) => {
            if let Some(analysis) = &mut owners.analysis {
                analysis.act(action);
            }
        }
        Command::Preference(preference) => {
            preferences::change(preference, ctx, &mut owners.settings);
            if matches!(preference, Preference::Louder | Preference::Quieter) {
                owners.sound(SoundCue::Count);
            }
        }
        Command::Library(command) => views.library.run(command, controls, &mut owners.library),
        Command::Pack(command) => views.pack.run(command, controls, &mut views.dialogs, owners),
        Command::Tool(command) => views.editor.toolbox.run(command),
        Command::Editor(command) => {
            let tabs = &mut owners.documents.tabs;
            let edit =
                views.editor.run(command, ctx, tabs, &mut owners.clipboard, &mut views.dialogs)?;
            if let Some((tab, edit)) = tabs.active().map(|tab| tab.id).zip(edit) {
                owners.documents.handle(documents::DocumentRequest::Edit(tab, edit));
            }
        }
        Command::Explore(ExploreCommand::LastChance) => owners.solo.go_back_to_last_chance(),
        Command::Explore(ExploreCommand::CopyWalk) => {
            let letters = owners.solo.walk().map(lurd::write).unwrap_or_default();
            controls.request(
                window::copy_text(ctx, letters).unwrap_or(Notice::done("Copied the walk")),
            );
        }
        Command::Explore(ExploreCommand::KeepIntended) => {
            if let Some((tab, walk)) = intention(owners) {
                controls.edit(tab, Operation::Intend(walk));
                controls.request(Notice::done(
                    "Kept. The checks will say if an edit breaks it, or opens a shortcut",
                ));
            }
        }
        Command::Explore(ExploreCommand::EditBoard) => {
            let board = owners.solo.attempt().map(|attempt| Box::new(attempt.board.clone()));
            controls
                .requests
                .extend(board.map(|board| documents::DocumentRequest::Show(board).into()));
        }
        Command::Explore(command) => match command.action() {
            Some(action) => owners.solo.act(action),
            None if views.level(owners).is_some() => controls.request(AppCommand::BackToPack),
            None if views.logged_puzzle(owners).is_some() => {
                owners.solo.leave();
                views.show(View::Endless, owners);
            }
            None => {
                owners.solo.leave();
                views.show(
                    if views.shown() == View::TronPuzzle {
                        View::Library
                    } else {
                        views.explore.came_from
                    },
                    owners,
                );
            }
        },
        Command::Cup(command) => {
            views.cup.run(command, controls, &mut views.dialogs, &mut owners.matches)
        }
        Command::Standings(command) => {
            let refusal = views.standings.run(command, &mut views.dialogs, &owners.matches).err();
            controls.requests.extend(refusal.map(Notice::warning).map(Request::Tell));
        }
        Command::Tron(command) => views.tron.run(command, controls, &mut owners.matches)?,
    }
    Ok(())
}

fn run_own(
    command: AppCommand,
    ctx: &Context,
    views: &mut Views,
    owners: &mut Owners,
    controls: &mut Controls,
) -> Result<()> {
    use documents::DocumentRequest as Ask;
    let documents = &mut owners.documents;
    match (command, documents.tabs.active().map(|tab| tab.id)) {
        (AppCommand::Save | AppCommand::SaveAs, _) if views.shown() == View::Tron => {
            if let Some(game) = owners.matches.whole_game() {
                let title = views.tron.board(&owners.matches).title.clone();
                documents.handle(Ask::SaveGame(title, Box::new(game.clone())));
            }
        }
        (AppCommand::Save, Some(tab)) => documents.handle(Ask::Save(Save::of(tab))),
        (AppCommand::SaveAs, Some(tab)) => documents.handle(Ask::SaveAs(Save::of(tab))),
        (AppCommand::Export(Format::Png), _) => {
            if let Some(tab) = documents.tabs.active() {
                let id = tab.id;
                let grid = tab.grid();
                let last = owners.settings.export_tile;
                let export = move |style| Ask::Export(id, Format::Png, style);
                views.dialogs.open(ExportPicture::new(
                    grid.size(),
                    grid.has_any(TileFlags::HIDDEN),
                    last,
                    export,
                ));
            }
        }
        (AppCommand::Export(format), Some(tab)) => {
            documents.handle(Ask::Export(tab, format, PictureStyle::default()))
        }
        (AppCommand::CloseTab, Some(tab)) => documents.handle(Ask::Close(tab)),
        (
            AppCommand::Save | AppCommand::SaveAs | AppCommand::Export(_) | AppCommand::CloseTab,
            None,
        ) => {}
        (AppCommand::CopyShareCode, _) if views.shown() == View::Pack => {
            let source = documents.packs.open().and_then(|pack| pack.source.clone());
            if let Some(source) = source {
                owners.clipboard.copy_share_code(source);
            }
        }
        (AppCommand::CopyShareCode, _) => {
            if let Some(chosen) = views.board(owners) {
                owners.clipboard.copy_as_text(chosen.board, Format::Code);
            }
        }
        (AppCommand::CopyPicture, _) => {
            if let Some(board) = documents.tabs.active().map(|tab| tab.board().clone()) {
                owners.clipboard.copy_picture(owners.settings.export_tile, || Ok(board));
            }
        }
        (AppCommand::Duplicate, _) => {
            documents.duplicate_the_active_board(owners.library.listing())
        }
        (AppCommand::WalkFromHere, _) => {
            if let Some(tab) = documents.tabs.active() {
                owners.solo.try_out(ChosenBoard::of(tab), Some(views.editor.aim(tab)));
            }
        }
        (AppCommand::Quit, _) => documents.handle(Ask::Quit(Quit::default())),
        (AppCommand::New, _) => views.dialogs.open(NewBoard::new(&owners.jobs)),
        (AppCommand::NewPack, _) => views.dialogs.open(PackDetails::of_new(Vec::new())),
        (AppCommand::Open, _) => {
            let last = owners.settings.recent_files.first().and_then(|file| file.parent());
            views.dialogs.open(OpenFile::new(last.unwrap_or(&owners.folders.saves)));
        }
        (AppCommand::Search, _) => {
            views.library.focus_search();
            views.show(View::Library, owners);
        }
        (AppCommand::Begin | AppCommand::Continue, _) => {
            controls.requests.extend(owners.continuation().map(|next| match next {
                Continuation::Resume(play) => Request::Continue(play.id()),
                Continuation::Cup(_) => AppCommand::Show(View::Cup).into(),
                Continuation::Level { pack, .. } => {
                    Ask::Use(pack.source.clone(), Purpose::Continue).into()
                }
            }))
        }
        (AppCommand::BackToPack, _) => controls
            .requests
            .extend(views.level(owners).map(|level| Ask::ShowPack(level.pack.clone()).into())),
        (AppCommand::NextLevel, _) => controls
            .requests
            .extend(views.level(owners).and_then(|level| level.next()).map(Request::PlayLevel)),
        (AppCommand::Analyse, _) => views.analyse(owners)?,
        (AppCommand::Drill, _) => {
            let habits = owners.matches.coach.habits().iter();
            let exercises = habits.flat_map(|habit| habit.exercises.clone()).collect();
            if let Some(analysis) = Analysis::of_exercise(exercises, 0, &owners.jobs) {
                views.show_analysis("Try it again".into(), analysis, owners);
            }
        }
        (AppCommand::LeaveAnalysis, _) => views.show(views.analysis.came_from, owners),
        (AppCommand::Puzzles, _) => views.show(View::Endless, owners),
        (AppCommand::LeaveStandings, _) => views.show(views.standings.came_from, owners),
        (AppCommand::LeavePuzzles, _) => views.show(View::Library, owners),
        (AppCommand::NextPuzzle, _) => {
            let wish = views.logged_puzzle(owners).map(|puzzle| PuzzleWish::Next(puzzle.kind));
            controls.requests.extend(wish.map(Request::Puzzle))
        }
        (AppCommand::GiveUpPuzzle, _) => views.dialogs.open(Confirmation::new(
            "Give up this puzzle?",
            "Your rating falls, and the puzzle comes round again later. A hint costs less, and \
             leaving it for now costs nothing.",
            "Yes, give up",
            || Request::GiveUpPuzzle,
        )),
        (AppCommand::QuickMatch, _) => {
            views.tron.show_set_up();
            owners.matches.end_practice();
            owners.matches.pause();
            views.show(View::Tron, owners);
        }
        (AppCommand::Show(view), _) => views.switch_to(view, owners),
        (AppCommand::FullScreen, _) => {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!window::is_full_screen(ctx)))
        }
        (AppCommand::Palette, _) => {
            let enabled =
                command::specs().filter(|spec| state(spec, ctx, views, owners).is_enabled);
            let palette = CommandPalette::new(enabled.collect());
            views.dialogs.open(palette);
        }
        (AppCommand::Manual, _) => views.dialogs.open(ManualReader::default()),
        (AppCommand::Tutorial, _) => {
            owners.tutorial = Tutorial::begin(documents);
            owners.settings.was_offered_the_tutorial = true;
        }
        (AppCommand::LeaveTutorial, _) => {
            owners.tutorial = None;
            owners.settings.was_offered_the_tutorial = true;
        }
        (AppCommand::About, _) => views.dialogs.open(About),
        (AppCommand::Shortcuts, _) => views.dialogs.open(ShortcutSheet(owners.settings.clone())),
    }
    Ok(())
}
