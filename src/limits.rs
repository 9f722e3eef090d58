//! How large things may get. Readers check these before they take the memory.

/// The longest side of a board, in tiles.
pub const MAX_SIDE: usize = 4096;

/// How many places the `items` of a board file may list.
pub const MAX_ITEM_PLACES: usize = 1_000_000;

/// The largest file that is read or written.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// How deep brackets in RON, and elements in TMX, may nest.
pub const MAX_NESTING: usize = 64;

/// What a share code may hold once it is inflated.
pub const MAX_CODE_BYTES: usize = 32 << 20;

/// How many levels a pack may hold.
pub const MAX_LEVELS: usize = 1000;

/// What the undo steps of one board may take.
pub const MAX_HISTORY_BYTES: usize = 128 << 20;

/// The longest text in a file: a name, an author, notes, or the name of an item or a rider.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// How many characters of a name are shown as a title.
pub const MAX_TITLE_CHARACTERS: usize = 200;
