//! What is kept of a Tiled map, whether it was XML or JSON. Lengths are in pixels.

use std::collections::HashMap;

use super::cells::CellVisitor;
use super::properties::Properties;
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Name, Size};

pub const OUR_TILESET: &str = "Gridlight";
pub const HIDDEN_LAYER: &str = "Hidden";

const MOST_LAYERS: usize = 10_000;
/// Of a layer or a group, in characters. A group's name is repeated for each layer in it.
const LONGEST_NAME: usize = 200;
/// Starts and Exits are objects too, and take no place under `items`.
pub const MOST_OBJECTS: usize = 2 * MAX_ITEM_PLACES;
/// How many tilesets a map, how many described tiles a tileset, and how many corners a shape has.
pub const MOST_PARTS: usize = 100_000;

pub type MapPoint = [f64; 2];

#[derive(Default)]
pub struct Map<'a> {
    /// `None` for an infinite map.
    pub size: Option<Size>,
    pub tile: MapPoint,
    pub properties: Properties,
    pub tilesets: Vec<TilesetUse>,
    pub layers: Vec<Layer<'a>>,
    /// With the index of its layer.
    pub objects: Vec<(usize, Object)>,
}

/// Where a layer lies among the groups.
#[derive(Clone, Default)]
pub struct Place {
    /// The names of its groups, and then its own.
    pub path: Vec<Name>,
    pub offset: MapPoint,
    pub collides: bool,
}

pub struct Layer<'a> {
    pub place: Place,
    pub kind: LayerKind<'a>,
}

/// Decodes the layer anew at each call, and shows its rows to the visitor.
pub type Cells<'a> = Box<dyn Fn(CellVisitor) -> Result<()> + 'a>;

pub enum LayerKind<'a> {
    Tiles(Cells<'a>),
    Objects,
    Picture,
}

/// What is `None` comes from the template, if there is one.
#[derive(Clone, Default)]
pub struct Object {
    pub name: Option<Name>,
    pub class: Option<Name>,
    pub template: Option<Name>,
    pub at: MapPoint,
    pub size: [Option<f32>; 2],
    pub rotation: Option<f32>,
    pub tile: Option<u32>,
    pub shape: Option<Box<Shape>>,
    pub collides: bool,
}

/// Any but a rectangle.
#[derive(Clone)]
pub enum Shape {
    Ellipse,
    Polygon(Vec<MapPoint>),
    Polyline(Vec<MapPoint>),
    Text,
}

pub struct Template {
    pub tileset: Option<TilesetUse>,
    pub object: Object,
}

pub struct TilesetUse {
    pub first_id: u32,
    /// The file that holds it, unless it is given here.
    pub source: Option<String>,
    pub tileset: Tileset,
}

#[derive(Clone, Default)]
pub struct Tileset {
    pub name: String,
    pub tile: MapPoint,
    /// The point of a tile object that its place is given for, such as `topleft`.
    pub alignment: String,
    pub tiles: HashMap<u32, TileInfo>,
}

#[derive(Clone, Default)]
pub struct TileInfo {
    pub class: Option<Name>,
    pub collides: bool,
    pub has_collision_shape: bool,
}

impl Place {
    pub fn inside(&self, name: &str, offset: MapPoint) -> Self {
        let path = self
            .path
            .iter()
            .cloned()
            .chain([String::from_iter(name.chars().take(LONGEST_NAME)).into()])
            .collect();
        Self {
            path,
            offset: [0, 1].map(|axis| self.offset[axis] + offset[axis]),
            collides: self.collides,
        }
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("", |name| name)
    }
}

impl<'a> Map<'a> {
    pub fn new(
        orientation: Option<&str>,
        size: Option<Size>,
        tile: [Option<f64>; 2],
    ) -> Result<Self> {
        match orientation {
            None | Some("orthogonal") => Ok(Self {
                size,
                tile: tile.map(|side| side.unwrap_or(1.0).max(1.0)),
                ..Self::default()
            }),
            Some(other) => {
                Err(invalid!("the map is {other}, and only orthogonal maps can be read"))
            }
        }
    }

    /// Returns its index.
    pub fn add_layer(&mut self, place: Place, kind: LayerKind<'a>) -> Result<usize> {
        push_within(&mut self.layers, Layer { place, kind }, MOST_LAYERS, "layers")?;
        Ok(self.layers.len() - 1)
    }

    pub fn add_object(&mut self, layer: usize, object: Object) -> Result<()> {
        push_within(&mut self.objects, (layer, object), MOST_OBJECTS, "")
            .map_err(|_| Error::TooManyItems)
    }
}

pub fn push_within<T>(list: &mut Vec<T>, item: T, most: usize, what: &str) -> Result<()> {
    if list.len() == most {
        return Err(invalid!("there are more {what} than the limit of {most}"));
    }
    list.push(item);
    Ok(())
}

/// Tiled writes an empty name for none.
pub fn name_of(text: Option<String>) -> Option<Name> {
    text.filter(|text| !text.is_empty()).map(Into::into)
}
