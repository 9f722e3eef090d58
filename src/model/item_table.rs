//! The one table of the items that act: what each is called, how it is drawn, and what it does.

use std::sync::LazyLock;

use super::signs::{self, Sign};
use super::{Acting, Colour, Direction, ItemName};

/// How many tiles further a Torch lets its taker see.
const TORCH_REACH: usize = 2;
/// How many pairs of portals a board can have.
pub const PORTALS: u8 = 9;

/// An item that acts, on a board whose [`Acting`] includes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LiveItem {
    Key(Colour),
    Door(Colour),
    Gem,
    /// Numbered from 1 to [`PORTALS`].
    Portal(u8),
    Arrow(Direction),
    Torch,
    Map,
    Crate,
    Target,
    Plate(Colour),
    Switch,
    Gate,
    OpenGate,
    Ice,
    CrackedFloor,
    /// Its name may be followed by a colon, a space and the text to show.
    Signpost,
}

/// Items of different layers can share a tile. From the lowest to the topmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemLayer {
    Ice,
    Cracks,
    Marking,
    Thing,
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
    /// Barred while shut. A Switch swaps the open gates with the shut ones.
    Gate {
        is_open: bool,
    },
}

/// What an item gives to whoever takes it. It is then gone from its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gift {
    OpenDoors(Colour),
    /// One of the Gems that must all be taken before an Exit opens.
    Gem,
    FullBoost,
    FurtherSight(usize),
    SightOfAll,
}

pub struct ItemRow {
    pub item: LiveItem,
    /// Boards store it, so it must never change.
    pub name: ItemName,
    /// The text of the item's tooltip.
    pub purpose: String,
    pub sign: Sign,
    /// The lowest `Acting` under which the item acts.
    pub acts_from: Acting,
    pub layer: ItemLayer,
    pub passage: Passage,
    /// What the item gives to a walker. `None` if it stays on its tile.
    pub on_foot: Option<Gift>,
    pub on_bike: Option<Gift>,
}

impl ItemRow {
    fn new(item: LiveItem, name: &str, sign: Sign, purpose: &str) -> Self {
        let (name, purpose) = (name.into(), purpose.into());
        Self {
            item,
            name,
            purpose,
            sign,
            acts_from: Acting::ALL,
            layer: ItemLayer::Thing,
            passage: Passage::Free,
            on_foot: None,
            on_bike: None,
        }
    }

    fn layer(self, layer: ItemLayer) -> Self {
        Self { layer, ..self }
    }

    fn passage(self, passage: Passage) -> Self {
        Self { passage, ..self }
    }

    fn gives(self, on_foot: Gift, on_bike: Gift) -> Self {
        Self { on_foot: Some(on_foot), on_bike: Some(on_bike), ..self }
    }
}

/// New rows go at the very end, since pictures number the items by their rows.
pub static ITEM_TABLE: LazyLock<Vec<ItemRow>> = LazyLock::new(|| {
    let moving = moving_items().map(|row| ItemRow { acts_from: Acting::Moving, ..row });
    let fixed = fixed_items().map(|row| ItemRow { acts_from: Acting::Fixed, ..row });
    fixed.chain(moving).collect()
});

fn fixed_items() -> impl Iterator<Item = ItemRow> {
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
        let name = format!("Portal {number}");
        let purpose = "A step into one comes out of its twin.";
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
    keys.into_iter().chain(doors).chain(portals).chain(arrows).chain(others)
}

fn moving_items() -> impl Iterator<Item = ItemRow> {
    use LiveItem::{CrackedFloor, Crate, Gate, Ice, OpenGate, Plate, Signpost, Switch, Target};
    let plates = Colour::ALL.map(|colour| {
        let name = format!("{} plate", colour.name());
        let purpose = format!(
            "Holds every {} door open while a Crate or the Player is on it.",
            colour.name()
        );
        let row = ItemRow::new(Plate(colour), &name, signs::plate(colour), &purpose);
        ItemRow { on_bike: Some(Gift::OpenDoors(colour)), ..row.layer(ItemLayer::Marking) }
    });
    let others = [
        ItemRow::new(
            Crate,
            "Crate",
            signs::wooden_crate(),
            "A step into it pushes it one tile on.",
        ),
        ItemRow::new(Target, "Target", signs::target(), "To win, each must hold a Crate.")
            .layer(ItemLayer::Marking),
        ItemRow::new(Switch, "Switch", signs::switch(), "Entering it swaps open and shut gates.")
            .layer(ItemLayer::Marking),
        ItemRow::new(Gate, "Gate", signs::gate(), "A wall, until a Switch opens it.")
            .passage(Passage::Gate { is_open: false }),
        ItemRow::new(OpenGate, "Open gate", signs::open_gate(), "Floor, until a Switch shuts it.")
            .passage(Passage::Gate { is_open: true }),
        ItemRow::new(Ice, "Ice", signs::ice(), "The Player and Crates slide on until stopped.")
            .layer(ItemLayer::Ice),
        ItemRow::new(CrackedFloor, "Cracked floor", signs::cracks(), "Falls in behind the Player.")
            .layer(ItemLayer::Cracks),
        ItemRow::new(Signpost, "Signpost", signs::signpost(), "Shows its text to a Player on it.")
            .layer(ItemLayer::Marking),
    ];
    plates.into_iter().chain(others)
}
