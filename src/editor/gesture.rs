//! One use of a tool, from press to release. It works on a copy of the grid, so cancelling it is
//! dropping it.

use super::ink::{Paint, mirrored_starts, place_start};
use super::tools::{brush, fill, shapes};
use super::{Ink, Tool, Toolbox};
use crate::error::Result;
use crate::model::{Area, Grid, Pos, Span};

/// How a tool is pressed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    /// The right button.
    pub erases: bool,
    /// Shift: the brush draws a line from the tile last used.
    pub joins: bool,
}

#[derive(Debug)]
enum Kind {
    /// Paints as it goes.
    Freehand(Paint),
    /// Paints anew between its two ends whenever one moves.
    Figure(Paint),
    /// Carries the tiles of an area.
    Move(Area),
    Select,
}

#[derive(Debug)]
pub struct Gesture {
    kind: Kind,
    toolbox: Toolbox,
    from: Pos,
    to: Pos,
    /// The board as it would be on release.
    pub result: Grid,
}

impl Gesture {
    /// `last` is the tile that was used before this one. A start cannot be put beside the board.
    pub fn begin(
        grid: &Grid,
        toolbox: &Toolbox,
        selection: Option<Area>,
        pos: Pos,
        last: Pos,
        press: Press,
    ) -> Result<Option<Self>> {
        let paint = paint_for(grid, toolbox, pos, press);
        if paint.start().is_some() && toolbox.tool != Tool::Select && !grid.size().contains(pos) {
            return Ok(None);
        }
        let kind = match toolbox.tool {
            Tool::Select => {
                selection.filter(|area| area.contains(pos)).map_or(Kind::Select, Kind::Move)
            }
            Tool::Brush | Tool::Eraser if paint.start().is_none() => Kind::Freehand(paint),
            _ => Kind::Figure(paint),
        };
        let from = if press.joins && matches!(kind, Kind::Freehand(_)) { last } else { pos };
        let mut gesture =
            Self { kind, toolbox: toolbox.clone(), from, to: from, result: grid.clone() };
        gesture.redraw(grid, pos)?;
        Ok(Some(gesture))
    }

    pub fn drag(&mut self, grid: &Grid, to: Pos) -> Result<()> {
        let stays = matches!(&self.kind, Kind::Figure(paint) if paint.start().is_none())
            && self.toolbox.tool == Tool::Fill;
        if to == self.to || stays { Ok(()) } else { self.redraw(grid, to) }
    }

    fn redraw(&mut self, grid: &Grid, to: Pos) -> Result<()> {
        let previous = std::mem::replace(&mut self.to, to);
        let whole = grid.size().area();
        match &self.kind {
            Kind::Freehand(paint) => {
                paint.apply(&mut self.result, brush::stroke(previous, to, self.toolbox.size))?
            }
            Kind::Figure(paint) => {
                self.result = grid.clone();
                match paint.start() {
                    Some(seat) => {
                        place_start(&mut self.result, seat, whole.clamp(to), paint.mirror)
                    }
                    None => paint.apply(
                        &mut self.result,
                        cover(grid, &self.toolbox, self.from, to, whole),
                    )?,
                }
            }
            &Kind::Move(area) => {
                self.result = grid.clone();
                self.result.clear(area);
                self.result.overlay(&grid.reframed(area), self.moved(area).min);
            }
            Kind::Select => {}
        }
        Ok(())
    }

    /// A moved area stops at the edge, so that none of it is lost.
    fn moved(&self, area: Area) -> Area {
        let room = self.result.size().area().end - (area.end - area.min);
        Area::at(
            Area::between(Pos::ORIGIN, room).clamp(area.min + self.to - self.from),
            area.size(),
        )
    }

    /// The selection that it would leave, if it makes or moves one.
    pub fn selection(&self) -> Option<Area> {
        match self.kind {
            Kind::Select => {
                Some(Area::between(self.from, self.to).intersection(self.result.size().area()))
            }
            Kind::Move(area) => Some(self.moved(area)),
            _ => None,
        }
    }

    /// From the tile first pressed to the present one.
    pub fn extent(&self) -> Area {
        Area::between(self.from, self.to)
    }

    /// Whether it needs a second tile to mean anything.
    pub fn spans_two_tiles(&self) -> bool {
        match &self.kind {
            Kind::Freehand(_) => false,
            Kind::Figure(paint) => paint.start().is_none() && self.toolbox.tool != Tool::Fill,
            Kind::Move(_) | Kind::Select => true,
        }
    }

    pub fn step_name(&self) -> String {
        match (&self.kind, self.toolbox.tool) {
            (Kind::Figure(paint), tool) if paint.start().is_none() => {
                format!("{}: {tool:?}", paint.step_name())
            }
            (Kind::Freehand(paint) | Kind::Figure(paint), _) => paint.step_name(),
            (Kind::Move(_) | Kind::Select, _) => "Move".into(),
        }
    }
}

/// With visibility in hand, the tile first pressed is toggled, and the rest follow it.
fn paint_for(grid: &Grid, toolbox: &Toolbox, pos: Pos, press: Press) -> Paint {
    let reveals = toolbox.ink == Ink::Visibility && toolbox.ink.is_on(grid, pos);
    let adds = !(press.erases || toolbox.tool == Tool::Eraser || reveals);
    Paint { ink: toolbox.ink.clone(), adds, mirror: toolbox.mirror_on(grid.size()) }
}

fn cover(grid: &Grid, toolbox: &Toolbox, from: Pos, to: Pos, fill_bounds: Area) -> Vec<Span> {
    match toolbox.tool {
        Tool::Brush | Tool::Eraser | Tool::Line => brush::stroke(from, to, toolbox.size),
        Tool::Rectangle => shapes::rectangle(Area::between(from, to), toolbox.filled),
        Tool::Ellipse => shapes::ellipse(Area::between(from, to), toolbox.filled),
        Tool::Fill => fill::region(grid, from, &toolbox.ink, fill_bounds),
        Tool::Picker | Tool::Select => Vec::new(),
    }
}

/// The tiles that a click on `pos` would paint, and whether it would add to them.
pub fn footprint(
    grid: &Grid,
    toolbox: &Toolbox,
    pos: Pos,
    last: Pos,
    press: Press,
) -> (Vec<Span>, bool) {
    /// A fill is previewed this far from the pointer, so that hovering is quick on any board.
    const PREVIEW_REACH: i32 = 64;

    let paint = paint_for(grid, toolbox, pos, press);
    let from =
        if press.joins && matches!(toolbox.tool, Tool::Brush | Tool::Eraser) { last } else { pos };
    let covered = cover(grid, toolbox, from, pos, Area::around(pos, PREVIEW_REACH));
    if let Some(seat) = paint.start().filter(|_| !covered.is_empty()) {
        let starts = mirrored_starts(grid, seat, pos, paint.mirror);
        return (starts.into_iter().map(|(_, pos)| Span::of(pos)).collect(), true);
    }
    let mut spans = Vec::new();
    for span in paint.mirrored(grid, covered) {
        let mut start = span.start;
        for run in grid.marks().row(span.y)[span.columns()].split(|&marks| paint.avoids(marks)) {
            spans.extend((!run.is_empty()).then_some(Span {
                start,
                end: start + run.len() as i32,
                ..span
            }));
            start += run.len() as i32 + 1;
        }
    }
    (spans, paint.adds)
}
