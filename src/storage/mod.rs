//! Where things are kept: safe reads and writes, the library's listing, settings and recovery.

mod built_in;
mod content;
mod folders;
mod listing;
mod paths;
mod read;
mod recovery;
mod settings;
mod settings_file;
mod setup;
mod watch;
mod watched_listing;
mod write;

pub use built_in::built_in_boards;
pub use content::{RawFile, Source, export, save_content, save_game};
pub use folders::Folders;
pub use listing::{Entry, Listing, Summary};
pub use paths::{file_name, is_same_file, require_regular, title_of, unused_path};
pub use read::{Fingerprint, Modification, read_regular};
pub use recovery::{Lost, LostWork, Recoverable, Recovery, label_of, labelled};
pub use settings::{LastTabs, Settings, ThemeChoice, WindowPlace};
pub use settings_file::SettingsFile;
pub use setup::{KeySets, Rotation, Setup};
pub use watch::FolderWatch;
pub use watched_listing::WatchedListing;
