use std::path::PathBuf;

use serde_json::{Value, json};

use super::output;
use crate::bots::{Mark, Review};
use crate::error::{Result, invalid};
use crate::formats::{Content, Hints, printable};
use crate::play::{describe_mark, turning_point_line};
use crate::rules::Game;

#[derive(clap::Args)]
pub struct ReviewGame {
    /// A saved game, or - for standard input
    game: PathBuf,
    /// Print a JSON object, with the odds at every tick
    #[arg(long)]
    json: bool,
}

impl ReviewGame {
    pub fn run(self) -> Result<()> {
        let Content::Game(game) = output::read(&self.game, &Hints::default())? else {
            return Err(
                invalid!("only a saved game can be reviewed, and this is none").in_file(&self.game)
            );
        };
        let review = Review::of(&game.round).map_err(|error| error.in_file(&self.game))?;
        output::print(if self.json {
            output::json(&as_json(&game, &review), false)
        } else {
            as_text(&game, &review)
        })
    }
}

fn as_json(game: &Game, review: &Review) -> Value {
    let rounded = |share: f32| (f64::from(share) * 10_000.0).round() / 10_000.0;
    let odds = review.0.iter().map(|judgement| {
        Vec::from_iter(game.seats().map(|seat| rounded(judgement.odds[seat.index()])))
    });
    let mark = |Mark { tick, kind, played, better, loss, .. }: &Mark| json!({ "tick": tick, "kind": kind, "played": played.to_string(), "better": better.letter(), "loss": rounded(*loss) });
    let riders = game.seats().map(|seat| {
        json!({ "player": seat.number(), "marks": Vec::from_iter(review.marks().filter(|mark| mark.seat == seat).map(mark)) })
    });
    json!({ "odds": Vec::from_iter(odds), "riders": Vec::from_iter(riders) })
}

fn as_text(game: &Game, review: &Review) -> String {
    let marks =
        review.marks().map(|mark| format!("Tick {}: {}", mark.tick, describe_mark(game, mark)));
    let end = turning_point_line(game, review).unwrap_or_else(|| "The round is not over".into());
    let lines = [format!("Round {}", game.round_number)].into_iter().chain(marks).chain([end]);
    lines.map(|line| printable(&line) + "\n").collect()
}
