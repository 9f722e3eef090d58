//! What the tools put on tiles, and the rules for doing so.

use std::cmp::Reverse;
use std::fmt;
use std::hint::select_unpredictable;

use super::portals;
use crate::error::{Error, Result};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{
    Contents, Grid, Item, ItemLayer, ItemName, LiveItem, Mirror, Pos, Seat, Size, Span, TileFlags,
    TileSet, Transform,
};

const NEVER_WALLED: TileFlags = TileFlags::STARTS.union(TileFlags::EXIT);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ink {
    Item(Item),
    /// A portal, whose number is chosen so that portals stay in pairs.
    Portal,
    Visibility,
}

impl Ink {
    pub const OBSTACLE: Self = Self::Item(Item::Obstacle);

    pub fn of(item: Item) -> Self {
        let is_portal = LiveItem::named(item.name()).is_some_and(LiveItem::is_portal);
        if is_portal { Self::Portal } else { Self::Item(item) }
    }

    /// The live item that this ink places, if any.
    pub fn live_item(&self) -> Option<LiveItem> {
        match self {
            Self::Item(item) => LiveItem::named(item.name()),
            Self::Portal => Some(LiveItem::Portal(1)),
            Self::Visibility => None,
        }
    }

    fn transformed(&self, transform: Transform) -> Self {
        if let Self::Item(item) = self { Self::Item(transform.item(item)) } else { self.clone() }
    }

    /// The ink that the picker takes from a tile: its topmost item, and an Obstacle last of all.
    pub fn pick(contents: &Contents) -> Option<Self> {
        let layer = |item: &Item| {
            LiveItem::named(item.name()).map_or(ItemLayer::Thing, |it| it.row().layer)
        };
        let item =
            contents.items().min_by_key(|item| (*item == Item::Obstacle, Reverse(layer(item))));
        item.map(Self::of).or(contents.is_hidden().then_some(Self::Visibility))
    }

    /// The flag that is set on every tile that has this ink.
    pub fn mark(&self) -> TileFlags {
        match self {
            Self::Item(item) => item.mark(),
            Self::Portal => TileFlags::NAMED,
            Self::Visibility => TileFlags::HIDDEN,
        }
    }

    /// The named item at `pos` that this ink would erase. Any Signpost matches, whatever its text.
    fn item_on(&self, grid: &Grid, pos: Pos) -> Option<Item> {
        let Self::Item(Item::Named(own)) = self else { return None };
        let is_signpost = |name: &ItemName| LiveItem::named(name) == Some(LiveItem::Signpost);
        let is_alike = |name: &ItemName| name == own || (is_signpost(own) && is_signpost(name));
        grid.names_at(pos).iter().find(|&name| is_alike(name)).cloned().map(Item::Named)
    }

    pub fn is_on(&self, grid: &Grid, pos: Pos) -> bool {
        match self {
            Self::Item(Item::Named(_)) => self.item_on(grid, pos).is_some(),
            Self::Portal => portals::is_on(grid, pos),
            _ => grid.is_marked(pos, self.mark()),
        }
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item(item) => item.fmt(f),
            Self::Portal => f.write_str("Portal"),
            Self::Visibility => f.write_str("Visibility"),
        }
    }
}

/// What a tool does to each tile that it covers. For visibility, adding is hiding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Add(Ink),
    Remove(Ink),
    /// Takes all items off, and reveals.
    Clear,
}

impl Effect {
    /// Whether the effect leaves the tile at `pos` alone. Obstacles never cover starts and Exits.
    pub fn spares(&self, grid: &Grid, pos: Pos) -> bool {
        match self {
            Self::Add(ink) => *ink == Ink::OBSTACLE && grid.is_marked(pos, NEVER_WALLED),
            Self::Remove(ink) => !ink.is_on(grid, pos),
            Self::Clear => !grid.is_marked(pos, TileFlags::all()),
        }
    }

    /// The seat whose start this effect places, if it places one.
    pub fn start(&self) -> Option<Seat> {
        match self {
            Self::Add(Ink::Item(Item::Start(seat))) => Some(*seat),
            _ => None,
        }
    }

    /// The effect in a mirror image, where an arrow points another way.
    pub fn transformed(&self, transform: Transform) -> Self {
        match self {
            Self::Add(ink) => Self::Add(ink.transformed(transform)),
            Self::Remove(ink) => Self::Remove(ink.transformed(transform)),
            Self::Clear => Self::Clear,
        }
    }

    /// The name of its step in the history.
    pub fn step_name(&self) -> String {
        match self {
            Self::Add(Ink::Visibility) => "Hide tiles".into(),
            Self::Remove(Ink::Visibility) => "Reveal tiles".into(),
            Self::Add(ink) => format!("Place {ink}"),
            Self::Remove(ink) => format!("Erase {ink}"),
            Self::Clear => "Erase everything".into(),
        }
    }
}

/// An effect that is repeated in every mirror image.
#[derive(Clone, Debug)]
pub struct Paint {
    pub effect: Effect,
    pub mirror: Mirror,
}

impl Paint {
    /// The effect and `spans` as they are in each mirror image. The original comes last, so that it
    /// wins where images overlap.
    pub fn images<'a>(
        &'a self,
        size: Size,
        spans: &'a [Span],
    ) -> impl Iterator<Item = (Effect, impl Iterator<Item = Span>)> {
        self.mirror.transforms().iter().rev().map(move |&transform| {
            let on_board = spans.iter().filter_map(move |span| span.within(size.area()));
            let image = on_board.flat_map(move |span| transform.area(span.area(), size).spans());
            (self.effect.transformed(transform), image)
        })
    }

    pub fn apply(&self, grid: &mut Grid, spans: Vec<Span>) -> Result<()> {
        for (effect, spans) in self.images(grid.size(), &spans) {
            match &effect {
                Effect::Add(ink) => set_ink(grid, spans, ink, true)?,
                Effect::Remove(ink) => set_ink(grid, spans, ink, false)?,
                Effect::Clear => spans.for_each(|span| grid.clear(span.area())),
            }
        }
        Ok(())
    }

    /// As [`Self::apply`], but a row at a time where it can, since a region may have millions of
    /// spans.
    pub fn fill(&self, grid: &mut Grid, region: &TileSet) -> Result<()> {
        let (mark, adds) = match &self.effect {
            Effect::Add(ink) if ink.mark() != TileFlags::NAMED => (ink.mark(), true),
            Effect::Remove(ink) if ink.mark() != TileFlags::NAMED => (ink.mark(), false),
            _ => return self.apply(grid, region.spans().collect()),
        };
        let painted: [TileFlags; 256] =
            std::array::from_fn(|bits| marked(TileFlags::from_bits_retain(bits as u8), mark, adds));
        for &transform in self.mirror.transforms() {
            for (row, covers) in region.transformed(transform, grid.size()).used_rows() {
                grid.change_marks(row, |pos, marks| {
                    select_unpredictable(covers(pos), painted[usize::from(marks.bits())], marks)
                });
            }
        }
        Ok(())
    }
}

fn set_ink(
    grid: &mut Grid,
    spans: impl Iterator<Item = Span>,
    ink: &Ink,
    adds: bool,
) -> Result<()> {
    let mut places: usize = grid.names().values().sum();
    let live_item = ink.live_item().filter(|_| adds);
    for span in spans {
        match ink {
            Ink::Item(item @ Item::Named(_)) => {
                for pos in span.positions() {
                    places += usize::from(adds && !ink.is_on(grid, pos));
                    if let Some(live_item) = live_item {
                        live_item.make_room(grid, pos);
                    }
                    let held = if adds { Some(item.clone()) } else { ink.item_on(grid, pos) };
                    if let Some(item) = held {
                        grid.set(pos, &item, adds);
                    }
                }
                // A fill stops here, long before it has taken the memory for a whole board.
                if places > MAX_ITEM_PLACES {
                    return Err(Error::TooManyItems);
                }
            }
            // Portals are only ever erased here. `portals::place` adds them.
            Ink::Portal => span.positions().for_each(|pos| LiveItem::remove_portals(grid, pos)),
            _ => grid.change_marks(span, |_, marks| marked(marks, ink.mark(), adds)),
        }
    }
    Ok(())
}

fn marked(marks: TileFlags, mark: TileFlags, adds: bool) -> TileFlags {
    let displaced = if mark == TileFlags::EXIT { TileFlags::OBSTACLE } else { TileFlags::empty() };
    if !adds {
        marks - mark
    } else if mark == TileFlags::OBSTACLE && marks.intersects(NEVER_WALLED) {
        marks
    } else {
        (marks | mark) - displaced
    }
}

/// The starts to place when `seat` goes to `pos`. The Player's mirror images get the other starts.
pub fn mirrored_starts(grid: &Grid, seat: Seat, pos: Pos, mirror: Mirror) -> Vec<(Seat, Pos)> {
    if seat != Seat::FIRST {
        return vec![(seat, pos)];
    }
    let mut images = Vec::new();
    for image in mirror.images(pos, grid.size()) {
        if !images.contains(&image) {
            images.push(image);
        }
    }
    Seat::ALL.into_iter().zip(images).collect()
}

/// Moves a start to `pos`, and clears any Obstacle there and on the mirror images of `pos`.
pub fn place_start(grid: &mut Grid, seat: Seat, pos: Pos, mirror: Mirror) {
    for image in mirror.images(pos, grid.size()) {
        grid.set(image, &Item::Obstacle, false);
    }
    for (seat, pos) in mirrored_starts(grid, seat, pos, mirror) {
        grid.move_start(seat, Some(pos));
    }
}
