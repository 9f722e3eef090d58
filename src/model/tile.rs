use std::fmt;

use super::{Contents, Item, Pos};

/// One place in a [`Grid`](crate::Grid): a position, a visibility and a set of items.
///
/// It displays as one symbol, the first of these that applies:
///
/// | Hidden | Player and Exit | Player | Exit | Obstacle | Any other item | Nothing |
/// |---|---|---|---|---|---|---|
/// | `~` | `O` | `P` | `X` | `#` | `?` | space |
///
/// ```
/// use gridlight::Tile;
///
/// let mut tile = Tile::new(2, 5);
/// tile.add_item("Player");
/// tile.add_item("Exit");
/// assert_eq!(tile.to_string(), "O");
/// tile.set_visible(false);
/// assert_eq!(tile.to_string(), "~");
/// ```
#[doc(alias = "toString")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub(super) pos: Pos,
    pub(super) contents: Contents,
}

impl Tile {
    /// A visible tile with no items.
    #[doc(alias = "Tile")]
    pub fn new(x: i32, y: i32) -> Self {
        Self { pos: Pos::new(x, y), contents: Contents::default() }
    }

    /// Its column, from 0 at the left.
    #[doc(alias = "getXPosition")]
    pub fn x(&self) -> i32 {
        self.pos.x
    }

    /// Its row, from 0 at the top.
    #[doc(alias = "getYPosition")]
    pub fn y(&self) -> i32 {
        self.pos.y
    }

    /// Whether players can see it from the start.
    #[doc(alias = "getVisibility")]
    pub fn is_visible(&self) -> bool {
        !self.contents.is_hidden()
    }

    /// Shows or hides it. Its items stay.
    #[doc(alias = "setVisibility")]
    pub fn set_visible(&mut self, visible: bool) {
        self.contents.set_hidden(!visible);
    }

    /// Adds an item, unless the tile already holds it. Any string is an item, and case matters.
    #[doc(alias = "addItemToTile")]
    pub fn add_item(&mut self, item: &str) {
        self.contents.set(&Item::new(item), true);
    }

    /// Removes an item, if the tile holds it.
    #[doc(alias = "removeItemFromTile")]
    pub fn remove_item(&mut self, item: &str) {
        self.contents.set(&Item::new(item), false);
    }

    /// Whether the tile holds the item.
    #[doc(alias = "isItemOnTile")]
    pub fn has_item(&self, item: &str) -> bool {
        self.contents.has(&Item::new(item))
    }

    /// Its items, sorted.
    ///
    /// ```
    /// let mut tile = gridlight::Tile::new(0, 0);
    /// for item in ["Weapon", "Exit", "Weapon", "Apple"] {
    ///     tile.add_item(item);
    /// }
    /// assert!(tile.items().eq(["Apple", "Exit", "Weapon"]));
    /// ```
    pub fn items(&self) -> impl ExactSizeIterator<Item = &str> {
        static MARKED: [Item; 6] = Item::MARKED;
        let marked = MARKED.iter().filter(|item| self.contents.has(item)).map(Item::name);
        let mut names: Vec<&str> =
            marked.chain(self.contents.named.iter().map(|name| &**name)).collect();
        names.sort_unstable();
        names.into_iter()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.contents.symbol().fmt(f)
    }
}
