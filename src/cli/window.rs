//! The two commands that open the window.

use std::path::PathBuf;

use super::output;
use crate::error::{Result, invalid};
use crate::formats::Hints;
use crate::model::Seat;
use crate::rules::{Driver, Pace};
use crate::storage::Folders;
use crate::ui::{self, Launch, PlayRequest};

#[derive(clap::Args)]
pub struct Open {
    /// A board to edit or a saved game to watch [default: the library]
    file: Option<PathBuf>,
    /// Where new boards are saved [default: ./saves if it exists, else the user's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    hints: Hints,
}

impl Open {
    pub fn run(self) -> Result<()> {
        let launch = self.file.map_or(Launch::Library, |path| Launch::Open(path, self.hints));
        ui::run(Folders::locate(self.saves.as_deref()), launch)
    }
}

#[derive(clap::Args)]
pub struct Play {
    /// A board in any format. A saved game gives its last position
    file: PathBuf,
    /// 2 to 4 of human, easy, medium, hard, champion and cmd:PROGRAM ARGS [default: as last time]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    riders: Option<Vec<Driver>>,
    /// Tiles a second, 2 to 40 [default: as last time, at first 8]
    #[arg(long, value_name = "N", value_parser = speed)]
    speed: Option<Pace>,
    /// Save each finished round to this file, replacing it without asking
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Where new boards and games are saved
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    hints: Hints,
}

fn speed(text: &str) -> Result<Pace> {
    let pace = text.parse().ok().map(Pace::TilesPerSecond).filter(|pace| pace.is_possible());
    pace.ok_or_else(|| {
        invalid!("a speed is {} to {} tiles a second", Pace::SPEEDS.start(), Pace::SPEEDS.end())
    })
}

impl Play {
    pub fn run(self) -> Result<()> {
        if let Some(drivers) = &self.riders {
            if !(2..=Seat::COUNT).contains(&drivers.len()) {
                return Err(invalid!("--riders takes 2 to 4 riders, such as human,hard"));
            }
            Driver::check_external(drivers)?;
        }
        if let Some(out) = &self.record {
            let folder = std::path::absolute(out)?.parent().map(PathBuf::from);
            if out.is_dir() || !folder.is_some_and(|folder| folder.is_dir()) {
                return Err(invalid!("--record needs a file in a folder that exists").in_file(out));
            }
        }
        let board = output::read(&self.file, &self.hints)?.into_board();

        let request = PlayRequest {
            board,
            file: std::path::absolute(&self.file)?,
            drivers: self.riders,
            pace: self.speed,
            record: self.record,
        };
        ui::run(Folders::locate(self.saves.as_deref()), Launch::Play(Box::new(request)))
    }
}
