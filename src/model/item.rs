//! What a tile can hold, in the compact forms that a [`Grid`](super::Grid) stores.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::Seat;

/// An item's name, shared by all the tiles that hold it.
pub type ItemName = Arc<str>;

const START_NAMES: [&str; Seat::COUNT] = ["Player", "Player 2", "Player 3", "Player 4"];
static TRAIL_NAMES: LazyLock<[ItemName; Seat::COUNT]> =
    LazyLock::new(|| Seat::ALL.map(|seat| format!("Trail {seat}").into()));

pub(super) fn trail_name(seat: Seat) -> &'static ItemName {
    &TRAIL_NAMES[seat.index()]
}

/// An item, told apart by what it means to the games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Obstacle,
    Exit,
    Start(Seat),
    /// Any other name, including the trails.
    Named(ItemName),
}

impl Item {
    pub const PLAYER: Self = Self::Start(Seat::FIRST);

    /// The items that have a bit of their own in [`TileFlags`].
    pub const MARKED: [Self; 6] = [
        Self::Obstacle,
        Self::Exit,
        Self::Start(Seat::ALL[0]),
        Self::Start(Seat::ALL[1]),
        Self::Start(Seat::ALL[2]),
        Self::Start(Seat::ALL[3]),
    ];

    pub fn new(name: &str) -> Self {
        let marked = Self::MARKED.into_iter().find(|item| item.name() == name);
        marked.unwrap_or_else(|| Self::Named(name.into()))
    }

    pub fn trail(seat: Seat) -> Self {
        Self::Named(trail_name(seat).clone())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Obstacle => "Obstacle",
            Self::Exit => "Exit",
            Self::Start(seat) => START_NAMES[seat.index()],
            Self::Named(name) => name,
        }
    }

    /// The seat whose trail has this name, if it is a trail's name.
    pub fn trail_owner(name: &str) -> Option<Seat> {
        TRAIL_NAMES.iter().position(|trail| **trail == *name).and_then(Seat::new)
    }

    /// The flag that is set on every tile that holds this item.
    pub fn mark(&self) -> TileFlags {
        match self {
            Self::Obstacle => TileFlags::OBSTACLE,
            Self::Exit => TileFlags::EXIT,
            Self::Start(seat) => TileFlags::start(*seat),
            Self::Named(_) => TileFlags::NAMED,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

bitflags::bitflags! {
    /// A tile's visibility and common items, in one byte.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TileFlags: u8 {
        const HIDDEN = 1;
        const OBSTACLE = 1 << 1;
        const EXIT = 1 << 2;
        /// The tile holds at least one [`Item::Named`].
        const NAMED = 1 << 3;
        const PLAYER = 1 << 4;
        const STARTS = 0b1111 << 4;
    }
}

impl TileFlags {
    pub const fn start(seat: Seat) -> Self {
        Self::from_bits_retain(Self::PLAYER.bits() << seat.index())
    }

    /// Every possible value, in the order of their bits.
    pub fn every() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self::from_bits_retain)
    }

    pub fn starts(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&seat| self.contains(Self::start(seat)))
    }
}

/// All that one tile holds, without its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub(super) marks: TileFlags,
    /// Sorted, and not empty exactly when `marks` has [`TileFlags::NAMED`].
    pub(super) named: Vec<ItemName>,
}

impl Contents {
    pub fn is_hidden(&self) -> bool {
        self.marks.contains(TileFlags::HIDDEN)
    }

    pub fn set_hidden(&mut self, hidden: bool) {
        self.marks.set(TileFlags::HIDDEN, hidden);
    }

    pub fn has(&self, item: &Item) -> bool {
        match item {
            Item::Named(name) => self.named.binary_search(name).is_ok(),
            marked => self.marks.contains(marked.mark()),
        }
    }

    pub fn set(&mut self, item: &Item, held: bool) {
        let Item::Named(name) = item else {
            return self.marks.set(item.mark(), held);
        };
        match (self.named.binary_search(name), held) {
            (Err(index), true) => {
                // Most tiles hold one name, and a `Vec` would make room for four.
                self.named.reserve_exact(1);
                self.named.insert(index, name.clone());
            }
            (Ok(index), false) => {
                self.named.remove(index);
            }
            _ => {}
        }
        self.marks.set(TileFlags::NAMED, !self.named.is_empty());
    }

    /// The common items first, then the others by name.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let marked = Item::MARKED.into_iter().filter(|item| self.has(item));
        marked.chain(self.named.iter().cloned().map(Item::Named))
    }

    /// The character that stands for the tile in a printed grid.
    pub fn symbol(&self) -> char {
        symbol(self.marks)
    }
}

pub(super) fn symbol(marks: TileFlags) -> char {
    match marks {
        _ if marks.contains(TileFlags::HIDDEN) => '~',
        _ if marks.contains(TileFlags::PLAYER | TileFlags::EXIT) => 'O',
        _ if marks.contains(TileFlags::PLAYER) => 'P',
        _ if marks.contains(TileFlags::EXIT) => 'X',
        _ if marks.contains(TileFlags::OBSTACLE) => '#',
        _ if marks.is_empty() => ' ',
        _ => '?',
    }
}

/// In words, as a status line or a screen reader gives it: "Exit, Key, hidden".
impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<String> = self.items().map(|item| item.to_string()).collect();
        if words.is_empty() {
            words.push("empty".into());
        }
        if self.is_hidden() {
            words.push("hidden".into());
        }
        f.write_str(&words.join(", "))
    }
}
