use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::output;
use crate::bots::Forfeit;
use crate::error::{Error, Result, invalid};
use crate::formats::{self, Hints, printable};
use crate::model::Preset;
use crate::play::{Arena, Record, Timing, Tournament};
use crate::rules::Driver;
use crate::storage;

const DEFAULT_ARENAS: u32 = 10;

#[derive(clap::Args)]
pub struct RoundRobin {
    /// A level, or cmd:PROGRAM ARGS for a program that speaks the contest protocol. Give two or
    /// more
    #[arg(long = "bot", value_name = "BOT", required = true)]
    bots: Vec<Driver>,
    /// Boards in any format
    #[arg(value_name = "BOARD")]
    boards: Vec<PathBuf>,
    /// Also play on this many generated arenas of 13 to 25 a side [default: 10 if no BOARD is
    /// given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    arenas: Option<u32>,
    /// The seed of the first generated arena; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How often each pair plays each board from each side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    repeat: u32,
    /// The rules, without Fog or Race. A game with a program is always classic
    #[arg(long, value_name = "NAME", default_value = "classic", ignore_case = true)]
    rules: Preset,
    /// Milliseconds a move
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    ms: u32,
    /// Milliseconds for a program's first move
    #[arg(long, value_name = "N", default_value_t = 3000)]
    first_ms: u32,
    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    /// Save each game into this folder
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hints: Hints,
}

impl RoundRobin {
    pub fn run(self) -> Result<()> {
        if self.bots.len() < 2 || self.bots.iter().any(Driver::is_human) {
            return Err(invalid!(
                "a tournament needs two or more --bot, each a level or cmd:PROGRAM"
            ));
        }
        let [each_move, first_move] =
            [self.ms, self.first_ms].map(|ms| Duration::from_millis(ms.into()));
        let tournament = Tournament {
            bots: self.bots.clone(),
            given: self.given()?,
            generated: self.arenas.unwrap_or(if self.boards.is_empty() {
                DEFAULT_ARENAS
            } else {
                0
            }) as usize,
            first_seed: self.seed,
            repeats: self.repeat as usize,
            timing: Timing { each_move, first_move },
            preset: self.rules,
        };
        if let Some(folder) = &self.replays {
            std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        }

        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} left");
        let progress = ProgressBar::new(tournament.games() as u64)
            .with_style(style.unwrap_or(ProgressStyle::default_bar()));
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let records =
            tournament.run(self.jobs.map_or(cores, |jobs| jobs.get().into()), |number, round| {
                progress.inc(1);
                for (seat, Forfeit { cause, is_late, stderr }) in &round.failures {
                    let bot = &round.game.rider(*seat).driver;
                    let moves = round.game.round.moves(*seat).len();
                    let advice = if !is_late {
                        ""
                    } else if moves == 1 {
                        "; --first-ms gives it longer for its first move, and --ms for the others"
                    } else {
                        "; --ms gives it longer"
                    };
                    let heading = if stderr.is_empty() { "" } else { ". Its standard error:" };
                    let message = format!("game {number}, {bot}: {cause}{advice}{heading}");
                    progress.suspend(|| output::complain_with_details(&message, stderr));
                }
                let path = self
                    .replays
                    .as_ref()
                    .map(|folder| folder.join(format!("game-{number:04}.ron")));
                path.map_or(Ok(()), |path| {
                    storage::write(&path, &formats::write_game(&round.game)?)
                })
            });
        progress.finish_and_clear();
        let records = records?;
        output::print(if self.json {
            self.as_json(tournament.games(), &records)
        } else {
            self.as_table(&records)
        })
    }

    fn given(&self) -> Result<Vec<Arena>> {
        let given = self.boards.iter().map(|path| {
            let board = output::read_board(path, &self.hints)?;
            let programs = self.bots.iter().filter(|bot| bot.is_external());
            Driver::check_external(programs.take(1), &board)
                .and_then(|()| Arena::new(board, 2))
                .map_err(|error| error.in_file(path))
        });
        given.collect()
    }

    fn as_json(&self, games: usize, records: &[Vec<Record>]) -> String {
        let describe = |bot: &Driver, record: &Record| {
            json!({
                "bot": bot,
                "wins": record.wins,
                "draws": record.draws,
                "losses": record.losses,
                "forfeits": record.forfeits,
                "score": record.score(),
                "interval": record.interval(),
                "reply_ms_95": record.slow_reply().as_secs_f64() * 1000.0,
            })
        };
        let standings = self.bots.iter().zip(records).map(|(bot, records)| {
            let met = self.bots.iter().zip(records).filter(|(_, record)| record.games() > 0);
            let mut standing = describe(bot, &Record::total(records));
            standing["against"] =
                met.map(|(opponent, record)| describe(opponent, record)).collect();
            standing
        });
        output::json(&json!({ "games": games, "bots": standings.collect::<Vec<Value>>() }), true)
    }

    fn as_table(&self, records: &[Vec<Record>]) -> String {
        let mut rows = Vec::new();
        for (bot, records) in self.bots.iter().zip(records) {
            rows.push((printable(&bot.to_string()), Record::total(records)));
            let met = self
                .bots
                .iter()
                .zip(records)
                .filter(|(_, record)| record.games() > 0 && self.bots.len() > 2);
            rows.extend(met.map(|(opponent, record)| {
                (printable(&format!("  against {opponent}")), record.clone())
            }));
        }
        let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        let header = format!(
            "{:width$}   wins  draws  losses   score   95% interval  95% of replies  forfeits\n",
            "bot"
        );
        let lines = rows.iter().map(|(label, record)| {
            let Record { wins, draws, losses, forfeits, .. } = record;
            let score = 100.0 * record.score();
            let [low, high] = record.interval().map(|bound| 100.0 * bound);
            let reply = record.slow_reply().as_secs_f64() * 1000.0;
            format!(
                "{label:width$} {wins:6} {draws:6} {losses:7} {score:6.1}% {low:5.1} to \
                 {high:5.1} {reply:12.1} ms {forfeits:9}\n"
            )
        });
        std::iter::once(header).chain(lines).collect()
    }
}
