//! The four sets of steering keys. They are physical keys, so they stay in place on any layout.

use egui::{Event, Key};

use super::command::{self, Scope};
use crate::error::{Result, invalid};
use crate::model::{Direction, Seat};
use crate::play::Control;
use crate::rules::Rider;
use crate::storage::{KeySets, Settings};

/// What a key of a set is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPurpose {
    Go(Direction),
    Boost,
}

impl KeyPurpose {
    /// In the order in which keys are named: W, A, S, D.
    pub const ALL: [Self; 5] = [
        Self::Go(Direction::North),
        Self::Go(Direction::West),
        Self::Go(Direction::South),
        Self::Go(Direction::East),
        Self::Boost,
    ];
}

pub struct KeyAction {
    pub set: usize,
    pub control: Control,
    pub is_repeat: bool,
}

/// The key that `event` presses, by its place on the keyboard, unless it is part of a shortcut.
pub fn physical_press(event: &Event) -> Option<Key> {
    match event {
        Event::Key { key, physical_key, pressed: true, modifiers, .. }
            if !(modifiers.command || modifiers.alt) =>
        {
            Some(physical_key.unwrap_or(*key))
        }
        _ => None,
    }
}

/// What `event` does in a key set: `Some` for a press, and for the release of a boost key.
pub fn action(settings: &Settings, event: &Event) -> Option<KeyAction> {
    let &Event::Key { key, physical_key, pressed, repeat, .. } = event else { return None };
    let (set, purpose) = owner(settings, physical_key.unwrap_or(key))?;
    let control = match purpose {
        _ if pressed && physical_press(event).is_none() => return None,
        KeyPurpose::Go(direction) => pressed.then_some(Control::Go(direction))?,
        KeyPurpose::Boost => Control::Boost(pressed),
    };
    Some(KeyAction { set, control, is_repeat: repeat })
}

/// The set and the purpose of `key`. Stored keys can clash, and then steering wins over boost.
fn owner(settings: &Settings, key: Key) -> Option<(usize, KeyPurpose)> {
    let mut all = KeyPurpose::ALL
        .into_iter()
        .flat_map(|purpose| (0..Seat::COUNT).map(move |set| (set, purpose)));
    all.find(|&(set, purpose)| key_of(settings, set, purpose) == Some(key))
}

fn key_of(settings: &Settings, set: usize, purpose: KeyPurpose) -> Option<Key> {
    let name = match purpose {
        KeyPurpose::Go(direction) => &settings.keys[set][direction as usize],
        KeyPurpose::Boost => &settings.boost_keys[set],
    };
    Key::from_name(name).filter(|&key| !is_modifier(key))
}

/// Modifiers cannot steer: held by one person, they would turn another's keys into shortcuts.
fn is_modifier(key: Key) -> bool {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, SuperLeft, SuperRight};
    matches!(key, ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight)
}

/// Binds `key` to `purpose` in `set`. If a set that nobody `uses` has the key, the two keys swap.
pub fn rebind(
    settings: &mut Settings,
    uses: KeySets,
    set: usize,
    purpose: KeyPurpose,
    key: Key,
) -> Result<()> {
    let name = key.name();
    let also_walks = set < 2 && purpose != KeyPurpose::Boost;
    if is_modifier(key) {
        return Err(invalid!(
            "Ctrl, Alt and the like make shortcuts of other keys, so they cannot steer"
        ));
    }
    if key == Key::Tab || command::is_plain_shortcut(key, Scope::Tron) {
        return Err(invalid!("{name} is a shortcut, so it cannot steer"));
    }
    if also_walks && command::is_plain_shortcut(key, Scope::Explore) {
        return Err(invalid!("{name} is a shortcut in Explore, where this set walks"));
    }
    match owner(settings, key).filter(|&owner| owner != (set, purpose)) {
        Some((other, _)) if other == set || uses.owner(other).is_some() => {
            return Err(invalid!("{name} is already in key set {}", other + 1));
        }
        Some((other, its_purpose)) => {
            *stored_name(settings, other, its_purpose) = stored_name(settings, set, purpose).clone()
        }
        None => {}
    }
    *stored_name(settings, set, purpose) = name.into();
    Ok(())
}

fn stored_name(settings: &mut Settings, set: usize, purpose: KeyPurpose) -> &mut String {
    match purpose {
        KeyPurpose::Go(direction) => &mut settings.keys[set][direction as usize],
        KeyPurpose::Boost => &mut settings.boost_keys[set],
    }
}

/// In Explore and in puzzles the first two sets make steps, and the arrows always do.
pub fn step(settings: &Settings, event: &Event) -> Option<Direction> {
    const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
    let key = physical_press(event)?;
    match owner(settings, key) {
        Some((0 | 1, KeyPurpose::Go(way))) => Some(way),
        _ => Direction::ALL.into_iter().find(|&way| ARROWS[way as usize] == key),
    }
}

/// As the key is labelled on a US keyboard, or "none" where what is stored cannot serve.
pub fn name(settings: &Settings, set: usize, purpose: KeyPurpose) -> &'static str {
    match key_of(settings, set, purpose).filter(|&key| owner(settings, key) == Some((set, purpose)))
    {
        Some(Key::Slash) => "/",
        key => key.map_or("none", Key::name),
    }
}

/// The steering keys of `sets` in words, such as "WASD", or "WASD or arrows".
pub fn describe(settings: &Settings, sets: impl Iterator<Item = usize>) -> String {
    let describe = |set| {
        let names = Vec::from_iter(
            KeyPurpose::ALL[..4].iter().map(|&purpose| name(settings, set, purpose)),
        );
        match names[..] {
            ["Up", "Left", "Down", "Right"] => "arrows".into(),
            _ if names.iter().all(|name| name.len() == 1) => names.concat(),
            _ => names.join(" "),
        }
    };
    Vec::from_iter(sets.map(describe)).join(" or ")
}

/// Like `describe`, for one rider's sets. A rider who steers by two keys gets only left and right.
pub fn describe_steering(settings: &Settings, seat: Seat, rider: &Rider, sets: KeySets) -> String {
    let sets = sets.of(seat);
    if !settings.has_two_keys(seat, rider) {
        return describe(settings, sets);
    }
    let two = |set| {
        [Direction::West, Direction::East]
            .map(|way| name(settings, set, KeyPurpose::Go(way)))
            .join(" ")
    };
    Vec::from_iter(sets.map(two)).join(" or ")
}

pub fn describe_boost(settings: &Settings, sets: impl Iterator<Item = usize>) -> String {
    Vec::from_iter(sets.map(|set| name(settings, set, KeyPurpose::Boost))).join(" or ")
}
