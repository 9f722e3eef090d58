//! Keeping portals in pairs.

use crate::error::{Result, invalid};
use crate::model::{Grid, LiveItem, Mirror, PORTALS, Pos};

/// Joins two tiles, and each image of the two. Where they are one tile, it and its images become
/// ends one after the other: each is the twin of a lone portal, or else the first of a new pair.
pub fn place(grid: &mut Grid, ends: [Pos; 2], mirror: Mirror) -> Result<()> {
    let mut groups: Vec<Vec<Pos>> = Vec::new();
    for transform in mirror.transforms() {
        let mut group = Vec::from(ends.map(|pos| transform.pos(pos, grid.size())));
        group.dedup();
        if !groups.iter().flatten().any(|taken| group.contains(taken)) {
            groups.push(group);
        }
    }
    for &pos in groups.iter().flatten() {
        LiveItem::remove_portals(grid, pos);
    }
    for group in groups {
        let portal = if group.len() == 1 { next_portal(grid) } else { numbers(grid, 0).next() };
        let portal =
            portal.ok_or_else(|| invalid!("a board has at most {} pairs of portals", PORTALS))?;
        for pos in group {
            portal.place(grid, pos);
        }
    }
    Ok(())
}

/// The one that a click would place.
pub fn next_portal(grid: &Grid) -> Option<LiveItem> {
    numbers(grid, 1).chain(numbers(grid, 0)).next()
}

pub fn is_on(grid: &Grid, pos: Pos) -> bool {
    LiveItem::among(grid.names_at(pos)).any(LiveItem::is_portal)
}

/// Gives other numbers, while there are any, to the portals of `clip` that `grid` has no room for.
pub fn renumber(clip: &mut Grid, grid: &Grid) {
    for portal in (1..=PORTALS).map(LiveItem::Portal) {
        let clashes = portal.count_in(clip) > 0
            && portal.count_in(grid) > 0
            && portal.count_in(clip) + portal.count_in(grid) > 2;
        let free = numbers(grid, 0).find(|&other| other.count_in(clip) == 0);
        if let Some(free) = free.filter(|_| clashes) {
            for (pos, _) in Vec::from_iter(LiveItem::places(clip, |item| item == portal)) {
                clip.set(pos, &portal.into(), false);
                clip.set(pos, &free.into(), true);
            }
        }
    }
}

/// The portals that are on that many tiles.
fn numbers(grid: &Grid, tiles: usize) -> impl Iterator<Item = LiveItem> {
    (1..=PORTALS).map(LiveItem::Portal).filter(move |&portal| portal.count_in(grid) == tiles)
}
