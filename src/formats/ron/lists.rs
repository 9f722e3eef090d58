//! The long lists of our files, which are checked while they are parsed.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use ron::value::RawValue;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserialize, Serializer};

use crate::error::{Error, Result};
use crate::formats::letters::{letter_for, marks_of, parse_row, speller, tabled};
use crate::job;
use crate::limits::{MAX_ITEM_PLACES, MAX_SIDE};
use crate::model::{Grid, Size, TileFlags};

pub type Places = Vec<(i32, i32)>;

fn visibility_of(letter: char) -> Option<TileFlags> {
    match letter {
        '~' => Some(TileFlags::HIDDEN),
        '.' | ' ' => Some(TileFlags::empty()),
        _ => None,
    }
}

/// The tiles' flags, row by row, that the strings of `tiles` or of `hidden` stand for.
#[derive(Default)]
pub struct TileRows(Vec<Vec<TileFlags>>);

impl TileRows {
    pub fn of(grid: &Grid) -> Self {
        Self(grid.marks().rows().map(Vec::from).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn tiles(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn size(&self) -> Result<Size> {
        Size::new(self.0.first().map_or(0, Vec::len), self.0.len())
    }

    /// Adds these flags to `grid`, which must have the same size.
    pub fn draw(&self, grid: &mut Grid) {
        for (row, span) in self.0.iter().zip(grid.size().area().spans_reported()) {
            grid.change_marks(span, |pos, marks| marks | row[pos.x as usize]);
        }
    }

    /// Writes the rows as raw values, since ron would check each letter of a string for escaping.
    fn write<S: Serializer>(
        &self,
        serializer: S,
        letter: fn(TileFlags) -> char,
    ) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        let spell = speller(letter);
        for row in &self.0 {
            let text = format!("\"{}\"", spell(row));
            list.serialize_element(RawValue::from_ron(&text).map_err(ser::Error::custom)?)?;
        }
        list.end()
    }
}

pub fn write_tiles<S: Serializer>(rows: &TileRows, serializer: S) -> Result<S::Ok, S::Error> {
    rows.write(serializer, letter_for)
}

pub fn write_hidden<S: Serializer>(rows: &TileRows, serializer: S) -> Result<S::Ok, S::Error> {
    rows.write(serializer, |marks| if marks.contains(TileFlags::HIDDEN) { '~' } else { '.' })
}

pub fn read_tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<TileRows, D::Error> {
    deserializer.deserialize_seq(RowsVisitor(marks_of))
}

pub fn read_hidden<'de, D: Deserializer<'de>>(deserializer: D) -> Result<TileRows, D::Error> {
    deserializer.deserialize_seq(RowsVisitor(visibility_of))
}

pub fn items<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, Places>, D::Error> {
    deserializer.deserialize_map(ItemsVisitor)
}

/// Reads a list whose length must be `allowed`. It stops at one element too many, to save memory.
pub fn counted<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    allowed: RangeInclusive<usize>,
    refusal: &str,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(Counted { allowed, refusal, element: PhantomData })
}

/// Checks each row as it is parsed: an error raised here gets its line from ron, and a board
/// past the limit is refused before it is held.
struct RowsVisitor(fn(char) -> Option<TileFlags>);

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = TileRows;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<TileRows, A::Error> {
        let meaning = tabled(self.0);
        let mut rows = TileRows::default();
        let mut width = None;
        while let Some(row) = list.next_element::<String>()? {
            job::checkpoint();
            let width = *width.get_or_insert_with(|| row.chars().count());
            if width > MAX_SIDE || rows.0.len() == MAX_SIDE {
                return Err(de::Error::custom(format_args!(
                    "the board is past the limit of {MAX_SIDE} tiles a side"
                )));
            }
            rows.0.push(parse_row(&row, rows.0.len(), width, &meaning).map_err(de::Error::custom)?);
        }
        Ok(rows)
    }
}

/// Unlike a plain map, it keeps both lists of a name that is given twice, and stops at the limit.
struct ItemsVisitor;

impl<'de> Visitor<'de> for ItemsVisitor {
    type Value = BTreeMap<String, Places>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map from names to lists of (x, y)")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut items = Self::Value::new();
        let mut room = MAX_ITEM_PLACES;
        let refusal = Error::TooManyItems.to_string();
        while let Some(name) = map.next_key::<String>()? {
            let places: Places = map.next_value_seed(Counted {
                allowed: 0..=room,
                refusal: &refusal,
                element: PhantomData,
            })?;
            room -= places.len();
            if !places.is_empty() {
                items.entry(name).or_default().extend(places);
            }
        }
        Ok(items)
    }
}

struct Counted<'a, T> {
    allowed: RangeInclusive<usize>,
    refusal: &'a str,
    element: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Counted<'_, T> {
    type Value = Vec<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<T>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Counted<'_, T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut elements = Vec::new();
        while elements.len() <= *self.allowed.end()
            && let Some(element) = list.next_element()?
        {
            job::checkpoint();
            elements.push(element);
        }
        if self.allowed.contains(&elements.len()) {
            Ok(elements)
        } else {
            Err(de::Error::custom(self.refusal))
        }
    }
}
