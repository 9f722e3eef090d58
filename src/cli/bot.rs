use std::io::{BufRead, Read};
use std::time::Duration;

use super::output;
use crate::bots::{Bot, Budget, protocol_digit};
use crate::dice::Dice;
use crate::error::{Result, invalid};
use crate::formats::{contest_header, read_contest_rows};
use crate::limits::MAX_SIDE;
use crate::model::{Board, BotLevel, Direction, Pos, Seat, Size};
use crate::rules::{Position, Rules};

/// The share of a move's time that goes into the search. The rest is for sending the answer.
const THINKING_SHARE: f32 = 0.95;

#[derive(clap::Args)]
pub struct PlayProtocol {
    /// How well it plays
    #[arg(long, default_value = "champion", ignore_case = true)]
    level: BotLevel,
    /// The most milliseconds that it thinks for a move
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    ms: u32,
}

impl PlayProtocol {
    pub fn run(self) -> Result<()> {
        let mut bot = Bot::new(self.level, Dice::fresh_seed());
        let mut input = std::io::stdin().lock();
        while let Some((rows, size)) = read_map(&mut input)? {
            let mut budget =
                Budget::time(Duration::from_millis(self.ms.into()).mul_f32(THINKING_SHARE));
            let grid = read_contest_rows(&rows, size)?;
            let starts: Vec<Pos> = Seat::first(2).map_while(|seat| grid.start(seat)).collect();
            if starts.is_empty() {
                return Err(invalid!("the map has no 1, so there is no rider to move"));
            }
            let position = Position::new(&Board::new(grid), &starts, Rules::CLASSIC);
            let way = bot.choose(&position, Seat::FIRST, &mut budget).first();
            output::print(format!("{}\n", protocol_digit(way.unwrap_or(Direction::North))))?;
        }
        Ok(())
    }
}

/// The rows of the next map, or `None` once the input has closed.
fn read_map(input: &mut impl BufRead) -> Result<Option<(Vec<String>, Size)>> {
    let mut lines = std::iter::from_fn(|| {
        let mut line = String::new();
        let read = input.by_ref().take(2 * MAX_SIDE as u64).read_line(&mut line);
        read.map(|length| (length > 0).then_some(line)).transpose()
    });
    let Some(header) = lines.find(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
    else {
        return Ok(None);
    };
    let header = header?;
    let (width, height) =
        contest_header(header.trim_start_matches('\u{feff}')).ok_or_else(|| {
            invalid!("expected a map's WIDTH HEIGHT on standard input, not {:?}", header.trim())
        })?;
    let size = Size::new(width, height)?;
    let rows = lines.take(height).collect::<Result<Vec<String>, _>>()?;
    Ok((rows.len() == height).then_some((rows, size)))
}
