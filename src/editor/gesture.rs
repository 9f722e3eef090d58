//! One use of a tool, from press to release. It works on a copy of the grid, so cancelling it is
//! dropping it.

use super::ink::{Effect, Ink, Paint, place_start};
use super::preview::footprint;
use super::selection::{Floating, floating_area, moved};
use super::tools::fill;
use super::{Press, Preview, Tool, Toolbox, portals};
use crate::error::Result;
use crate::job;
use crate::model::{Area, Grid, LiveItem, Mirror, Pos, Seat};

#[derive(Clone, Debug)]
enum GestureKind {
    /// Paints each tile that the pointer passes over.
    Freehand(Paint),
    /// A line or a shape, drawn afresh from the press to the pointer whenever that moves.
    Figure(Paint),
    Fill(Paint),
    Start(Seat),
    /// A click places one end, and a drag both.
    Portal,
    /// Carries the tiles of an area.
    Move(Area, Floating),
    Paste(Grid),
    Select,
}

#[derive(Clone, Debug)]
pub struct Gesture {
    kind: GestureKind,
    toolbox: Toolbox,
    mirror: Mirror,
    /// The area that the gesture may change: the selection, or else the whole board.
    bounds: Area,
    from: Pos,
    to: Pos,
    /// The board as it would be on release, unless the gesture [is large](Self::is_large).
    pub shown: Grid,
}

impl Gesture {
    /// `last` is the tile used before, from which Shift draws a line. Returns `None` for a start or
    /// a portal outside the selection or the board.
    pub fn begin(
        grid: &Grid,
        toolbox: &Toolbox,
        mirror: Mirror,
        selection: Option<Area>,
        pos: Pos,
        last: Pos,
        press: Press,
    ) -> Result<Option<Self>> {
        let paint = Paint { effect: toolbox.effect(grid, pos, press), mirror };
        let bounds = selection.unwrap_or(grid.size().area());
        let kind = match (toolbox.tool, paint.effect.start()) {
            (Tool::Select, _) => GestureKind::Select,
            _ if paint.effect == Effect::Add(Ink::Portal) && bounds.contains(pos) => {
                GestureKind::Portal
            }
            _ if paint.effect == Effect::Add(Ink::Portal) => return Ok(None),
            (_, Some(_)) if !bounds.contains(pos) => return Ok(None),
            (_, Some(seat)) => GestureKind::Start(seat),
            (tool, None) if tool.is_freehand() => GestureKind::Freehand(paint),
            (Tool::Fill, None) => GestureKind::Fill(paint),
            (_, None) => GestureKind::Figure(paint),
        };
        let from = if press.joins && matches!(kind, GestureKind::Freehand(_)) { last } else { pos };
        Self::new(kind, grid, toolbox, mirror, bounds, [from, pos]).map(Some)
    }

    /// Begins to drag `tiles`, which lie on `area`, with the pointer at `pos`.
    pub fn carry(
        grid: &Grid,
        toolbox: &Toolbox,
        area: Area,
        tiles: Floating,
        pos: Pos,
    ) -> Result<Self> {
        let mirror = tiles.mirror;
        Self::new(
            GestureKind::Move(area, tiles),
            grid,
            toolbox,
            mirror,
            grid.size().area(),
            [pos; 2],
        )
    }

    /// Holds `clip` over `pos`, to put it down on release.
    pub fn paste(
        grid: &Grid,
        toolbox: &Toolbox,
        mirror: Mirror,
        clip: Grid,
        pos: Pos,
    ) -> Result<Self> {
        Self::new(GestureKind::Paste(clip), grid, toolbox, mirror, grid.size().area(), [pos; 2])
    }

    fn new(
        kind: GestureKind,
        grid: &Grid,
        toolbox: &Toolbox,
        mirror: Mirror,
        bounds: Area,
        [from, to]: [Pos; 2],
    ) -> Result<Self> {
        let mut gesture = Self {
            kind,
            toolbox: toolbox.clone(),
            mirror,
            bounds,
            from,
            to: from,
            shown: grid.clone(),
        };
        gesture.follow(grid, to)?;
        Ok(gesture)
    }

    pub fn drag(&mut self, grid: &Grid, to: Pos) -> Result<()> {
        let stays = to == self.to || matches!(self.kind, GestureKind::Fill(_));
        if stays { Ok(()) } else { self.follow(grid, to) }
    }

    fn follow(&mut self, grid: &Grid, to: Pos) -> Result<()> {
        let previous = std::mem::replace(&mut self.to, to);
        if let GestureKind::Freehand(paint) = &self.kind {
            return paint
                .apply(&mut self.shown, self.toolbox.cover(grid, previous, to, self.bounds));
        }
        self.shown = if self.is_large() { grid.clone() } else { self.drawn_on(grid)? };
        Ok(())
    }

    /// The board on release. `grid` is the one that the gesture began on.
    pub fn finish(self, grid: &Grid) -> Result<Grid> {
        if self.is_large() { self.drawn_on(grid) } else { Ok(self.shown) }
    }

    fn drawn_on(&self, grid: &Grid) -> Result<Grid> {
        let mut result = grid.clone();
        match &self.kind {
            GestureKind::Figure(paint) => {
                let spans = self.toolbox.cover(grid, self.from, self.to, self.bounds);
                paint.apply(&mut result, spans)?;
            }
            GestureKind::Fill(paint) => {
                let region = fill::region(grid, self.from, &self.toolbox.ink, self.bounds);
                job::part(0.3..0.9, || paint.fill(&mut result, &region))?;
            }
            GestureKind::Start(seat) => place_start(&mut result, *seat, self.aim(), self.mirror),
            GestureKind::Portal => {
                portals::place(&mut result, [self.from, self.aim()], self.mirror)?
            }
            GestureKind::Move(..) | GestureKind::Paste(_) => {
                if let Some((tiles, place)) = self.floating(grid).zip(self.selection()) {
                    result = tiles.put_on(place);
                }
            }
            GestureKind::Freehand(_) | GestureKind::Select => {}
        }
        Ok(result)
    }

    /// Whether the gesture may change too many tiles to be redrawn at each move of the pointer. If
    /// so, it is only [sketched](Self::sketch) until its release.
    pub fn is_large(&self) -> bool {
        let board = self.shown.size();
        let reach = match &self.kind {
            GestureKind::Figure(_) => self.extent().intersection(board.area()).size(),
            GestureKind::Fill(_) => board,
            GestureKind::Move(area, _) => area.size(),
            GestureKind::Paste(clip) => clip.size(),
            GestureKind::Freehand(_)
            | GestureKind::Start(_)
            | GestureKind::Portal
            | GestureKind::Select => return false,
        };
        reach.is_large()
    }

    /// What a large gesture shows in place of its result.
    pub fn sketch(&self) -> Option<Preview> {
        let grid = &self.shown;
        match &self.kind {
            _ if !self.is_large() => None,
            GestureKind::Figure(paint) => {
                let covered = self.toolbox.cover(grid, self.from, self.to, self.bounds);
                let spans =
                    paint.images(grid.size(), &covered).flat_map(|(_, spans)| spans).collect();
                Some(Preview::Paint { spans, spared: Vec::new(), effect: paint.effect.clone() })
            }
            GestureKind::Fill(paint) => {
                Some(footprint(grid, &self.toolbox, paint, [self.from, self.to], self.bounds))
            }
            GestureKind::Move(area, _) => {
                Some(Preview::Carried { tiles: grid.clone(), from: *area, to: self.moved(*area) })
            }
            GestureKind::Paste(clip) => Some(Preview::Carried {
                tiles: clip.clone(),
                from: clip.size().area(),
                to: floating_area(clip, self.aim()),
            }),
            GestureKind::Freehand(_)
            | GestureKind::Start(_)
            | GestureKind::Portal
            | GestureKind::Select => None,
        }
    }

    /// The tile within `bounds` that is nearest to the pointer.
    fn aim(&self) -> Pos {
        self.bounds.clamp(self.to)
    }

    fn moved(&self, area: Area) -> Area {
        moved(area, self.to - self.from, self.shown.size())
    }

    /// The tiles that a move or a paste leaves floating. `grid` is the one the gesture began on.
    pub fn floating(&self, grid: &Grid) -> Option<Floating> {
        match &self.kind {
            GestureKind::Move(_, tiles) => Some(tiles.clone()),
            GestureKind::Paste(clip) => Some(Floating::pasted(grid, clip.clone(), self.mirror)),
            _ => None,
        }
    }

    /// The selection after release, if the gesture makes or moves one.
    pub fn selection(&self) -> Option<Area> {
        match &self.kind {
            GestureKind::Select => Some(self.extent().intersection(self.shown.size().area())),
            GestureKind::Move(area, _) => Some(self.moved(*area)),
            GestureKind::Paste(clip) => Some(floating_area(clip, self.aim())),
            _ => None,
        }
    }

    /// The rectangle from the tile first pressed to the one under the pointer.
    pub fn extent(&self) -> Area {
        Area::between(self.from, self.to)
    }

    /// The live items that the gesture places, which the board must then have switched on.
    pub fn live_items(&self) -> Vec<LiveItem> {
        match &self.kind {
            GestureKind::Freehand(paint)
            | GestureKind::Figure(paint)
            | GestureKind::Fill(paint) => {
                let Effect::Add(ink) = &paint.effect else { return Vec::new() };
                ink.live_item().into_iter().collect()
            }
            GestureKind::Portal => vec![LiveItem::Portal(1)],
            GestureKind::Paste(clip) => LiveItem::all_in(clip).collect(),
            GestureKind::Start(_) | GestureKind::Move(..) | GestureKind::Select => Vec::new(),
        }
    }

    /// Whether the gesture needs both a first and a last tile, as a line does.
    pub fn spans_two_tiles(&self) -> bool {
        matches!(self.kind, GestureKind::Figure(_) | GestureKind::Move(..) | GestureKind::Select)
    }

    pub fn step_name(&self) -> String {
        match &self.kind {
            GestureKind::Freehand(paint) => paint.effect.step_name(),
            GestureKind::Figure(paint) | GestureKind::Fill(paint) => {
                format!("{}: {:?}", paint.effect.step_name(), self.toolbox.tool)
            }
            GestureKind::Start(_) | GestureKind::Portal => format!("Place {}", self.toolbox.ink),
            GestureKind::Move(..) | GestureKind::Select => "Move".into(),
            GestureKind::Paste(_) => "Paste".into(),
        }
    }
}
