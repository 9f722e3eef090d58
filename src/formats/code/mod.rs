//! Share codes: a whole board or pack as one line that survives a chat or a mail.

mod envelope;
mod layer;
mod letters;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::envelope::CodeKind;
use self::layer::CodeLayer;
use self::letters::damaged;
pub use self::letters::{has_signature, is_in};
use super::Content;
use super::letters::{check_limits, read_walk};
use super::text::check_length;
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Acting, Board, Details, Direction, Goal, Grid, Item, Pos, Size, TileFlags};
use crate::pack::{Pack, PackLevel};

/// A board's bytes are this header, [`MoreDetails`], a layer of the hidden tiles, one for each item
/// in `Item::MARKED`, and a name and a layer for each other item, sorted by name. Fields are stored
/// by position, so a new field needs a new [`CodeKind`].
#[derive(Serialize, Deserialize)]
struct Header<'a> {
    size: (usize, usize),
    #[serde(borrow)]
    texts: [&'a str; 4],
    sight: usize,
    live_items: bool,
    wrap: bool,
    rules: Option<String>,
}

/// The details that a [`CodeKind::FirstBoard`] lacks.
#[derive(Default, Serialize, Deserialize)]
struct MoreDetails {
    moving_items: bool,
    trail: bool,
    goal: Option<Goal>,
    intended: String,
}

fn marks() -> impl Iterator<Item = TileFlags> {
    [TileFlags::HIDDEN].into_iter().chain(Item::MARKED.map(|item| item.mark()))
}

/// The start of a pack's bytes. Each level follows, as its goal and the bytes of its board.
#[derive(Serialize, Deserialize)]
struct PackHeader<'a> {
    #[serde(borrow)]
    texts: [&'a str; 3],
    levels: usize,
}

pub fn write(board: &Board) -> Result<String> {
    envelope::seal(CodeKind::Board, &bytes_of(board)?)
}

pub fn write_pack(pack @ Pack { name, author, notes, levels }: &Pack) -> Result<String> {
    pack.check_texts()?;
    let header =
        append(Vec::new(), &PackHeader { texts: [name, author, notes], levels: levels.len() })?;
    let with_level =
        |bytes, level: &PackLevel| append(bytes, &(&level.goal, bytes_of(&level.board)?));
    envelope::seal(CodeKind::Pack, &levels.iter().try_fold(header, with_level)?)
}

pub fn read(text: &str) -> Result<Content> {
    match envelope::open(text)? {
        (CodeKind::Pack, bytes) => pack_in(&bytes).map(Content::Pack),
        (kind, bytes) => board_in(&bytes, kind).map(Content::Board),
    }
}

fn pack_in(mut bytes: &[u8]) -> Result<Pack> {
    let PackHeader { texts, levels } = take(&mut bytes)?;
    Pack::check_length(levels)?;
    let [name, author, notes] = texts.map(Into::into);
    let mut pack = Pack { name, author, notes, levels: Vec::new() };
    let mut tiles = 0;
    let mut places = 0;
    for _ in 0..levels {
        let (goal, board): (Goal, &[u8]) = take(&mut bytes)?;
        let board = goal.check().and_then(|()| board_in(board, CodeKind::Board))?;
        // A short code must not hold more than a pack's file could.
        tiles += board.grid.size().tiles() as u64 + board.grid.name_bytes();
        places += board.grid.names().values().sum::<usize>();
        check_length(tiles)?;
        if places > MAX_ITEM_PLACES {
            return Err(Error::TooManyItems);
        }
        pack.levels.push(PackLevel { goal, board });
    }
    pack.check_texts().map(|()| pack)
}

fn bytes_of(board @ Board { details, grid }: &Board) -> Result<Vec<u8>> {
    check_limits(board)?;
    check_length(grid.name_bytes())?;
    let Details { name, author, notes, look, sight, acting, wrap, trail, rules, goal, intended } =
        details;
    let header = Header {
        size: (grid.width(), grid.height()),
        texts: [name, author, notes, look].map(|text| &**text),
        sight: *sight,
        live_items: *acting == Acting::Fixed,
        wrap: *wrap,
        rules: rules.map(|rules| rules.to_string()),
    };
    let more = MoreDetails {
        moving_items: *acting == Acting::Moving,
        trail: *trail,
        goal: goal.clone(),
        intended: Direction::spell(intended.iter().copied()),
    };
    let mut bytes = append(Vec::new(), &(header, more))?;
    for mark in marks() {
        let places = grid.marks().find(|marks| marks.contains(mark));
        bytes = append(bytes, &CodeLayer::new(grid.size(), grid.count(mark), places))?;
    }
    let mut named: BTreeMap<&str, Vec<Pos>> = BTreeMap::new();
    for (pos, names) in grid.names_in(grid.size().area()) {
        for name in names {
            named.entry(name).or_default().push(pos);
        }
    }
    for (name, places) in named {
        bytes =
            append(bytes, &(name, CodeLayer::new(grid.size(), places.len(), places.into_iter())))?;
    }
    Ok(bytes)
}

fn board_in(mut bytes: &[u8], kind: CodeKind) -> Result<Board> {
    let rest = &mut bytes;
    let Header { size: (width, height), texts, sight, live_items, wrap, rules } = take(rest)?;
    let MoreDetails { moving_items, trail, goal, intended } =
        if kind == CodeKind::FirstBoard { MoreDetails::default() } else { take(rest)? };
    let mut grid = Grid::empty(Size::new(width, height)?);
    for mark in marks() {
        take::<CodeLayer>(rest)?.mark(&mut grid, mark)?;
    }
    let mut places = 0;
    let mut name_bytes = 0;
    let mut last_name = None;
    while !rest.is_empty() {
        let (name, layer): (&str, CodeLayer) = take(rest)?;
        if last_name.replace(name) >= Some(name) {
            return Err(damaged());
        }
        let item = Item::new(name);
        for pos in layer.places(grid.size()) {
            places += 1;
            name_bytes += name.len() as u64;
            check_length(name_bytes)?;
            if places > MAX_ITEM_PLACES {
                return Err(Error::TooManyItems);
            }
            grid.set(pos?, &item, true);
        }
    }
    let [name, author, notes, look] = texts.map(Into::into);
    let rules = rules.map(|rules| rules.parse()).transpose()?;
    let acting = Acting::of(live_items, moving_items);
    let intended = read_walk(&intended)?;
    let details =
        Details { name, sight, author, notes, look, acting, wrap, trail, rules, goal, intended };
    let board = Board { details, grid };
    check_limits(&board).map(|()| board)
}

fn append(bytes: Vec<u8>, value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_extend(value, bytes).map_err(|error| invalid!("{error}"))
}

fn take<'a, T: Deserialize<'a>>(rest: &mut &'a [u8]) -> Result<T> {
    let value;
    (value, *rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
    Ok(value)
}
