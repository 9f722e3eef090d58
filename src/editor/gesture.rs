//! One use of a tool, from press to release. It works on a copy of the grid, so cancelling it is
//! dropping it.

use super::ink::{Effect, Ink, Paint, place_start};
use super::preview::footprint;
use super::selection::{carry, floating_area, paste};
use super::tools::{brush, fill};
use super::{Press, Preview, Tool, Toolbox, portals};
use crate::error::Result;
use crate::job;
use crate::model::{Area, Grid, LiveItem, Mirror, Pos, Seat, Transform};

#[derive(Clone, Debug)]
enum Kind {
    /// Paints as it goes.
    Freehand(Paint),
    /// Paints anew between its two ends whenever one moves.
    Figure(Paint),
    Fill(Paint),
    Start(Seat),
    /// A click places one end, and a drag both.
    Portal,
    /// Carries the tiles of an area.
    Move(Area),
    Paste(Grid),
    Select,
}

#[derive(Clone, Debug)]
pub struct Gesture {
    kind: Kind,
    toolbox: Toolbox,
    mirror: Mirror,
    from: Pos,
    to: Pos,
    /// The board as it would be on release, unless the gesture [is large](Self::is_large).
    pub shown: Grid,
}

impl Gesture {
    /// `last` is the tile that was used before this one. A start cannot be put beside the board.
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
        let kind = match (toolbox.tool, paint.effect.start()) {
            (Tool::Select, _) => {
                selection.filter(|area| area.contains(pos)).map_or(Kind::Select, Kind::Move)
            }
            _ if paint.effect == Effect::Add(Ink::Portal) && grid.size().contains(pos) => {
                Kind::Portal
            }
            _ if paint.effect == Effect::Add(Ink::Portal) => return Ok(None),
            (_, Some(_)) if !grid.size().contains(pos) => return Ok(None),
            (_, Some(seat)) => Kind::Start(seat),
            (tool, None) if tool.is_freehand() => Kind::Freehand(paint),
            (Tool::Fill, None) => Kind::Fill(paint),
            (_, None) => Kind::Figure(paint),
        };
        let from = if press.joins && matches!(kind, Kind::Freehand(_)) { last } else { pos };
        Self::new(kind, grid, toolbox, mirror, [from, pos]).map(Some)
    }

    /// Holds `clip` over `pos`, to put it down on release.
    pub fn paste(
        grid: &Grid,
        toolbox: &Toolbox,
        mirror: Mirror,
        clip: Grid,
        pos: Pos,
    ) -> Result<Self> {
        Self::new(Kind::Paste(clip), grid, toolbox, mirror, [pos; 2])
    }

    fn new(
        kind: Kind,
        grid: &Grid,
        toolbox: &Toolbox,
        mirror: Mirror,
        [from, to]: [Pos; 2],
    ) -> Result<Self> {
        let mut gesture =
            Self { kind, toolbox: toolbox.clone(), mirror, from, to: from, shown: grid.clone() };
        gesture.follow(grid, to)?;
        Ok(gesture)
    }

    pub fn drag(&mut self, grid: &Grid, to: Pos) -> Result<()> {
        let stays = to == self.to || matches!(self.kind, Kind::Fill(_));
        if stays { Ok(()) } else { self.follow(grid, to) }
    }

    fn follow(&mut self, grid: &Grid, to: Pos) -> Result<()> {
        let previous = std::mem::replace(&mut self.to, to);
        if let Kind::Freehand(paint) = &self.kind {
            return paint.apply(&mut self.shown, brush::stroke(previous, to, self.toolbox.size));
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
            Kind::Figure(paint) => {
                let spans = self.toolbox.cover(grid, self.from, self.to, grid.size().area());
                paint.apply(&mut result, spans)?;
            }
            Kind::Fill(paint) => {
                let region = fill::region(grid, self.from, &self.toolbox.ink, grid.size().area());
                job::part(0.3..0.9, || paint.fill(&mut result, &region))?;
            }
            Kind::Start(seat) => place_start(&mut result, *seat, self.aim(), self.mirror),
            Kind::Portal => portals::place(&mut result, [self.from, self.aim()], self.mirror)?,
            Kind::Move(area) => {
                carry(&mut result, *area, Transform::Identity, self.moved(*area), self.mirror);
            }
            Kind::Paste(clip) => {
                paste(&mut result, clip, floating_area(clip, self.aim()).min, self.mirror);
            }
            Kind::Freehand(_) | Kind::Select => {}
        }
        Ok(result)
    }

    /// Whether it may change too many tiles to be drawn anew at each move of the pointer. It is
    /// then only [sketched](Self::sketch) until its release.
    pub fn is_large(&self) -> bool {
        let board = self.shown.size();
        let reach = match &self.kind {
            Kind::Figure(_) => self.extent().intersection(board.area()).size(),
            Kind::Fill(_) => board,
            Kind::Move(area) => area.size(),
            Kind::Paste(clip) => clip.size(),
            Kind::Freehand(_) | Kind::Start(_) | Kind::Portal | Kind::Select => return false,
        };
        reach.is_large()
    }

    /// What a large gesture shows in place of its result.
    pub fn sketch(&self) -> Option<Preview> {
        let grid = &self.shown;
        match &self.kind {
            _ if !self.is_large() => None,
            Kind::Figure(paint) => {
                let covered = self.toolbox.cover(grid, self.from, self.to, grid.size().area());
                let spans =
                    paint.images(grid.size(), &covered).flat_map(|(_, spans)| spans).collect();
                Some(Preview::Paint { spans, spared: Vec::new(), effect: paint.effect.clone() })
            }
            Kind::Fill(paint) => Some(footprint(grid, &self.toolbox, paint, self.from, self.to)),
            Kind::Move(area) => {
                Some(Preview::Carried { tiles: grid.clone(), from: *area, to: self.moved(*area) })
            }
            Kind::Paste(clip) => Some(Preview::Carried {
                tiles: clip.clone(),
                from: clip.size().area(),
                to: floating_area(clip, self.aim()),
            }),
            Kind::Freehand(_) | Kind::Start(_) | Kind::Portal | Kind::Select => None,
        }
    }

    /// The tile of the board that is nearest to the pointer.
    fn aim(&self) -> Pos {
        self.shown.size().area().clamp(self.to)
    }

    /// A moved area stops at the edge, so that none of it is lost.
    fn moved(&self, area: Area) -> Area {
        let room = self.shown.size().area().end - (area.end - area.min);
        let corner = Area::between(Pos::ORIGIN, room).clamp(area.min + self.to - self.from);
        Area::at(corner, area.size())
    }

    /// The selection that it would leave, if it makes or moves one.
    pub fn selection(&self) -> Option<Area> {
        match &self.kind {
            Kind::Select => Some(self.extent().intersection(self.shown.size().area())),
            Kind::Move(area) => Some(self.moved(*area)),
            Kind::Paste(clip) => Some(floating_area(clip, self.aim())),
            _ => None,
        }
    }

    /// From the tile first pressed to the present one.
    pub fn extent(&self) -> Area {
        Area::between(self.from, self.to)
    }

    /// Whether it puts down an item that acts, which switches the board's items on.
    pub fn places_a_live_item(&self) -> bool {
        match &self.kind {
            Kind::Freehand(paint) | Kind::Figure(paint) | Kind::Fill(paint) => {
                matches!(&paint.effect, Effect::Add(ink) if ink.live_item().is_some())
            }
            Kind::Portal => true,
            Kind::Paste(clip) => LiveItem::all_in(clip).next().is_some(),
            Kind::Start(_) | Kind::Move(_) | Kind::Select => false,
        }
    }

    /// Whether it needs a second tile to mean anything.
    pub fn spans_two_tiles(&self) -> bool {
        matches!(self.kind, Kind::Figure(_) | Kind::Move(_) | Kind::Select)
    }

    pub fn step_name(&self) -> String {
        match &self.kind {
            Kind::Freehand(paint) => paint.effect.step_name(),
            Kind::Figure(paint) | Kind::Fill(paint) => {
                format!("{}: {:?}", paint.effect.step_name(), self.toolbox.tool)
            }
            Kind::Start(_) | Kind::Portal => format!("Place {}", self.toolbox.ink),
            Kind::Move(_) | Kind::Select => "Move".into(),
            Kind::Paste(_) => "Paste".into(),
        }
    }
}
