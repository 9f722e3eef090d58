use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::lists::{Places, TileRows, items, read_hidden, read_tiles, write_hidden, write_tiles};
use super::version::{check_version, first_version};
use crate::error::{Result, invalid};
use crate::formats::letters::{check_limits, read_walk, unsaid};
use crate::formats::text::excerpt;
use crate::job;
use crate::model::{
    Acting, Board, DEFAULT_SIGHT, Details, Direction, Goal, Grid, Item, Pos, TileFlags,
};

/// The newest version of board files. A board is written in the lowest version that holds it.
pub const VERSION: u64 = 3;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub struct BoardFile {
    #[serde(default = "first_version")]
    pub version: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notes: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    look: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    rules: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    live_items: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    moving_items: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    wrap: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    trail: bool,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    intended: String,
    #[serde(default = "default_sight", skip_serializing_if = "is_default_sight")]
    sight: usize,
    #[serde(deserialize_with = "read_tiles", serialize_with = "write_tiles")]
    tiles: TileRows,
    #[serde(default, deserialize_with = "read_hidden", serialize_with = "write_hidden")]
    #[serde(skip_serializing_if = "TileRows::is_empty")]
    hidden: TileRows,
    #[serde(default, deserialize_with = "items", skip_serializing_if = "BTreeMap::is_empty")]
    items: BTreeMap<String, Places>,
}

/// A goal is written without `Some`.
mod bare {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::model::Goal;

    pub fn serialize<S: Serializer>(goal: &Option<Goal>, serializer: S) -> Result<S::Ok, S::Error> {
        goal.as_ref().unwrap_or(&Goal::Explore).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Goal>, D::Error> {
        Goal::deserialize(input).map(Some)
    }
}

fn default_sight() -> usize {
    DEFAULT_SIGHT
}

fn is_default_sight(sight: &usize) -> bool {
    *sight == DEFAULT_SIGHT
}

impl BoardFile {
    pub fn new(board: &Board) -> Result<Self> {
        let Board { details, grid } = board;
        check_limits(board)?;
        Ok(Self {
            version: details.version(),
            name: details.name.to_string(),
            author: details.author.to_string(),
            notes: details.notes.to_string(),
            look: details.look.to_string(),
            rules: details.rules.map(|rules| rules.to_string()).unwrap_or_default(),
            live_items: details.acting == Acting::Fixed,
            moving_items: details.acting == Acting::Moving,
            trail: details.trail,
            goal: details.goal.clone(),
            intended: Direction::spell(details.intended.iter().copied()),
            wrap: details.wrap,
            sight: details.sight,
            tiles: TileRows::of(grid),
            hidden: if grid.has_any(TileFlags::HIDDEN) {
                TileRows::of(grid)
            } else {
                TileRows::default()
            },
            items: unlettered_items(grid),
        })
    }

    /// Roughly the file's length in bytes, for reporting progress.
    pub fn length(&self) -> usize {
        self.tiles.tiles() + self.hidden.tiles() + "(1000, 1000), ".len() * self.item_places()
    }

    pub fn item_places(&self) -> usize {
        self.items.values().map(Vec::len).sum()
    }

    pub fn into_board(self) -> Result<Board> {
        check_version(self.version, VERSION)?;
        let mut grid = Grid::empty(self.tiles.size()?);
        job::part(0.0..0.7, || self.tiles.draw(&mut grid));
        if !self.hidden.is_empty() && self.hidden.size()? != grid.size() {
            return Err(invalid!(
                "`hidden` is {} tiles, but `tiles` is {}",
                self.hidden.size()?,
                grid.size()
            ));
        }
        job::part(0.7..1.0, || self.hidden.draw(&mut grid));
        for (name, places) in &self.items {
            let item = Item::new(name);
            for pos in places.iter().map(|&(x, y)| Pos::new(x, y)) {
                if !grid.size().contains(pos) {
                    return Err(invalid!(
                        "the item {} at {pos} is outside the board of {}",
                        excerpt(name),
                        grid.size()
                    ));
                }
                grid.set(pos, &item, true);
            }
        }
        let details = Details {
            name: self.name.into(),
            sight: self.sight,
            author: self.author.into(),
            notes: self.notes.into(),
            look: self.look.into(),
            acting: Acting::of(self.live_items, self.moving_items),
            trail: self.trail,
            goal: self.goal,
            intended: read_walk(&self.intended)?,
            wrap: self.wrap,
            rules: (!self.rules.is_empty()).then(|| self.rules.parse()).transpose()?,
        };
        let board = Board { details, grid };
        check_limits(&board).map(|()| board)
    }
}

fn unlettered_items(grid: &Grid) -> BTreeMap<String, Places> {
    let marked = Item::MARKED;
    let mut items = BTreeMap::<&str, Places>::new();
    let mut list = |name, pos: Pos| items.entry(name).or_default().push((pos.x, pos.y));
    for item in &marked {
        let is_unsaid = |marks| unsaid(marks).contains(item.mark());
        if grid.census().any(|(marks, _)| is_unsaid(marks)) {
            for pos in grid.marks().find(is_unsaid) {
                list(item.name(), pos);
            }
        }
    }
    for (pos, names) in grid.names_in(grid.size().area()) {
        job::checkpoint();
        for name in names {
            list(name, pos);
        }
    }
    items.into_iter().map(|(name, places)| (name.into(), places)).collect()
}
