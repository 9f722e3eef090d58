//! The order of a frame, and the routing between the views and the owners.

use std::time::Duration;

use egui::{Context, Event, RawInput, Ui, ViewportCommand};

use super::command::{self, AppCommand, Command, Scope, State, View};
use super::controls::Controls;
use super::dialogs::{
    CommandPalette, Dialogs, ImportMap, NewBoard, OpenFile, Rename, SaveFile, ShortcutSheet,
};
use super::editor::EditorView;
use super::explore::{self, ExploreView};
use super::focus::Focus;
use super::fonts::Fonts;
use super::input_queue::{InputMode, InputQueue};
use super::library::LibraryView;
use super::notices::Notices;
use super::request::Request;
use super::tron::TronView;
use super::{Launch, menu_bar, pads, preferences, theme, window};
use crate::devices::{Gamepads, PadAction, Speaker};
use crate::documents::{self, ChosenBoard, Documents, Library, Output, Save, StampEvent, Stamps};
use crate::editor::{Clipboard, Edit, Transfer};
use crate::error::Result;
use crate::formats::{Format, Hints};
use crate::job::Jobs;
use crate::model::Board;
use crate::notice::Notice;
use crate::play::{Explorer, ExplorerEvent, MatchEvent, Matches};
use crate::signals;
use crate::storage::{self, Folders, RawFile, Settings, SettingsFile};

pub struct App {
    ctx: Context,
    folders: Folders,
    pub(super) jobs: Jobs,
    pub(super) settings: Settings,
    settings_file: SettingsFile,

    pub(super) documents: Documents,
    library: Library,
    stamps: Stamps,
    clipboard: Clipboard,
    pub(super) explorer: Explorer,
    pub(super) matches: Matches,
    speaker: Speaker,
    gamepads: Gamepads,

    pub(super) view: View,
    library_view: LibraryView,
    pub(super) editor_view: EditorView,
    explore_view: ExploreView,
    tron_view: TronView,
    dialogs: Dialogs,
    pub(super) notices: Notices,

    pub(super) controls: Controls,
    input: InputQueue,
    focus: Focus,
    fonts: Fonts,
    last_frame: f64,
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        for action in
            pads::poll(&mut self.gamepads, ctx, &self.matches).into_iter().filter(|_| input.focused)
        {
            input.events.extend(self.take_pad(action));
        }
        let usual =
            if self.matches.is_under_way() { InputMode::Steering } else { InputMode::OneAtATime };
        self.input.filter(ctx, input, self.dialogs.input_mode().unwrap_or(usual));
    }

    /// Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        let has_work_to_lose = self.jobs.awaited().is_some() || self.documents.has_unsaved_work();
        if has_work_to_lose && ctx.input(|input| input.viewport().close_requested()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if !self.dialogs.is_asking() {
                self.controls.request(AppCommand::Quit);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.serve();
        self.read_input();
        self.serve();
        self.advance();
        self.paint(ui);
        self.serve();
        self.remember();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        signals::save_everything();
    }
}

impl App {
    pub fn new(ctx: &Context, folders: Folders, mut settings: Settings, launch: Launch) -> Self {
        theme::install(ctx);
        theme::follow(ctx, &settings);
        let waker = ctx.clone();
        let jobs = Jobs::new(move || waker.request_repaint());
        let settings_file = SettingsFile::start(&jobs, &folders.settings_file, &settings);
        settings.remember_folder(&folders.saves);
        let mut app = Self {
            ctx: ctx.clone(),
            documents: Documents::start(&jobs, &folders, &settings.last_tabs),
            library: Library::new(&jobs, &folders),
            stamps: Stamps::new(&jobs, &folders),
            clipboard: Clipboard::new(&jobs),
            explorer: Explorer::new(&jobs),
            matches: Matches::start(&jobs, &folders),
            speaker: Speaker::default(),
            gamepads: Gamepads::open(),
            view: View::Library,
            library_view: LibraryView::default(),
            editor_view: EditorView::new(&jobs),
            explore_view: ExploreView::new(View::Library),
            tron_view: TronView::new(&jobs),
            dialogs: Dialogs::default(),
            notices: Notices::default(),
            controls: Controls::default(),
            input: InputQueue::default(),
            focus: Focus::default(),
            fonts: Fonts::install(ctx),
            last_frame: 0.0,
            folders,
            jobs,
            settings,
            settings_file,
        };
        match launch {
            Launch::Open(requests) => {
                app.controls.requests.extend(requests.into_iter().map(Into::into))
            }
            Launch::Play(request) => {
                request.set_up(&mut app.matches, &mut app.settings.setup);
                app.view = View::Tron;
            }
        }
        app
    }

    /// Returns the key events that it stands for.
    pub(super) fn take_pad(&mut self, action: PadAction) -> Vec<Event> {
        let is_setting_up = self.view == View::Tron && self.tron_view.is_setting_up();
        pads::act(action, is_setting_up, &mut self.controls, &mut self.matches)
    }

    fn read_input(&mut self) {
        let ctx = self.ctx.clone();
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.controls
                .request(documents::Request::Open(file.path().to_owned(), Hints::default()));
        }
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        if events.contains(&Event::WindowFocused(true)) {
            self.documents.look_at_the_disk();
            self.library.look_again();
        }
        let is_covered = self.dialogs.is_any_open() || self.focus.is_in_a_menu;
        self.controls.is_covered = is_covered;
        if is_covered || self.view != View::Editor {
            self.editor_view.release_pointer(&ctx, &mut self.controls);
        }
        if is_covered || self.view != View::Tron || events.contains(&Event::WindowFocused(false)) {
            self.tron_view.release_keys(&mut self.matches);
        }
        events.retain(|event| is_covered || !self.take(event));
        ctx.input_mut(|input| input.events = events);
    }

    /// Returns whether `event` was used, so that no widget acts on it too.
    fn take(&mut self, event: &Event) -> bool {
        let is_the_views = match (self.view, event) {
            _ if self.focus.is_typing => false,
            (View::Tron, _) => self.tron_view.take_key(
                &self.ctx,
                event,
                &mut self.controls,
                &mut self.matches,
                &mut self.settings,
            ),
            (View::Explore, _) => self
                .explorer
                .walk_mut()
                .is_some_and(|walk| explore::take_key(event, walk, &self.settings)),
            (View::Editor, Event::Paste(text)) if let Some(tab) = self.documents.tabs.active() => {
                self.controls.request(Request::Paste(tab.id, text.clone(), None));
                true
            }
            (View::Editor | View::Library, Event::Paste(text)) => {
                let (file, hints) = (RawFile::without_path(text.clone().into()), Hints::default());
                self.controls.request(documents::Request::Import {
                    file,
                    hints,
                    is_accepted: false,
                });
                true
            }
            _ => false,
        };
        is_the_views
            || self
                .focus
                .command_for(&self.ctx, event, self.scope())
                .map(|command| self.controls.request(command))
                .is_some()
    }

    /// Carries out the requests in their order. While the user waits for work, they wait too.
    fn serve(&mut self) {
        self.collect();
        while self.jobs.awaited().is_none()
            && let Some(request) = self.controls.requests.pop_front()
        {
            if let Err(error) = self.route(request) {
                self.notices.add(Notice::error(error));
            }
            self.collect();
            self.ctx.request_repaint();
        }
        self.dialogs.wait_for(self.jobs.awaited());
    }

    fn route(&mut self, request: Request) -> Result<()> {
        self.matches.keep_setup_in(&mut self.settings.setup);
        match request {
            Request::Run(command) if self.state(command).is_enabled => self.run(command)?,
            Request::Run(_) => {}
            Request::Tell(notice) => self.notices.add(notice),
            Request::Documents(request) => self.documents.handle(request),
            Request::Paste(tab, text, accepted) => self.clipboard.paste(tab, text, accepted),
            Request::CopyAsText(board, format) => self.clipboard.copy_as_text(*board, format),
            Request::CopyShareCode(entry) => self.clipboard.copy_share_code(entry.source.clone()),
            Request::Duplicate(entry) => self.library.duplicate(&entry),
            Request::AskForNewName(entry) => {
                if let Some(path) = entry.source.file() {
                    self.dialogs.open(Rename { path: path.into(), name: entry.title.clone() });
                }
            }
            Request::MoveToTrash(entry) => self.library.move_to_trash(&entry),
            Request::KeepStamp { name, grid, area } => self.stamps.keep(name, grid, area),
            Request::UseStamp(entry, tab) => self.stamps.take(&entry, tab),
            Request::WalkTo(goal) => self.explorer.walk_to(goal),
            Request::ContinueMatch(id) => self.matches.continue_match(id),
            Request::ForgetMatch(id) => self.matches.forget(id),
            Request::SaveGame(game, path) => self.matches.save(*game, path),
        }
        Ok(())
    }

    /// Asks each owner what has happened.
    fn collect(&mut self) {
        for event in self.documents.update() {
            self.route_from_documents(event);
            self.ctx.request_repaint();
        }
        match self.clipboard.collect() {
            Some(Ok(transfer)) => self.route_from_clipboard(transfer),
            Some(Err(error)) => self.notices.add(Notice::error(error)),
            None => {}
        }
        match self.stamps.update() {
            Some(StampEvent::Taken(tab, tiles)) => {
                self.route_from_clipboard(Transfer::Pasted(tab, tiles))
            }
            Some(StampEvent::Notice(notice)) => self.notices.add(notice),
            None => {}
        }
        match self.explorer.update() {
            Some(ExplorerEvent::Began) => {
                let came_from =
                    if self.view == View::Editor { View::Editor } else { View::Library };
                self.explore_view = ExploreView::new(came_from);
                self.show(View::Explore);
            }
            Some(ExplorerEvent::Notice(notice)) => self.notices.add(notice),
            None => {}
        }
        for event in self.matches.update() {
            match event {
                MatchEvent::Show => {
                    self.tron_view.show_match();
                    self.show(View::Tron);
                }
                MatchEvent::ShowResult => self.tron_view.show_result(),
                MatchEvent::Cue(cue) if !self.settings.muted => self.speaker.play(cue),
                MatchEvent::Cue(_) => {}
                MatchEvent::Notice(notice) => self.notices.add(notice),
            }
        }
        let from_library = self.library.update(&self.settings.saves_folders);
        for notice in self.settings_file.failures().map(Notice::warning).chain(from_library) {
            self.notices.add(notice);
        }
    }

    fn route_from_documents(&mut self, event: documents::Event) {
        use documents::Event::*;
        match event {
            Notice(notice) => self.notices.add(notice),
            Ask(question) => self.dialogs.open(question),
            AskForLegend(file, hints) => {
                let accept = |file, hints| {
                    documents::Request::Import { file, hints, is_accepted: true }.into()
                };
                self.dialogs.open(ImportMap::new(&self.jobs, file, hints, accept));
            }
            AskForFile { output, suggestion } => {
                let title = if let Output::Board(_) = output {
                    "Save the board"
                } else {
                    "Export the board"
                };
                let write = move |path| documents::Request::Write(output.clone(), path).into();
                self.dialogs.open(SaveFile::new(title, suggestion, write));
            }
            ShowTab { is_new } => {
                if is_new {
                    self.editor_view.toolbox.in_hand.choose_obstacle_brush();
                }
                self.show(View::Editor);
            }
            Explore(chosen) => self.explorer.begin(*chosen),
            Ride(chosen) => {
                self.matches.choose_board(*chosen);
                self.tron_view.show_set_up();
                self.show(View::Tron);
            }
            Resume(title, game) => self.matches.resume(title, *game),
            UsedFile(path) => {
                self.settings.remember_file(&path);
                self.library.look_again();
            }
            MayQuit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn route_from_clipboard(&mut self, transfer: Transfer) {
        let notice = match transfer {
            Transfer::Copied { text, cut } => {
                if let Some((tab, area)) = cut {
                    self.documents.handle(documents::Request::Edit(tab, Edit::Delete(area)));
                }
                window::copy_text(&self.ctx, text)
            }
            Transfer::CopiedAsText(text) => {
                window::copy_text(&self.ctx, text).or(Some(Notice::done("Copied")))
            }
            Transfer::Foreign(tab, text) => {
                let file = RawFile::without_path(text.clone().into());
                let accept = move |_, hints| Request::Paste(tab, text.clone(), Some(hints));
                return self.dialogs.open(ImportMap::new(
                    &self.jobs,
                    file,
                    Hints::default(),
                    accept,
                ));
            }
            Transfer::Pasted(tab, tiles) => {
                return self.documents.handle(documents::Request::Float(tab, Box::new(tiles)));
            }
        };
        self.controls.requests.extend(notice.map(Request::Tell));
    }

    fn scope(&self) -> Scope {
        match self.view {
            View::Library => Scope::Anywhere,
            View::Editor => Scope::Editor,
            View::Explore => Scope::Explore,
            View::Tron => self.tron_view.scope(),
        }
    }

    fn state(&self, command: Command) -> State {
        let tabs = &self.documents.tabs;
        let state = match command {
            _ if !command.spec().scope.includes(self.scope()) => None,
            Command::App(command) => Some(self.own_state(command)),
            Command::Preference(preference) => Some(preferences::state(preference, &self.settings)),
            Command::Tool(command) => {
                tabs.active().map(|_| self.editor_view.toolbox.state(command))
            }
            Command::Editor(command) => Some(self.editor_view.state(command, tabs)),
            Command::Explore(command) => {
                self.explorer.walk().map(|walk| explore::state(command, walk))
            }
            Command::Tron(command) => Some(self.tron_view.state(command, &self.matches)),
        };
        state.unwrap_or_default()
    }

    fn shown_board(&self) -> Option<&Board> {
        match self.view {
            View::Editor => self.documents.tabs.active().map(|tab| tab.board()),
            View::Explore => self.explorer.board().map(|chosen| &chosen.board),
            View::Tron => Some(&self.tron_view.board(&self.matches).board),
            View::Library => None,
        }
    }

    fn own_state(&self, command: AppCommand) -> State {
        use AppCommand::*;
        let has_board = self.documents.tabs.active().is_some();
        match command {
            Save | SaveAs => State::enabled(match self.view {
                View::Editor => has_board,
                View::Tron => self.tron_view.game(&self.matches).is_some(),
                View::Library | View::Explore => false,
            }),
            CopyShareCode => State::enabled(self.shown_board().is_some()),
            Export(_) | CloseTab | WalkFromHere => State::enabled(has_board),
            Show(View::Explore) => State {
                is_enabled: has_board || self.explorer.walk().is_some() || self.view == View::Tron,
                is_on: self.view == View::Explore,
            },
            Show(view) => State::on(self.view == view),
            FullScreen => State::on(window::is_full_screen(&self.ctx)),
            New | Open | QuickMatch | Quit | Palette | Shortcuts => State::ENABLED,
        }
    }

    fn run(&mut self, command: Command) -> Result<()> {
        match command {
            Command::App(command) => self.run_own(command),
            Command::Preference(preference) => preferences::change(preference, &mut self.settings),
            Command::Tool(command) => self.editor_view.toolbox.run(command),
            Command::Editor(command) => {
                let tabs = &mut self.documents.tabs;
                let edit = self.editor_view.run(
                    command,
                    &self.ctx,
                    tabs,
                    &mut self.clipboard,
                    &mut self.dialogs,
                )?;
                if let Some((tab, edit)) = tabs.active().map(|tab| tab.id).zip(edit) {
                    self.documents.handle(documents::Request::Edit(tab, edit));
                }
            }
            Command::Explore(command) => {
                explore::run(command, &mut self.explorer);
                if self.explorer.walk().is_none() {
                    self.show(self.explore_view.came_from);
                }
            }
            Command::Tron(command) => {
                self.tron_view.run(command, &mut self.controls, &mut self.matches)?
            }
        }
        Ok(())
    }

    fn run_own(&mut self, command: AppCommand) {
        use documents::Request as Ask;
        match (command, self.documents.tabs.active().map(|tab| tab.id)) {
            (AppCommand::Save | AppCommand::SaveAs, _) if self.view == View::Tron => {
                self.ask_where_to_save_the_game()
            }
            (AppCommand::Save, Some(tab)) => self.documents.handle(Ask::Save(Save::of(tab))),
            (AppCommand::SaveAs, Some(tab)) => self.documents.handle(Ask::SaveAs(Save::of(tab))),
            (AppCommand::Export(format), Some(tab)) => {
                self.documents.handle(Ask::Export(tab, format))
            }
            (AppCommand::CloseTab, Some(tab)) => self.documents.handle(Ask::Close(tab)),
            (
                AppCommand::Save
                | AppCommand::SaveAs
                | AppCommand::Export(_)
                | AppCommand::CloseTab,
                None,
            ) => {}
            (AppCommand::CopyShareCode, _) => {
                if let Some(board) = self.shown_board().cloned() {
                    self.clipboard.copy_as_text(board, Format::Code);
                }
            }
            (AppCommand::WalkFromHere, _) => {
                if let Some(tab) = self.documents.tabs.active() {
                    self.explorer.begin_at(ChosenBoard::of(tab), Some(self.editor_view.aim(tab)));
                }
            }
            (AppCommand::Quit, _) => self.documents.handle(Ask::Quit { given_up: Vec::new() }),
            (AppCommand::New, _) => self.dialogs.open(NewBoard::new(&self.jobs)),
            (AppCommand::Open, _) => {
                let last = self.settings.recent_files.first().and_then(|file| file.parent());
                self.dialogs.open(OpenFile::new(last.unwrap_or(&self.folders.saves)));
            }
            (AppCommand::QuickMatch, _) => {
                self.tron_view.show_set_up();
                self.matches.end_practice();
                self.matches.pause();
                self.show(View::Tron);
            }
            (AppCommand::Show(view), _) => self.switch_to(view),
            (AppCommand::FullScreen, _) => self
                .ctx
                .send_viewport_cmd(ViewportCommand::Fullscreen(!window::is_full_screen(&self.ctx))),
            (AppCommand::Palette, _) => {
                let enabled = command::specs().filter(|spec| self.state(spec.command).is_enabled);
                self.dialogs.open(CommandPalette::new(enabled.collect()));
            }
            (AppCommand::Shortcuts, _) => self.dialogs.open(ShortcutSheet(self.settings.clone())),
        }
    }

    fn ask_where_to_save_the_game(&mut self) {
        let Some(game) = self.tron_view.game(&self.matches).cloned().map(Box::new) else { return };
        let title = format!("{} game", self.tron_view.board(&self.matches).title);
        let suggestion = storage::unused_path(&self.folders.saves, &title, "ron");
        let save = move |path| Request::SaveGame(game.clone(), path);
        self.dialogs.open(SaveFile::new("Save the game", suggestion, save));
    }

    fn board_on_screen(&self) -> Option<ChosenBoard> {
        match self.view {
            View::Library => None,
            View::Editor => self.documents.tabs.active().map(ChosenBoard::of),
            View::Explore => self.explorer.board().cloned(),
            View::Tron => Some(self.tron_view.board(&self.matches).clone()),
        }
    }

    /// Explore and Tron take the board that is on the screen. Without one they are as they were.
    fn switch_to(&mut self, view: View) {
        let is_unused = match view {
            _ if view == self.view => return,
            View::Explore => self.explorer.walk().is_none(),
            _ => !self.matches.next.is_chosen(),
        };
        let editors = || self.documents.tabs.active().filter(|_| is_unused).map(ChosenBoard::of);
        match (view, self.board_on_screen().or_else(editors)) {
            (View::Explore, Some(chosen)) => return self.explorer.begin(chosen),
            (View::Tron, Some(chosen)) => {
                self.tron_view.show_set_up();
                self.matches.come_back_with(chosen);
            }
            _ => {}
        }
        self.show(view);
    }

    fn show(&mut self, view: View) {
        if view != View::Tron {
            self.matches.pause();
        }
        self.view = view;
    }

    /// Lets the time since the last frame pass in the view that is shown.
    fn advance(&mut self) {
        self.matches.keep_setup_in(&mut self.settings.setup);
        let now = self.ctx.input(|input| input.time);
        let elapsed =
            Duration::from_secs_f64((now - std::mem::replace(&mut self.last_frame, now)).max(0.0));
        match (self.view, self.explorer.walk_mut()) {
            _ if self.jobs.awaited().is_some() => {}
            (View::Explore, Some(walk)) => {
                self.explore_view.advance(&self.ctx, walk, &self.settings)
            }
            (View::Tron, _) => self.tron_view.advance(
                &self.ctx,
                elapsed,
                &mut self.matches,
                self.library.listing(),
            ),
            _ => {}
        }
    }

    fn paint(&mut self, ui: &mut Ui) {
        self.controls.states =
            command::specs().map(|spec| (spec.command, self.state(spec.command))).collect();
        let (controls, settings, listing) =
            (&mut self.controls, &mut self.settings, self.library.listing());
        controls.is_covered |= self.dialogs.is_any_open();
        controls.requests.extend(self.dialogs.show(&self.ctx, &mut self.input));
        if !(self.view == View::Tron
            && self.tron_view.is_a_show()
            && window::is_full_screen(&self.ctx))
        {
            menu_bar::show(ui, controls, &settings.recent_files);
        }
        match self.view {
            View::Library => self.library_view.show(ui, controls, listing, &self.matches),
            View::Editor => self.editor_view.show(
                ui,
                controls,
                &mut self.documents.tabs,
                self.stamps.listing(),
                settings,
            ),
            View::Explore => self.explore_view.show(ui, controls, &self.explorer, settings),
            View::Tron => self.tron_view.show(ui, controls, &mut self.matches, settings),
        }
        Focus::paint_ring(ui);
        self.notices.show(&self.ctx);
        self.fonts.cover_the_screen(&self.ctx, &self.jobs);
    }

    /// What the next frame and the next run need of this one.
    fn remember(&mut self) {
        self.matches.keep_setup_in(&mut self.settings.setup);
        self.focus = Focus::now(&self.ctx);
        theme::follow(&self.ctx, &self.settings);
        let is_unsaved = |chosen: &ChosenBoard| {
            chosen
                .tab
                .and_then(|tab| self.documents.tabs.get(tab))
                .is_some_and(|tab| tab.document.is_modified())
        };
        window::set_title(
            &self.ctx,
            self.board_on_screen().map(|chosen| (chosen.title.clone(), is_unsaved(&chosen))),
        );
        self.settings.window = window::place(&self.ctx, self.settings.window);
        if let Some(tabs) = self.documents.last_tabs() {
            self.settings.last_tabs = tabs;
        }
        self.settings_file.keep(&self.settings);
    }
}
