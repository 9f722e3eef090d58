//! The same export as JSON, which cannot hold the tiles' pictures.

use std::io::Write;

use serde_json::{Value, json};

use super::map::{EXACT_NAME, OUR_TILESET};
use super::write_tmx::{LAYERS, TILE_PIXELS, count_objects, exact_name, layer_data, objects};
use crate::error::Result;
use crate::formats::check_length;
use crate::model::Board;

pub fn write_tmj(board: &Board) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let (width, height) = (grid.width(), grid.height());
    let mut properties = vec![property("sight", &board.sight.to_string())];
    properties.extend(board.name().map(|name| property("name", name)));
    properties.extend(board.name().and_then(exact_name_property));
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
        if let Some(exact) = exact_name_property(item.name()) {
            object["properties"] = json!([exact]);
        }
        write!(out, "{}\n{object}", if id == 1 { "" } else { "," })?;
    }
    writeln!(out, "]}}]}}")?;
    Ok(out)
}

fn property(name: &str, value: &str) -> Value {
    json!({ "name": name, "type": "string", "value": value })
}

/// JSON holds any name, but Tiled may save the map again as XML.
fn exact_name_property(name: &str) -> Option<Value> {
    exact_name(name).map(|exact| property(EXACT_NAME, &exact))
}
