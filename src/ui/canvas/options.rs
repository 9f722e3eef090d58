use crate::model::{Details, Keys, TileFlags};
use crate::palette::LookId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawOptions {
    /// As in play: a hidden tile is opaque. Otherwise it is dimmed and hatched.
    pub covers_hidden: bool,
    pub grid_lines: bool,
    pub open_doors: Keys,
    /// Otherwise they are grey, as in Explore while Gems are left.
    pub exits_open: bool,
    pub look: LookId,
    /// Whether the items that act have their signs. Otherwise they look like any name.
    pub live_items: bool,
    pub wrap: bool,
}

impl DrawOptions {
    /// As a designer sees a board with these details.
    pub fn editing(details: &Details) -> Self {
        Self {
            covers_hidden: false,
            grid_lines: true,
            open_doors: Keys::NONE,
            exits_open: true,
            look: LookId::named(&details.look),
            live_items: details.live_items,
            wrap: details.wrap,
        }
    }

    /// For tiles that belong to no board yet.
    pub fn sample() -> Self {
        Self { live_items: true, ..Self::editing(&Details::default()) }
    }

    pub fn playing(details: &Details, grid_lines: bool, open_doors: Keys) -> Self {
        Self { covers_hidden: true, grid_lines, open_doors, ..Self::editing(details) }
    }

    /// What shows of a tile. Everything is drawn from this, so nothing covered can leak.
    pub(super) fn shown(self, marks: TileFlags) -> TileFlags {
        if self.covers_hidden && marks.contains(TileFlags::HIDDEN) {
            TileFlags::HIDDEN
        } else {
            marks
        }
    }
}
