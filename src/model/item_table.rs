//! The one table of the items that act: what each is called, how it is drawn, and what it does.

use std::sync::LazyLock;

use super::signs::{self, Sign};
use super::{Colour, Direction, Name};

/// How many tiles further a Torch lets its taker see.
const TORCH_REACH: usize = 2;
/// How many pairs of portals a board can have.
pub const PORTALS: u8 = 9;

/// An item that acts, on a board whose `live_items` is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveItem {
    Key(Colour),
    Door(Colour),
    Gem,
    /// Numbered from 1 to [`PORTALS`].
    Portal(u8),
    Arrow(Direction),
    Torch,
    Map,
}

/// What an item does to a step onto its tile, on foot and on a bike alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Free,
    /// Barred until somebody has taken a key of that colour.
    Locked(Colour),
    /// Barred from every direction but this.
    OneWay(Direction),
    /// The step comes out beyond the item's twin.
    Jump,
}

/// What an item gives to whoever takes it. It is then gone from its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gift {
    OpenDoors(Colour),
    /// One of those that an Exit asks for.
    Gem,
    FullBoost,
    FurtherSight(usize),
    SightOfAll,
}

pub struct ItemRow {
    pub item: LiveItem,
    /// Boards store it, so it must never change.
    pub name: Name,
    /// For its tooltip.
    pub purpose: String,
    pub sign: Sign,
    pub passage: Passage,
    /// `None` where it stays on its tile.
    pub on_foot: Option<Gift>,
    pub on_bike: Option<Gift>,
}

impl ItemRow {
    fn new(item: LiveItem, name: &str, sign: Sign, purpose: &str) -> Self {
        let (name, purpose) = (name.into(), purpose.into());
        Self { item, name, purpose, sign, passage: Passage::Free, on_foot: None, on_bike: None }
    }

    fn passage(self, passage: Passage) -> Self {
        Self { passage, ..self }
    }

    fn gives(self, on_foot: Gift, on_bike: Gift) -> Self {
        Self { on_foot: Some(on_foot), on_bike: Some(on_bike), ..self }
    }
}

pub static ITEM_TABLE: LazyLock<Vec<ItemRow>> = LazyLock::new(|| {
    let key_name = |colour: Colour| format!("{} key", colour.name());
    let door_name = |colour: Colour| format!("{} door", colour.name());
    let keys = Colour::ALL.map(|colour| {
        let purpose = format!("Opens every {}, for everyone.", door_name(colour));
        ItemRow::new(LiveItem::Key(colour), &key_name(colour), signs::key(colour), &purpose)
            .gives(Gift::OpenDoors(colour), Gift::OpenDoors(colour))
    });
    let doors = Colour::ALL.map(|colour| {
        let purpose = format!("A wall until somebody takes a {}.", key_name(colour));
        ItemRow::new(LiveItem::Door(colour), &door_name(colour), signs::door(colour), &purpose)
            .passage(Passage::Locked(colour))
    });
    let portals = (1..=PORTALS).map(|number| {
        let (name, purpose) =
            (format!("Portal {number}"), "A step into one comes out of its twin.");
        ItemRow::new(LiveItem::Portal(number), &name, signs::portal(number), purpose)
            .passage(Passage::Jump)
    });
    let arrows = Direction::ALL.map(|way| {
        let purpose = "Can be entered only the way it points, and left any way.";
        ItemRow::new(
            LiveItem::Arrow(way),
            &format!("Arrow {}", way.name()),
            signs::arrow(way),
            purpose,
        )
        .passage(Passage::OneWay(way))
    });
    let gem = "In Explore, an Exit opens once every Gem is taken. In Tron it fills the boost.";
    let torch = format!("Its taker sees {TORCH_REACH} tiles further.");
    let others = [
        ItemRow::new(LiveItem::Gem, "Gem", signs::gem(), gem).gives(Gift::Gem, Gift::FullBoost),
        ItemRow::new(LiveItem::Torch, "Torch", signs::torch(), &torch)
            .gives(Gift::FurtherSight(TORCH_REACH), Gift::FurtherSight(TORCH_REACH)),
        ItemRow::new(LiveItem::Map, "Map", signs::map(), "Opens every hidden tile.")
            .gives(Gift::SightOfAll, Gift::SightOfAll),
    ];
    keys.into_iter().chain(doors).chain(portals).chain(arrows).chain(others).collect()
});
