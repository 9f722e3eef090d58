//! The edits that are commands and not gestures.

use super::ink::{Effect, Paint, place_start};
use super::lines::{Lines, is_walled, with_border_moved};
use super::tools::shapes;
use super::{Ink, portals};
use crate::analysis::Suggestion;
use crate::error::Result;
use crate::model::{
    Area, Board, Details, Direction, Grid, Item, LiveItem, Mirror, Pos, Seat, Size, TileFlags,
    Transform, portal_pairs,
};

/// Which part of a board stays put in a resize. On each axis, 0 is the left or top, 1 the middle,
/// and 2 the right or bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor(pub Pos);

impl Anchor {
    pub const CENTRE: Self = Self(Pos::new(1, 1));

    /// Where a board resized from `old` to `new` lies on the old one.
    pub fn frame(self, old: Size, new: Size) -> Area {
        let dx = old.width() - new.width();
        let dy = old.height() - new.height();
        Area::at(Pos::new(dx * self.0.x / 2, dy * self.0.y / 2), new)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    HideAll,
    RevealAll,
    InvertVisibility,
    AddBorder,
    Symmetrise(Mirror),
    Resize {
        frame: Area,
        fills_with_wall: bool,
    },
    Crop(Area),
    /// Inserts as many rows or columns as the area covers, just before it.
    Insert(Lines, Area),
    Remove(Lines, Area),
    Describe(Details),
    SwitchItemsOn,
    Intend(Vec<Direction>),
    Take(Box<Suggestion>),
    /// An edit by the inspector. It displaces no other item, but a start leaves its old tile.
    SetItem {
        pos: Pos,
        item: Item,
        held: bool,
    },
    SetHidden {
        pos: Pos,
        hidden: bool,
    },
}

impl Operation {
    pub fn step_name(&self) -> String {
        match self {
            Self::HideAll => "Hide all".into(),
            Self::RevealAll => "Reveal all".into(),
            Self::InvertVisibility => "Invert visibility".into(),
            Self::AddBorder => "Add a border wall".into(),
            Self::Symmetrise(_) => "Make symmetric".into(),
            Self::Resize { frame, .. } => format!("Resize to {}", frame.size()),
            Self::Crop(frame) => format!("Crop to {}", frame.size()),
            Self::Insert(lines, _) => format!("Insert {}", lines.name()),
            Self::Remove(lines, _) => format!("Delete {}", lines.name()),
            Self::Describe(_) => "Board details".into(),
            Self::Intend(walk) if walk.is_empty() => "Forget the intended walk".into(),
            Self::Intend(_) => "Keep the intended walk".into(),
            Self::Take(suggestion) => suggestion.name.clone(),
            Self::SwitchItemsOn => "Switch the items on".into(),
            Self::SetItem { item, held: true, .. } => format!("Add {item}"),
            Self::SetItem { item, held: false, .. } => format!("Remove {item}"),
            Self::SetHidden { hidden: true, .. } => "Hide a tile".into(),
            Self::SetHidden { hidden: false, .. } => "Reveal a tile".into(),
        }
    }

    /// The top left corner of the result, in the coordinates of the board before the operation.
    pub fn corner(&self) -> Pos {
        match self {
            Self::Resize { frame, .. } | Self::Crop(frame) => frame.min,
            _ => Pos::ORIGIN,
        }
    }

    pub fn apply(&self, board: &mut Board) -> Result<()> {
        let grid = &mut board.grid;
        match self {
            Self::HideAll => change_all(grid, |marks| marks | TileFlags::HIDDEN),
            Self::RevealAll => change_all(grid, |marks| marks - TileFlags::HIDDEN),
            Self::InvertVisibility => change_all(grid, |marks| marks ^ TileFlags::HIDDEN),
            Self::AddBorder => {
                let wall = Paint { effect: Effect::Add(Ink::OBSTACLE), mirror: Mirror::Off };
                wall.apply(grid, shapes::rectangle(grid.size().area(), false))?;
            }
            Self::Symmetrise(mirror) => *grid = symmetrised(grid, *mirror)?,
            Self::Resize { frame, fills_with_wall: true }
                if frame.intersection(grid.size().area()) != *frame =>
            {
                let old = std::mem::replace(grid, Grid::empty(frame.size()));
                change_all(grid, |_| TileFlags::OBSTACLE);
                grid.overlay(&old, -frame.min);
            }
            Self::Resize { frame, .. } if is_walled(grid) => {
                *grid = with_border_moved(grid, *frame)
            }
            Self::Insert(lines, area) => *grid = lines.inserted(grid, *area)?,
            Self::Remove(lines, area) => *grid = lines.deleted(grid, *area)?,
            Self::Resize { frame, .. } | Self::Crop(frame) => *grid = grid.reframed(*frame),
            Self::Describe(details) => board.details = details.clone(),
            Self::Intend(walk) => board.details.intended = walk[..].into(),
            Self::Take(suggestion) => *grid = suggestion.grid.clone(),
            Self::SwitchItemsOn => board.details.acting = board.acting_for_all(),
            Self::SetItem { pos, item: Item::Start(seat), held: true } => {
                grid.move_start(*seat, Some(*pos))
            }
            Self::SetItem { pos, item, held } => {
                grid.set(*pos, item, *held);
                let placed = LiveItem::named(item.name()).filter(|_| *held);
                board.details.acting = board.details.acting.raised_for(placed);
            }
            Self::SetHidden { pos, hidden } => {
                let mut contents = grid.contents(*pos);
                contents.set_hidden(*hidden);
                grid.put(*pos, contents);
            }
        }
        Ok(())
    }
}

fn change_all(grid: &mut Grid, change: impl Fn(TileFlags) -> TileFlags) {
    for span in grid.size().area().spans_reported() {
        grid.change_marks(span, |_, marks| change(marks));
    }
}

/// Copies the top or left part onto its mirror images. The Player stays, and the other starts go to
/// the Player's images.
fn symmetrised(grid: &Grid, mirror: Mirror) -> Result<Grid> {
    let size = grid.size();
    let is_far = |pos: &Pos| (2 * pos.y >= size.height(), 2 * pos.x >= size.width());
    let back = |pos| {
        let rank = |image: Pos| (is_far(&image), image.y, image.x);
        let transforms = mirror.transforms().iter().copied();
        transforms
            .min_by_key(|transform| rank(transform.pos(pos, size)))
            .unwrap_or(Transform::Identity)
    };
    let mut result = grid.folded(size, back);
    for pair in portal_pairs(grid) {
        let is_kept = |pos| back(pos) == Transform::Identity;
        let [kept, other] = if is_kept(pair[0]) { pair } else { [pair[1], pair[0]] };
        let images = mirror.transforms().iter().map(|it| it.pos(kept, size));
        let images = Vec::from_iter(images.filter(|&image| image != kept));
        let twin = match images[..] {
            _ if !is_kept(kept) => continue,
            _ if is_kept(other) || images.contains(&other) => other,
            // An end that is kept without its twin pairs off with one of its own images.
            [image, _, _] => image,
            _ => continue,
        };
        portals::place(&mut result, [kept, twin], mirror)?;
    }
    change_all(&mut result, |marks| marks - TileFlags::STARTS);
    for seat in Seat::ALL {
        if let (Some(start), None) = (grid.start(seat), result.start(seat)) {
            place_start(&mut result, seat, start, mirror);
        }
    }
    Ok(result)
}
