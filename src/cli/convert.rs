use std::path::PathBuf;

use super::output;
use crate::error::{Result, invalid};
use crate::formats::{Format, Hints};
use crate::storage;

#[derive(clap::Args)]
pub struct Convert {
    /// A board in any format. A saved game gives its last position
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write. It is replaced without asking
    out: PathBuf,
    /// The format to write [default: by OUT's extension: .ron, .tmx, .png or .map]
    #[arg(long, value_name = "F", ignore_case = true)]
    to: Option<Format>,
    /// Pixels a tile, in a picture [default: 16, or fewer on a board over 256 a side]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    tile_size: Option<u32>,
    #[command(flatten)]
    hints: Hints,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let unknown =
            || invalid!("its extension names no format: say which with --to").in_file(&self.out);
        let format = self.to.or_else(|| Format::for_extension(&self.out)).ok_or_else(unknown)?;
        let board = output::read(&self.input, &self.hints)?.into_board();
        output::warn(&self.out, &storage::export(&board, &self.out, format, self.tile_size)?);
        Ok(())
    }
}
