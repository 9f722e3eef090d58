//! The four sets of steering keys. They are physical keys, so they stay in place on any layout.

use egui::{Event, Key};

use super::command::{self, Scope};
use crate::error::{Result, invalid};
use crate::model::Direction;
use crate::storage::Settings;

/// The order in which keys are named: W, A, S, D.
pub const READING_ORDER: [Direction; 4] =
    [Direction::North, Direction::West, Direction::South, Direction::East];

pub struct Steer {
    pub set: usize,
    pub direction: Direction,
    pub is_repeat: bool,
}

/// The key that `event` presses, by its place on the keyboard, unless it is part of a shortcut.
pub fn physical_press(event: &Event) -> Option<Key> {
    match event {
        Event::Key { key, physical_key, pressed: true, modifiers, .. } if !modifiers.command => {
            Some(physical_key.unwrap_or(*key))
        }
        _ => None,
    }
}

pub fn steer(settings: &Settings, event: &Event) -> Option<Steer> {
    let (set, direction) = owner(settings, physical_press(event)?)?;
    Some(Steer { set, direction, is_repeat: matches!(event, Event::Key { repeat: true, .. }) })
}

fn owner(settings: &Settings, key: Key) -> Option<(usize, Direction)> {
    settings.keys.iter().enumerate().find_map(|(set, names)| {
        let at = names.iter().position(|name| Key::from_name(name) == Some(key))?;
        Some((set, Direction::ALL[at]))
    })
}

pub fn rebind(settings: &mut Settings, set: usize, direction: Direction, key: Key) -> Result<()> {
    let name = key.name();
    if key == Key::Tab || command::is_plain_shortcut(key, Scope::Tron) {
        return Err(invalid!("{name} is a shortcut, so it cannot steer"));
    }
    if let Some((other, _)) = owner(settings, key).filter(|&owner| owner != (set, direction)) {
        return Err(invalid!("{name} is already in key set {}", other + 1));
    }
    settings.keys[set][direction as usize] = name.into();
    Ok(())
}

/// Such as "WASD" or "arrows".
pub fn describe(settings: &Settings, set: usize) -> String {
    let names = READING_ORDER.map(|direction| settings.keys[set][direction as usize].as_str());
    match names {
        ["Up", "Left", "Down", "Right"] => "arrows".into(),
        _ if names.iter().all(|name| name.len() == 1) => names.concat(),
        _ => names.join(" "),
    }
}

/// The keys of the `person`th of `people`. Someone who is alone has the first two sets.
pub fn describe_for(settings: &Settings, person: usize, people: usize) -> String {
    match people {
        1 => format!("{} or {}", describe(settings, 0), describe(settings, 1)),
        _ => describe(settings, person),
    }
}
