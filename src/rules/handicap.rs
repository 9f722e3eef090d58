use serde::{Deserialize, Serialize};

use crate::model::counted;

/// The help that a rider is given, so that a weaker player can beat a stronger one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handicap {
    /// The points with which the rider begins a match.
    pub head_start: u8,
    /// How often in a round a turn is made for a person who is about to crash.
    pub rescues: u8,
    /// Extra steps of boost, which the rider gets even where the rules have no boost.
    pub boost: u8,
}

impl Handicap {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// This handicap plus the help that an evened match gives a rider who is `points` behind.
    pub fn when_behind(self, points: u32) -> Self {
        const MOST_POINTS: u32 = 3;
        const BOOST_A_POINT: u8 = 3;
        let points = points.min(MOST_POINTS) as u8;
        Self {
            rescues: self.rescues.saturating_add(points),
            boost: self.boost.saturating_add(BOOST_A_POINT * points),
            ..self
        }
    }

    /// Such as "1 point head start, 3 rescues". Empty if there is no handicap.
    pub fn describe(self) -> String {
        let parts = [
            (self.head_start, format!("{} head start", counted(self.head_start.into(), "point"))),
            (self.rescues, counted(self.rescues.into(), "rescue")),
            (self.boost, format!("boost +{}", self.boost)),
        ];
        Vec::from_iter(parts.into_iter().filter(|&(count, _)| count > 0).map(|(_, it)| it))
            .join(", ")
    }
}
