//! The XML of `.slc` collections.

use super::Collection;
use super::level::Level;
use crate::error::Result;
use crate::formats::text_body::TextBody;
use crate::formats::xml::Cursor;

pub fn has_signature(text: &str) -> bool {
    let root = || Cursor::new(&TextBody::new(text)).child().ok()?;
    text.trim_start().starts_with('<')
        && root().is_some_and(|root| root.name().0 == "SokobanLevels")
}

pub fn read(input: &TextBody) -> Result<Collection> {
    let (mut cursor, mut collection) = (Cursor::new(input), Collection::default());
    cursor.child()?;
    while let Some(element) = cursor.child()? {
        match element.name().0 {
            "Title" => collection.words.title = cursor.inner_text()?.trim().into(),
            "Description" => collection.words.notes = cursor.inner_text()?.trim().into(),
            "LevelCollection" => {
                collection.words.author = cursor.text(&element, "Copyright")?.unwrap_or_default();
                read_levels(&mut cursor, &mut collection.levels)?;
            }
            _ => cursor.leave()?,
        }
    }
    Ok(collection)
}

fn read_levels(cursor: &mut Cursor, levels: &mut Vec<Level>) -> Result<()> {
    while let Some(element) = cursor.child()? {
        let mut level = Level::default();
        level.words.title = cursor.text(&element, "Id")?.unwrap_or_default();
        level.words.author = cursor.text(&element, "Copyright")?.unwrap_or_default();
        // An empty row first, so that a message gives the line of the level's own tag.
        level.lines.push((cursor.line(), String::new()));
        while let Some(row) = cursor.child()? {
            let (line, text) = (cursor.line(), cursor.inner_text()?);
            level.lines.extend((row.name().0 == "L").then(|| (line, text + "|")));
        }
        levels.extend((element.name().0 == "Level").then_some(level));
    }
    Ok(())
}
