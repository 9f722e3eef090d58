//! What is drawn on tiles, as plain shapes, so that the window and pictures draw the same.
//! A tile reaches from -0.5 to 0.5 both ways.

use std::f32::consts::TAU;

use serde::Deserialize;

use self::Tone::{Bright, Shade};
use super::{Colour, Direction, Pos, Seat};
use crate::dice::Dice;

pub type Point = [f32; 2];

/// The figures of one drawing, from the lowest to the topmost.
pub type Sign = Vec<(Tone, Figure)>;

#[derive(Clone, Debug)]
pub enum Figure {
    Disc {
        centre: Point,
        radius: f32,
    },
    /// Convex, and clockwise on the screen.
    Polygon(Vec<Point>),
}

/// Which of its item's two colours a figure has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Bright,
    Shade,
}

impl Figure {
    pub fn contains(&self, [x, y]: Point) -> bool {
        match self {
            Self::Disc { centre, radius } => (x - centre[0]).hypot(y - centre[1]) <= *radius,
            Self::Polygon(corners) => {
                let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
                sides.all(|(a, b)| (b[0] - a[0]) * (y - a[1]) >= (b[1] - a[1]) * (x - a[0]))
            }
        }
    }
}

pub fn key(colour: Colour) -> Sign {
    vec![
        (Bright, rectangle([-0.1, -0.055], [0.43, 0.055])),
        (Bright, rectangle([0.17, 0.0], [0.25, 0.17])),
        (Bright, rectangle([0.33, 0.0], [0.43, 0.21])),
        (Bright, emblem(colour, [-0.2, 0.0], 0.25)),
        (Shade, emblem(colour, [-0.2, 0.0], 0.1)),
    ]
}

pub fn door(colour: Colour) -> Sign {
    vec![
        (Bright, rectangle([-0.5, -0.5], [0.5, 0.5])),
        (Shade, rectangle([-0.42, -0.42], [0.42, 0.42])),
        (Bright, rectangle([-0.37, -0.37], [0.37, 0.37])),
        (Shade, emblem(colour, [0.0, 0.0], 0.22)),
    ]
}

pub fn gem() -> Sign {
    vec![
        (
            Bright,
            polygon(&[[-0.2, -0.28], [0.2, -0.28], [0.35, -0.08], [0.0, 0.34], [-0.35, -0.08]]),
        ),
        (Shade, rectangle([-0.32, -0.105], [0.32, -0.07])),
        (Shade, polygon(&[[-0.15, -0.08], [-0.115, -0.08], [0.0, 0.24], [-0.01, 0.29]])),
        (Shade, polygon(&[[0.115, -0.08], [0.15, -0.08], [0.01, 0.29], [0.0, 0.24]])),
    ]
}

pub fn portal(number: u8) -> Sign {
    let rings = [(Bright, disc([0.0, 0.0], 0.47)), (Shade, disc([0.0, 0.0], 0.37))];
    rings.into_iter().chain(digit(number).map(|stroke| (Bright, stroke))).collect()
}

pub fn arrow(direction: Direction) -> Sign {
    [-0.3, 0.0]
        .into_iter()
        .flat_map(|back| chevron(back, direction))
        .map(|arm| (Bright, arm))
        .collect()
}

pub fn torch() -> Sign {
    vec![
        (Bright, polygon(&[[-0.1, 0.1], [0.1, 0.1], [0.045, 0.43], [-0.045, 0.43]])),
        (Bright, disc([0.0, -0.12], 0.18)),
        (Bright, polygon(&[[0.03, -0.45], [0.17, -0.18], [-0.16, -0.2]])),
        (Shade, polygon(&[[0.0, -0.19], [0.07, -0.05], [0.0, 0.01], [-0.07, -0.05]])),
    ]
}

pub fn map() -> Sign {
    vec![
        (Bright, polygon(&[[-0.37, -0.22], [-0.14, -0.3], [-0.14, 0.22], [-0.37, 0.3]])),
        (Bright, polygon(&[[-0.11, -0.3], [0.11, -0.22], [0.11, 0.3], [-0.11, 0.22]])),
        (Bright, polygon(&[[0.14, -0.22], [0.37, -0.3], [0.37, 0.22], [0.14, 0.3]])),
        (Shade, disc([-0.25, 0.1], 0.04)),
        (Shade, disc([0.0, 0.03], 0.04)),
        (Shade, disc([0.255, -0.09], 0.065)),
    ]
}

/// Smaller than its tile, so that what it stands on shows.
pub fn wooden_crate() -> Sign {
    vec![
        (Bright, rectangle([-0.36, -0.36], [0.36, 0.36])),
        (Shade, rectangle([-0.27, -0.27], [0.27, 0.27])),
        (Bright, line([-0.27, -0.27], [0.27, 0.27], 0.11)),
        (Bright, line([-0.27, 0.27], [0.27, -0.27], 0.11)),
    ]
}

/// Four corners that frame a Crate, and a dot.
pub fn target() -> Sign {
    let corner = |[x, y]: Point| {
        [
            line([0.46 * x, 0.43 * y], [0.2 * x, 0.43 * y], 0.06),
            line([0.43 * x, 0.46 * y], [0.43 * x, 0.2 * y], 0.06),
        ]
    };
    let corners = [[-1., -1.], [1., -1.], [1., 1.], [-1., 1.]].into_iter().flat_map(corner);
    corners.chain([disc([0.0, 0.0], 0.12)]).map(|figure| (Bright, figure)).collect()
}

pub fn plate(colour: Colour) -> Sign {
    vec![
        (Bright, regular([0.0, 0.0], 0.5, 8, 0.0625)),
        (Shade, regular([0.0, 0.0], 0.43, 8, 0.0625)),
        (Bright, emblem(colour, [0.0, 0.0], 0.16)),
    ]
}

/// A lever.
pub fn switch() -> Sign {
    vec![
        (Bright, line([0.0, 0.22], [0.2, -0.2], 0.09)),
        (Bright, disc([0.22, -0.24], 0.13)),
        (Bright, polygon(&[[-0.2, 0.12], [0.2, 0.12], [0.36, 0.36], [-0.36, 0.36]])),
        (Shade, disc([0.0, 0.24], 0.06)),
    ]
}

pub fn gate() -> Sign {
    let upright = [-0.43, -0.145, 0.145, 0.43].map(|x| line([x, -0.5], [x, 0.5], 0.13));
    let across = [-0.25, 0.25].map(|y| line([-0.5, y], [0.5, y], 0.1));
    let bars = upright.into_iter().chain(across).map(|bar| (Bright, bar));
    [(Shade, rectangle([-0.5, -0.5], [0.5, 0.5]))].into_iter().chain(bars).collect()
}

/// The ends of the bars.
pub fn open_gate() -> Sign {
    let ends = |x| [-0.5, 0.38].map(|y| (Bright, line([x, y], [x, y + 0.12], 0.13)));
    [-0.43, -0.145, 0.145, 0.43].into_iter().flat_map(ends).collect()
}

pub fn ice() -> Sign {
    vec![
        (Shade, rectangle([-0.5, -0.5], [0.5, 0.5])),
        (Bright, line([-0.34, -0.06], [-0.06, -0.34], 0.04)),
        (Bright, line([-0.34, -0.24], [-0.24, -0.34], 0.04)),
        (Bright, line([0.14, 0.34], [0.34, 0.14], 0.04)),
    ]
}

pub fn cracks() -> Sign {
    let cracks = [
        [[-0.2, -0.1], [-0.42, -0.36]],
        [[0.16, -0.18], [0.2, -0.44]],
        [[0.2, 0.16], [0.44, 0.2]],
        [[-0.12, 0.2], [-0.08, 0.44]],
    ];
    let lines = cracks.map(|[bend, end]| [line([0.0, 0.0], bend, 0.06), line(bend, end, 0.04)]);
    lines.into_iter().flatten().map(|figure| (Bright, figure)).collect()
}

pub fn signpost() -> Sign {
    vec![
        (Bright, rectangle([-0.05, 0.0], [0.05, 0.42])),
        (
            Bright,
            polygon(&[[-0.36, -0.36], [0.24, -0.36], [0.42, -0.14], [0.24, 0.08], [-0.36, 0.08]]),
        ),
        (Shade, rectangle([-0.26, -0.25], [0.2, -0.19])),
        (Shade, rectangle([-0.26, -0.1], [0.06, -0.04])),
    ]
}

/// A chequered flag in a frame.
pub fn exit() -> Sign {
    let square = |column: u8, row: u8| {
        let [x, y] = [-0.17 + 0.14 * f32::from(column), -0.24 + 0.14 * f32::from(row)];
        (Shade, rectangle([x, y], [x + 0.14, y + 0.14]))
    };
    vec![
        (Bright, rectangle([-0.46, -0.46], [0.46, 0.46])),
        (Shade, rectangle([-0.39, -0.39], [0.39, 0.39])),
        (Bright, rectangle([-0.25, -0.28], [-0.19, 0.31])),
        (Bright, rectangle([-0.21, -0.28], [0.29, 0.08])),
        square(0, 1),
        square(1, 0),
        square(2, 1),
    ]
}

/// A disc with the seat's number.
pub fn start(seat: Seat) -> Sign {
    let number = digit(seat.number() as u8).map(|stroke| (Shade, stroke));
    [(Bright, disc([0.0, 0.0], 0.42))].into_iter().chain(number).collect()
}

/// A hash of `name` that is the same on every board and in every run.
pub fn number_of(name: &str) -> u64 {
    name.bytes().fold(0, |hash, byte| Dice::new(hash ^ u64::from(byte)).bits())
}

/// For an item that does not act: one of five shapes, by its name.
pub fn token(name: &str) -> Figure {
    // The hash modulo 360 is the token's hue, so the shape comes from the rest of it.
    match number_of(name) / 360 % 5 {
        0 => disc([0.0, 0.0], 0.39),
        1 => regular([0.0, 0.0], 0.48, 4, 0.125),
        2 => regular([0.0, 0.0], 0.47, 4, 0.0),
        3 => regular([0.0, 0.02], 0.44, 5, 0.75),
        _ => regular([0.0, 0.0], 0.43, 6, 0.0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Walls {
    Smooth,
    Rock,
    Bricks,
}

impl Walls {
    /// The pattern on the wall at `pos`, as the opposite corners of rectangles.
    pub fn joints(self, pos: Pos) -> Vec<[Point; 2]> {
        const BRICKS: [[Point; 2]; 5] = [
            [[-0.5, -0.28], [0.5, -0.22]],
            [[-0.5, 0.22], [0.5, 0.28]],
            [[-0.28, -0.22], [-0.22, 0.22]],
            [[0.22, -0.5], [0.28, -0.28]],
            [[0.22, 0.28], [0.28, 0.5]],
        ];
        let chance = Dice::new((pos.x as u64) << 32 | pos.y as u64).bits().to_le_bytes();
        let speck = |index: usize| {
            let [x, y] =
                [0, 1].map(|axis| f32::from(chance[2 * index + axis]) / 255.0 * 0.6 - 0.38);
            [[x, y], [x + 0.08 + 0.04 * index as f32, y + 0.08]]
        };
        match self {
            Self::Smooth => Vec::new(),
            Self::Rock => (0..3).map(speck).collect(),
            Self::Bricks => BRICKS.into(),
        }
    }
}

/// What is left of a door that has been opened: its four corners.
pub fn open_door() -> Sign {
    let corners = [[-0.5, -0.5], [0.36, -0.5], [-0.5, 0.36], [0.36, 0.36]];
    corners.map(|[x, y]| (Bright, rectangle([x, y], [x + 0.14, y + 0.14]))).into()
}

/// A key and its door share a shape, for those who cannot tell the colours apart.
fn emblem(colour: Colour, centre: Point, radius: f32) -> Figure {
    let (corners, first, reach) = match colour {
        Colour::Red => return disc(centre, radius),
        Colour::Green => (3_u8, 0.75, 1.25),
        Colour::Blue => (4, 0.125, 1.25),
        Colour::Gold => (4, 0.0, 1.2),
    };
    regular(centre, reach * radius, corners, first)
}

/// A regular polygon. `first` is the angle of its first corner, in turns from the right.
fn regular(centre: Point, radius: f32, corners: u8, first: f32) -> Figure {
    let corner = |index: u8| {
        let (sin, cos) = (TAU * (first + f32::from(index) / f32::from(corners))).sin_cos();
        [centre[0] + radius * cos, centre[1] + radius * sin]
    };
    Figure::Polygon((0..corners).map(corner).collect())
}

/// The two arms of a chevron that points in `direction`, shifted that way by `back`.
fn chevron(back: f32, direction: Direction) -> [Figure; 2] {
    let x = direction.offset().x as f32;
    let y = direction.offset().y as f32;
    let turned =
        |[ahead, side]: Point| [(back + ahead) * x - side * y, (back + ahead) * y + side * x];
    let left = [[-0.04, -0.3], [0.09, -0.3], [0.36, 0.0], [0.23, 0.0]];
    let right = [[0.23, 0.0], [0.36, 0.0], [0.09, 0.3], [-0.04, 0.3]];
    [left, right].map(|arm| polygon(&arm.map(turned)))
}

/// A seven-segment digit. The segments run clockwise from the top, and the middle one is last.
fn digit(number: u8) -> impl Iterator<Item = Figure> {
    const LIT: [u8; 9] = [0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
    const SEGMENTS: [[Point; 2]; 7] = [
        [[-1., -1.], [1., -1.]],
        [[1., -1.], [1., 0.]],
        [[1., 0.], [1., 1.]],
        [[-1., 1.], [1., 1.]],
        [[-1., 0.], [-1., 1.]],
        [[-1., -1.], [-1., 0.]],
        [[-1., 0.], [1., 0.]],
    ];
    // Its two segments alone would make a 1 look like a bar.
    const ONE: [[Point; 2]; 3] =
        [[[0., -1.], [0., 1.]], [[-0.8, -1.], [0., -1.]], [[-0.9, 1.], [0.9, 1.]]];
    let is_lit = |bit: &usize| LIT[usize::from(number) - 1] >> bit & 1 == 1;
    let strokes = if number == 1 {
        ONE.into()
    } else {
        Vec::from_iter((0..7).filter(is_lit).map(|bit| SEGMENTS[bit]))
    };
    let place = |[x, y]: Point, grown: f32| [x * 0.1 + grown, y * 0.19 + grown];
    strokes.into_iter().map(move |[from, to]| rectangle(place(from, -0.04), place(to, 0.04)))
}

fn line(from: Point, to: Point, width: f32) -> Figure {
    let scale = width / 2.0 / (to[0] - from[0]).hypot(to[1] - from[1]);
    let [x, y] = [(to[1] - from[1]) * scale, (from[0] - to[0]) * scale];
    let beside = |end: Point, side: f32| [end[0] + side * x, end[1] + side * y];
    polygon(&[beside(from, 1.0), beside(to, 1.0), beside(to, -1.0), beside(from, -1.0)])
}

fn disc(centre: Point, radius: f32) -> Figure {
    Figure::Disc { centre, radius }
}

fn polygon(corners: &[Point]) -> Figure {
    Figure::Polygon(corners.into())
}

fn rectangle([left, top]: Point, [right, bottom]: Point) -> Figure {
    polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]])
}
