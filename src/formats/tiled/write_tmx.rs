use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quick_xml::escape::escape;

use super::map::{HIDDEN_LAYER, MOST_OBJECTS, OUR_TILESET};
use super::properties::{self, Property};
use crate::error::{Error, Result};
use crate::formats::PictureStyle;
use crate::formats::{check_length, picture, printable};
use crate::job;
use crate::model::{Board, Grid, Item, Marks, Pos, Size};

pub(super) const TILE_PIXELS: i32 = 16;

/// Each layer, with its mark and its opacity. Its tile's number is its place in this list.
pub(super) const LAYERS: [(&str, Marks, f32); 2] =
    [("Obstacles", Marks::OBSTACLE, 1.0), (HIDDEN_LAYER, Marks::HIDDEN, 0.6)];

pub fn write_tmx(board: &Board) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let (width, height) = (grid.width(), grid.height());
    let tile_size = format!(r#"tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}""#);
    let next_object = count_objects(grid)? + 1;
    let mut out = Vec::new();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" {tile_size} infinite="0" nextlayerid="4" nextobjectid="{next_object}">"#
    )?;

    writeln!(out, " <properties>")?;
    for property in properties::of_details(&board.details) {
        writeln!(out, "  {}", element(&property))?;
    }
    writeln!(out, " </properties>")?;

    writeln!(
        out,
        r#" <tileset firstgid="1" name="{OUR_TILESET}" {tile_size} tilecount="2" columns="0">"#
    )?;
    for (id, (_, mark, _)) in LAYERS.into_iter().enumerate() {
        let image = format!(r#"<data encoding="base64">{}</data>"#, tile_picture(mark)?);
        writeln!(
            out,
            r#"  <tile id="{id}"><image format="png" width="{TILE_PIXELS}" height="{TILE_PIXELS}">{image}</image></tile>"#
        )?;
    }
    writeln!(out, " </tileset>")?;

    for ((name, mark, opacity), id) in LAYERS.into_iter().zip(1..) {
        writeln!(
            out,
            r#" <layer id="{id}" name="{name}" width="{width}" height="{height}" opacity="{opacity}">"#
        )?;
        writeln!(
            out,
            r#"  <data encoding="base64" compression="zlib">{}</data>"#,
            job::part((id - 1) as f32 / 2.0..id as f32 / 2.0, || layer_data(grid, mark, id))?
        )?;
        writeln!(out, " </layer>")?;
    }
    write_objects(&mut out, grid)?;
    writeln!(out, "</map>")?;
    Ok(out)
}

/// The pictures are inside the map, so that an export is one file.
fn tile_picture(mark: Marks) -> Result<String> {
    let mut tile = Grid::empty(Size::clamped(1, 1));
    for span in tile.size().area().spans() {
        tile.change_marks(span, |_, _| mark);
    }
    Ok(STANDARD
        .encode(picture::write(&Board::new(tile), PictureStyle::with_tile(TILE_PIXELS as u32))?))
}

pub(super) fn layer_data(grid: &Grid, mark: Marks, tile: u32) -> io::Result<String> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    for (_, row) in grid.size().area().spans_reported().zip(grid.marks().rows()) {
        let cells: Vec<[u8; 4]> = row
            .iter()
            .map(|marks| (tile * u32::from(marks.contains(mark))).to_le_bytes())
            .collect();
        packer.write_all(cells.as_flattened())?;
    }
    Ok(STANDARD.encode(packer.finish()?))
}

/// Every item but the Obstacles, in reading order.
pub(super) fn objects(grid: &Grid) -> impl Iterator<Item = (Pos, Item)> {
    let places =
        grid.marks().find(|marks| marks.intersects(Marks::STARTS | Marks::EXIT | Marks::NAMED));
    let items = places
        .flat_map(|pos| grid.contents(pos).items().map(|item| (pos, item)).collect::<Vec<_>>());
    items.filter(|(_, item)| *item != Item::Obstacle)
}

pub(super) fn count_objects(grid: &Grid) -> Result<usize> {
    let markers = grid.census().map(|(marks, tiles)| {
        tiles * (marks & (Marks::STARTS | Marks::EXIT)).bits().count_ones() as usize
    });
    // Each object spells out its name.
    check_length(grid.name_bytes())?;
    let count = markers.chain(grid.names().values().copied()).sum();
    if count > MOST_OBJECTS { Err(Error::TooManyItems) } else { Ok(count) }
}

fn write_objects(out: &mut Vec<u8>, grid: &Grid) -> Result<()> {
    writeln!(out, r#" <objectgroup id="3" name="Items">"#)?;
    for ((pos, item), id) in objects(grid).zip(1..) {
        check_length(out.len() as u64)?;
        let (name, x, y) =
            (escape(printable(item.name())), pos.x * TILE_PIXELS, pos.y * TILE_PIXELS);
        write!(
            out,
            r#"  <object id="{id}" name="{name}" x="{x}" y="{y}" width="{TILE_PIXELS}" height="{TILE_PIXELS}""#
        )?;
        match properties::of_item(item.name()) {
            None => writeln!(out, "/>")?,
            Some(exact) => writeln!(out, "><properties>{}</properties></object>", element(&exact))?,
        }
    }
    Ok(writeln!(out, " </objectgroup>")?)
}

fn element(Property { name, kind, value }: &Property) -> String {
    // In an attribute, a bare line break would be read as a space.
    let value = escape(value).replace('\n', "&#10;");
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}
