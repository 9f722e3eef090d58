use serde::{Deserialize, Serialize};

use crate::model::counted;

/// What a rider is given, so that the weaker can beat the stronger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handicap {
    /// The points with which it begins a match.
    pub head_start: u8,
    /// How often in a round a turn is made for a person who is about to crash.
    pub rescues: u8,
    /// The steps of boost that it has beyond everybody's, also where the rules give none.
    pub boost: u8,
}

impl Handicap {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// With what an evened match adds for trailing by so many points.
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

    /// Such as "1 point head start, 3 rescues". It is empty for none.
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
