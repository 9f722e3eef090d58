use std::path::PathBuf;

use super::output;
use crate::error::Result;
use crate::formats::{self, Comments, Content, Format, Hints, PictureStyle};
use crate::storage;

#[derive(clap::Args)]
pub struct Convert {
    /// A board in any format, a pack, or - for standard input. A saved game gives its last position
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, or - for standard output. A board, game or pack that it replaces is kept,
    /// under Replaced files in the library
    out: PathBuf,
    /// The format to write [default: by OUT's extension: .ron, .tmx, .tmj, .png, .map or .xsb]
    #[arg(long, value_name = "F", ignore_case = true)]
    to: Option<Format>,
    /// Pixels a tile, in a picture [default: 16, or fewer on a board over 256 a side]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    tile_size: Option<u32>,
    /// In a picture, show the hidden tiles as Fog
    #[arg(long)]
    cover_hidden: bool,
    #[command(flatten)]
    hints: Hints,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let format = output::format_for(&self.out, self.to)?;
        let file = output::raw_file(&self.input)?;
        let import = output::import(&self.input, &file, &self.hints)?;
        let comments = if import.format == Format::Ron {
            Comments::of(&file.bytes)
        } else {
            Comments::default()
        };
        // Comments are kept only when a RON file is rewritten in place. Written to any other file,
        // the same board must always give the same bytes.
        let is_in_place = [format, import.format] == [Format::Ron; 2]
            && self.hints.level.is_none()
            && file.path.is_some_and(|path| storage::is_same_file(&path, &self.out));
        if is_in_place {
            // In place, a saved game keeps its moves. The file is backed up only if comments go.
            let bytes = formats::write_ron(&import.content, &comments)?;
            if comments.has_others {
                output::write_bytes(&bytes, &self.out)?;
            } else {
                storage::write(&self.out, &bytes)?;
            }
        } else if let Content::Pack(pack) = &import.content {
            let bytes =
                formats::write_pack(pack, format).map_err(|error| error.in_file(&self.input))?;
            output::write_bytes(&bytes, &self.out)?;
            output::warn(&self.out, &formats::losses_of_pack(pack, format));
        } else {
            output::write(
                &output::board_in(import.content, &self.input)?,
                &self.out,
                format,
                PictureStyle { tile_size: self.tile_size, covers_hidden: self.cover_hidden },
            )?;
        }
        if comments.has_others || !(is_in_place || comments.above.is_empty()) {
            output::warn(
                &self.out,
                &[format!("comments of {} are left out", self.input.display())],
            );
        }
        Ok(())
    }
}
