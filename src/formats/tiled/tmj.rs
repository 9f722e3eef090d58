//! Tiled's JSON: maps, tilesets and templates. Long lists stay raw text, and are read one element
//! at a time, so that limits hold before the memory is taken.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::{CellRows, CellVisitor, TILE_ID, chunk_area};
use super::map::{
    LayerKind, MOST_PARTS, Map, MapPoint, Object, Place, Shape, Template, TileInfo, Tileset,
    TilesetUse, name_of, push_within,
};
use super::properties::Properties;
use crate::error::{Error, Result, invalid};
use crate::job;
use crate::limits::MAX_NESTING;
use crate::model::{Area, Pos, Size};

type Raw<'a> = Option<&'a RawValue>;

/// Every field that is read of any JSON object in these files.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonNode<'a> {
    name: Option<String>,
    r#type: Option<String>,
    class: Option<String>,
    orientation: Option<String>,
    infinite: bool,
    x: f64,
    y: f64,
    width: Option<f64>,
    height: Option<f64>,
    tilewidth: Option<f64>,
    tileheight: Option<f64>,
    offsetx: f64,
    offsety: f64,
    rotation: Option<f32>,
    id: Option<u32>,
    gid: Option<u32>,
    firstgid: Option<u32>,
    source: Option<String>,
    template: Option<String>,
    objectalignment: String,
    compression: Option<String>,
    ellipse: bool,
    capsule: bool,
    imagewidth: Option<f64>,
    imageheight: Option<f64>,
    #[serde(borrow)]
    value: Raw<'a>,
    properties: Raw<'a>,
    layers: Raw<'a>,
    data: Raw<'a>,
    chunks: Raw<'a>,
    objects: Raw<'a>,
    object: Raw<'a>,
    objectgroup: Raw<'a>,
    polygon: Raw<'a>,
    polyline: Raw<'a>,
    text: Raw<'a>,
    tilesets: Raw<'a>,
    tileset: Raw<'a>,
    tiles: Raw<'a>,
    tileoffset: Raw<'a>,
    /// Tiles' properties, as Tiled wrote them before version 1.2.
    tileproperties: Raw<'a>,
    /// Only LDtk projects have this field. It is read to recognise them.
    #[serde(alias = "layerInstances")]
    defs: Raw<'a>,
}

pub fn has_json_signature(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
        && text.contains("\":")
}

pub fn map(text: &str) -> Result<Map<'_>> {
    let root: JsonNode = parse(text)?;
    if root.defs.is_some() {
        return Err(invalid!(
            "this is an LDtk project: turn on \"Save as Tiled\" in its settings to export it for \
             Tiled, and open the .tmx file"
        ));
    }
    if root.layers.is_none() {
        return Err(invalid!(
            "this JSON has no layers, so it is not a Tiled map; copy its list of rows into a file \
             of its own"
        ));
    }
    let size = if root.infinite { None } else { Some(size_of(&root)?) };
    let mut map = Map::new(root.orientation.as_deref(), size, [root.tilewidth, root.tileheight])?;
    map.properties = properties(root.properties)?;
    each(root.tilesets, |node| {
        push_within(&mut map.tilesets, tileset_use(node)?, MOST_PARTS, "tilesets")
    })?;
    layers(&mut map, root.layers, &Place::default())?;
    Ok(map)
}

pub fn tileset(text: &str) -> Result<Tileset> {
    Ok(tileset_use(parse(text)?)?.tileset)
}

pub fn template(text: &str) -> Result<Template> {
    let root: JsonNode = parse(text)?;
    let tileset = root.tileset.map(|raw| tileset_use(parse(raw.get())?)).transpose()?;
    let raw = root.object.ok_or_else(|| invalid!("this JSON is not a Tiled template"))?;
    Ok(Template { tileset, object: object(parse(raw.get())?)? })
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| invalid!("{cause}"))
}

/// Calls `action` on each element of a list, if there is one.
fn each<'a, T: Deserialize<'a>>(list: Raw<'a>, action: impl FnMut(T) -> Result<()>) -> Result<()> {
    struct Each<'e, T, Action>(Action, &'e mut Option<Error>, PhantomData<T>);

    impl<'de, T: Deserialize<'de>, Action: FnMut(T) -> Result<()>> Visitor<'de>
        for Each<'_, T, Action>
    {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
            while let Some(element) = list.next_element()? {
                job::checkpoint();
                if let Err(error) = (self.0)(element) {
                    *self.1 = Some(error);
                    return Err(de::Error::custom("stopped"));
                }
            }
            Ok(())
        }
    }

    let (Some(list), mut failure) = (list, None) else { return Ok(()) };
    let read = serde_json::Deserializer::from_str(list.get()).deserialize_seq(Each(
        action,
        &mut failure,
        PhantomData,
    ));
    read.map_err(|cause| failure.unwrap_or_else(|| invalid!("in one of its lists: {cause}")))
}

fn size_of(node: &JsonNode) -> Result<Size> {
    let (width, height) =
        node.width.zip(node.height).ok_or_else(|| invalid!("a width or a height is missing"))?;
    Size::new(width as usize, height as usize)
}

fn is_a_table(raw: &RawValue) -> bool {
    raw.get().starts_with('{')
}

/// Properties are a list, or before Tiled 1.2 a table.
fn properties(raw: Raw) -> Result<Properties> {
    let mut properties = Properties::default();
    let mut add = |name: &str, value: &RawValue| match parse::<Members>(value.get()) {
        Ok(members) => properties.add_members(&members_of(&members)),
        Err(_) => {
            properties.add(name, parse(value.get()).unwrap_or_else(|_| value.get().to_owned()))
        }
    };
    match raw {
        Some(table) if is_a_table(table) => {
            parse::<BTreeMap<String, &RawValue>>(table.get())?
                .into_iter()
                .for_each(|(name, value)| add(&name, value));
        }
        list => each(list, |node: JsonNode| {
            if let Some((name, value)) = node.name.zip(node.value) {
                add(&name, value);
            }
            Ok(())
        })?,
    }
    Ok(properties)
}

type Members = serde_json::Map<String, Value>;

/// The properties inside a property whose type is a class.
fn members_of(class: &Members) -> Properties {
    let mut properties = Properties::default();
    for (name, value) in class {
        match value {
            Value::Object(inner) => properties.add_members(&members_of(inner)),
            Value::String(text) => properties.add(name, text.clone()),
            other => properties.add(name, other.to_string()),
        }
    }
    properties
}

fn layers<'a>(map: &mut Map<'a>, list: Raw<'a>, within: &Place) -> Result<()> {
    if within.path.len() > MAX_NESTING {
        return Err(invalid!("the groups nest deeper than the limit of {MAX_NESTING}"));
    }
    each(list, |node: JsonNode<'a>| {
        let mut place = within.inside(
            node.name.as_deref().unwrap_or_default(),
            node.class.as_deref(),
            [node.offsetx, node.offsety],
        );
        place.collides = properties(node.properties)?.collides.or(place.collides);
        if node.layers.is_some() {
            layers(map, node.layers, &place)
        } else if node.data.or(node.chunks).is_some() {
            let size = map.size;
            map.add_layer(place, LayerKind::Tiles(Box::new(move |visit| cells(&node, size, visit))))
                .map(drop)
        } else {
            let index = map.add_layer(
                place,
                if node.objects.is_some() { LayerKind::Objects } else { LayerKind::Picture },
            )?;
            each(node.objects, |node| map.add_object(index, object(node)?))
        }
    })
}

fn object(node: JsonNode) -> Result<Object> {
    let own = properties(node.properties)?;
    let (exact_name, collides) = (own.exact_name(), own.collides);
    let shape = match node {
        JsonNode { polygon: Some(_), .. } => Some(Shape::Polygon(points(node.polygon)?)),
        JsonNode { polyline: Some(_), .. } => Some(Shape::Polyline(points(node.polyline)?)),
        JsonNode { text: Some(_), .. } => Some(Shape::Text),
        JsonNode { capsule: true, .. } => Some(Shape::Capsule),
        _ => node.ellipse.then_some(Shape::Ellipse),
    };
    Ok(Object {
        name: exact_name.map(Into::into).or(name_of(node.name)),
        class: name_of(node.r#type).or(name_of(node.class)),
        template: name_of(node.template),
        at: [node.x, node.y],
        size: [node.width, node.height].map(|side| side.map(|side| side as f32)),
        rotation: node.rotation,
        tile: node.gid.map(|id| id & TILE_ID),
        shape: shape.map(Rc::new),
        collides,
    })
}

fn points(list: Raw) -> Result<Vec<MapPoint>> {
    let mut points = Vec::new();
    each(list, |node: JsonNode| push_within(&mut points, [node.x, node.y], MOST_PARTS, "corners"))?;
    Ok(points)
}

fn tileset_use(node: JsonNode) -> Result<TilesetUse> {
    let mut tiles = Vec::new();
    let mut add = |id: u32, tile: JsonNode| {
        let class = name_of(tile.r#type).or(name_of(tile.class));
        let size = tile.imagewidth.zip(tile.imageheight).map(Into::into);
        let mut info = TileInfo { class, size, ..TileInfo::default() };
        info.add_properties(properties(tile.properties)?);
        let shapes = tile.objectgroup.map(|raw| parse::<JsonNode>(raw.get())).transpose()?;
        each(shapes.and_then(|group| group.objects), |shape| {
            info.add_collision_shape(&object(shape)?);
            Ok(())
        })?;
        push_within(&mut tiles, (id, info), MOST_PARTS, "tiles")
    };
    each(node.tiles.filter(|list| !is_a_table(list)), |tile: JsonNode| {
        add(tile.id.unwrap_or(0), tile)
    })?;
    if let Some(table) = node.tileproperties {
        for (id, raw) in parse::<BTreeMap<u32, &RawValue>>(table.get())? {
            add(id, JsonNode { properties: Some(raw), ..JsonNode::default() })?;
        }
    }
    let offset = node.tileoffset.map(|raw| parse::<JsonNode>(raw.get())).transpose()?;
    let tileset = Tileset {
        offset: offset.map_or([0.0; 2], |offset| [offset.x, offset.y]),
        missing_file: None,
        name: node.name.unwrap_or_default(),
        tile: [node.tilewidth, node.tileheight].map(Option::unwrap_or_default),
        alignment: node.objectalignment,
        tiles: tiles.into_iter().collect(),
    };
    Ok(TilesetUse { first_id: node.firstgid.unwrap_or(1), source: node.source, tileset })
}

/// Calls `visit` with each row of `layer`. `size` is the map's, or `None` for an infinite map.
fn cells(layer: &JsonNode, size: Option<Size>, visit: CellVisitor) -> Result<()> {
    let mut patch = |area: Area, data: Raw| {
        let mut rows = CellRows::new(area, visit);
        match data {
            Some(text) if text.get().starts_with('"') => rows.push_text(
                &parse::<String>(text.get())?,
                "base64",
                layer.compression.as_deref(),
            )?,
            list => each(list, |cell| rows.push(cell))?,
        }
        rows.check_count()
    };
    let read = match layer.chunks {
        None => patch(size.map_or_else(|| size_of(layer), Ok)?.area(), layer.data),
        chunks => each(chunks, |chunk: JsonNode| {
            let size = size_of(&chunk)?;
            let corner = Pos::new(chunk.x as i32, chunk.y as i32);
            patch(chunk_area(corner, size.width() as usize, size.height() as usize)?, chunk.data)
        }),
    };
    read.map_err(|cause| {
        invalid!("in the layer {:?}: {cause}", layer.name.as_deref().unwrap_or_default())
    })
}
