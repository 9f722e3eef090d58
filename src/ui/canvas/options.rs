use crate::model::{Acting, Details, Gates, Keys, LiveItem, TileFlags};
use crate::palette::LookId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawOptions {
    /// As in play: a hidden tile is opaque. Otherwise it is dimmed and hatched.
    pub covers_hidden: bool,
    pub grid_lines: bool,
    pub open_doors: Keys,
    pub gates: Gates,
    /// If false, Exits are drawn grey, as in Explore while Gems are left.
    pub exits_open: bool,
    pub look: LookId,
    /// Which items are drawn with their signs. The others are drawn as plain named items.
    pub acting: Acting,
    pub wrap: bool,
}

impl DrawOptions {
    /// The options with which the editor draws a board that has these details.
    pub fn editing(details: &Details) -> Self {
        Self {
            covers_hidden: false,
            grid_lines: true,
            open_doors: Keys::NONE,
            exits_open: true,
            look: LookId::named(&details.look),
            acting: details.acting,
            gates: Gates::AsDrawn,
            wrap: details.wrap,
        }
    }

    /// For tiles that belong to no board yet.
    pub fn sample() -> Self {
        Self { acting: Acting::ALL, ..Self::editing(&Details::default()) }
    }

    pub fn playing(details: &Details, grid_lines: bool, open_doors: Keys) -> Self {
        Self { covers_hidden: true, grid_lines, open_doors, ..Self::editing(details) }
    }

    /// The item of that name, if it acts.
    pub(super) fn item(self, name: &str) -> Option<LiveItem> {
        LiveItem::named(name).filter(|item| item.acts_under(self.acting))
    }

    /// The flags of a tile that may be shown. All drawing uses these, so nothing covered can leak.
    pub(super) fn shown(self, marks: TileFlags) -> TileFlags {
        if self.covers_hidden && marks.contains(TileFlags::HIDDEN) {
            TileFlags::HIDDEN
        } else {
            marks
        }
    }
}
