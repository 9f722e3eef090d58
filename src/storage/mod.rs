//! Where things are kept: safe reads and writes, the library, settings and recovery.

mod built_in;
mod files;
mod folders;
mod library;
mod recovery;
mod settings;
mod watch;

pub use built_in::built_in_boards;
pub use files::{
    Staged, Stamp, export, open, read, save_game, stage_board, stage_export, stage_game, title_of,
    unused_path, write,
};
pub use folders::Folders;
pub use library::{Entry, Library, Source, Summary};
pub use recovery::{Orphans, Recovered, Recovery};
pub use settings::{Settings, Setup, ThemeChoice, WindowPlace};
pub use watch::FolderWatch;
