use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};

use super::layer_data::layer_data;
use super::map::{HIDDEN_LAYER, MOST_OBJECTS, OUR_TILESET};
use super::properties::{self, Property};
use crate::error::{Error, Result};
use crate::formats::PictureStyle;
use crate::formats::{check_length, picture, printable};
use crate::job;
use crate::model::{Board, Grid, Item, Pos, Size, TileFlags};

pub(super) const TILE_PIXELS: i32 = 16;
const PIXELS_OF_A_TILE: [(&str, i32); 2] = [("width", TILE_PIXELS), ("height", TILE_PIXELS)];

/// The name, flag and opacity of each tile layer. Each uses the tileset's tile of the same index.
pub(super) const LAYERS: [(&str, TileFlags, f32); 2] =
    [("Obstacles", TileFlags::OBSTACLE, 1.0), (HIDDEN_LAYER, TileFlags::HIDDEN, 0.6)];

type Xml = Writer<Vec<u8>>;

pub fn write_tmx(board: &Board) -> Result<Vec<u8>> {
    let grid = &board.grid;
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 1);
    let size = [("width", grid.width()), ("height", grid.height())];
    let tile_size = [("tilewidth", TILE_PIXELS), ("tileheight", TILE_PIXELS)];
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let map =
        XmlTag::new("map").with([("version", "1.8"), ("orientation", "orthogonal")]).with(size);
    let counts = [("infinite", 0), ("nextlayerid", 4), ("nextobjectid", count_objects(grid)? + 1)];
    map.with(tile_size).with(counts).around(&mut xml, |xml| {
        write_properties(xml, &properties::of_details(&board.details))?;
        let tileset = XmlTag::new("tileset").with([("firstgid", "1"), ("name", OUR_TILESET)]);
        tileset
            .with(tile_size)
            .with([("tilecount", 2), ("columns", 0)])
            .around(xml, write_tiles)?;
        for ((name, mark, opacity), id) in LAYERS.into_iter().zip(1..) {
            let data =
                job::part((id - 1) as f32 / 2.0..id as f32 / 2.0, || layer_data(grid, mark, id))?;
            let layer = XmlTag::new("layer").with([("id", id)]).with([("name", name)]).with(size);
            let packing = [("encoding", "base64"), ("compression", "zlib")];
            layer
                .with([("opacity", opacity)])
                .around(xml, |xml| XmlTag::new("data").with(packing).text(xml, &data))?;
        }
        XmlTag::new("objectgroup")
            .with([("id", "3"), ("name", "Items")])
            .around(xml, |xml| write_objects(xml, grid))
    })?;
    xml.write_indent()?;
    Ok(xml.into_inner())
}

/// An element that is about to be written.
struct XmlTag(BytesStart<'static>);

impl XmlTag {
    fn new(name: &'static str) -> Self {
        Self(BytesStart::new(name))
    }

    fn with<const COUNT: usize>(mut self, attributes: [(&str, impl ToString); COUNT]) -> Self {
        for (name, value) in attributes {
            self.0.push_attribute((name, &*value.to_string()));
        }
        self
    }

    fn around(self, xml: &mut Xml, inside: impl FnOnce(&mut Xml) -> Result<()>) -> Result<()> {
        xml.write_event(Event::Start(self.0.borrow()))?;
        inside(xml)?;
        Ok(xml.write_event(Event::End(self.0.to_end()))?)
    }

    fn text(self, xml: &mut Xml, base64: &str) -> Result<()> {
        self.around(xml, |xml| Ok(xml.write_event(Event::Text(BytesText::from_escaped(base64)))?))
    }

    fn empty(self, xml: &mut Xml) -> Result<()> {
        Ok(xml.write_event(Event::Empty(self.0))?)
    }
}

fn write_tiles(xml: &mut Xml) -> Result<()> {
    LAYERS.into_iter().enumerate().try_for_each(|(id, (_, mark, _))| {
        let image = XmlTag::new("image").with([("format", "png")]).with(PIXELS_OF_A_TILE);
        let data = |xml: &mut Xml| {
            XmlTag::new("data").with([("encoding", "base64")]).text(xml, &tile_picture(mark)?)
        };
        XmlTag::new("tile").with([("id", id)]).around(xml, |xml| image.around(xml, data))
    })
}

/// The pictures are inside the map, so that an export is one file.
fn tile_picture(mark: TileFlags) -> Result<String> {
    let mut tile = Grid::empty(Size::clamped(1, 1));
    for span in tile.size().area().spans() {
        tile.change_marks(span, |_, _| mark);
    }
    Ok(STANDARD
        .encode(picture::write(&Board::new(tile), PictureStyle::with_tile(TILE_PIXELS as u32))?))
}

/// Every item but the Obstacles, in reading order.
pub(super) fn objects(grid: &Grid) -> impl Iterator<Item = (Pos, Item)> {
    let places = grid
        .marks()
        .find(|marks| marks.intersects(TileFlags::STARTS | TileFlags::EXIT | TileFlags::NAMED));
    let items = places
        .flat_map(|pos| grid.contents(pos).items().map(|item| (pos, item)).collect::<Vec<_>>());
    items.filter(|(_, item)| *item != Item::Obstacle)
}

pub(super) fn count_objects(grid: &Grid) -> Result<usize> {
    let markers = grid.census().map(|(marks, tiles)| {
        tiles * (marks & (TileFlags::STARTS | TileFlags::EXIT)).bits().count_ones() as usize
    });
    // Each object repeats its name, so the names alone could pass the limit of a file.
    check_length(grid.name_bytes())?;
    let count = markers.chain(grid.names().values().copied()).sum();
    if count > MOST_OBJECTS { Err(Error::TooManyItems) } else { Ok(count) }
}

fn write_objects(xml: &mut Xml, grid: &Grid) -> Result<()> {
    objects(grid).zip(1..).try_for_each(|((pos, item), id): (_, usize)| {
        check_length(xml.get_ref().len() as u64)?;
        let object =
            XmlTag::new("object").with([("id", id)]).with([("name", printable(item.name()))]);
        let object = object
            .with([("x", pos.x * TILE_PIXELS), ("y", pos.y * TILE_PIXELS)])
            .with(PIXELS_OF_A_TILE);
        match properties::of_item(item.name()) {
            None => object.empty(xml),
            Some(exact) => object.around(xml, |xml| write_properties(xml, &[exact])),
        }
    })
}

fn write_properties(xml: &mut Xml, properties: &[Property]) -> Result<()> {
    XmlTag::new("properties").around(xml, |xml| {
        properties.iter().try_for_each(|Property { name, kind, value }| {
            XmlTag::new("property")
                .with([("name", &**name), ("type", kind), ("value", value)])
                .empty(xml)
        })
    })
}
