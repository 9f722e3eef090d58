//! Exports a board as Tiled's JSON. Unlike the XML, it cannot embed the tiles' pictures.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::layer_data::layer_data;
use super::map::OUR_TILESET;
use super::properties::{self, Property};
use super::write_tmx::{LAYERS, TILE_PIXELS, count_objects, objects};
use crate::error::Result;
use crate::formats::check_length;
use crate::model::{Board, Grid};

pub fn write_tmj(board: &Board) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let (width, height) = (grid.width(), grid.height());
    let properties =
        Vec::from_iter(properties::of_details(&board.details).into_iter().map(as_json));
    let tileset = json!({
        "firstgid": 1, "name": OUR_TILESET, "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "tilecount": 2, "columns": 0, "tiles": [{"id": 0}, {"id": 1}],
    });
    let fields = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "infinite": false,
        "width": width, "height": height, "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "nextlayerid": 4, "nextobjectid": count_objects(grid)? + 1,
        "properties": properties, "tilesets": [tileset],
    });
    let tile_layer = |index: usize| -> Result<Value> {
        let ((name, mark, opacity), id) = (LAYERS[index], index as u32 + 1);
        Ok(json!({
            "type": "tilelayer", "id": id, "name": name, "width": width, "height": height, "visible": true,
            "opacity": opacity, "encoding": "base64", "compression": "zlib", "data": layer_data(grid, mark, id)?,
        }))
    };
    let group =
        json!({ "type": "objectgroup", "id": 3, "name": "Items", "visible": true, "opacity": 1 });
    let layers = (tile_layer(0)?, tile_layer(1)?, ObjectLayer { fields: group, objects: grid });
    let mut out = LimitedBytes(Vec::new());
    serde_json::to_writer(&mut out, &MapFile { fields, layers }).map_err(io::Error::from)?;
    out.0.push(b'\n');
    Ok(out.0)
}

/// Refuses to grow past the limit of a file.
struct LimitedBytes(Vec<u8>);

impl Write for LimitedBytes {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        check_length(self.0.len() as u64).map_err(io::Error::other)?;
        self.0.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Serialize)]
struct MapFile<'a> {
    #[serde(flatten)]
    fields: Value,
    layers: (Value, Value, ObjectLayer<'a>),
}

#[derive(Serialize)]
struct ObjectLayer<'a> {
    #[serde(flatten)]
    fields: Value,
    #[serde(serialize_with = "write_objects")]
    objects: &'a Grid,
}

/// Serialises the objects one at a time, since there may be a million.
fn write_objects<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(objects(grid).zip(1..).map(|((pos, item), id): (_, usize)| {
        let mut object = json!({
            "id": id, "name": item.name(), "visible": true,
            "x": pos.x * TILE_PIXELS, "y": pos.y * TILE_PIXELS, "width": TILE_PIXELS, "height": TILE_PIXELS,
        });
        // JSON holds any name, but Tiled may save the map again as XML.
        if let Some(exact) = properties::of_item(item.name()) {
            object["properties"] = json!([as_json(exact)]);
        }
        object
    }))
}

fn as_json(Property { name, kind, value }: Property) -> Value {
    let typed = serde_json::from_str(&value).ok().filter(|_| kind != "string");
    json!({ "name": name, "type": kind, "value": typed.unwrap_or(Value::String(value)) })
}
