//! From key presses to commands, on any keyboard layout.

use crate::play::AnalysisAction;
use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::{Command, EditorCommand, ExploreCommand, Scope, ToolCommand, TronCommand, specs};

pub fn command_for(event: &Event, scope: Scope) -> Option<Command> {
    let &Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else {
        return None;
    };
    let is_letter = |key: Key| matches!(key.name().as_bytes(), [b'A'..=b'Z']);
    let command = bound(key, modifiers, scope).or_else(|| {
        // Other layouts need Shift for some symbols, and have symbols on the digit keys. So try the
        // key without Shift, and then by its physical place.
        let unshifted = Modifiers { shift: false, ..modifiers };
        let place = physical_key.filter(|&place| !is_letter(place));
        let elsewhere = || bound(key, unshifted, scope).or_else(|| bound(place?, modifiers, scope));
        if is_letter(key) { None } else { elsewhere() }
    });
    command.filter(|&command| !repeat || repeats(command))
}

pub fn is_plain_shortcut(key: Key, scope: Scope) -> bool {
    bound(key, Modifiers::NONE, scope).is_some()
}

fn bound(key: Key, held: Modifiers, here: Scope) -> Option<Command> {
    let is_it =
        |keys: &KeyboardShortcut| keys.logical_key == key && held.matches_exact(keys.modifiers);
    let found = specs().find(|spec| spec.scope.includes(here) && spec.keys.iter().any(is_it));
    found.map(|spec| spec.command)
}

/// Whether holding the key of `command` down repeats the command.
fn repeats(command: Command) -> bool {
    use EditorCommand::{MoveCursor, Redo, Undo, ZoomIn, ZoomOut};
    matches!(
        command,
        Command::Editor(Undo | Redo | MoveCursor(_) | ZoomIn | ZoomOut)
            | Command::Tool(ToolCommand::LargerBrush | ToolCommand::SmallerBrush)
            | Command::Explore(ExploreCommand::StepBack)
            | Command::Tron(TronCommand::StepBack | TronCommand::StepOn)
            | Command::Analysis(
                AnalysisAction::StepBack | AnalysisAction::StepOn | AnalysisAction::PlayTheBest
            )
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::command::shortcut_sheet;

    #[test]
    fn no_two_commands_share_a_key_or_a_name_where_both_work() {
        for here in [
            Scope::Editor,
            Scope::Explore,
            Scope::Tron,
            Scope::Replay,
            Scope::Analysis,
            Scope::Cup,
            Scope::Standings,
        ] {
            let working = || specs().filter(|spec| spec.scope.includes(here));
            for spec in working() {
                assert_eq!(working().filter(|other| other.name() == spec.name()).count(), 1);
                for keys in &spec.keys {
                    assert_eq!(bound(keys.logical_key, keys.modifiers, here), Some(spec.command));
                }
            }
        }
    }

    #[test]
    fn keys_work_on_french_russian_dvorak_and_mac_keyboards() {
        let meaning = |key, physical, modifiers| {
            let physical_key = Some(physical);
            let event = Event::Key { key, physical_key, pressed: true, repeat: false, modifiers };
            command_for(&event, Scope::Editor)
        };
        let ctrl = Modifiers::CTRL | Modifiers::COMMAND;
        let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
        for (key, physical, held, meant) in [
            (Key::Z, Key::W, ctrl, Command::from(EditorCommand::Undo)),
            (Key::Quote, Key::Num4, Modifiers::NONE, ToolCommand::PlaceVisibility.into()),
            (Key::Slash, Key::Period, ctrl | Modifiers::SHIFT, EditorCommand::Fit.into()),
            (Key::Period, Key::Slash, ctrl, EditorCommand::Fit.into()),
            (Key::Z, Key::Z, cmd, EditorCommand::Undo.into()),
        ] {
            assert_eq!(meaning(key, physical, held), Some(meant));
        }
        assert_eq!(meaning(Key::W, Key::Z, Modifiers::NONE), None, "a letter goes by its label");
        for (dvorak, place) in [(Key::Comma, Key::W), (Key::Quote, Key::Q), (Key::Period, Key::E)] {
            assert_eq!([ctrl, Modifiers::NONE].map(|held| meaning(dvorak, place, held)), [None; 2]);
        }
    }

    #[test]
    fn the_manual_lists_exactly_the_shortcuts_of_the_table() {
        let rows = shortcut_sheet().into_iter().flat_map(|(title, specs)| {
            specs.into_iter().map(move |spec| {
                format!("| {title} | {} | {} |", spec.name(), spec.shortcuts(false))
            })
        });
        let table = rows.collect::<Vec<_>>().join("\n");
        let page = include_str!("../../../docs/shortcuts.md").replace('\r', "");
        assert!(
            page.contains(&format!("|---|\n{table}\n\n")),
            "docs/shortcuts.md should list:\n{table}"
        );
    }
}
