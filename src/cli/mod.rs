//! The command line: a file for each subcommand.

mod bot;
mod check;
mod convert;
mod generate;
mod output;
mod review;
mod show;
mod tournament;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::check::Verdict;
use crate::signals;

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
    /// Mark the moves of a saved game that gave the round away
    Review(review::ReviewGame),
    /// Write a board in another format
    Convert(convert::Convert),
    /// Write a new maze, cave, arena or dungeon
    Generate(generate::Generate),
    /// Play the 2010 contest's protocol on standard input and output
    Bot(bot::PlayProtocol),
    /// Play bots against each other
    Tournament(tournament::RoundRobin),
    /// Print completions for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Every command and flag, for the man pages and the completions.
pub fn command_line() -> clap::Command {
    Arguments::command()
}

/// Runs the `gridlight` program on this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let Arguments { command, open } = Arguments::parse();
    signals::install();
    let result = match command {
        None => open.run(&command_line()),
        Some(Command::Play(play)) => play.run(),
        Some(Command::Show(show)) => show.run(),
        Some(Command::Check(check)) => return ExitCode::from(check.run() as u8),
        Some(Command::Review(review)) => review.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Generate(generate)) => generate.run(),
        Some(Command::Bot(bot)) => bot.run(),
        Some(Command::Tournament(tournament)) => tournament.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command_line(), "gridlight", &mut script);
            output::print(script)
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(&error.to_string());
            ExitCode::from(Verdict::Failed as u8)
        }
    }
}
