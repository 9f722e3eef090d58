//! The same export as JSON, which cannot hold the tiles' pictures.

use std::io::Write;

use serde_json::{Value, json};

use super::map::OUR_TILESET;
use super::properties::{self, Property};
use super::write_tmx::{LAYERS, TILE_PIXELS, count_objects, layer_data, objects};
use crate::error::Result;
use crate::formats::check_length;
use crate::model::Board;

pub fn write_tmj(board: &Board) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let (width, height) = (grid.width(), grid.height());
    let properties =
        Vec::from_iter(properties::of_details(&board.details).into_iter().map(as_json));
    let tileset = json!({
        "firstgid": 1, "name": OUR_TILESET, "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "tilecount": 2, "columns": 0, "tiles": [{"id": 0}, {"id": 1}],
    });
    let head = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "infinite": false,
        "width": width, "height": height, "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "nextlayerid": 4, "nextobjectid": count_objects(grid)? + 1,
        "properties": properties, "tilesets": [tileset],
    });

    // The layers are written one piece at a time, since there may be a million objects.
    let mut out = head.to_string().into_bytes();
    out.pop();
    writeln!(out, r#","layers":["#)?;
    for ((name, mark, opacity), id) in LAYERS.into_iter().zip(1..) {
        let layer = json!({
            "type": "tilelayer", "id": id, "name": name, "width": width, "height": height, "visible": true,
            "opacity": opacity, "encoding": "base64", "compression": "zlib", "data": layer_data(grid, mark, id)?,
        });
        writeln!(out, "{layer},")?;
    }
    write!(
        out,
        r#"{{"type":"objectgroup","id":3,"name":"Items","visible":true,"opacity":1,"objects":["#
    )?;
    for ((pos, item), id) in objects(grid).zip(1..) {
        check_length(out.len() as u64)?;
        let mut object = json!({
            "id": id, "name": item.name(), "visible": true,
            "x": pos.x * TILE_PIXELS, "y": pos.y * TILE_PIXELS, "width": TILE_PIXELS, "height": TILE_PIXELS,
        });
        // JSON holds any name, but Tiled may save the map again as XML.
        if let Some(exact) = properties::of_item(item.name()) {
            object["properties"] = json!([as_json(exact)]);
        }
        write!(out, "{}\n{object}", if id == 1 { "" } else { "," })?;
    }
    writeln!(out, "]}}]}}")?;
    Ok(out)
}

fn as_json(Property { name, kind, value }: Property) -> Value {
    let typed = serde_json::from_str(&value).ok().filter(|_| kind != "string");
    json!({ "name": name, "type": kind, "value": typed.unwrap_or(Value::String(value)) })
}
