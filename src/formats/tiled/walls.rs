//! Which layers and which tiles of a map are its walls.

use std::collections::HashMap;

use super::map::{HIDDEN_LAYER, Layer, LayerKind, Map};
use super::objects::Placed;
use super::resources::Tilesets;
use super::words;
use crate::error::{Error, Result, invalid};
use crate::formats::Hints;
use crate::formats::legend::Meaning;

pub struct WallLayers {
    /// For each layer.
    pub is_wall_layer: Vec<bool>,
    /// What single tiles are, in any layer.
    pub tiles: HashMap<u32, Meaning>,
    /// The only tile layer, if it is taken for lack of anything better.
    pub only_layer: Option<usize>,
    pub doubt: Option<Error>,
}

pub fn is_hidden_layer(layer: &Layer) -> bool {
    matches!(layer.kind, LayerKind::Tiles(_))
        && layer.place.name().eq_ignore_ascii_case(HIDDEN_LAYER)
}

/// What `--obstacles` calls each layer: its name, or where two share that, its path.
pub fn labels(map: &Map) -> Vec<String> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for layer in &map.layers {
        *uses.entry(layer.place.name()).or_default() += 1;
    }
    let label = |layer: &Layer| {
        if uses[layer.place.name()] > 1 {
            layer.place.path.join("/")
        } else {
            layer.place.name().into()
        }
    };
    map.layers.iter().map(label).collect()
}

impl WallLayers {
    /// By `--obstacles` and the legend's tile ids, or without those by names and properties.
    pub fn declared(map: &Map, tilesets: &Tilesets, hints: &Hints) -> Result<Self> {
        let mut walls = Self {
            is_wall_layer: vec![false; map.layers.len()],
            tiles: HashMap::new(),
            only_layer: None,
            doubt: None,
        };
        if let Some(wanted) = &hints.obstacles {
            for name in wanted {
                for index in called(map, name)? {
                    walls.is_wall_layer[index] = true;
                }
            }
        } else {
            let is_wall = |layer: &Layer| {
                layer.place.collides
                    || layer.place.path.iter().any(|name| words::is_wall_layer(name))
            };
            walls.is_wall_layer =
                map.layers.iter().map(|layer| is_wall(layer) && !is_hidden_layer(layer)).collect();
            let colliding = tilesets.ids(|tile| {
                tile.collides || tile.class.as_deref().is_some_and(words::is_wall_object)
            });
            walls.tiles.extend(colliding.map(|id| (id, Meaning::WALL)));
        }
        walls.tiles.extend(
            hints
                .legend
                .iter()
                .filter_map(|entry| Some((entry.symbol.parse().ok()?, entry.meaning.clone()))),
        );
        Ok(walls)
    }

    /// For a map that declares no wall at all.
    pub fn fall_back(&mut self, map: &Map, tilesets: &Tilesets, objects: &[Placed]) {
        let is_tiles = |&index: &usize| {
            matches!(map.layers[index].kind, LayerKind::Tiles(_))
                && !is_hidden_layer(&map.layers[index])
        };
        let tile_layers: Vec<usize> = (0..map.layers.len()).filter(is_tiles).collect();
        let shaped: Vec<u32> = tilesets.ids(|tile| tile.has_collision_shape).collect();
        let is_platforms =
            |&index: &usize| words::is_platform_layer(map.layers[index].place.name());
        match tile_layers[..] {
            [] => {}
            [only] => (self.is_wall_layer[only], self.only_layer) = (true, Some(only)),
            _ if !shaped.is_empty() => {
                self.tiles.extend(shaped.into_iter().map(|id| (id, Meaning::WALL)))
            }
            _ if let [platforms] =
                tile_layers.iter().copied().filter(is_platforms).collect::<Vec<_>>()[..] =>
            {
                self.is_wall_layer[platforms] = true
            }
            _ => {
                let mut is_offered: Vec<bool> =
                    (0..map.layers.len()).map(|index| is_tiles(&index)).collect();
                for object in objects.iter().filter(|object| object.symbol.is_none()) {
                    is_offered[object.layer] = true;
                }
                let layers = labels(map)
                    .into_iter()
                    .zip(is_offered)
                    .filter_map(|(label, is_offered)| is_offered.then_some(label));
                self.doubt = Some(Error::UnclearLayer { layers: layers.collect() });
            }
        }
    }
}

/// The layers that `wanted` names, by the end of their path or by one of their groups. Case counts
/// only where it tells two apart.
fn called(map: &Map, wanted: &str) -> Result<Vec<usize>> {
    let matching = |fold: fn(&str) -> String| -> Vec<usize> {
        let part = fold(&format!("/{wanted}/"));
        let is_called = |layer: &Layer| {
            !matches!(layer.kind, LayerKind::Picture)
                && fold(&format!("/{}/", layer.place.path.join("/"))).contains(&part)
        };
        (0..map.layers.len()).filter(|&index| is_called(&map.layers[index])).collect()
    };
    let found = [matching(str::to_owned), matching(str::to_lowercase)]
        .into_iter()
        .find(|found| !found.is_empty());
    found.ok_or_else(|| {
        if map.layers.is_empty() {
            invalid!("the map has no layers")
        } else {
            Error::UnclearLayer { layers: labels(map) }
        }
    })
}
