//! What picking up an item gives. Walking, riding and the searches all use [`Gains`] for it.

use super::item_table::Gift;
use super::{Keys, LiveItem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    OnFoot,
    OnBike,
}

impl Travel {
    /// What `item` gives to someone travelling this way. `None` if it stays on its tile.
    pub fn gift_of(self, item: LiveItem) -> Option<Gift> {
        match self {
            Self::OnFoot => item.row().on_foot,
            Self::OnBike => item.row().on_bike,
        }
    }
}

/// What some items have given to whoever took them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gains {
    pub keys: Keys,
    pub gems: usize,
    /// How many tiles further one sees.
    pub sight: usize,
    pub has_sight_of_all: bool,
    pub fills_boost: bool,
}

impl Gains {
    pub fn of(items: impl IntoIterator<Item = LiveItem>, travel: Travel) -> Self {
        Self::default().with(items, travel)
    }

    pub fn with(mut self, items: impl IntoIterator<Item = LiveItem>, travel: Travel) -> Self {
        for gift in items.into_iter().filter_map(|item| travel.gift_of(item)) {
            match gift {
                Gift::OpenDoors(colour) => self.keys = self.keys | colour.into(),
                Gift::Gem => self.gems += 1,
                Gift::FullBoost => self.fills_boost = true,
                Gift::FurtherSight(tiles) => self.sight += tiles,
                Gift::SightOfAll => self.has_sight_of_all = true,
            }
        }
        self
    }
}
