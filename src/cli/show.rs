use std::path::PathBuf;

use super::output;
use crate::error::Result;
use crate::formats::{self, Content, Format, Hints};
use crate::model::Board;

#[derive(clap::Args)]
pub struct Show {
    /// A board in any format, or a saved game, or - for standard input
    file: PathBuf,
    /// The form to print [default: grid for a board, dump for a saved game]
    #[arg(long = "as", value_name = "FORM", ignore_case = true)]
    form: Option<Form>,
    /// Print each position of a saved game, from its start
    #[arg(long)]
    every_move: bool,
    #[command(flatten)]
    hints: Hints,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    Grid,
    Dump,
    Line,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let content = output::read(&self.file, &self.hints)?;
        let form = self.form.unwrap_or(if matches!(content, Content::Game(_)) {
            Form::Dump
        } else {
            Form::Grid
        });
        match content {
            Content::Game(game) if self.every_move => {
                let mut round = game.round.rewound();
                for tick in 0..=game.round.position().tick() {
                    round.follow(&game.round, tick);
                    let gap = if tick == 0 || form == Form::Line { "" } else { "\n" };
                    let text = match form {
                        Form::Grid => form.of(&round.to_board())?,
                        Form::Dump => round.position().state().dump() + "\n",
                        Form::Line => format!("{}\n", round.position().state()),
                    };
                    output::print(gap).and_then(|()| output::print(text))?;
                }
                Ok(())
            }
            content => {
                let board = output::board_in(content, &self.file)?;
                let unreadable = formats::unreadable_line(&board).filter(|_| form == Form::Line);
                output::warn(&self.file, unreadable.as_slice());
                output::print(form.of(&board)?)
            }
        }
    }
}

impl Form {
    fn of(self, board: &Board) -> Result<String> {
        let format = match self {
            Self::Grid => Format::Grid,
            Self::Dump => Format::Dump,
            Self::Line => Format::Line,
        };
        formats::to_text(board, format)
    }
}
