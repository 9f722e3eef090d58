//! Every file format: bytes in, bytes out.

mod choices;
mod code;
mod contest;
mod detect;
mod dump;
mod format;
mod guess;
mod hints;
mod import;
mod legend;
mod letters;
mod line;
mod losses;
mod movingai;
mod picture;
mod printed_grid;
mod read;
mod ron;
mod rows;
mod sense;
mod sokoban;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod text_body;
mod tiled;
mod write;
mod xml;

pub use self::choices::{Choices, Reading};
pub use self::code::is_in as is_share_code;
pub use self::contest::{contest_header, contest_map, read_contest_rows};
pub use self::detect::is_own_file;
pub use self::format::Format;
pub use self::hints::Hints;
pub use self::import::{Content, Import};
pub use self::legend::{LegendEntry, Meaning};
pub use self::letters::check_limits;
pub use self::losses::{losses, losses_of_pack, unreadable_line};
pub use self::picture::PictureStyle;
pub use self::read::{read, read_beside};
pub use self::ron::{BareGame, Comments, version_of, write_game, write_ron};
pub use self::sokoban::expand_runs;
pub use self::text::{check_length, decode, printable};
pub use self::write::{to_text, write, write_pack, write_styled};
