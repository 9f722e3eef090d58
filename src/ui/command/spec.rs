//! How a command is labelled, and its keys.

use egui::{Context, Key, KeyboardShortcut, ModifierNames, Modifiers};

use super::{Command, Scope};

/// Commands that stand together in a menu.
pub struct Group {
    /// A menu's name, `Menu/Submenu`, or nothing for commands that only buttons and keys give.
    pub menu: &'static str,
    pub specs: Vec<Spec>,
}

pub struct Spec {
    pub command: Command,
    pub scope: Scope,
    pub label: &'static str,
    pub icon: &'static str,
    pub keys: Vec<KeyboardShortcut>,
}

impl Spec {
    pub fn name(&self) -> &'static str {
        self.label.trim_end_matches('…')
    }

    pub fn caption(&self) -> String {
        format!("{}  {}", self.icon, self.label).trim_start().into()
    }

    /// The command's first shortcut, as this platform writes it.
    pub fn shortcut(&self, ctx: &Context) -> String {
        self.keys.first().map(|key| describe(key, ctx.os().is_mac())).unwrap_or_default()
    }

    pub fn shortcuts(&self, is_mac: bool) -> String {
        self.keys.iter().map(|key| describe(key, is_mac)).collect::<Vec<_>>().join(" or ")
    }

    pub fn tooltip(&self, ctx: &Context) -> String {
        match self.shortcuts(ctx.os().is_mac()).as_str() {
            "" => self.name().into(),
            keys => format!("{} ({keys})", self.name()),
        }
    }
}

/// Reads a shortcut of the table, such as `Ctrl+Shift+S`. Ctrl stands for Cmd on macOS.
pub fn parse_shortcut(text: &str) -> KeyboardShortcut {
    let mut words = text.rsplit('+');
    let key = words.next().and_then(Key::from_name).expect("the table names real keys");
    let modifier = |word| if word == "Ctrl" { Modifiers::COMMAND } else { Modifiers::SHIFT };
    KeyboardShortcut::new(words.map(modifier).fold(Modifiers::NONE, Modifiers::plus), key)
}

fn describe(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
    let key = match shortcut.logical_key {
        key @ (Key::Slash | Key::OpenBracket | Key::CloseBracket | Key::Equals) => {
            key.symbol_or_name()
        }
        key => key.name(),
    };
    match ModifierNames::NAMES.format(&shortcut.modifiers, is_mac).as_str() {
        "" => key.into(),
        held => format!("{held}+{key}"),
    }
}
