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

use self::check::CheckStatus;
use crate::signals;

/// Draw tile maps, save them as RON, and play Tron on them.
///
/// Without a command, the window opens.
#[derive(Parser)]
#[command(name = "gridlight", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    open: window::Open,
}

#[derive(Subcommand)]
enum CliCommand {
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
    /// Write a new maze, cave, arena, dungeon or puzzle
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
        Some(CliCommand::Play(play)) => play.run(),
        Some(CliCommand::Show(show)) => show.run(),
        Some(CliCommand::Check(check)) => return ExitCode::from(check.run() as u8),
        Some(CliCommand::Review(review)) => review.run(),
        Some(CliCommand::Convert(convert)) => convert.run(),
        Some(CliCommand::Generate(generate)) => generate.run(),
        Some(CliCommand::Bot(bot)) => bot.run(),
        Some(CliCommand::Tournament(tournament)) => tournament.run(),
        Some(CliCommand::Completions { shell }) => {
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
            ExitCode::from(CheckStatus::Failed as u8)
        }
    }
}
