//! The command line: a file for each subcommand.

mod bot;
mod check;
mod convert;
mod generate;
mod output;
mod show;
mod tournament;
mod window;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Error;
use crate::signals;

const BOARD_HAS_ERRORS: u8 = 1;
const FAILURE: u8 = 2;

/// Draw tile maps, save them as RON, and play Tron on them.
///
/// Without a command, the window opens.
#[derive(Parser)]
#[command(name = "gridlight", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    open: window::Open,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window at the Tron set-up for a board
    Play(window::Play),
    /// Print a board or a saved game
    Show(show::Show),
    /// Report a board's figures and problems
    Check(check::Check),
    /// Write a board in another format
    Convert(convert::Convert),
    /// Write a new maze, cave or arena
    Generate(generate::Generate),
    /// Play the 2010 contest's protocol on standard input and output
    Bot(bot::PlayProtocol),
    /// Play bots against each other
    Tournament(tournament::RoundRobin),
}

/// Runs the `gridlight` program on this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let Arguments { command, open } = Arguments::parse();
    signals::install();
    let result = match command {
        None => open.run(),
        Some(Command::Play(play)) => play.run(),
        Some(Command::Show(show)) => show.run(),
        Some(Command::Check(check)) => match check.run() {
            Ok(check::Verdict::HasErrors) => return ExitCode::from(BOARD_HAS_ERRORS),
            other => other.map(drop),
        },
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Generate(generate)) => generate.run(),
        Some(Command::Bot(bot)) => bot.run(),
        Some(Command::Tournament(tournament)) => tournament.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all that it wants.
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(&error.to_string());
            ExitCode::from(FAILURE)
        }
    }
}
