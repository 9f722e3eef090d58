//! Work on whole parts of a [`Grid`]: copying, reframing, flipping and turning.

use super::{Area, Contents, Direction, Grid, Item, LiveItem, Pos, Size, TileFlags};

/// A flip or a turn of a rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Identity,
    FlipLeftRight,
    FlipTopBottom,
    HalfTurn,
    Clockwise,
    Anticlockwise,
}

impl Transform {
    /// The size that a rectangle of `size` has afterwards.
    pub fn size(self, size: Size) -> Size {
        match self {
            Self::Clockwise | Self::Anticlockwise => Size::clamped(size.height(), size.width()),
            _ => size,
        }
    }

    /// Where `pos` goes when a rectangle of `size` is transformed.
    pub fn pos(self, pos: Pos, size: Size) -> Pos {
        let far = Pos::new(size.width() - 1, size.height() - 1) - pos;
        match self {
            Self::Identity => pos,
            Self::FlipLeftRight => Pos::new(far.x, pos.y),
            Self::FlipTopBottom => Pos::new(pos.x, far.y),
            Self::HalfTurn => far,
            Self::Clockwise => Pos::new(far.y, pos.x),
            Self::Anticlockwise => Pos::new(pos.y, far.x),
        }
    }

    /// Where `area`, which is not empty, goes when a rectangle of `size` is transformed.
    pub fn area(self, area: Area, size: Size) -> Area {
        Area::between(self.pos(area.min, size), self.pos(area.end - Pos::new(1, 1), size))
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let turned = self.pos(direction.offset(), Size::clamped(1, 1));
        Direction::ALL.into_iter().find(|way| way.offset() == turned).unwrap_or(direction)
    }

    /// An arrow turns with its tile, and any other item stays what it is.
    pub fn item(self, item: &Item) -> Item {
        match LiveItem::named(item.name()) {
            Some(LiveItem::Arrow(way)) => LiveItem::Arrow(self.direction(way)).into(),
            _ => item.clone(),
        }
    }

    pub fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            other => other,
        }
    }
}

impl Grid {
    pub(crate) fn clear_names(&mut self, area: Area) {
        for pos in self.names_in(area).map(|(pos, _)| pos).collect::<Vec<_>>() {
            let marks = self.contents(pos).marks - TileFlags::NAMED;
            self.put(pos, Contents { marks, named: Vec::new() });
        }
    }

    pub(crate) fn remove_everywhere(&mut self, unwanted: TileFlags) {
        if !self.has_any(unwanted) {
            return;
        }
        for span in self.size().area().spans() {
            // A row that is left alone stays shared with the clones.
            if self.marks().row(span.y).iter().any(|marks| marks.intersects(unwanted)) {
                self.change_marks(span, |_, marks| marks - unwanted);
            }
        }
    }

    /// Empties and reveals every tile of `area`.
    pub(crate) fn clear(&mut self, area: Area) {
        self.clear_names(area);
        for span in area.spans_reported() {
            self.change_marks(span, |_, _| TileFlags::empty());
        }
    }

    /// Copies `source` over this grid, with its top left corner at `at`.
    pub(crate) fn overlay(&mut self, source: &Self, at: Pos) {
        let area = Area::at(at, source.size()).intersection(self.size().area());
        self.clear_names(area);
        for span in area.spans_reported() {
            let row = source.marks().row(span.y - at.y);
            self.change_marks(span, |pos, _| row[(pos.x - at.x) as usize]);
        }
        for (pos, _) in source.names_in(area.shifted(-at)) {
            self.put(pos + at, source.contents(pos));
        }
    }

    /// The tiles of `area` as a grid of their own. What lies off the board comes out empty.
    pub(crate) fn reframed(&self, area: Area) -> Self {
        if area == self.size().area() {
            return self.clone();
        }
        let mut framed = Self::empty(area.size());
        framed.overlay(self, -area.min);
        framed
    }

    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        if transform == Transform::Identity {
            return self.clone();
        }
        let size = transform.size(self.size());
        self.folded(size, |_| transform.inverse())
    }

    /// A grid of `size` in which the tile at `pos` is copied from where the transform `back(pos)`
    /// takes `pos`. Arrows turn with their tiles.
    pub(crate) fn folded(&self, size: Size, back: impl Fn(Pos) -> Transform) -> Self {
        let mut folded = self.remapped(size, |pos| back(pos).pos(pos, size));
        let arrows =
            Vec::from_iter(LiveItem::places(&folded, |item| matches!(item, LiveItem::Arrow(_))));
        for &(pos, arrow) in &arrows {
            folded.set(pos, &arrow.into(), false);
        }
        for (pos, arrow) in arrows {
            folded.set(pos, &back(pos).inverse().item(&arrow.into()), true);
        }
        folded
    }

    /// A grid of `size` in which each tile is a copy of this grid's tile at `source(pos)`.
    pub(crate) fn remapped(&self, size: Size, source: impl Fn(Pos) -> Pos) -> Self {
        let mut remapped = Self::empty(size);
        for span in size.area().spans_reported() {
            remapped.change_marks(span, |pos, _| self.marks().get(source(pos)).unwrap_or_default());
        }
        if self.has_any(TileFlags::NAMED) {
            for pos in
                size.area().positions().filter(|&pos| self.is_marked(source(pos), TileFlags::NAMED))
            {
                remapped.put(pos, self.contents(source(pos)));
            }
        }
        remapped
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::{any_grid, grid, seeded};

    #[test]
    fn turns_clockwise() {
        assert_eq!(grid("P#X ...").transformed(Transform::Clockwise), grid(".P .# .X"));
    }

    #[test]
    fn a_frame_may_reach_off_the_board() {
        let area = Area::between(Pos::new(1, -1), Pos::new(3, 0));
        assert_eq!(grid("P#X ###").reframed(area), grid("... #X."));
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_transform_is_undone_by_its_inverse(grid in any_grid()) {
            for transform in [Transform::FlipLeftRight, Transform::FlipTopBottom, Transform::HalfTurn, Transform::Clockwise] {
                prop_assert_eq!(&grid.transformed(transform).transformed(transform.inverse()), &grid);
            }
        }
    }
}
