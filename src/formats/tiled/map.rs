//! What is kept of a Tiled map, whether it was XML or JSON. Lengths are in pixels.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::cells::CellVisitor;
use super::properties::Properties;
use super::words;
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{ItemName, Size};

pub const OUR_TILESET: &str = "Gridlight";
pub const HIDDEN_LAYER: &str = "Hidden";

const MOST_LAYERS: usize = 10_000;
/// The most characters kept of a layer's or a group's name, which is repeated for each layer in it.
const LONGEST_NAME: usize = 200;
/// Above the limit on item places, since starts and Exits are objects too but do not count there.
pub const MOST_OBJECTS: usize = 2 * MAX_ITEM_PLACES;
/// The limit on a map's tilesets, on a tileset's described tiles, and on a shape's corners.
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
    /// Each object with the index of its layer.
    pub objects: Vec<(usize, Object)>,
}

/// Where a layer lies among the groups.
#[derive(Clone, Default)]
pub struct Place {
    /// The names of its groups, and then its own.
    pub path: Vec<ItemName>,
    pub offset: MapPoint,
    /// Whether the layer is solid, if its properties or class say so, or else those of its groups.
    pub collides: Option<bool>,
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

/// A field that is `None` is taken from the object's template, if it has one.
#[derive(Clone, Default)]
pub struct Object {
    pub name: Option<ItemName>,
    pub class: Option<ItemName>,
    pub template: Option<ItemName>,
    pub at: MapPoint,
    pub size: [Option<f32>; 2],
    pub rotation: Option<f32>,
    pub tile: Option<u32>,
    pub shape: Option<Rc<Shape>>,
    pub collides: Option<bool>,
}

/// The shape of an object that is not a rectangle.
#[derive(Clone)]
pub enum Shape {
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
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
    /// The tileset's file, unless the tileset is embedded.
    pub source: Option<String>,
    pub tileset: Tileset,
}

#[derive(Clone, Default)]
pub struct Tileset {
    pub name: String,
    pub tile: MapPoint,
    /// The point of a tile object that its position refers to, such as `topleft`.
    pub alignment: String,
    /// How far the tiles are shifted when they are drawn.
    pub offset: MapPoint,
    pub tiles: HashMap<u32, TileInfo>,
    /// The tileset's file, if that cannot be read. The other fields are then empty.
    pub missing_file: Option<PathBuf>,
}

#[derive(Clone, Default)]
pub struct TileInfo {
    pub class: Option<ItemName>,
    pub collides: Option<bool>,
    /// The size of the tile's picture, in a tileset that has a separate picture for each tile.
    pub size: Option<MapPoint>,
    /// Two corners of the box around the tile's collision shapes, measured from its top left.
    pub collision_bounds: Option<[MapPoint; 2]>,
}

impl TileInfo {
    pub fn add_properties(&mut self, properties: Properties) {
        self.collides = properties.collides;
        self.class = self.class.take().or(properties.class);
    }

    pub fn add_collision_shape(&mut self, shape: &Object) {
        let corners = match shape.shape.as_deref() {
            Some(Shape::Polygon(points) | Shape::Polyline(points)) => &points[..],
            _ => &[[0.0; 2], shape.size.map(|side| side.unwrap_or(0.0).into())],
        };
        let placed = corners.iter().map(|corner| [0, 1].map(|axis| shape.at[axis] + corner[axis]));
        let all = Vec::from_iter(placed.chain(self.collision_bounds.into_iter().flatten()));
        self.collision_bounds = Some(bounds(&all).into());
    }

    /// Whether it is a wall, if the file states that by a property, a class or a collision shape.
    pub fn is_wall(&self) -> Option<bool> {
        let has_a_walls_class = self.class.as_deref().is_some_and(words::is_wall_object);
        self.collides.or((has_a_walls_class || self.collision_bounds.is_some()).then_some(true))
    }
}

impl Place {
    pub fn inside(&self, name: &str, class: Option<&str>, offset: MapPoint) -> Self {
        let path = self
            .path
            .iter()
            .cloned()
            .chain([String::from_iter(name.chars().take(LONGEST_NAME)).into()])
            .collect();
        Self {
            path,
            offset: [0, 1].map(|axis| self.offset[axis] + offset[axis]),
            collides: class.is_some_and(words::is_wall_layer).then_some(true).or(self.collides),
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

    /// Returns the new layer's index.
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
pub fn name_of(text: Option<String>) -> Option<ItemName> {
    text.filter(|text| !text.is_empty()).map(Into::into)
}

/// The top left and the bottom right corner of the box around `points`.
pub fn bounds(points: &[MapPoint]) -> (MapPoint, MapPoint) {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    (extreme(f64::min), extreme(f64::max))
}
