//! The custom properties that mean something to Gridlight. Those of a map hold a board's details.

use std::collections::HashMap;
use std::sync::Arc;

use super::map::name_of;
use super::words::says_it_collides;
use crate::formats::letters::read_walk;
use crate::formats::printable;
use crate::model::{Acting, DEFAULT_SIGHT, Details, Direction, ItemName};

/// XML cannot hold every string. Such a text is also written as JSON, in a property whose name
/// begins with this prefix.
const EXACT: &str = "exact ";
const DETAILS: [&str; 12] = [
    "name",
    "author",
    "notes",
    "look",
    "rules",
    "sight",
    "live_items",
    "moving_items",
    "wrap",
    "trail",
    "goal",
    "intended",
];

#[derive(Default)]
pub struct Properties {
    values: HashMap<&'static str, String>,
    exact: HashMap<&'static str, String>,
    /// Whether the properties say that their owner is solid. `None` if none of them says.
    pub collides: Option<bool>,
    /// A property called type stands in for the class, which tiles did not have before Tiled 1.0.
    pub class: Option<ItemName>,
}

impl Properties {
    pub fn add(&mut self, name: &str, value: String) {
        let detail = |name| DETAILS.into_iter().find(|&detail| detail == name);
        match (detail(name), name.strip_prefix(EXACT).and_then(detail)) {
            (Some(detail), _) => self.values.extend([(detail, value)]),
            (_, Some(detail)) => {
                self.exact.extend(serde_json::from_str(&value).map(|text| (detail, text)))
            }
            _ if name.eq_ignore_ascii_case("type") => self.class = name_of(Some(value)),
            _ => self.collides = self.collides.max(says_it_collides(name, value.trim())),
        }
    }

    /// Takes in the members of a property whose type is a class. Only `collides` matters there.
    pub fn add_members(&mut self, members: &Self) {
        self.collides = self.collides.max(members.collides);
    }

    /// An object's name from its `exact name` property, if it has one.
    pub fn exact_name(&self) -> Option<String> {
        self.exact.get("name").cloned()
    }

    /// The board's details, with a warning for each invalid value. Unless the map `is_ours`, only
    /// the name and the sight are read, since the other properties may belong to another game.
    pub fn details(&self, is_ours: bool) -> (Details, Vec<String>) {
        let value =
            |name| self.values.get(name).filter(|_| is_ours || matches!(name, "name" | "sight"));
        let text = |name| -> Arc<str> {
            // A text that has been edited in Tiled no longer matches its exact form.
            let exact = self.exact.get(name).filter(|&exact| {
                value(name).is_some_and(|value| printable(value) == printable(exact))
            });
            exact.or(value(name)).map_or("", String::as_str).into()
        };
        let mut warnings = Vec::new();
        let mut is_on =
            |name| parsed(name, value(name), str::parse, &mut warnings).unwrap_or(false);
        let details = Details {
            acting: Acting::of(is_on("live_items"), is_on("moving_items")),
            trail: is_on("trail"),
            wrap: is_on("wrap"),
            name: text("name"),
            author: text("author"),
            notes: text("notes"),
            look: text("look"),
            sight: parsed("sight", value("sight"), str::parse, &mut warnings)
                .unwrap_or(DEFAULT_SIGHT),
            rules: parsed("rules", value("rules"), str::parse, &mut warnings),
            goal: parsed("goal", value("goal"), ron::from_str, &mut warnings),
            intended: parsed("intended", value("intended"), read_walk, &mut warnings)
                .unwrap_or_default(),
        };
        (details, warnings)
    }
}

fn parsed<'a, T, E>(
    name: &str,
    value: Option<&'a String>,
    parse: impl Fn(&'a str) -> Result<T, E>,
    warnings: &mut Vec<String>,
) -> Option<T> {
    let parsed = parse(value.filter(|value| !value.trim().is_empty())?.trim()).ok();
    warnings.extend(
        parsed
            .is_none()
            .then(|| format!("the map's property {name:?} has no possible value, and is left out")),
    );
    parsed
}

/// A property to write into an export.
pub struct Property {
    pub name: String,
    /// Tiled's name for its type.
    pub kind: &'static str,
    pub value: String,
}

pub fn of_details(details: &Details) -> Vec<Property> {
    let Details { name, sight, author, notes, look, acting, wrap, trail, rules, goal, intended } =
        details;
    let property = |name: &str, kind, value| Property { name: name.into(), kind, value };
    // Tiled's integers are 32 bits wide.
    let number = if i32::try_from(*sight).is_ok() { "int" } else { "string" };
    let mut properties = vec![property("sight", number, sight.to_string())];
    for (key, text) in [("name", name), ("author", author), ("notes", notes), ("look", look)] {
        if !text.is_empty() {
            properties.push(property(key, "string", as_written(text)));
            properties.extend((as_written(text) != **text).then(|| exact(key, text)));
        }
    }
    properties.extend(rules.map(|rules| property("rules", "string", rules.to_string())));
    let goal = goal.as_ref().and_then(|goal| ron::to_string(goal).ok());
    properties.extend(goal.map(|goal| property("goal", "string", goal)));
    let walk = Some(Direction::spell(intended.iter().copied())).filter(|walk| !walk.is_empty());
    properties.extend(walk.map(|walk| property("intended", "string", walk)));
    let switches = [
        ("live_items", *acting == Acting::Fixed),
        ("moving_items", *acting == Acting::Moving),
        ("wrap", *wrap),
        ("trail", *trail),
    ];
    let switches = switches.into_iter().filter(|&(_, is_on)| is_on);
    properties.extend(switches.map(|(key, _)| property(key, "bool", "true".into())));
    properties
}

/// The `exact name` property for an item, if XML cannot hold its name as it is.
pub fn of_item(name: &str) -> Option<Property> {
    (name.is_empty() || printable(name) != name).then(|| exact("name", name))
}

/// `text` with its control characters escaped, except for line breaks.
fn as_written(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

fn exact(key: &str, text: &str) -> Property {
    let units: String = text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    Property { name: format!("{EXACT}{key}"), kind: "string", value: format!("\"{units}\"") }
}
