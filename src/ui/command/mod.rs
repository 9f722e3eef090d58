//! Commands. One table gives each its label, icon and keys, and feeds the menus, the buttons, the
//! palette and the shortcut sheet.

mod keys;
mod kinds;
mod spec;
mod table;

pub use self::keys::{command_for, is_plain_shortcut};
pub use self::kinds::{
    AppCommand, Command, CupCommand, EditorCommand, ExploreCommand, LibraryCommand, PackCommand,
    Preference, Scope, StandingsCommand, State, Switch, ToolCommand, TronCommand, View,
};
#[cfg(test)]
pub use self::spec::parse_shortcut;
pub use self::spec::{Group, Spec};
pub use self::table::{groups, shortcut_sheet, specs};
