//! The names of files.

use std::path::{Path, PathBuf};

use crate::error::{Result, invalid};
use crate::model::short_title;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `folder/name`, which is enough to tell most files apart.
pub fn with_its_folder(path: &Path) -> String {
    Path::new(&file_name(folder_of(path))).join(file_name(path)).display().to_string()
}

/// "Hall copy", or else "Hall copy 2" and so on: the first that is not taken.
pub fn name_for_a_copy(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = title
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end()
        .strip_suffix(" copy")
        .unwrap_or(title);
    let name =
        |number| if number == 1 { format!("{stem} copy") } else { format!("{stem} copy {number}") };
    (1_usize..).map(name).find(|name| !is_taken(name)).unwrap_or_default()
}

/// The folder that holds `path`, which is `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// What to call something that came from `path`: its name, else the file's stem.
pub fn title_of(name: Option<&str>, path: &Path) -> String {
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
    name.map_or_else(stem, short_title)
}

/// Whether both lead to one file, through whatever symbolic links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Refuses a folder, a pipe or a device. Reading a pipe or a device could block for ever.
pub fn require_regular(path: &Path) -> Result<()> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err(invalid!("this is not a regular file").in_file(path)),
        _ => Ok(()),
    }
}

/// Windows allows no file such a name. It is avoided everywhere, since people share files.
fn is_a_device_on_windows(stem: &str) -> bool {
    let numbered = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    matches!(stem, "con" | "prn" | "aux" | "nul")
        || numbered.is_some_and(|number| {
            number.chars().count() == 1 && number.starts_with(char::is_numeric)
        })
}

/// What a file that is named after `title` is called, without its extension.
fn stem_for(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    match stem.as_str() {
        "" => "board".into(),
        device if is_a_device_on_windows(device) => stem + "-1",
        _ => stem,
    }
}

/// Whether `path` has the name that [`unused_path`] gives for `title`, with or without a number.
pub fn is_named_after(path: &Path, title: &str) -> bool {
    let own = stem_for(&title_of(None, path));
    let number =
        |rest: &str| rest.strip_prefix('-').is_some_and(|number| number.parse::<u32>().is_ok());
    own.strip_prefix(&stem_for(title)).is_some_and(|rest| rest.is_empty() || number(rest))
}

/// A file in `folder` that is named after `title` and does not exist yet.
pub fn unused_path(folder: &Path, title: &str, extension: &str) -> PathBuf {
    let stem = stem_for(title);
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// An unused file in `folder` with a name like that of `path`.
pub fn unused_in(folder: &Path, path: &Path) -> PathBuf {
    unused_path(
        folder,
        &title_of(None, path),
        &path.extension().unwrap_or_default().to_string_lossy(),
    )
}

/// An unused file in the folder of `path`, named after it and `word`.
pub fn unused_beside(path: &Path, word: &str, extension: &str) -> PathBuf {
    unused_path(folder_of(path), &format!("{} {word}", title_of(None, path)), extension)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_suggested_name_is_a_device_on_windows() {
        for (title, name) in [("Con", "con-1.ron"), ("LPT1", "lpt1-1.ron"), ("Comb", "comb.ron")] {
            assert_eq!(file_name(&unused_path(Path::new("missing"), title, "ron")), name);
        }
    }
}
