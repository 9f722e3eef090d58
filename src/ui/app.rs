//! The order of a frame.

use std::time::Duration;

use egui::{Context, Event, RawInput, Ui, ViewportCommand};

use super::command::{self, AppCommand, View};
use super::controls::Controls;
use super::desktop::{self, FrameClock};
use super::focus::Focus;
use super::fonts::Fonts;
use super::input_queue::{InputMode, InputQueue};
use super::owners::Owners;
use super::router::Router;
use super::spoken_names::SpokenNames;
use super::views::Views;
use super::{Launch, dispatch, pads, theme, window};
use crate::devices::{Gamepads, PadAction, Speaker};
use crate::documents::{ChosenBoard, DocumentRequest};
use crate::formats::Hints;
use crate::job::Jobs;
use crate::play::{Recorder, endless};
use crate::signals;
use crate::storage::{Folders, Settings};

pub struct App {
    ctx: Context,
    pub(super) owners: Owners,
    pub(super) views: Views,
    pub(super) controls: Controls,
    gamepads: Gamepads,
    input: InputQueue,
    focus: Focus,
    fonts: Fonts,
    frame_clock: Option<FrameClock>,
    last_frame: f64,
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        for action in self.gamepads.poll(input.focused) {
            input.events.extend(self.take_pad(action));
        }
        let usual = if self.owners.matches.is_under_way() {
            InputMode::Steering
        } else {
            InputMode::OneAtATime
        };
        self.input.filter(ctx, input, self.views.dialogs.input_mode().unwrap_or(usual));
    }

    /// Unlike `ui`, this also runs while the window is minimised or covered. So all that must go on
    /// then is here: collecting work, keeping copies of it, and quitting.
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        if let (Some(clock), Some(window)) = (&mut self.frame_clock, frame.winit_window()) {
            clock.wait(window);
        }
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.owners.matches.pause();
        }
        let has_work_to_lose =
            self.owners.jobs.awaited().is_some() || self.owners.documents.has_unsaved_work();
        if has_work_to_lose && ctx.input(|input| input.viewport().close_requested()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if !self.views.dialogs.is_asking() {
                self.controls.request(AppCommand::Quit);
            }
        }
        self.serve();
        self.owners.keep_settings();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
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
    pub fn new(ctx: &Context, folders: Folders, settings: Settings, launch: Launch) -> Self {
        ctx.add_plugin(SpokenNames);
        theme::install(ctx);
        theme::follow(ctx, &settings);
        let waker = ctx.clone();
        let jobs = Jobs::new(move || waker.request_repaint());
        let mut app = Self {
            ctx: ctx.clone(),
            views: Views::new(&jobs),
            owners: Owners::start(jobs, folders, settings),
            controls: Controls::default(),
            gamepads: Gamepads::default(),
            input: InputQueue::default(),
            focus: Focus::default(),
            fonts: Fonts::install(ctx),
            frame_clock: None,
            last_frame: 0.0,
        };
        match launch {
            Launch::Open(requests) => {
                app.controls.requests.extend(requests.into_iter().map(Into::into))
            }
            Launch::Play(arguments, record) => {
                let Owners { jobs, folders, settings, matches, .. } = &mut app.owners;
                matches.draft.take_arguments(*arguments, &mut settings.setup);
                matches.recorder = record.map(|path| Recorder::start(jobs, folders, path));
                app.views.show(View::Tron, &mut app.owners);
            }
        }
        app
    }

    /// Starts sound, pads and clocks. Tests and benchmarks do not call this, and so stay silent.
    pub fn connect_devices(&mut self) {
        self.owners.speaker = Speaker::start();
        self.gamepads = Gamepads::start(&self.owners.jobs);
        endless::wake_at_each_new_day(&self.owners.jobs);
        self.frame_clock = desktop::is_wayland().then(FrameClock::new);
    }

    /// Carries out `action`, and returns the key events that it stands for.
    pub(super) fn take_pad(&mut self, action: PadAction) -> Vec<Event> {
        let is_setting_up = self.views.shown() == View::Tron && self.views.tron.is_setting_up();
        pads::act(action, is_setting_up, &mut self.controls, &mut self.owners.matches)
    }

    fn serve(&mut self) {
        let Self { ctx, owners, views, controls, .. } = self;
        Router { ctx, owners, views, controls }.serve();
    }

    fn read_input(&mut self) {
        let Self { ctx, owners, views, controls, focus, .. } = self;
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            controls.request(DocumentRequest::Open(file.path().to_owned(), Hints::default()));
        }
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        if events.contains(&Event::WindowFocused(true)) {
            owners.look_at_the_disk();
        }
        let is_covered = views.dialogs.is_any_open() || focus.is_in_a_menu;
        controls.is_covered = is_covered;
        if is_covered || views.shown() != View::Editor {
            views.editor.release_pointer(ctx, controls);
        }
        if is_covered
            || views.shown() != View::Tron
            || events.contains(&Event::WindowFocused(false))
        {
            views.tron.lose_the_keyboard(&mut owners.matches);
        }
        // An event that is used here must not reach a widget too.
        let mut take = |event: &Event| {
            (!focus.is_typing && views.take(ctx, event, controls, owners))
                || focus
                    .command_for(ctx, event, views.scope())
                    .map(|command| controls.request(command))
                    .is_some()
        };
        events.retain(|event| is_covered || !take(event));
        ctx.input_mut(|input| input.events = events);
    }

    /// Lets the time since the last frame pass in the view that is shown.
    fn advance(&mut self) {
        self.owners.keep_setup();
        let now = self.ctx.input(|input| input.time);
        let elapsed = (now - std::mem::replace(&mut self.last_frame, now)).max(0.0);
        if self.owners.jobs.awaited().is_none() {
            self.controls.is_covered |= self.views.dialogs.is_any_open();
            self.views.advance(
                &self.ctx,
                Duration::from_secs_f64(elapsed),
                &mut self.controls,
                &mut self.owners,
            );
        }
    }

    fn paint(&mut self, ui: &mut Ui) {
        let Self { ctx, owners, views, controls, .. } = self;
        let state = |spec| dispatch::state(spec, ctx, views, owners);
        controls.states = command::specs().map(|spec| (spec.command, state(spec))).collect();
        controls.is_covered |= views.dialogs.is_any_open();
        controls.requests.extend(views.dialogs.show(ctx, &mut self.input));
        views.paint(ui, controls, owners);
        Focus::paint_ring(ui);
        views.notices.show(ctx);
        self.fonts.load_missing(ctx, &owners.jobs);
    }

    /// Notes the focus for the next frame, updates the theme and title, and stores the settings.
    fn remember(&mut self) {
        let Self { ctx, owners, views, .. } = self;
        self.focus = Focus::now(ctx);
        theme::follow(ctx, &owners.settings);
        let title = |chosen: ChosenBoard| {
            let tab = chosen.tab.and_then(|tab| owners.documents.tabs.get(tab));
            (chosen.title, tab.is_some_and(|tab| tab.document.is_modified()))
        };
        window::set_title(ctx, views.board(owners).map(title));
        owners.settings.window = window::place(ctx, owners.settings.window);
        owners.keep_settings();
    }
}
