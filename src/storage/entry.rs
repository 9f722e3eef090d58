//! What the library knows of one board, saved game or pack.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::built_in::{built_in_boards, built_in_packs};
use super::content::{RawFile, Source};
use super::paths::{file_name, require_regular, title_of};
use super::read::Modification;
use super::scan::FoundFile;
use crate::analysis::{Effort, Solution, solve};
use crate::error::Error;
use crate::formats::{Content, Hints};
use crate::model::{Board, Goal, Grid, Pos, Preset, Seat, Size, TileFlags, WalkLevel};
use crate::pack::{BoardKey, Pack};
use crate::rules::{Driver, Game};

/// A card's preview is shrunk to at most this many tiles a side.
const PREVIEW_SIDE: i32 = 192;
/// A search looks at no more of each text than this many characters.
const MOST_SEARCHED: usize = 4000;
const MOST_SEARCHED_ITEMS: usize = 100;

#[derive(Debug)]
pub struct Entry {
    pub source: Source,
    pub title: String,
    /// Relative to the listed folder.
    pub subfolder: PathBuf,
    pub summary: Result<Summary, Unread>,
    /// The file's date when it was first listed. Cards sort by it, so that edits do not move them.
    pub first_dated: Option<SystemTime>,
    /// The file's state when it was read, to notice a later change.
    pub(super) seen: Option<Modification>,
    pub(super) is_copy_of_built_in: bool,
    /// All that a search can find, in lower case.
    words: String,
}

/// Why a card has no picture.
#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("{0}")]
    Damaged(String),
    #[error("This map can be read in several ways. Open it to choose one.")]
    Unclear,
}

impl Unread {
    fn of(path: &Path, error: &Error) -> Self {
        let preview = Hints { is_preview: true, ..Hints::default() };
        let import = require_regular(path).and_then(|_| RawFile::read(path)?.import(&preview));
        match import.ok().and_then(|import| import.choices) {
            Some(choices) if choices.readings.len() > 1 => Self::Unclear,
            _ => Self::Damaged(error.root().to_string()),
        }
    }
}

/// What a card shows of a file that could be read.
#[derive(Debug)]
pub struct Summary {
    pub size: Size,
    pub preview: Board,
    pub tags: Vec<Tag>,
    pub kind: EntryKind,
}

#[derive(Debug)]
pub enum EntryKind {
    Board(BoardKey),
    Game { score: String, riders: String },
    Pack(Vec<LevelSummary>),
}

#[derive(Debug)]
pub struct LevelSummary {
    pub title: String,
    pub key: BoardKey,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Pack,
    SavedGame,
    Maze,
    MovingParts,
    Duel,
    ThreeRiders,
    FourRiders,
    Fog,
    Race,
    Arcade,
    Unwinnable,
}

impl Tag {
    pub const NAMES: [(Self, &str); 11] = [
        (Self::Pack, "Pack"),
        (Self::SavedGame, "Saved game"),
        (Self::Maze, "Maze"),
        (Self::MovingParts, "Things move"),
        (Self::Duel, "Duel"),
        (Self::ThreeRiders, "Three riders"),
        (Self::FourRiders, "Four riders"),
        (Self::Fog, "Fog"),
        (Self::Race, "Race"),
        (Self::Arcade, "Arcade"),
        (Self::Unwinnable, "Cannot be won"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    fn all_of(board @ Board { grid, details }: &Board) -> Vec<Self> {
        let kind = match grid.seats() {
            0 | 1 => board.has_a_finish().then_some(if board.may_move() {
                Self::MovingParts
            } else {
                Self::Maze
            }),
            seats => Some([Self::Duel, Self::ThreeRiders, Self::FourRiders][seats - 2]),
        };
        let extras = [
            grid.has_any(TileFlags::HIDDEN).then_some(Self::Fog),
            details.rules.filter(|rules| rules.race).map(|_| Self::Race),
            details
                .rules
                .filter(|rules| rules.extras == Preset::Arcade.into())
                .map(|_| Self::Arcade),
        ];
        let is_lost = matches!(kind, Some(Self::Maze | Self::MovingParts))
            && grid.start(Seat::FIRST).is_some_and(|start| {
                let level = WalkLevel::new(board, start);
                solve(&level, &level.opening(), Effort::Glance) == Solution::IMPOSSIBLE
            });
        [is_lost.then_some(Self::Unwinnable), kind].into_iter().chain(extras).flatten().collect()
    }
}

impl Entry {
    pub(super) fn built_in(content: &Content) -> Self {
        let title = content.name().unwrap_or_default().to_owned();
        Self {
            source: Source::BuiltIn(title.clone()),
            words: searchable([&*title].into_iter().chain(texts_of(content))),
            title,
            subfolder: PathBuf::new(),
            summary: Ok(Summary::of(content)),
            first_dated: None,
            seen: None,
            is_copy_of_built_in: false,
        }
    }

    pub(super) fn read(file: FoundFile, first_dated: Option<SystemTime>) -> Self {
        let FoundFile { path, subfolder, modification } = file;
        let source = Source::File(path.clone());
        let content = source.load().map_err(|error| Unread::of(&path, &error));
        let title = title_of(content.as_ref().ok().and_then(Content::name), &path);
        let place = subfolder.join(file_name(&path));
        let names = [&*title, &*place.to_string_lossy()].map(String::from);
        Self {
            source,
            words: searchable(
                names.iter().map(String::as_str).chain(content.iter().flat_map(texts_of)),
            ),
            title,
            subfolder,
            first_dated: first_dated.or(modification.time()),
            seen: Some(modification),
            is_copy_of_built_in: match &content {
                Ok(Content::Board(board)) => built_in_boards().contains(board),
                Ok(Content::Pack(pack)) => built_in_packs().contains(pack),
                _ => false,
            },
            summary: content.map(|content| Summary::of(&content)),
        }
    }

    pub fn kind(&self) -> Option<&EntryKind> {
        self.summary.as_ref().ok().map(|summary| &summary.kind)
    }

    pub fn is_board(&self) -> bool {
        matches!(self.kind(), Some(EntryKind::Board(_)))
    }

    pub fn is(&self, tag: Tag) -> bool {
        self.summary.as_ref().is_ok_and(|summary| summary.tags.contains(&tag))
    }

    /// Whether it is a board with two starts or more.
    pub fn is_arena(&self) -> bool {
        [Tag::Duel, Tag::ThreeRiders, Tag::FourRiders].into_iter().any(|tag| self.is(tag))
    }

    /// When its file last changed.
    pub fn date(&self) -> Option<SystemTime> {
        self.seen?.time()
    }

    /// Whether each word of `search` is on its card, or in its file's name, its author, its notes
    /// or the names of its items.
    pub fn matches(&self, search: &str) -> bool {
        let card = self.summary.as_ref().map(|it| it.describe().to_lowercase()).unwrap_or_default();
        // Few keyboards have the `×` in a card's size, so `x` matches too.
        let texts = [&self.words, &card, &card.replace(" × ", "x")];
        let is_found = |word| texts.iter().any(|text| holds(text, word));
        search.to_lowercase().split_whitespace().all(is_found)
    }
}

fn texts_of(content: &Content) -> Vec<&str> {
    match content {
        Content::Board(Board { details, grid }) => {
            let items = grid.names().keys().take(MOST_SEARCHED_ITEMS);
            [&details.author, &details.notes].into_iter().chain(items).map(|text| &**text).collect()
        }
        Content::Game(game) => game.riders.iter().map(|rider| rider.name.as_str()).collect(),
        Content::Pack(Pack { author, notes, levels, .. }) => {
            let names = levels.iter().filter_map(|level| level.board.name());
            [author.as_str(), notes].into_iter().chain(names).collect()
        }
    }
}

/// A number is not found inside a longer one, so "arena 3" does not find an arena of 13 rows.
fn holds(text: &str, word: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_inside_a_number =
        |at: usize| text[..at].ends_with(is_digit) && text[at..].starts_with(is_digit);
    text.match_indices(word)
        .any(|(at, _)| !is_inside_a_number(at) && !is_inside_a_number(at + word.len()))
}

fn searchable<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let text: String =
        texts.flat_map(|text| text.chars().take(MOST_SEARCHED).chain(['\n'])).collect();
    text.to_lowercase()
}

impl Summary {
    /// The line of text on the card: the tags, and a board's size or a game's score and riders.
    pub fn describe(&self) -> String {
        let tags = self.tags.iter().map(|tag| tag.name().to_owned());
        let rest = match &self.kind {
            EntryKind::Board(_) => vec![self.size.to_string()],
            EntryKind::Game { score, riders } => vec![score.clone(), riders.clone()],
            EntryKind::Pack(_) => Vec::new(),
        };
        Vec::from_iter(tags.chain(rest)).join(" · ")
    }

    fn of(content: &Content) -> Self {
        match content {
            Content::Board(board) => {
                Self::new(board, Tag::all_of(board), EntryKind::Board(BoardKey::of(board)))
            }
            Content::Game(game) => {
                let kind = EntryKind::Game { score: game.score(), riders: riders_of(game) };
                Self::new(&game.round.to_board(), vec![Tag::SavedGame], kind)
            }
            Content::Pack(pack) => {
                let blank = Board::new(Grid::empty(Size::clamped(4, 3)));
                let in_sight = pack.levels.iter().map(|level| &level.board);
                let cover =
                    in_sight.rev().min_by_key(|board| board.grid.has_any(TileFlags::HIDDEN));
                Self::new(
                    cover.unwrap_or(&blank),
                    vec![Tag::Pack],
                    EntryKind::Pack(LevelSummary::all_in(pack)),
                )
            }
        }
    }

    fn new(board: &Board, tags: Vec<Tag>, kind: EntryKind) -> Self {
        let (grid, size) = (&board.grid, board.grid.size());
        let step = (size.width().max(size.height()) - 1) / PREVIEW_SIDE + 1;
        let shrunk = Size::clamped(size.width() / step, size.height() / step);
        let preview =
            board.with_grid(grid.remapped(shrunk, |pos| Pos::new(pos.x * step, pos.y * step)));
        Self { size, preview, tags, kind }
    }
}

impl LevelSummary {
    /// The title with the level's number before it, unless the title is only that number.
    pub fn numbered_title(&self, index: usize) -> String {
        let (number, title) = (index + 1, &self.title);
        if title.trim_start_matches("Level ") == number.to_string() {
            format!("Level {number}")
        } else {
            format!("{number}  {title}")
        }
    }

    pub fn all_in(pack: &Pack) -> Vec<Self> {
        let levels = pack.levels.iter().enumerate();
        Vec::from_iter(levels.map(|(index, level)| Self {
            title: level.title(index),
            key: BoardKey::of(&level.board),
            goal: level.goal.clone(),
        }))
    }
}

fn riders_of(game: &Game) -> String {
    let name = |seat| match game.rider(seat) {
        rider
            if rider.name.trim().is_empty()
                && let Driver::Bot(level) = rider.driver =>
        {
            level.name().into()
        }
        _ => game.title(seat),
    };
    Vec::from_iter(game.seats().map(name)).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_takes_numbers_whole_and_a_size_as_it_is_typed() {
        let mut board = Board::new(Grid::empty(Size::clamped(17, 13)));
        board.set_name("Arena 2");
        let entry = Entry::built_in(&Content::Board(board));
        let searches =
            ["aren 2", "13", "17x13", "17 x 13", "17 × 13", "arena 3", "arena 1", "7x13"];
        let found = searches.map(|search| entry.matches(search));
        assert_eq!(found, [true, true, true, true, true, false, false, false]);
    }
}
