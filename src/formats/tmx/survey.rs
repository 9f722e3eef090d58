//! One pass over a map that notes its layers and objects, and decodes no cells.

use quick_xml::events::BytesStart;

use super::EXACT_NAME;
use super::xml::Cursor;
use crate::error::{Error, Result};
use crate::formats::sheet::Sheet;
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Item, Pos, Size};

const MOST_LAYERS: usize = 10_000;

pub struct Layer<'a> {
    pub name: String,
    /// A bookmark just inside the layer's element.
    pub content: Cursor<'a>,
}

#[derive(Default)]
pub struct Survey<'a> {
    /// `None` for an infinite map.
    pub size: Option<Size>,
    pub properties: Properties,
    pub layers: Vec<Layer<'a>>,
    /// Each named object, on the tile under its top left corner.
    pub objects: Vec<(Item, Pos)>,
    tile_pixels: [f64; 2],
}

#[derive(Default)]
pub struct Properties {
    name: Option<String>,
    exact_name: Option<String>,
    pub sight: Option<usize>,
}

impl Properties {
    pub fn name(self) -> Option<String> {
        self.exact_name.or(self.name)
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        while let Some(property) = cursor.child()? {
            let value = cursor.text(&property, "value")?;
            match cursor.text(&property, "name")?.as_deref() {
                Some("name") => self.name = value,
                Some(EXACT_NAME) => {
                    self.exact_name = value.and_then(|json| serde_json::from_str(&json).ok())
                }
                Some("sight") => self.sight = value.and_then(|sight| sight.parse().ok()),
                _ => {}
            }
            cursor.leave()?;
        }
        Ok(())
    }
}

impl<'a> Survey<'a> {
    pub fn of(sheet: &Sheet<'a>) -> Result<Self> {
        let mut cursor = Cursor::new(sheet);
        let map = cursor.child()?.filter(|root| root.name().0 == "map");
        let map = map.ok_or_else(|| cursor.error("this XML is not a Tiled map"))?;
        if let Some(other) =
            cursor.text(&map, "orientation")?.filter(|orientation| orientation != "orthogonal")
        {
            return Err(cursor
                .error(format_args!("the map is {other}, and only orthogonal maps can be read")));
        }
        let mut survey = Self::default();
        if cursor.number(&map, "infinite")? != Some(1) {
            survey.size =
                Some(Size::new(cursor.required(&map, "width")?, cursor.required(&map, "height")?)?);
        }
        for (pixels, name) in survey.tile_pixels.iter_mut().zip(["tilewidth", "tileheight"]) {
            *pixels = f64::from(cursor.number::<u32>(&map, name)?.unwrap_or(1).max(1));
        }
        survey.read_layers(&mut cursor, [0.0; 2], true)?;
        Ok(survey)
    }

    /// Reads the inside of the map, a group or an object layer, which is shifted by `offset`.
    fn read_layers(
        &mut self,
        cursor: &mut Cursor<'a>,
        offset: [f64; 2],
        is_map: bool,
    ) -> Result<()> {
        while let Some(element) = cursor.child()? {
            match element.name().0 {
                "properties" if is_map => self.properties.read(cursor)?,
                "group" | "objectgroup" => {
                    let shift =
                        |name| cursor.number::<f64>(&element, name).map(Option::unwrap_or_default);
                    let offset = [offset[0] + shift("offsetx")?, offset[1] + shift("offsety")?];
                    self.read_layers(cursor, offset, false)?;
                }
                "layer" if self.layers.len() == MOST_LAYERS => {
                    return Err(cursor.error(format_args!(
                        "there are more layers than the limit of {MOST_LAYERS}"
                    )));
                }
                "layer" => {
                    let name = cursor.text(&element, "name")?.unwrap_or_default();
                    self.layers.push(Layer { name, content: cursor.clone() });
                    cursor.leave()?;
                }
                "object" => self.read_object(cursor, &element, offset)?,
                _ => cursor.leave()?,
            }
        }
        Ok(())
    }

    fn read_object(
        &mut self,
        cursor: &mut Cursor,
        object: &BytesStart,
        offset: [f64; 2],
    ) -> Result<()> {
        let length = |name| cursor.number::<f64>(object, name).map(Option::unwrap_or_default);
        // An object that shows a tile hangs from its bottom left corner.
        let rise = if cursor.text(object, "gid")?.is_some() { length("height")? } else { 0.0 };
        let corner = [offset[0] + length("x")?, offset[1] + length("y")? - rise];
        let [x, y] = [0, 1]
            .map(|axis| (corner[axis] / self.tile_pixels[axis]).floor().clamp(-1e9, 1e9) as i32);
        let name = cursor.text(object, "name")?.filter(|name| !name.is_empty());

        let mut properties = Properties::default();
        while let Some(child) = cursor.child()? {
            if child.name().0 == "properties" {
                properties.read(cursor)?
            } else {
                cursor.leave()?
            }
        }
        if let Some(name) = properties.exact_name.or(name) {
            // Starts and Exits are objects too, and take no place under `items`.
            if self.objects.len() == 2 * MAX_ITEM_PLACES {
                return Err(Error::TooManyItems);
            }
            self.objects.push((Item::new(&name), Pos::new(x, y)));
        }
        Ok(())
    }
}
