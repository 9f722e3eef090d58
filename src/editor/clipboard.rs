//! Tiles on their way to and from the system clipboard.

use super::{Tab, TabId};
use crate::error::{Error, Result};
use crate::formats::{self, Content, Format, Hints, Import, PictureStyle};
use crate::job::{Jobs, Task};
use crate::model::{Area, Board, Grid};
use crate::storage::Source;

/// A copied picture is at most this many pixels a side, since it is held unpacked.
const LONGEST_PICTURE_SIDE: u32 = 4096;

/// What has come of a copy or a paste.
#[derive(Debug, PartialEq, Eq)]
pub enum Transfer {
    /// Text for the system clipboard. The tiles of a cut are cleared only when this arrives, so
    /// that a cancelled cut takes nothing away.
    Copied {
        text: String,
        cut: Option<(TabId, Area)>,
    },
    CopiedAsText(String),
    /// The bytes of a PNG file.
    CopiedAsPicture(Vec<u8>),
    Pasted(TabId, Grid),
    /// Pasted text that is a map from elsewhere, whose legend the user should see first.
    Foreign(TabId, String),
}

struct Clip {
    tiles: Grid,
    /// What other programs see, which may lack items and visibility.
    text: String,
}

/// The editor's clipboard, which all tabs share.
pub struct Clipboard {
    clip: Option<Clip>,
    task: Task<(Transfer, Option<Clip>)>,
}

impl Clipboard {
    pub fn new(jobs: &Jobs) -> Self {
        Self { clip: None, task: Task::new(jobs) }
    }

    /// What was last copied or pasted.
    pub fn tiles(&self) -> Option<&Grid> {
        self.clip.as_ref().map(|clip| &clip.tiles)
    }

    pub fn copy(&mut self, tab: &Tab, is_cut: bool) {
        let Some(area) = tab.selection() else { return };
        let grid = tab.grid().clone();
        let cut = is_cut.then_some((tab.id, area));
        self.task.start_if_slow(area.size().is_large(), "Copying", move || {
            let tiles = grid.reframed(area);
            let text = formats::to_text(&Board::new(tiles.clone()), Format::Rows)?;
            Ok((Transfer::Copied { text: text.clone(), cut }, Some(Clip { tiles, text })))
        });
    }

    pub fn copy_as_text(&mut self, board: Board, format: Format) {
        self.task.start_if_slow(board.grid.size().is_large(), "Copying", move || {
            Ok((Transfer::CopiedAsText(formats::to_text(&board, format)?), None))
        });
    }

    /// `tile` is the wanted size of a tile, in pixels.
    pub fn copy_picture(
        &mut self,
        tile: Option<u32>,
        board: impl FnOnce() -> Result<Board> + Send + 'static,
    ) {
        self.task.start("Copying", move || {
            let board = board()?;
            let style = PictureStyle { tile_size: tile, covers_hidden: false }
                .within(LONGEST_PICTURE_SIDE, board.grid.size());
            Ok((
                Transfer::CopiedAsPicture(formats::write_styled(&board, Format::Png, style)?),
                None,
            ))
        });
    }

    /// Copies the code of a board or a pack. For a saved game, that is the board it began on.
    pub fn copy_share_code(&mut self, source: Source) {
        self.task.start("Copying", move || {
            let code = match source.load()? {
                Content::Pack(pack) => {
                    String::from_utf8_lossy(&formats::write_pack(&pack, Format::Code)?).into()
                }
                content => formats::to_text(content.board()?, Format::Code)?,
            };
            Ok((Transfer::CopiedAsText(code), None))
        });
    }

    /// `text` comes from the system clipboard. If it matches our last copy, the copied tiles are
    /// pasted, since text can lack items. `accepted` are the hints chosen in a preview.
    pub fn paste(&mut self, tab: TabId, text: String, accepted: Option<Hints>) {
        let own = self.clip.as_ref().filter(|clip| clip.text.trim() == text.trim());
        let own = own.map(|clip| clip.tiles.clone());
        self.task.start_if_slow(own.is_none(), "Reading the clipboard", move || {
            let tiles = match own {
                Some(tiles) => tiles,
                None => match parse(&text, accepted.clone().unwrap_or_default())? {
                    import if import.choices.is_some() && accepted.is_none() => {
                        return Ok((Transfer::Foreign(tab, text), None));
                    }
                    import => import.content.into_board()?.grid,
                },
            };
            // A foreign map is not kept, so each paste asks again and a wrong legend can be mended.
            let clip = accepted.is_none().then(|| Clip { tiles: tiles.clone(), text });
            Ok((Transfer::Pasted(tab, tiles), clip))
        });
    }

    pub fn collect(&mut self) -> Option<Result<Transfer>> {
        Some(self.task.collect()?.into_result()?.map(|(transfer, clip)| {
            self.clip = clip.or(self.clip.take());
            transfer
        }))
    }
}

/// Reads `text` in any format. If the format is unclear, it is read as `rows`.
fn parse(text: &str, hints: Hints) -> Result<Import> {
    let read =
        |from| formats::read(text.as_bytes(), &Hints { from, is_preview: true, ..hints.clone() });
    match read(None) {
        Err(Error::UnclearFormat) => read(Some(Format::Rows)),
        other => other,
    }
}
