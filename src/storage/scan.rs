//! Finding the RON files in and below some folders, without reading any.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::read::Modification;
use crate::formats::Format;
use crate::job;

/// A limit is needed, since the saves folder may be someone's whole home folder.
const MOST_SUBFOLDERS: usize = 1000;

#[derive(Clone, Debug)]
pub struct FoundFile {
    pub path: PathBuf,
    /// Relative to the folder that was scanned.
    pub subfolder: PathBuf,
    pub modification: Modification,
}

#[derive(Default)]
pub struct Scan {
    /// Each file once, even if symbolic links give it several paths. The smallest is first.
    pub files: Vec<FoundFile>,
    pub subfolders: BTreeSet<PathBuf>,
    /// Whether there are more subfolders than were looked into.
    pub is_cut_short: bool,
}

impl Scan {
    /// `others` are files outside `roots`. What is `unlisted` is left out, and so is whatever has a
    /// name that starts with a dot.
    pub fn of(roots: &BTreeSet<PathBuf>, others: Vec<PathBuf>, unlisted: &[PathBuf]) -> Self {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut met: HashSet<PathBuf> =
            unlisted.iter().chain(roots).map(|path| real(path)).collect();
        let mut scan = Self::default();
        for root in roots {
            let is_wanted = |found: &DirEntry| {
                job::checkpoint();
                let is_folder = found.file_type().is_dir();
                let is_new = !found.file_name().as_encoded_bytes().starts_with(b".")
                    && (is_folder || Format::for_extension(found.path()) == Some(Format::Ron))
                    && met.insert(real(found.path()));
                if is_new && is_folder {
                    scan.is_cut_short = scan.subfolders.len() == MOST_SUBFOLDERS;
                    return !scan.is_cut_short && scan.subfolders.insert(found.path().into());
                }
                is_new
            };
            let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
            scan.files.extend(walk.into_iter().filter_entry(is_wanted).flatten().filter_map(
                |found| {
                    let subfolder = found.path().parent()?.strip_prefix(root).ok()?.into();
                    let modification = Modification::of(found.path())?;
                    Some(FoundFile { path: found.into_path(), subfolder, modification })
                },
            ));
        }
        scan.files.extend(others.into_iter().filter(|path| met.insert(real(path))).filter_map(
            |path| {
                Some(FoundFile {
                    modification: Modification::of(&path)?,
                    path,
                    subfolder: PathBuf::new(),
                })
            },
        ));
        scan.files.sort_by_key(|file| file.modification.length());
        scan
    }
}
