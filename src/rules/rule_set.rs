//! Which rules a round is played by. A saved game holds every number here, so tuning them never
//! changes a replay.

use serde::{Deserialize, Serialize};

use super::Teams;
use crate::error::{Result, invalid};
use crate::model::{Area, Extras, Pos, Seat, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Hidden tiles stay covered until a rider has seen them.
    pub fog: bool,
    /// The first to enter an Exit wins.
    pub race: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walled_in: Option<WalledIn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boost: Option<Boost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closing: Option<Closing>,
    /// How many ticks after its crash a rider is gone, with its trail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vanish_after: Option<u16>,
    #[serde(skip_serializing_if = "Teams::is_none")]
    pub teams: Teams,
    /// By seat, the steps that a handicap adds to those of `boost`.
    #[serde(skip_serializing_if = "is_nothing")]
    pub more_boost: [u8; Seat::COUNT],
}

fn is_nothing(steps: &[u8; Seat::COUNT]) -> bool {
    *steps == [0; Seat::COUNT]
}

/// Once no two teams can ever meet, a team wins if its room exceeds each rival's room by
/// `lead_percent` of that rival's room, plus `lead_tiles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WalledIn {
    pub lead_tiles: u16,
    pub lead_percent: u16,
    /// The ticks from one count of the rooms to the next.
    pub every: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    /// How many extra steps a full charge gives.
    pub steps: u16,
    /// How many ticks without boosting restore one extra step.
    pub refill: u16,
}

/// The outermost ring of tiles becomes wall as tick `first` ends, and the next `every` ticks later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Closing {
    pub first: u16,
    pub every: u16,
}

impl Rules {
    pub const CLASSIC: Self = Self {
        fog: false,
        race: false,
        walled_in: None,
        boost: None,
        closing: None,
        vanish_after: None,
        teams: Teams::NONE,
        more_boost: [0; Seat::COUNT],
    };

    /// The default numbers for a board of `size`, with neither Fog nor Race.
    pub fn new(extras: impl Into<Extras>, size: Size) -> Self {
        let extras = extras.into();
        Self {
            walled_in: WalledIn::new(size).filter(|_| extras.walled_in),
            boost: extras.boost.then_some(Boost::USUAL),
            closing: extras.closing.then(|| Closing::new(size)),
            vanish_after: extras.vanishing.then_some(12),
            ..Self::CLASSIC
        }
    }

    pub fn extras(self) -> Extras {
        Extras {
            walled_in: self.walled_in.is_some(),
            boost: self.boost.is_some_and(|boost| boost.steps > 0),
            closing: self.closing.is_some(),
            vanishing: self.vanish_after.is_some(),
        }
    }

    /// Sets each seat's extra boost. Where the rules have no boost, only those seats can boost.
    pub fn with_more_boost(self, more_boost: [u8; Seat::COUNT]) -> Self {
        let common = self.boost.filter(|boost| boost.steps > 0);
        let for_handicaps =
            (!is_nothing(&more_boost)).then_some(Boost { steps: 0, ..Boost::USUAL });
        Self { boost: common.or(for_handicaps), more_boost, ..self }
    }

    /// A rider's boost, with its handicap's steps added. `None` for a rider who cannot boost.
    pub fn boost_of(self, seat: Seat) -> Option<Boost> {
        let steps = self.boost?.steps.saturating_add(self.more_boost[seat.index()].into());
        (steps > 0).then_some(Boost { steps, ..self.boost? })
    }

    /// Refuses numbers that mean nothing, or that would make a tick take too long.
    pub fn check(self, size: Size) -> Result<()> {
        let is_useless = |boost: Boost| boost.steps == 0 && is_nothing(&self.more_boost);
        if self.boost.is_some_and(|boost| is_useless(boost) || boost.refill == 0)
            || self.closing.is_some_and(|closing| closing.first == 0 || closing.every == 0)
        {
            return Err(invalid!("the numbers of `boost` and `closing` are at least 1"));
        }
        match (self.walled_in, WalledIn::new(size)) {
            (Some(_), None) => Err(invalid!("a board of {size} is too large for `walled_in`")),
            (Some(given), Some(least)) if given.every < least.every => Err(invalid!(
                "on a board of {size}, `every` of `walled_in` is at least {}",
                least.every
            )),
            _ => Ok(()),
        }
    }
}

impl WalledIn {
    /// Counting rooms reads the whole board, so a larger one is counted less often.
    const TILES_A_TICK: usize = 64 * 64;
    /// On a larger board even one count would hold up the game.
    const MOST_TILES: usize = 512 * 512;

    pub fn new(size: Size) -> Option<Self> {
        let every = size.tiles().div_ceil(Self::TILES_A_TICK) as u16;
        (size.tiles() <= Self::MOST_TILES).then_some(Self { lead_tiles: 3, lead_percent: 3, every })
    }

    pub fn is_clear_lead(self, room: usize, over: usize) -> bool {
        100 * room
            >= over * (100 + usize::from(self.lead_percent)) + 100 * usize::from(self.lead_tiles)
            && room > over
    }
}

impl Boost {
    const USUAL: Self = Self { steps: 8, refill: 6 };

    /// The size of a full charge, measured in ticks of refilling.
    pub fn full(self) -> u32 {
        u32::from(self.steps) * u32::from(self.refill)
    }
}

impl Closing {
    /// By this tick the walls have met in the middle, on any board of up to 200 tiles a side.
    const LAST_TICK: i32 = 1000;
    const SLOWEST: i32 = 20;
    const FASTEST: i32 = 2;

    fn new(size: Size) -> Self {
        let first = (3 * (size.width() + size.height()) / 2).clamp(60, 200);
        let rings = (size.width().min(size.height()) + 1) / 2;
        let every = ((Self::LAST_TICK - first) / rings).clamp(Self::FASTEST, Self::SLOWEST);
        Self { first: first as u16, every: every as u16 }
    }

    /// How many rings are wall after `tick`.
    pub fn rings_after(self, tick: usize) -> usize {
        tick.checked_sub(self.first.into()).map_or(0, |since| since / usize::from(self.every) + 1)
    }

    /// The tick at whose end a ring closes. The outermost ring is number 0.
    pub fn tick_of(self, ring: usize) -> usize {
        usize::from(self.first) + ring * usize::from(self.every)
    }

    /// The area left when the outer `rings` rings of a board have closed. It may be empty.
    pub fn inside(rings: usize, size: Size) -> Area {
        let margin = rings.min(size.width() as usize) as i32;
        Area { min: Pos::new(margin, margin), end: size.area().end - Pos::new(margin, margin) }
    }
}
