//! Where things are kept: safe reads and writes, the library's listing, settings, progress,
//! standings and recovery.

mod built_in;
mod content;
mod cup;
mod entry;
mod folders;
mod identity;
mod journal;
mod listing;
mod match_log;
mod paths;
mod people;
mod progress;
mod progress_file;
mod puzzle_log;
mod read;
mod recovery;
mod replaced;
mod scan;
mod settings;
mod settings_file;
mod setup;
mod shared_file;
mod temporary;
mod trash;
mod watch;
mod watched_listing;
mod write;

pub use self::trash::{move_to_trash, take_from_trash};
pub use built_in::{built_in_boards, built_in_packs};
pub use content::{RawFile, Source, export, save_content, save_content_over, write_keeping};
pub use cup::{Cup, CupMatch};
pub use entry::{Entry, EntryKind, LevelSummary, Summary, Tag, Unread};
pub use folders::Folders;
#[cfg(test)]
pub use journal::Journal;
pub use journal::JournalFile;
pub use listing::Listing;
pub use match_log::{LogChange, LoggedMatch, LoggedTeam, MatchLog};
pub use paths::{
    file_name, folder_of, is_named_after, is_same_file, name_for_a_copy, require_regular, title_of,
    unused_in, unused_path, with_its_folder,
};
pub use people::{People, RiderName};
pub use progress::{Best, MOST_STARS, Progress, Recording};
pub use progress_file::ProgressFile;
pub use puzzle_log::{Ending, LocalDay, LoggedPuzzle, PuzzleLog};
pub use read::{Fingerprint, Modification, read_regular};
pub use recovery::{Lost, LostWork, Recoverable, Recovery, label_of, labelled};
pub use replaced::ReplacedFile;
pub use settings::{LastTabs, Order, Settings, ThemeChoice, WindowPlace};
pub use settings_file::SettingsFile;
pub use setup::{KeySets, Rotation, Setup};
pub use watch::FolderWatch;
pub use watched_listing::WatchedListing;
pub use write::write;
