use super::letters::check_item_places;
use super::text::check_length;
use super::{
    Content, Format, Hints, Import, contest, detect, dump, line, movingai, printed_grid, ron, rows,
    text, tmx,
};
use crate::error::Result;
use crate::model::Board;

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Import> {
    check_length(bytes.len() as u64)?;
    let text = text::decode(bytes)?;
    let (format, sheet) = detect::recognise(&text, hints.from)?;
    let mut warnings = Vec::new();
    let mut board = match format {
        Format::Ron => match ron::read(&sheet)? {
            Content::Board(board) => board,
            game @ Content::Game(_) => return Ok(Import { content: game, format, warnings }),
        },
        Format::Tmx => tmx::read(&sheet, hints.obstacles.as_deref(), &mut warnings)?,
        Format::Grid => Board::new(printed_grid::read(&sheet)?),
        Format::Dump => Board::new(dump::read(&sheet)?),
        Format::Line => Board::new(line::read(&sheet)?),
        Format::Rows => Board::new(rows::read(&sheet)?),
        Format::Contest => Board::new(contest::read(&sheet)?),
        Format::Movingai => Board::new(movingai::read(&sheet)?),
        Format::Png => return Err(text::picture_refusal()),
    };
    if let (None, Some(title)) = (board.name(), sheet.title) {
        board.set_name(title);
    }
    check_item_places(&board.grid)?;
    Ok(Import { content: Content::Board(board), format, warnings })
}
