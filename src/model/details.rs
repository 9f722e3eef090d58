//! A board's name, settings and all else that is not its tiles.

use std::sync::Arc;

use super::{BoardRules, Direction, Goal, LiveItem};

/// How far one sees on a board that does not say.
pub const DEFAULT_SIGHT: usize = 3;

/// The texts are shared, since every snapshot and undo step of a board holds its details.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub name: Arc<str>,
    pub sight: usize,
    pub author: Arc<str>,
    /// Shown before play.
    pub notes: Arc<str>,
    /// The name of a set of colours. An unknown one is kept, and drawn as the default.
    pub look: Arc<str>,
    pub acting: Acting,
    /// Whether a step over an edge comes in at the opposite one.
    pub wrap: bool,
    /// Whether, in Explore, every tile is Cracked floor.
    pub trail: bool,
    pub rules: Option<BoardRules>,
    pub goal: Option<Goal>,
    /// The author's winning walk. It is empty if there is none.
    pub intended: Arc<[Direction]>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            name: "".into(),
            sight: DEFAULT_SIGHT,
            author: "".into(),
            notes: "".into(),
            look: "".into(),
            acting: Acting::None,
            wrap: false,
            trail: false,
            rules: None,
            goal: None,
            intended: Arc::default(),
        }
    }
}

impl Details {
    /// The lowest version of the board file format that can hold these details.
    pub fn version(&self) -> u64 {
        let as_version_1 = Self { name: self.name.clone(), sight: self.sight, ..Self::default() };
        let as_version_2 = Self {
            acting: self.acting.min(Acting::Fixed),
            trail: false,
            rules: self.rules.filter(|rules| rules.extras.preset().is_some()),
            goal: None,
            intended: Arc::default(),
            ..self.clone()
        };
        1 + u64::from(*self != as_version_1) + u64::from(*self != as_version_2)
    }
}

/// Which [`LiveItem`]s act on a board. The rest are mere names, so that a board made before an item
/// existed plays as it did. Each variant includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Acting {
    #[default]
    None,
    /// Keys, doors, Gems, portals, arrows, the Torch and the Map.
    Fixed,
    /// Also Crates, Targets, plates, Switches, gates, Ice, Cracked floor and Signposts.
    Moving,
}

impl Acting {
    /// The highest variant, under which every item acts.
    pub const ALL: Self = Self::Moving;

    /// The lowest variant, no lower than this one, under which all of `items` act.
    pub fn raised_for(self, items: impl IntoIterator<Item = LiveItem>) -> Self {
        items.into_iter().map(|item| item.row().acts_from).fold(self, Ord::max)
    }

    /// The variant that a file's `live_items` and `moving_items` switches stand for.
    pub fn of(live_items: bool, moving_items: bool) -> Self {
        match (live_items, moving_items) {
            (_, true) => Self::Moving,
            (true, false) => Self::Fixed,
            (false, false) => Self::None,
        }
    }
}
