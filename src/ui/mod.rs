//! The window. Views read state and emit actions; [`App`] carries them out.

mod action;
mod app;
mod canvas;
mod command;
mod dialogs;
mod editor;
mod explore;
mod fonts;
mod key_sets;
mod library;
mod menu_bar;
mod notices;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod trickle;
mod tron;
mod venue;
mod waiting;
mod widgets;

use std::path::{Path, PathBuf};

use egui::ViewportBuilder;

use self::app::App;
use crate::error::{Result, invalid};
use crate::formats::Hints;
use crate::model::Board;
use crate::rules::{Driver, Pace};
use crate::storage::{Folders, Settings, WindowPlace};

const FIRST_SIZE: [f32; 2] = [1200.0, 760.0];
const SMALLEST_SIZE: [f32; 2] = [640.0, 420.0];

/// What the window shows first.
pub enum Launch {
    Library,
    Open(PathBuf, Hints),
    Play(Box<PlayRequest>),
}

/// The arguments of `gridlight play`. What is `None` is as it was last time.
pub struct PlayRequest {
    pub board: Board,
    pub file: PathBuf,
    pub drivers: Option<Vec<Driver>>,
    pub pace: Option<Pace>,
    pub record: Option<PathBuf>,
}

/// Opens the window, and returns when it is closed.
pub fn run(folders: Folders, launch: Launch) -> Result<()> {
    let (settings, trouble) = Settings::load(&folders.settings_file);
    let options =
        eframe::NativeOptions { viewport: viewport(settings.window), ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, folders, settings, launch);
        if let Some(trouble) = trouble {
            app.warn(trouble);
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
    let launch = file.map_or(Launch::Library, |file| Launch::Open(file.into(), Hints::default()));
    App::new(ctx, Folders::under(home), Settings::default(), launch)
}

fn viewport(place: Option<WindowPlace>) -> ViewportBuilder {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/gridlight.png"));
    ViewportBuilder {
        position: place.and_then(|place| place.position).map(Into::into),
        ..Default::default()
    }
    .with_app_id("gridlight")
    .with_icon(icon.unwrap_or_default())
    .with_inner_size(place.map_or(FIRST_SIZE, |place| place.size))
    .with_min_inner_size(SMALLEST_SIZE)
    .with_maximized(place.is_some_and(|place| place.maximised))
}
