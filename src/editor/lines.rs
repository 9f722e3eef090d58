//! Changing a board's size without breaking its walls.

use crate::error::Result;
use crate::model::{Area, Grid, Item, LiveItem, Pos, Size, TileFlags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
}

const NOWHERE: Pos = Pos::new(-1, -1);

impl Lines {
    pub fn name(self) -> &'static str {
        if self == Self::Rows { "rows" } else { "columns" }
    }

    /// The step from one line to the next.
    fn across(self) -> Pos {
        if self == Self::Rows { Pos::new(0, 1) } else { Pos::new(1, 0) }
    }

    fn number_of(self, pos: Pos) -> i32 {
        if self == Self::Rows { pos.y } else { pos.x }
    }

    fn shifted(self, pos: Pos, lines: i32) -> Pos {
        pos + Pos::new(self.across().x * lines, self.across().y * lines)
    }

    fn size_with(self, more: i32, size: Size) -> Result<Size> {
        let end = self.shifted(size.area().end, more);
        Size::new(end.x.max(0) as usize, end.y.max(0) as usize)
    }

    /// `grid` with as many new lines as `area` covers, inserted before it. A wall that they cut
    /// through is joined again, and a border wall stays closed and at the edge.
    pub fn inserted(self, grid: &Grid, area: Area) -> Result<Grid> {
        let has_border = is_walled(grid);
        let first = self.number_of(area.min).max(has_border.into());
        let count = self.number_of(area.end - area.min);
        let is_new = |pos| (first..first + count).contains(&self.number_of(pos));
        let mut result = grid.remapped(self.size_with(count, grid.size())?, |pos| match pos {
            _ if is_new(pos) => NOWHERE,
            _ if self.number_of(pos) < first => pos,
            _ => self.shifted(pos, -count),
        });
        let new = Area { min: self.shifted(Pos::ORIGIN, first), end: result.size().area().end };
        for pos in new.positions().filter(|&pos| is_new(pos)) {
            let after = self.shifted(pos, first - self.number_of(pos));
            let is_cut = is_wall(grid, after - self.across()) && is_wall(grid, after);
            let is_border = has_border && is_on_edge(result.size(), pos);
            result.set(pos, &Item::Obstacle, is_cut || is_border);
        }
        Ok(result)
    }

    /// `grid` without the lines that `area` covers.
    pub fn deleted(self, grid: &Grid, area: Area) -> Result<Grid> {
        let first = self.number_of(area.min);
        let count = self.number_of(area.end - area.min);
        let source = |pos| if self.number_of(pos) < first { pos } else { self.shifted(pos, count) };
        Ok(grid.remapped(self.size_with(-count, grid.size())?, source))
    }
}

/// A door or a gate counts, because floor beside it would be a way round it.
fn is_wall(grid: &Grid, pos: Pos) -> bool {
    grid.is_marked(pos, TileFlags::OBSTACLE)
        || LiveItem::among(grid.names_at(pos)).any(LiveItem::is_doorway)
}

fn is_on_edge(size: Size, pos: Pos) -> bool {
    [0, size.width() - 1].contains(&pos.x) || [0, size.height() - 1].contains(&pos.y)
}

/// Whether the grid's edge is mostly wall, with no bare floor. An Exit or a door may stand in it.
pub fn is_walled(grid: &Grid) -> bool {
    let size = grid.size();
    let edge = Vec::from_iter(grid.size().area().outline());
    let walls = edge.iter().filter(|&&pos| !grid.is_floor(pos)).count();
    let is_closed = edge.iter().all(|&pos| grid.is_marked(pos, !TileFlags::HIDDEN));
    size.width().min(size.height()) > 2 && is_closed && 2 * walls > edge.len()
}

/// A walled `grid` resized to `frame`, with its border moved to the new edge. Inner walls that met
/// the old border are extended to the new one.
pub fn with_border_moved(grid: &Grid, frame: Area) -> Grid {
    let (old, new) = (grid.size().area().end, frame.size().area().end);
    let along = |at: i32, shift: i32, old: i32, new: i32| match at {
        0 => 0,
        _ if at == new - 1 => old - 1,
        _ if (1..old - 1).contains(&(at + shift)) => at + shift,
        _ => NOWHERE.x,
    };
    let source = |pos: Pos| {
        Pos::new(along(pos.x, frame.min.x, old.x, new.x), along(pos.y, frame.min.y, old.y, new.y))
    };
    // The tile of `grid` nearest to `pos`, among those at least `margin` tiles from the edge.
    let nearest = |pos: Pos, margin: i32| {
        let Pos { x, y } = pos + frame.min;
        Pos::new(x.clamp(margin, old.x - 1 - margin), y.clamp(margin, old.y - 1 - margin))
    };
    let mut result = grid.remapped(frame.size(), source);
    for pos in frame.size().area().positions().filter(|&pos| !grid.size().contains(source(pos))) {
        let goes_on = is_wall(grid, nearest(pos, 0)) && is_wall(grid, nearest(pos, 1));
        if goes_on || is_on_edge(frame.size(), pos) {
            result.set(pos, &Item::Obstacle, true);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::testing::grid;

    #[test]
    fn a_border_moves_out_and_in_with_what_stands_in_it() {
        let small = grid("#### #P.X ####");
        assert!(is_walled(&small) && !is_walled(&grid("#### #P.. ####")));
        let large = with_border_moved(&small, Area::at(Pos::new(-1, 0), Size::clamped(6, 4)));
        assert_eq!(large, grid("###### #.P..X #....# ######"));
        assert_eq!(with_border_moved(&large, Area::at(Pos::new(1, 0), small.size())), small);
    }

    #[test]
    fn no_way_opens_round_a_door_or_through_the_border() {
        let rooms = grid("##### #P#.# #.R.X #####");
        let with_row =
            |y| Lines::Rows.inserted(&rooms, Area::at(Pos::new(0, y), Size::clamped(1, 1)));
        assert_eq!(with_row(0).unwrap(), grid("##### #.#.# #P#.# #.R.X #####"));
        assert_eq!(with_row(2).unwrap(), grid("##### #P#.# #.#.# #.R.X #####"));
        let taller = with_border_moved(&rooms, Area::at(Pos::new(0, -1), Size::clamped(5, 6)));
        assert_eq!(taller, grid("##### #.#.# #P#.# #.R.X #.#.# #####"));
    }
}
