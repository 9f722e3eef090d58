//! Dialogs. They are modal, Enter takes the highlighted button, and Escape cancels.

mod about;
mod board_details;
mod board_picker;
mod browse;
mod command_palette;
mod export_picture;
mod frame;
mod import_map;
mod level_goal;
mod level_result;
mod naming;
mod new_board;
mod pack_details;
mod progress;
mod question;
mod resize;
mod save_file;
mod shortcut_sheet;
mod stack;

pub use self::about::About;
pub use self::board_details::BoardDetails;
pub use self::board_picker::BoardPicker;
pub use self::browse::OpenFile;
pub use self::command_palette::CommandPalette;
pub use self::export_picture::ExportPicture;
pub use self::import_map::ImportMap;
pub use self::level_goal::LevelGoal;
pub use self::level_result::{LevelResult, Solved};
pub use self::naming::{NewStamp, Rename};
pub use self::new_board::NewBoard;
pub use self::pack_details::PackDetails;
pub use self::resize::Resize;
pub use self::save_file::SaveFile;
pub use self::shortcut_sheet::ShortcutSheet;
pub use self::stack::Dialogs;
