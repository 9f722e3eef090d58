use super::text::check_length;
use super::{
    Comments, Content, Format, PictureStyle, code, contest, movingai, picture, ron, rows, sokoban,
    tiled,
};
use crate::error::{Result, invalid};
use crate::model::{Board, TronState};
use crate::pack::Pack;

pub fn write(board: &Board, format: Format) -> Result<Vec<u8>> {
    write_styled(board, format, PictureStyle::default())
}

/// `style` is only for pictures.
pub fn write_styled(board: &Board, format: Format, style: PictureStyle) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let bytes = match format {
        Format::Ron => ron::write_board(board)?,
        Format::Code => code::write(board)?.into(),
        Format::Grid => grid.to_string().into(),
        Format::Dump => (TronState::from_grid(grid).dump() + "\n").into(),
        Format::Line => format!("{}\n", TronState::from_grid(grid)).into(),
        Format::Rows => rows::write(grid).into(),
        Format::Contest => contest::write(grid).into(),
        Format::Movingai => movingai::write(grid).into(),
        Format::Sokoban => sokoban::write_board(board).into(),
        Format::Tmx => tiled::write_tmx(board)?,
        Format::Tmj => tiled::write_tmj(board)?,
        Format::Table => {
            return Err(invalid!("a table is only read; `rows` writes a character a tile"));
        }
        Format::Png => picture::write(board, style)?,
    };
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn write_pack(pack: &Pack, format: Format) -> Result<Vec<u8>> {
    let bytes = match format {
        Format::Ron => ron::write_ron(&Content::Pack(pack.clone()), &Comments::default())?,
        Format::Code => code::write_pack(pack)?.into(),
        Format::Sokoban => sokoban::write_pack(pack).into(),
        _ => {
            return Err(invalid!(
                "this is a pack of levels, and that format holds one board: take one with --level \
                 N"
            ));
        }
    };
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

/// A board in one of the text formats, to show or to copy.
pub fn to_text(board: &Board, format: Format) -> Result<String> {
    write(board, format).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
