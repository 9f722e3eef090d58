use crate::model::Marks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawOptions {
    /// As in play: a hidden tile is opaque. Otherwise it is dimmed and hatched.
    pub covers_hidden: bool,
    pub grid_lines: bool,
}

impl DrawOptions {
    pub const THUMBNAIL: Self = Self { covers_hidden: true, grid_lines: false };

    /// What shows of a tile. Everything is drawn from this, so nothing covered can leak.
    pub(super) fn shown(self, marks: Marks) -> Marks {
        if self.covers_hidden && marks.contains(Marks::HIDDEN) { Marks::HIDDEN } else { marks }
    }
}
