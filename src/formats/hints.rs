//! What a reader is given beside the bytes.

use std::path::Path;

use super::{Format, LegendEntry};
use crate::error::{Result, invalid};

/// How to read a file whose format or symbols are unclear.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Hints {
    /// Read the file as this format, instead of recognising it by its content
    #[arg(long, value_name = "F", ignore_case = true)]
    pub from: Option<Format>,
    /// A layer of a Tiled map that holds obstacles, as NAME or GROUP/NAME. It can be repeated
    #[arg(long, value_name = "LAYER", allow_hyphen_values = true)]
    pub obstacles: Option<Vec<String>>,
    /// What a character, value, colour (#rrggbb), tile id or object's name stands for: an item such
    /// as Obstacle, Player or Exit, or floor, or hidden. It can be repeated
    #[arg(long, value_name = "SYMBOL=ITEM", allow_hyphen_values = true)]
    pub legend: Vec<LegendEntry>,
    /// Take this one level of a pack or a Sokoban collection, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<usize>,
    /// A person will see the result, so a map in doubt is read as well as it can be.
    #[arg(skip)]
    pub is_preview: bool,
}

/// Reads a file that a map names, by its path from the map's folder.
pub type Beside<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

/// A `Beside` that always fails, for bytes that did not come from a file.
pub fn nothing_beside(_: &Path) -> Result<Vec<u8>> {
    Err(invalid!("the map was not read from a folder"))
}
