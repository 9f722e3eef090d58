//! Tiled's XML: maps, tilesets and templates.

use std::rc::Rc;

use quick_xml::events::BytesStart;

use super::cells::{CellRows, CellVisitor, TILE_ID, chunk_area};
use super::map::{
    LayerKind, MOST_PARTS, Map, MapPoint, Object, Place, Shape, Template, TileInfo, Tileset,
    TilesetUse, name_of, push_within,
};
use super::properties::Properties;
use crate::error::Result;
use crate::formats::text::excerpt;
use crate::formats::text_body::TextBody;
use crate::formats::xml::Cursor;
use crate::model::{Area, Pos, Size};

fn root<'a>(input: &TextBody<'a>, name: &str) -> Result<(Cursor<'a>, BytesStart<'a>)> {
    let mut cursor = Cursor::new(input);
    match cursor.child()? {
        Some(root) if root.name().0 == name => Ok((cursor, root)),
        Some(root) if ["tileset", "template"].contains(&root.name().0) => {
            Err(cursor.error(format_args!(
                "this is a Tiled {}, not a {name}; open the map that uses it",
                root.name().0
            )))
        }
        _ => Err(cursor.error(format_args!("this XML is not a Tiled {name}"))),
    }
}

pub fn map<'a>(input: &TextBody<'a>) -> Result<Map<'a>> {
    let (mut cursor, root) = root(input, "map")?;
    let tile = [cursor.number(&root, "tilewidth")?, cursor.number(&root, "tileheight")?];
    let mut map = Map::new(cursor.text(&root, "orientation")?.as_deref(), None, tile)?;
    if cursor.number(&root, "infinite")? != Some(1) {
        map.size =
            Some(Size::new(cursor.required(&root, "width")?, cursor.required(&root, "height")?)?);
    }
    map.properties = group(&mut map, &mut cursor, Place::default())?;
    Ok(map)
}

pub fn tileset(input: &TextBody) -> Result<Tileset> {
    let (mut cursor, root) = root(input, "tileset")?;
    Ok(tileset_use(&mut cursor, &root)?.tileset)
}

pub fn template(input: &TextBody) -> Result<Template> {
    let (mut cursor, _) = root(input, "template")?;
    let mut template = Template { tileset: None, object: Object::default() };
    while let Some(child) = cursor.child()? {
        match child.name().0 {
            "tileset" => template.tileset = Some(tileset_use(&mut cursor, &child)?),
            "object" => template.object = object(&mut cursor, &child)?,
            _ => cursor.leave()?,
        }
    }
    Ok(template)
}

/// Reads the inside of the map or of a group, and returns its properties.
fn group<'a>(map: &mut Map<'a>, cursor: &mut Cursor<'a>, mut place: Place) -> Result<Properties> {
    let mut own = Properties::default();
    while let Some(element) = cursor.child()? {
        let inside = |cursor: &Cursor| -> Result<Place> {
            let offset = pair(cursor, &element, ["offsetx", "offsety"])?;
            let name = cursor.text(&element, "name")?;
            let class = cursor.text(&element, "class")?;
            Ok(place.inside(&name.unwrap_or_default(), class.as_deref(), offset))
        };
        match element.name().0 {
            "properties" => {
                own = properties(cursor)?;
                place.collides = own.collides.filter(|_| !place.path.is_empty()).or(place.collides);
            }
            "tileset" => push_within(
                &mut map.tilesets,
                tileset_use(cursor, &element)?,
                MOST_PARTS,
                "tilesets",
            )?,
            "group" => {
                group(map, cursor, inside(cursor)?)?;
            }
            "layer" => {
                let (start, size) = (cursor.clone(), map.size);
                layer(
                    map,
                    cursor,
                    inside(cursor)?,
                    LayerKind::Tiles(Box::new(move |visit| cells(start.clone(), size, visit))),
                )?;
            }
            "objectgroup" => layer(map, cursor, inside(cursor)?, LayerKind::Objects)?,
            "imagelayer" => layer(map, cursor, inside(cursor)?, LayerKind::Picture)?,
            _ => cursor.leave()?,
        }
    }
    Ok(own)
}

fn layer<'a>(
    map: &mut Map<'a>,
    cursor: &mut Cursor<'a>,
    place: Place,
    kind: LayerKind<'a>,
) -> Result<()> {
    let index = map.add_layer(place, kind)?;
    while let Some(child) = cursor.child()? {
        match child.name().0 {
            "properties" => {
                let place = &mut map.layers[index].place;
                place.collides = properties(cursor)?.collides.or(place.collides);
            }
            "object" => map.add_object(index, object(cursor, &child)?)?,
            _ => cursor.leave()?,
        }
    }
    Ok(())
}

fn pair(cursor: &Cursor, element: &BytesStart, [x, y]: [&str; 2]) -> Result<MapPoint> {
    Ok([cursor.number(element, x)?.unwrap_or(0.0), cursor.number(element, y)?.unwrap_or(0.0)])
}

fn properties(cursor: &mut Cursor) -> Result<Properties> {
    let mut properties = Properties::default();
    while let Some(property) = cursor.child()? {
        let name = cursor.text(&property, "name")?;
        let value = cursor.text(&property, "value")?;
        if cursor.text(&property, "type")?.as_deref() == Some("class") {
            while cursor.child()?.is_some() {
                properties.add_members(&self::properties(cursor)?);
            }
            continue;
        }
        // A value of several lines is written as the element's text.
        let text = cursor.inner_text()?;
        properties.add(&name.unwrap_or_default(), value.unwrap_or(text));
    }
    Ok(properties)
}

fn object(cursor: &mut Cursor, element: &BytesStart) -> Result<Object> {
    let mut object = Object {
        name: name_of(cursor.text(element, "name")?),
        class: name_of(cursor.text(element, "type")?).or(name_of(cursor.text(element, "class")?)),
        template: name_of(cursor.text(element, "template")?),
        at: pair(cursor, element, ["x", "y"])?,
        size: [cursor.number(element, "width")?, cursor.number(element, "height")?],
        rotation: cursor.number(element, "rotation")?,
        tile: cursor.number::<u32>(element, "gid")?.map(|id| id & TILE_ID),
        ..Object::default()
    };
    while let Some(child) = cursor.child()? {
        let shape = match child.name().0 {
            "properties" => {
                let own = properties(cursor)?;
                let (exact_name, collides) = (own.exact_name(), own.collides);
                object.name = exact_name.map(Into::into).or(object.name);
                object.collides = collides;
                continue;
            }
            "ellipse" => Some(Shape::Ellipse),
            "capsule" => Some(Shape::Capsule),
            "polygon" => Some(Shape::Polygon(points(cursor, &child)?)),
            "polyline" => Some(Shape::Polyline(points(cursor, &child)?)),
            "text" => Some(Shape::Text),
            _ => None,
        };
        object.shape = shape.map(Rc::new).or(object.shape);
        cursor.leave()?;
    }
    Ok(object)
}

fn points(cursor: &Cursor, element: &BytesStart) -> Result<Vec<MapPoint>> {
    let mut points = Vec::new();
    for text in cursor.text(element, "points")?.unwrap_or_default().split_whitespace() {
        let point =
            text.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        let point =
            point.ok_or_else(|| cursor.error(format_args!("{} is not a point", excerpt(text))))?;
        push_within(&mut points, point, MOST_PARTS, "corners")?;
    }
    Ok(points)
}

fn tileset_use(cursor: &mut Cursor, element: &BytesStart) -> Result<TilesetUse> {
    let first_id = cursor.number(element, "firstgid")?.unwrap_or(1);
    let source = cursor.text(element, "source")?;
    let name = cursor.text(element, "name")?.unwrap_or_default();
    let alignment = cursor.text(element, "objectalignment")?.unwrap_or_default();
    let tile = pair(cursor, element, ["tilewidth", "tileheight"])?;
    let (mut tiles, mut offset) = (Vec::new(), [0.0; 2]);
    while let Some(child) = cursor.child()? {
        if child.name().0 == "tile" {
            let id = cursor.number(&child, "id")?.unwrap_or(0);
            push_within(&mut tiles, (id, tile_info(cursor, &child)?), MOST_PARTS, "tiles")?;
        } else {
            if child.name().0 == "tileoffset" {
                offset = pair(cursor, &child, ["x", "y"])?;
            }
            cursor.leave()?;
        }
    }
    Ok(TilesetUse {
        first_id,
        source,
        tileset: Tileset {
            name,
            tile,
            alignment,
            offset,
            tiles: tiles.into_iter().collect(),
            missing_file: None,
        },
    })
}

fn tile_info(cursor: &mut Cursor, element: &BytesStart) -> Result<TileInfo> {
    let class = name_of(cursor.text(element, "type")?).or(name_of(cursor.text(element, "class")?));
    let mut info = TileInfo { class, ..TileInfo::default() };
    while let Some(child) = cursor.child()? {
        match child.name().0 {
            "properties" => info.add_properties(properties(cursor)?),
            "objectgroup" => {
                while let Some(shape) = cursor.child()? {
                    match shape.name().0 {
                        "object" => info.add_collision_shape(&object(cursor, &shape)?),
                        _ => cursor.leave()?,
                    }
                }
            }
            "image" => {
                info.size = cursor
                    .number(&child, "width")?
                    .zip(cursor.number(&child, "height")?)
                    .map(Into::into);
                cursor.leave()?;
            }
            _ => cursor.leave()?,
        }
    }
    Ok(info)
}

/// Visits each row of the layer that `cursor` is in. `size` is `None` for an infinite map.
fn cells(mut cursor: Cursor, size: Option<Size>, visit: CellVisitor) -> Result<()> {
    while let Some(data) = cursor.child()? {
        if data.name().0 != "data" {
            cursor.leave()?;
            continue;
        }
        let packing = [cursor.text(&data, "encoding")?, cursor.text(&data, "compression")?];
        if let Some(size) = size {
            return patch(&mut cursor, size.area(), &packing, visit);
        }
        while let Some(chunk) = cursor.child()? {
            let corner = Pos::new(cursor.required(&chunk, "x")?, cursor.required(&chunk, "y")?);
            let area = chunk_area(
                corner,
                cursor.required(&chunk, "width")?,
                cursor.required(&chunk, "height")?,
            );
            patch(&mut cursor, area?, &packing, visit)?;
        }
    }
    Ok(())
}

fn patch(
    cursor: &mut Cursor,
    area: Area,
    [encoding, compression]: &[Option<String>; 2],
    visit: CellVisitor,
) -> Result<()> {
    let mut rows = CellRows::new(area, visit);
    if let Some(encoding) = encoding {
        let text = cursor.inner_text()?;
        rows.push_text(&text, encoding, compression.as_deref())
            .map_err(|cause| cursor.error(cause))?;
    } else {
        while let Some(tile) = cursor.child()? {
            rows.push(cursor.number(&tile, "gid")?.unwrap_or(0))
                .map_err(|cause| cursor.error(cause))?;
            cursor.leave()?;
        }
    }
    rows.check_count().map_err(|cause| cursor.error(cause))
}
