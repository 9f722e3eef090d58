//! The custom properties that mean something to Gridlight. Those of a map hold a board's details.

use std::collections::HashMap;
use std::sync::Arc;

use super::words::says_it_collides;
use crate::formats::printable;
use crate::model::{DEFAULT_SIGHT, Details};

/// XML cannot hold every string. A text that it cannot is also given as JSON, in a property whose
/// name begins with this.
const EXACT: &str = "exact ";
const DETAILS: [&str; 8] =
    ["name", "author", "notes", "look", "rules", "sight", "live_items", "wrap"];

#[derive(Default)]
pub struct Properties {
    values: HashMap<&'static str, String>,
    exact: HashMap<&'static str, String>,
    pub collides: bool,
}

impl Properties {
    pub fn add(&mut self, name: &str, value: String) {
        let detail = |name| DETAILS.into_iter().find(|&detail| detail == name);
        match (detail(name), name.strip_prefix(EXACT).and_then(detail)) {
            (Some(detail), _) => self.values.extend([(detail, value)]),
            (_, Some(detail)) => {
                self.exact.extend(serde_json::from_str(&value).map(|text| (detail, text)))
            }
            _ => self.collides |= says_it_collides(name, value.trim()),
        }
    }

    /// That of an object.
    pub fn exact_name(&self) -> Option<String> {
        self.exact.get("name").cloned()
    }

    /// With a warning for each value that means nothing. In a map that is not `ours`, all but
    /// the name and the sight are some other game's business.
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
        let mut is_on = |name| parsed(name, value(name), &mut warnings).unwrap_or(false);
        let details = Details {
            live_items: is_on("live_items"),
            wrap: is_on("wrap"),
            name: text("name"),
            author: text("author"),
            notes: text("notes"),
            look: text("look"),
            sight: parsed("sight", value("sight"), &mut warnings).unwrap_or(DEFAULT_SIGHT),
            rules: parsed("rules", value("rules"), &mut warnings),
        };
        (details, warnings)
    }
}

fn parsed<T: std::str::FromStr>(
    name: &str,
    value: Option<&String>,
    warnings: &mut Vec<String>,
) -> Option<T> {
    let parsed = value.filter(|value| !value.trim().is_empty())?.trim().parse().ok();
    warnings.extend(
        parsed
            .is_none()
            .then(|| format!("the map's property {name:?} has no possible value, and is left out")),
    );
    parsed
}

/// One to write.
pub struct Property {
    pub name: String,
    /// Tiled's name for its type.
    pub kind: &'static str,
    pub value: String,
}

pub fn of_details(details: &Details) -> Vec<Property> {
    let Details { name, sight, author, notes, look, live_items, wrap, rules } = details;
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
    let switches =
        [("live_items", live_items), ("wrap", wrap)].into_iter().filter(|(_, is_on)| **is_on);
    properties.extend(switches.map(|(key, _)| property(key, "bool", "true".into())));
    properties
}

/// For an object whose name XML cannot hold as it is.
pub fn of_item(name: &str) -> Option<Property> {
    (name.is_empty() || printable(name) != name).then(|| exact("name", name))
}

/// Lines stay lines, and other control characters are spelt out.
fn as_written(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

fn exact(key: &str, text: &str) -> Property {
    let units: String = text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    Property { name: format!("{EXACT}{key}"), kind: "string", value: format!("\"{units}\"") }
}
