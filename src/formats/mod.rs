//! Every file format: bytes in, bytes out.

mod contest;
mod detect;
mod dump;
mod format;
mod import;
mod letters;
mod line;
mod losses;
mod movingai;
mod png;
mod printed_grid;
mod read;
mod ron;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod tmx;
mod write;

pub use self::contest::{contest_header, contest_map, read_contest_rows};
pub use self::format::Format;
pub use self::import::{Content, Hints, Import};
pub use self::letters::check_item_places;
pub use self::losses::{losses, unreadable_line};
pub use self::read::read;
pub use self::ron::{Comments, write_game, write_ron};
pub use self::text::{check_length, decode, printable};
pub use self::write::{to_text, write};
