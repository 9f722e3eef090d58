use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lists::{Places, Rows, hidden_rows, items, tile_rows, visibility_of};
use super::version::{check_version, first_version};
use crate::error::{Result, invalid};
use crate::formats::letters::{check_item_places, letter_for, marks_of, spell, unsaid};
use crate::formats::text::excerpt;
use crate::job;
use crate::model::{Board, DEFAULT_SIGHT, Grid, Item, Marks, Pos};

pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub struct BoardFile {
    #[serde(default = "first_version")]
    version: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default = "default_sight", skip_serializing_if = "is_default_sight")]
    sight: usize,
    #[serde(deserialize_with = "tile_rows")]
    tiles: Rows,
    #[serde(default, deserialize_with = "hidden_rows", skip_serializing_if = "Rows::is_empty")]
    hidden: Rows,
    #[serde(default, deserialize_with = "items", skip_serializing_if = "BTreeMap::is_empty")]
    items: BTreeMap<String, Places>,
}

fn default_sight() -> usize {
    DEFAULT_SIGHT
}

fn is_default_sight(sight: &usize) -> bool {
    *sight == DEFAULT_SIGHT
}

impl BoardFile {
    pub fn new(board: &Board) -> Result<Self> {
        let grid = &board.grid;
        check_item_places(grid)?;
        let hidden = spell(grid, |marks| if marks.contains(Marks::HIDDEN) { '~' } else { '.' });
        Ok(Self {
            version: VERSION,
            name: board.name.clone(),
            sight: board.sight,
            tiles: Rows(spell(grid, letter_for).collect()),
            hidden: Rows(if grid.has_any(Marks::HIDDEN) { hidden.collect() } else { Vec::new() }),
            items: unlettered_items(grid),
        })
    }

    /// Roughly how many bytes it is written in.
    pub fn length(&self) -> usize {
        let rows = self.tiles.0.iter().chain(&self.hidden.0).map(String::len);
        rows.chain(self.items.values().map(|places| "(1000, 1000), ".len() * places.len())).sum()
    }

    pub fn into_board(self) -> Result<Board> {
        check_version(self.version, VERSION)?;
        let mut grid = Grid::empty(self.tiles.size()?);
        job::part(0.0..0.7, || self.tiles.draw(&mut grid, marks_of))?;
        if !self.hidden.is_empty() && self.hidden.size()? != grid.size() {
            return Err(invalid!(
                "`hidden` is {} tiles, but `tiles` is {}",
                self.hidden.size()?,
                grid.size()
            ));
        }
        job::part(0.7..1.0, || self.hidden.draw(&mut grid, visibility_of))?;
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
        Ok(Board { name: self.name, sight: self.sight, grid })
    }
}

fn unlettered_items(grid: &Grid) -> BTreeMap<String, Places> {
    let mut items: BTreeMap<String, Places> = BTreeMap::new();
    let mut list =
        |name: &str, pos: Pos| items.entry(name.into()).or_default().push((pos.x, pos.y));
    for item in &Item::MARKED {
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
    items
}
