//! Keeping portals in pairs.

use crate::error::{Result, invalid};
use crate::model::{Grid, LiveItem, Mirror, PORTALS, Pos};

/// Places a pair of portals on `ends`, and one on each mirror image. If both ends are one tile,
/// single portals are placed: each completes a lone portal's pair, or else begins a new one.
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

/// The portal that a click would place: the twin of a lone one, or else an unused number.
pub fn next_portal(grid: &Grid) -> Option<LiveItem> {
    numbers(grid, 1).chain(numbers(grid, 0)).next()
}

pub fn is_on(grid: &Grid, pos: Pos) -> bool {
    LiveItem::among(grid.names_at(pos)).any(LiveItem::is_portal)
}

/// Renumbers the portals of `clip` that would clash with those of `grid`, while numbers are free.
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

/// The numbered portals that `grid` has on exactly `tiles` tiles.
fn numbers(grid: &Grid, tiles: usize) -> impl Iterator<Item = LiveItem> {
    (1..=PORTALS).map(LiveItem::Portal).filter(move |&portal| portal.count_in(grid) == tiles)
}
