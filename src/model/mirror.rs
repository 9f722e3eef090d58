use super::{Area, Pos, Size, Transform};

/// A symmetry of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    Both,
    HalfTurn,
    QuarterTurn,
}

impl Mirror {
    pub const ALL: [Self; 6] = [
        Self::Off,
        Self::LeftRight,
        Self::TopBottom,
        Self::Both,
        Self::HalfTurn,
        Self::QuarterTurn,
    ];

    /// Whether a board of `size` can have this symmetry. A quarter turn needs a square.
    pub fn fits(self, size: Size) -> bool {
        self != Self::QuarterTurn || size.is_square()
    }

    /// The identity, and then the transform to each mirror image. They are in the order of the
    /// seats, so that the second start is always opposite the first.
    pub fn transforms(self) -> &'static [Transform] {
        use Transform::{
            Anticlockwise, Clockwise, FlipLeftRight, FlipTopBottom, HalfTurn, Identity,
        };
        match self {
            Self::Off => &[Identity],
            Self::LeftRight => &[Identity, FlipLeftRight],
            Self::TopBottom => &[Identity, FlipTopBottom],
            Self::HalfTurn => &[Identity, HalfTurn],
            Self::Both => &[Identity, HalfTurn, FlipLeftRight, FlipTopBottom],
            Self::QuarterTurn => &[Identity, HalfTurn, Clockwise, Anticlockwise],
        }
    }

    /// `pos` and its images. On an axis, some of them are the same tile.
    pub fn images(self, pos: Pos, size: Size) -> impl Iterator<Item = Pos> {
        self.transforms().iter().map(move |transform| transform.pos(pos, size))
    }

    /// `area`, which is not empty, and its images.
    pub fn areas(self, area: Area, size: Size) -> impl Iterator<Item = Area> {
        self.transforms().iter().map(move |transform| transform.area(area, size))
    }
}
