//! A first look at a RON file, before it is known what it holds or whether it is sound.

use std::fmt;

use serde::Deserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};

const STRUCT_NAMES: [&str; 3] = ["Board", "Game", "Pack"];

/// The fields that can come first in one of our files.
const FIRST_FIELDS: &str = "version name author notes look rules live_items moving_items wrap \
                            trail goal intended sight tiles hidden items board levels";

/// `text` after the white space, comments and attributes at its start.
pub fn skip_comments(text: &str) -> &str {
    let rest = ron::Deserializer::from_str(text).map_or(0, |parser| parser.remainder().len());
    &text[text.len() - rest..]
}

/// The word that `text` begins with, which may be empty, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = skip_comments(text);
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    (word, skip_comments(rest))
}

/// Whether `text` opens as a RON struct does, and not as a title with brackets in it.
pub fn has_signature(text: &str) -> bool {
    let (name, rest) = first_word(text);
    let Some((field, rest)) = rest.strip_prefix('(').map(first_word) else {
        return text.starts_with("#![");
    };
    let is_field = !field.is_empty() && rest.starts_with(':');
    let mut known = FIRST_FIELDS.split(' ');
    match name {
        "" => is_field,
        _ if !STRUCT_NAMES.contains(&name) => is_field && known.any(|known| known == field),
        _ if field.is_empty() => rest.is_empty() || rest.starts_with(')'),
        _ => is_field || known.any(|known| known.starts_with(field)),
    }
}

/// The first of the outermost fields that is one of `names`, and its value if that is a number.
/// Nothing after it is read, so the rest may be damaged, or of a newer version.
pub fn find_field(text: &str, names: &[&'static str]) -> Option<(&'static str, Option<u64>)> {
    let mut found = None;
    let mut parser = ron::Deserializer::from_str(first_word(text).1).ok()?;
    let _ = parser.deserialize_struct("", &[], FieldSearch { names, found: &mut found });
    found
}

struct FieldSearch<'a> {
    names: &'a [&'static str],
    found: &'a mut Option<(&'static str, Option<u64>)>,
}

impl<'de> Visitor<'de> for FieldSearch<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(field) = fields.next_key::<String>()? {
            if let Some(&name) = self.names.iter().find(|&&name| name == field) {
                *self.found = Some((name, fields.next_value().ok()));
                return Err(A::Error::custom("the search is over"));
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
