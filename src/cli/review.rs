use std::path::PathBuf;

use serde_json::{Value, json};

use super::output;
use crate::bots::{Mark, Review};
use crate::error::{Result, invalid};
use crate::formats::{Content, Hints, printable};
use crate::play::{describe_mark, explain_mark, turning_point, turning_point_line};
use crate::rules::{Game, Move};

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
        let review = Review::of(&game.round, drop).map_err(|error| error.in_file(&self.game))?;
        output::print(if self.json {
            output::json(&as_json(&game, &review), false)
        } else {
            as_text(&game, &review)
        })
    }
}

fn as_json(game: &Game, review: &Review) -> Value {
    let rounded = |share: f32| (f64::from(share) * 10_000.0).round() / 10_000.0;
    let odds = review.odds.iter();
    let odds =
        odds.map(|odds| Vec::from_iter(game.seats().map(|seat| rounded(odds[seat.index()]))));
    let riders = game.seats().map(|seat| {
        let mut before = game.round.rewound();
        let marks = review.marks.iter().filter(|mark| mark.seat == seat).map(|mark: &Mark| {
            before.follow(&game.round, mark.tick - 1);
            let after = mark.lines[1].after(&before);
            let new_moves =
                |seat| after.moves(seat).iter().skip(mark.tick - 1).map(Move::to_string);
            json!({
                "tick": mark.tick,
                "since": mark.since(),
                "kind": mark.kind,
                "played": mark.played.to_string(),
                "better": mark.better.letter(),
                "loss": rounded(mark.loss),
                "reason": mark.reason.names().0,
                "says": explain_mark(game, mark),
                "line": Vec::from_iter(game.seats().map(|seat| String::from_iter(new_moves(seat)))),
            })
        });
        json!({ "player": seat.number(), "marks": Vec::from_iter(marks) })
    });
    let turning_point = turning_point(game, review)
        .map(|mark| json!({ "player": mark.seat.number(), "tick": mark.tick }));
    json!({ "odds": Vec::from_iter(odds), "riders": Vec::from_iter(riders), "turning_point": turning_point })
}

fn as_text(game: &Game, review: &Review) -> String {
    let marks = review.marks.iter().map(|mark| {
        format!("Tick {}: {}. {}", mark.tick, describe_mark(game, mark), explain_mark(game, mark))
    });
    let end = turning_point_line(game, review).unwrap_or_else(|| "The round is not over".into());
    let lines = [format!("Round {}", game.round_number)].into_iter().chain(marks).chain([end]);
    lines.map(|line| printable(&line) + "\n").collect()
}
