//! Which tiles an object covers, and which one tile holds most of it.

use super::map::{MapPoint, Object, Shape, bounds};
use super::resources::TilesetTile;
use crate::model::{Area, Pos, Span};

/// Lengths closer than this, in tiles, count as equal.
const NEARLY: f64 = 1e-4;
const FARTHEST: f64 = 5e8;
/// A quarter of an ellipse is drawn as this many straight pieces.
const ARC_STEPS: u32 = 8;

pub enum ObjectShape {
    /// A rectangle along the axes, by two corners. It may be a line or a point.
    Upright(MapPoint, MapPoint),
    Filled(Vec<MapPoint>),
    Line(Vec<MapPoint>),
}

impl ObjectShape {
    /// `shown` is the object's tile, `offset` its layer's offset, and `tile` the size of a cell.
    pub fn of(
        object: &Object,
        shown: Option<&TilesetTile>,
        offset: MapPoint,
        tile: MapPoint,
    ) -> Self {
        let own_size = shown.map_or([0.0; 2], TilesetTile::size);
        let [width, height] = [0, 1].map(|axis| {
            object.size[axis].map(f64::from).filter(|&side| side != 0.0).unwrap_or(own_size[axis])
        });
        let anchor = if object.tile.is_some() {
            // A tileset's offset is stretched with the tile.
            let anchor = anchor(shown.map_or("", |shown| &shown.tileset.alignment));
            let shift = shown.map_or([0.0; 2], |shown| shown.tileset.offset);
            [0, 1].map(|axis| anchor[axis] - shift[axis] / own_size[axis].max(1.0))
        } else {
            [0.0; 2]
        };
        let rotation = f64::from(object.rotation.unwrap_or(0.0));
        let (sin, cos) = rotation.to_radians().sin_cos();
        let place = |[x, y]: MapPoint| {
            let turned = [x * cos - y * sin, x * sin + y * cos];
            [0, 1].map(|axis| bounded((offset[axis] + object.at[axis] + turned[axis]) / tile[axis]))
        };
        let within = |[x, y]: MapPoint| place([(x - anchor[0]) * width, (y - anchor[1]) * height]);
        match object.shape.as_deref() {
            Some(Shape::Polygon(points)) if !points.is_empty() => {
                Self::Filled(points.iter().copied().map(place).collect())
            }
            Some(Shape::Polyline(points)) if !points.is_empty() => {
                Self::Line(points.iter().copied().map(place).collect())
            }
            Some(Shape::Ellipse) => Self::Filled(rounded([0.5; 2]).map(within).collect()),
            Some(Shape::Capsule) if width * height > 0.0 => {
                let radii = [width, height].map(|side| width.min(height) / 2.0 / side);
                Self::Filled(rounded(radii).map(within).collect())
            }
            _ if rotation % 90.0 == 0.0 => {
                let (min, max) = bounds(&[[0.0, 0.0], [1.0, 1.0]].map(within));
                Self::Upright(min, max)
            }
            // A slanting bar may pass between the middles of all tiles.
            _ if height < tile[1] => Self::Line([[0.0, 0.5], [1.0, 0.5]].map(within).into()),
            _ if width < tile[0] => Self::Line([[0.5, 0.0], [0.5, 1.0]].map(within).into()),
            _ => Self::Filled([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(within).into()),
        }
    }

    /// What `shown` covers as a wall in cell (0, 0). It stands on that cell's bottom left corner.
    pub fn of_cell(shown: &TilesetTile, tile: MapPoint) -> Self {
        let (size, shift) = (shown.size(), shown.tileset.offset);
        let solid = shown.info().and_then(|info| info.collision_bounds).unwrap_or([[0.0; 2], size]);
        let top_left = [shift[0], shift[1] + tile[1] - size[1]];
        let [min, max] = solid
            .map(|corner| [0, 1].map(|axis| bounded((top_left[axis] + corner[axis]) / tile[axis])));
        Self::Upright(min, max)
    }

    pub fn is_a_point(&self) -> bool {
        matches!(self, Self::Upright(min, max) if min == max)
    }

    pub fn corners(&self) -> usize {
        match self {
            Self::Upright(..) => 0,
            Self::Filled(points) | Self::Line(points) => points.len(),
        }
    }

    /// The tile that holds most of the shape. A tie goes to the first in reading order.
    pub fn main_tile(&self) -> Pos {
        let along = |axis: usize| match self {
            Self::Upright(min, max) => {
                let first = (min[axis] + NEARLY).floor();
                let held = |tile: f64| max[axis].min(tile + 1.0) - min[axis].max(tile);
                (if held(first + 1.0) > held(first) + NEARLY { first + 1.0 } else { first }) as i32
            }
            Self::Filled(points) | Self::Line(points) => {
                let (min, max) = bounds(points);
                min[axis].midpoint(max[axis]).floor() as i32
            }
        };
        Pos::new(along(0), along(1))
    }

    /// The tiles whose middles lie within its bounds, and at least its main tile.
    pub fn area(&self) -> Area {
        let (min, max) = match self {
            Self::Upright(min, max) => (*min, *max),
            Self::Filled(points) | Self::Line(points) => bounds(points),
        };
        let main = self.main_tile();
        let along = |axis: usize, main: i32| {
            let (first, last) = match self {
                Self::Line(_) => (min[axis].floor() as i32, max[axis].floor() as i32),
                _ => middles(min[axis], max[axis]),
            };
            (first.min(main), last.max(main))
        };
        let ((left, right), (top, bottom)) = (along(0, main.x), along(1, main.y));
        Area::between(Pos::new(left, top), Pos::new(right, bottom))
    }

    /// Roughly how many steps [`Self::cover`] takes within `board`.
    pub fn effort(&self, board: Area) -> usize {
        let area = self.area().intersection(board);
        let sides = (area.width() + area.height()) as usize;
        match self {
            Self::Upright(..) => area.size().tiles(),
            Self::Filled(points) => area.size().tiles() + points.len() * sides,
            Self::Line(points) => 16 * points.len() * sides,
        }
    }

    /// Calls `paint` with each span of `board` that the shape covers as a wall.
    pub fn cover(&self, board: Area, mut paint: impl FnMut(Span)) {
        let rows = self.area().intersection(board).spans();
        match self {
            Self::Upright(..) => rows.for_each(paint),
            Self::Filled(points) => {
                let mut has_painted = false;
                for row in rows {
                    for ends in crossings(points, f64::from(row.y) + 0.5).chunks_exact(2) {
                        let (first, last) = middles(ends[0], ends[1]);
                        has_painted |= first <= last;
                        Span { y: row.y, start: first, end: last + 1 }
                            .within(board)
                            .into_iter()
                            .for_each(&mut paint);
                    }
                }
                if !has_painted && let Some(span) = Span::of(self.main_tile()).within(board) {
                    paint(span);
                }
            }
            Self::Line(points) => {
                let spans =
                    points.windows(2).flat_map(|ends| rows_of_segment(ends[0], ends[1], board));
                spans.filter_map(|span| span.within(board)).for_each(paint);
            }
        }
    }
}

fn bounded(tiles: f64) -> f64 {
    if tiles.is_nan() { -FARTHEST } else { tiles.clamp(-FARTHEST, FARTHEST) }
}

/// The outline of the square from (0, 0) to (1, 1), with its corners rounded by `radii`.
fn rounded(radii: MapPoint) -> impl Iterator<Item = MapPoint> {
    let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().zip(0..);
    corners.flat_map(move |(corner, quarter): (MapPoint, u32)| {
        (0..=ARC_STEPS).map(move |step| {
            let turns = f64::from(quarter * ARC_STEPS + step) / f64::from(4 * ARC_STEPS);
            let (sin, cos) = (std::f64::consts::TAU * turns).sin_cos();
            [(0, cos), (1, sin)]
                .map(|(axis, out)| 0.5 + corner[axis] * (0.5 - radii[axis]) + out * radii[axis])
        })
    })
}

/// The point of a tile object that its position refers to, from (0, 0) at its top left to (1, 1).
fn anchor(alignment: &str) -> MapPoint {
    if matches!(alignment, "" | "unspecified") {
        return [0.0, 1.0];
    }
    let between = |near, far| {
        if alignment.contains(near) {
            0.0
        } else if alignment.contains(far) {
            1.0
        } else {
            0.5
        }
    };
    [between("left", "right"), between("top", "bottom")]
}

/// The first and the last tile whose middle lies from `from` to `to`.
fn middles(from: f64, to: f64) -> (i32, i32) {
    ((from - 0.5 - NEARLY).ceil() as i32, (to - 0.5 + NEARLY).floor() as i32)
}

/// Where the outline of a polygon crosses the height `y`, from the left.
fn crossings(points: &[MapPoint], y: f64) -> Vec<f64> {
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    let crossing = sides.filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
    let mut places: Vec<f64> =
        crossing.map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])).collect();
    places.sort_by(f64::total_cmp);
    places
}

/// The tiles that a line passes through. One that only ends on a tile's edge does not enter it.
fn rows_of_segment(a: MapPoint, b: MapPoint, board: Area) -> impl Iterator<Item = Span> {
    let entered = |from: f64, to: f64| {
        let first = (from.min(to) + NEARLY).floor() as i32;
        (first, ((from.max(to) - NEARLY).floor() as i32).max(first))
    };
    let (top, bottom) = entered(a[1], b[1]);
    (top.max(board.min.y)..=bottom.min(board.end.y)).map(move |y| {
        let x_at = |height: i32| {
            a[0] + (b[0] - a[0]) * ((f64::from(height) - a[1]) / (b[1] - a[1])).clamp(0.0, 1.0)
        };
        let (first, last) =
            if top == bottom { entered(a[0], b[0]) } else { entered(x_at(y), x_at(y + 1)) };
        Span { y, start: first, end: last + 1 }
    })
}
