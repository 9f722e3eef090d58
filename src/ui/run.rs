use std::path::Path;

use super::app::App;
use super::{Launch, desktop, window};
use crate::documents::DocumentRequest;
use crate::error::{Result, invalid};
use crate::formats::Hints;
use crate::notice::Notice;
use crate::storage::{Folders, Settings, SettingsFile};

/// Opens the window, and returns when it is closed.
pub fn run(folders: Folders, launch: Launch) -> Result<()> {
    let (settings, trouble) = SettingsFile::load(&folders.settings_file);
    let mut options = eframe::NativeOptions {
        viewport: window::builder(settings.window),
        event_loop_builder: Some(Box::new(desktop::prepare)),
        ..Default::default()
    };
    options.glow_options.vsync = !desktop::is_wayland();
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, folders, settings, launch);
        app.connect_devices();
        if let Some(window) = creation.winit_window() {
            desktop::bring_on_screen(window);
        }
        if let Some(trouble) = trouble {
            app.views.notices.add(Notice::warning(trouble));
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Gridlight", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => {
            invalid!(
                "there is no display to open the window on; --help lists what works without one"
            )
        }
        other => invalid!("cannot open the window: {}", other.to_string().replace('\n', " ")),
    })
}

/// The app without a window, with all its folders under `home`.
pub fn app_in(ctx: &egui::Context, home: &Path, file: Option<&Path>) -> impl eframe::App + use<> {
    let launch = Launch::Open(Vec::from_iter(
        file.map(|file| DocumentRequest::Open(file.into(), Hints::default())),
    ));
    App::new(ctx, Folders::under(home), Settings::default(), launch)
}
