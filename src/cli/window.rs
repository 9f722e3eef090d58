//! The two commands that open the window.

use std::path::{Path, PathBuf};

use super::output;
use crate::documents::{ChosenBoard, DocumentRequest};
use crate::error::{Result, invalid};
use crate::formats::Hints;
use crate::model::{Pace, Preset, Seat};
use crate::play::PlayArguments;
use crate::rules::{Driver, Teams};
use crate::storage::{Folders, title_of};
use crate::ui::{self, Launch};

#[derive(clap::Args)]
pub struct Open {
    /// Boards to edit, a saved game to watch, or a pack to play [default: the library]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Where new boards are saved [default: ./saves if it exists, else the user's data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    hints: Hints,
}

impl Open {
    pub fn run(self, program: &clap::Command) -> Result<()> {
        if let Some(word) = self.files.first()
            && let Some(meant) = mistyped_command(word, program)
        {
            return Err(invalid!(
                "there is no command or file called {word:?}; did you mean `{meant}`?"
            ));
        }
        let open = |path: PathBuf| {
            let hints = self.hints.clone();
            Ok(if output::is_standard(&path) {
                DocumentRequest::Import {
                    file: output::raw_file(&path)?,
                    hints,
                    is_accepted: false,
                }
            } else {
                DocumentRequest::Open(path, hints)
            })
        };
        let requests = self.files.into_iter().map(open).collect::<Result<_>>()?;
        ui::run(Folders::locate(self.saves.as_deref()), Launch::Open(requests))
    }
}

/// The command that `word` resembles, unless it is a file or looks like the name of one.
fn mistyped_command<'a>(word: &Path, program: &'a clap::Command) -> Option<&'a str> {
    let typed = word
        .to_str()
        .filter(|typed| !word.exists() && !typed.contains(['.', '/', '\\']))?
        .to_lowercase();
    let names = program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let (distance, name) =
        names.map(|name| (strsim::damerau_levenshtein(&typed, name), name)).min()?;
    (distance <= name.len().div_ceil(4)).then_some(name)
}

#[derive(clap::Args)]
pub struct Play {
    /// A board in any format. A saved game gives its last position
    file: PathBuf,
    /// 2 to 4 of human, easy, medium, hard, champion, rank-1 to rank-10 and cmd:PROGRAM ARGS [default: as last time]
    #[arg(long, value_name = "A,B,…", value_parser = riders)]
    riders: Vec<Riders>,
    /// Each rider's team, in the order of --riders, such as 1,1,2,2 [default: each for itself]
    #[arg(long, value_name = "N,N,…", value_delimiter = ',', requires = "riders")]
    teams: Vec<u8>,
    /// Tiles a second, 2 to 40 [default: as last time, at first 8]
    #[arg(long, value_name = "N", value_parser = speed)]
    speed: Option<Pace>,
    /// The rules. With a program they are always classic [default: the board's own, else classic]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    rules: Option<Preset>,
    /// Save each finished round to this file. A board, game or pack that was there is kept, under
    /// Replaced files in the library
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Where new boards and games are saved
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    hints: Hints,
}

/// An alias, so that clap parses the whole list as one value and not as a repeated flag.
type Riders = Vec<Driver>;

/// Splits `--riders` at the commas that are outside quotes. A whole entry may be in quotes.
fn riders(text: &str) -> Result<Riders> {
    let mut open_quote = None;
    let divides = |character| {
        match (open_quote, character) {
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            _ => {}
        }
        character == ',' && open_quote.is_none()
    };
    let rider = |entry: &str| {
        let bare = ['"', '\'']
            .into_iter()
            .find_map(|quote| entry.trim().strip_prefix(quote)?.strip_suffix(quote));
        bare.unwrap_or(entry).parse()
    };
    text.split(divides).map(rider).collect()
}

fn speed(text: &str) -> Result<Pace> {
    let pace = Pace::TilesPerSecond(text.parse().unwrap_or(0));
    pace.check().map(|()| pace)
}

impl Play {
    pub fn run(self) -> Result<()> {
        let drivers = self.riders.into_iter().reduce(|all, more| [all, more].concat());
        if drivers.as_ref().is_some_and(|drivers| !(2..=Seat::COUNT).contains(&drivers.len())) {
            return Err(invalid!("--riders takes 2 to 4 riders, such as human,hard"));
        }
        let teams = Teams::new(&self.teams);
        let riders = drivers.as_ref().map_or(0, Vec::len);
        if !self.teams.is_empty() && self.teams.len() != riders {
            return Err(invalid!(
                "--teams needs a number for each of the {riders} riders, and has {}",
                self.teams.len()
            ));
        }
        if teams.check(riders).is_err() {
            return Err(invalid!("--teams needs two teams or more, such as 1,1,2,2"));
        }
        if let Some(out) = &self.record {
            let folder = std::path::absolute(out)?.parent().map(PathBuf::from);
            if out.is_dir() || !folder.is_some_and(|folder| folder.is_dir()) {
                return Err(invalid!("--record needs a file in a folder that exists").in_file(out));
            }
        }
        let board = output::read_board(&self.file, &self.hints)?;
        Driver::check_external(drivers.iter().flatten(), &board)?;

        let title = title_of(board.name(), &self.file);
        let file = std::path::absolute(&self.file)?;
        let board = ChosenBoard { file: Some(file), ..ChosenBoard::new(title, board) };
        let arguments =
            PlayArguments { board, drivers, teams, pace: self.speed, preset: self.rules };
        ui::run(
            Folders::locate(self.saves.as_deref()),
            Launch::Play(Box::new(arguments), self.record),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_in_quotes_divides_no_riders() {
        let program = |command: &str| Driver::External(command.into());
        assert_eq!(
            riders("human,cmd:bot -w '1,2'").unwrap(),
            [Driver::Human, program("bot -w '1,2'")]
        );
        assert_eq!(riders("\"cmd:bot 1,2\", human").unwrap(), [program("bot 1,2"), Driver::Human]);
    }
}
