//! The tilesets and templates of a map, some of which are files beside it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::map::{Map, MapPoint, Object, TileInfo, Tileset, TilesetUse};
use super::{tmj, tmx};
use crate::error::{Result, invalid};
use crate::formats::hints::Beside;
use crate::formats::text::{check_length, decode};
use crate::formats::text_body::TextBody;
use crate::model::ItemName;

const MOST_FILES: usize = 1000;

#[derive(Clone)]
pub struct TilesetTile {
    pub tileset: Rc<Tileset>,
    id: u32,
}

impl TilesetTile {
    pub fn info(&self) -> Option<&TileInfo> {
        self.tileset.tiles.get(&self.id)
    }

    pub fn size(&self) -> MapPoint {
        self.info().and_then(|info| info.size).unwrap_or(self.tileset.tile)
    }
}

/// Each tileset with its first tile id, sorted by that id.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub fn tile(&self, id: u32) -> Option<TilesetTile> {
        let (first, tileset) =
            &self.0[self.0.partition_point(|&(first, _)| first <= id).checked_sub(1)?];
        Some(TilesetTile { tileset: Rc::clone(tileset), id: id - first })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has_one_called(&self, name: &str) -> bool {
        self.0.iter().any(|(_, tileset)| tileset.name == name)
    }

    /// Whether any tileset says of a tile that it is a wall, or that it is not.
    pub fn say_what_is_wall(&self) -> bool {
        self.0
            .iter()
            .take(MOST_FILES)
            .any(|(_, it)| it.tiles.values().any(|info| info.is_wall().is_some()))
    }

    /// Whether the tiles with these ids come from several tilesets.
    pub fn are_mixed(&self, ids: &BTreeSet<u32>) -> bool {
        let tileset = |id: Option<&u32>| id.map(|&id| self.0.partition_point(|it| it.0 <= id));
        tileset(ids.first()) != tileset(ids.last())
    }

    pub fn are_all_there(&self) -> bool {
        self.0.iter().all(|(_, tileset)| tileset.missing_file.is_none())
    }

    /// Whether any tileset has tiles that are larger than `cell`.
    pub fn outgrow(&self, cell: MapPoint) -> bool {
        self.0.iter().any(|(_, tileset)| tileset.tile[0] > cell[0] || tileset.tile[1] > cell[1])
    }
}

pub struct Resources {
    pub tilesets: Tilesets,
    /// By file name, each template's object and tile. `None` if the file cannot be read.
    pub templates: HashMap<ItemName, Option<(Object, Option<TilesetTile>)>>,
    /// Warnings about the files that could not be read.
    pub warnings: Vec<String>,
}

impl Resources {
    pub fn load(map: &mut Map, beside: Beside) -> Self {
        let mut loader =
            Loader { beside, files: 0, bytes: 0, tilesets: HashMap::new(), warnings: Vec::new() };
        let tilesets = loader.tilesets(std::mem::take(&mut map.tilesets), Path::new(""));
        let mut templates = HashMap::new();
        for name in map.objects.iter().filter_map(|(_, object)| object.template.as_ref()) {
            templates.entry(name.clone()).or_insert_with(|| loader.template(Path::new(&**name)));
        }
        Self { tilesets, templates, warnings: loader.warnings }
    }
}

struct Loader<'a> {
    beside: Beside<'a>,
    files: usize,
    bytes: u64,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    warnings: Vec<String>,
}

impl Loader<'_> {
    fn tilesets(&mut self, uses: impl IntoIterator<Item = TilesetUse>, folder: &Path) -> Tilesets {
        let load = |TilesetUse { first_id, source, tileset }| {
            (
                first_id,
                source.map_or(Rc::new(tileset), |source: String| self.tileset(folder.join(source))),
            )
        };
        let mut tilesets: Vec<_> = uses.into_iter().map(load).collect();
        tilesets.sort_by_key(|&(first, _)| first);
        Tilesets(tilesets)
    }

    fn tileset(&mut self, path: PathBuf) -> Rc<Tileset> {
        if let Some(known) = self.tilesets.get(&path) {
            return Rc::clone(known);
        }
        let missing = || Tileset { missing_file: Some(path.clone()), ..Tileset::default() };
        let tileset = Rc::new(
            self.read("tileset", &path, tmx::tileset, tmj::tileset).unwrap_or_else(missing),
        );
        self.tilesets.insert(path, Rc::clone(&tileset));
        tileset
    }

    fn template(&mut self, path: &Path) -> Option<(Object, Option<TilesetTile>)> {
        let template = self.read("template", path, tmx::template, tmj::template)?;
        let tilesets = self.tilesets(template.tileset, path.parent().unwrap_or(path));
        let tile = template.object.tile.and_then(|id| tilesets.tile(id));
        Some((template.object, tile))
    }

    fn read<T>(
        &mut self,
        what: &str,
        path: &Path,
        xml: fn(&TextBody) -> Result<T>,
        json: fn(&str) -> Result<T>,
    ) -> Option<T> {
        self.files += 1;
        let mut read = || {
            if self.files > MOST_FILES {
                return Err(invalid!("a map may name {MOST_FILES} files"));
            }
            if names_a_host(path) {
                return Err(invalid!("a path to another computer is never followed"));
            }
            // All tilesets and templates together are held to the size limit of one file.
            check_length(self.bytes)?;
            let bytes = (self.beside)(path)?;
            self.bytes += bytes.len() as u64;
            let text = decode(&bytes)?;
            if text.trim_start().starts_with('{') {
                json(&text)
            } else {
                xml(&TextBody::new(&text))
            }
        };
        let result = read();
        if let Some(error) = result.as_ref().err().filter(|_| self.files <= MOST_FILES + 1) {
            self.warnings.push(format!(
                "the {what} {} is left out: {}",
                path.display(),
                error.root()
            ));
        }
        result.ok()
    }
}

/// Merely opening such a path contacts that host, and Windows offers it the user's credentials.
fn names_a_host(path: &Path) -> bool {
    let path = path.to_string_lossy().replace('\\', "/").to_lowercase();
    // Unix systems mount a host under `/net` or `/afs` as soon as a path names it.
    path.contains("://")
        || ["//", "/??/", "/net/", "/afs/"].iter().any(|start| path.starts_with(start))
}
