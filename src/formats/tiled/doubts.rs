//! Checks for another reading of a map that fits as well as the guess, but gives other walls.

use std::collections::{BTreeSet, HashMap};

use super::draw::Decoder;
use super::importer::Importer;
use super::map::Map;
use super::objects::{self, Placed};
use super::{readings, walls, words};
use crate::error::{Error, Result, invalid};
use crate::formats::choices::Reading;
use crate::formats::legend::{LegendEntry, Meaning};
use crate::model::{Grid, ItemName, TileFlags};

pub struct Doubt {
    pub cause: Error,
    /// The readings that the user can choose between.
    pub readings: Vec<Reading>,
}

/// Leaves it to a person which of `layers` holds the walls.
pub fn between_layers(map: &Map, layers: &[usize], decoder: &mut Decoder) -> Result<Doubt> {
    let labels = walls::labels(map);
    let cause = walls::unclear_layer(layers.iter().map(|&index| labels[index].clone()).collect());
    Ok(Doubt { cause, readings: readings::of_layers(map, layers, decoder)? })
}

/// The first doubt about `grid`, which is what `importer` has drawn.
pub fn about(importer: &mut Importer, grid: &Grid) -> Result<Option<Doubt>> {
    for check in [
        named_shapes,
        filling,
        only_layer,
        unstated_tiles,
        other_layers,
        pictured_walls,
        special_collisions,
    ] {
        if let Some(doubt) = check(importer, grid)? {
            return Ok(Some(doubt));
        }
    }
    Ok(None)
}

/// A doubt if the wall layer is only guessed, and uses a missing tileset that might name the walls.
pub fn missing_tileset(importer: &mut Importer) -> Result<Option<Doubt>> {
    let is_open = !importer.tilesets.are_all_there() && !legend_has_ids(importer);
    let Some(index) = importer.wall_layers().next().filter(|_| is_open) else { return Ok(None) };
    let Importer { map, tilesets, decoder, .. } = importer;
    let mut ids = decoder.ids(&map.layers[index])?.into_iter();
    let Some(file) = ids.find_map(|id| tilesets.tile(id)?.tileset.missing_file.clone()) else {
        return Ok(None);
    };
    let cause = invalid!(
        "the tileset {} cannot be read, and may say which tiles are walls; put it beside the \
         map",
        file.display()
    );
    Ok(Some(Doubt { cause, readings: readings::of_layers(map, &[index], decoder)? }))
}

/// A doubt if a missing template leaves objects unknown, and the legend does not name them. If
/// there is an `earlier` doubt, the objects are added to the legends of its readings instead.
pub fn missing_template(importer: &Importer, earlier: Option<Doubt>) -> Option<Doubt> {
    let is_unknown = |object: &&Placed| {
        let matters = object.symbol == object.missing_template
            || importer.meaning_of(object) == Some(Meaning::WALL);
        matters && !object.symbol.as_ref().is_some_and(|name| is_in_the_legend(importer, name))
    };
    let of_missing = importer.objects.iter().filter(|object| object.missing_template.is_some());
    let unknown = Vec::from_iter(of_missing.filter(is_unknown));
    let Some(file) = unknown.first().and_then(|it| it.missing_template.as_ref()) else {
        return earlier;
    };
    let mut doubt = earlier.unwrap_or_else(|| Doubt {
        cause: invalid!(
            "the template {file} cannot be read, and says what its objects are; put it beside the \
             map"
        ),
        readings: Vec::new(),
    });
    if doubt.readings.is_empty() {
        let walls = "as far as the map has them".into();
        doubt.readings.push(Reading { walls, legend: Vec::new(), layers: Vec::new() });
    }
    let names = BTreeSet::from_iter(unknown.iter().filter_map(|object| object.symbol.as_ref()));
    for reading in &mut doubt.readings {
        reading.legend.extend(names.iter().map(|&name| LegendEntry {
            symbol: name.to_string(),
            meaning: importer.names[name].1.clone(),
        }));
    }
    Some(doubt)
}

fn named_shapes(importer: &mut Importer, _: &Grid) -> Result<Option<Doubt>> {
    let mut names = objects::unclear_names(&importer.objects, &importer.walls.is_wall_layer);
    names.retain(|name| importer.hints.obstacles.is_none() && !is_in_the_legend(importer, name));
    Ok(names.first().map(|name| Doubt {
        cause: invalid!("shapes such as {name:?} lie among walls, and may be walls or items"),
        readings: readings::of_names(&names),
    }))
}

/// A doubt about taking all filled cells for walls, if that leaves no floor, or if their layer is
/// only guessed and looks like a floor or mixes tilesets.
fn filling(importer: &mut Importer, grid: &Grid) -> Result<Option<Doubt>> {
    let guessed = importer.walls.only_layer.map(|index| &importer.map.layers[index]);
    let is_mixed = match guessed.filter(|_| importer.tilesets.count() > 1) {
        Some(layer) => importer.tilesets.are_mixed(&importer.decoder.ids(layer)?),
        None => false,
    };
    let cause = match guessed.map(|layer| layer.place.name()) {
        _ if legend_has_ids(importer) => return Ok(None),
        _ if is_all_wall(grid) => {
            invalid!("the layers of walls fill the map, so some tiles must be floor")
        }
        Some(name) if name.to_lowercase().contains("floor") || readings::is_a_solid_mass(grid) => {
            invalid!("the only layer, {name:?}, may hold the floor as well as the walls")
        }
        Some(name) if is_mixed => {
            invalid!("the only layer, {name:?}, mixes tilesets, and some of them may be scenery")
        }
        _ => return Ok(None),
    };
    let whole = importer.area()?;
    let layers = Vec::from_iter(importer.wall_layers().map(|index| &importer.map.layers[index]));
    let readings = readings::of_tiles(&layers, whole, &mut importer.decoder)?;
    Ok((!readings.is_empty()).then_some(Doubt { cause, readings }))
}

/// A doubt if the only tile layer and a layer of solid-looking shapes give different walls.
fn only_layer(importer: &mut Importer, grid: &Grid) -> Result<Option<Doubt>> {
    let rival = solid_looking_shapes(importer).first().copied();
    match importer.walls.only_layer.zip(rival).map(<[_; 2]>::from) {
        Some(both)
            if importer.hints.legend.is_empty() && importer.draw_with_swapped(&both)? != *grid =>
        {
            between_layers(&importer.map, &both, &mut importer.decoder).map(Some)
        }
        _ => Ok(None),
    }
}

/// A doubt if a mostly empty map marks only a few of its tiles as walls. Those few may be the
/// slopes of a game that takes all other tiles for solid.
fn unstated_tiles(importer: &mut Importer, _: &Grid) -> Result<Option<Doubt>> {
    let has_hints = importer.hints.obstacles.is_some() || legend_has_ids(importer);
    let [(index, filled)] = importer.used_layers()[..] else { return Ok(None) };
    if has_hints || !filled.is_empty() {
        return Ok(None);
    }
    let layer = &importer.map.layers[index];
    let mut counts = HashMap::new();
    importer.decoder.count(layer, &mut counts)?;
    let empty = counts.remove(&readings::EMPTY).unwrap_or(0);
    let all: usize = counts.values().sum();
    counts.retain(|id, _| importer.walls.tiles.contains_key(id));
    let is_unclear = empty > all && all > 2 * counts.values().sum::<usize>();
    Ok(is_unclear.then(|| Doubt {
        cause: invalid!("most tiles of {:?} do not say whether they are walls", layer.place.name()),
        readings: readings::with_and_without(importer, &[index]),
    }))
}

/// A doubt if a layer other than the walls, such as one of trees or furniture, may be solid too.
fn other_layers(importer: &mut Importer, grid: &Grid) -> Result<Option<Doubt>> {
    let Importer { walls, hints, .. } = &importer;
    if hints.obstacles.is_some() || !walls.tiles.is_empty() || walls.only_layer.is_some() {
        return Ok(None);
    }
    let mut others = solid_looking_shapes(importer);
    if !importer.has_wall_shapes() && !walls.are_complete(&importer.map) {
        others.extend(walls.solid_looking_layers(&importer.map));
    }
    let Some(&first) = others.first() else { return Ok(None) };
    let with_them = importer.draw_with_swapped(&others)?;
    Ok((with_them != *grid && !is_all_wall(&with_them)).then(|| Doubt {
        cause: invalid!(
            "the layer {:?} may hold walls too",
            importer.map.layers[first].place.name()
        ),
        readings: readings::with_and_without(importer, &others),
    }))
}

/// A doubt if the map has a collision layer, so that a layer called walls may be only artwork.
fn pictured_walls(importer: &mut Importer, grid: &Grid) -> Result<Option<Doubt>> {
    let Importer { map, walls, hints, .. } = &importer;
    let is_pictured = |&index: &usize| !walls::holds_collisions(&map.layers[index]);
    let pictured = Vec::from_iter(importer.wall_layers().filter(is_pictured));
    let is_open = hints.obstacles.is_none() && walls.tiles.is_empty() && walls.are_complete(map);
    if !is_open {
        return Ok(None);
    }
    needless_layers(importer, grid, &pictured, "has walls that the collisions leave open")
}

/// A doubt if a layer such as "enemy collision" adds walls that may not be meant for the Player.
fn special_collisions(importer: &mut Importer, grid: &Grid) -> Result<Option<Doubt>> {
    let Importer { map, walls, hints, .. } = &importer;
    let is_special = |&index: &usize| {
        let place = &map.layers[index].place;
        walls.is_wall_layer[index]
            && place.collides.is_none()
            && words::is_special_collision_layer(place.name())
    };
    if hints.obstacles.is_some() {
        return Ok(None);
    }
    let special = Vec::from_iter((0..map.layers.len()).filter(is_special));
    needless_layers(importer, grid, &special, "may stop somebody other than the Player")
}

/// A doubt about `layers` of walls, if the map has fewer walls without them, but still some.
fn needless_layers(
    importer: &mut Importer,
    grid: &Grid,
    layers: &[usize],
    why: &str,
) -> Result<Option<Doubt>> {
    let Some(&first) = layers.first() else { return Ok(None) };
    let without = importer.draw_with_swapped(layers)?;
    Ok((without != *grid && without.has_any(TileFlags::OBSTACLE)).then(|| Doubt {
        cause: invalid!("the layer {:?} {why}", importer.map.layers[first].place.name()),
        readings: readings::with_and_without(importer, layers),
    }))
}

/// The layers with nameless shapes that are not taken for walls but may be solid: the layer is
/// called ground or the like, or has other shapes that are called walls.
fn solid_looking_shapes(importer: &Importer) -> Vec<usize> {
    let is_open =
        |object: &&Placed| object.collides.is_none() && importer.meaning_of(object).is_none();
    let layers = BTreeSet::from_iter(importer.objects.iter().filter(is_open).map(|it| it.layer));
    let mut naming_walls = objects::layers_naming_walls(&importer.objects);
    // A legend that names walls says that the other shapes are none.
    if importer.hints.legend.iter().any(|entry| entry.meaning == Meaning::WALL) {
        naming_walls.clear();
    }
    let may_be_solid = |index: &usize| {
        naming_walls.contains(index)
            || words::may_be_solid(importer.map.layers[*index].place.name(), true)
    };
    layers.into_iter().filter(may_be_solid).collect()
}

fn is_all_wall(grid: &Grid) -> bool {
    grid.count(TileFlags::OBSTACLE) == grid.size().tiles()
}

fn is_in_the_legend(importer: &Importer, name: &ItemName) -> bool {
    importer.hints.legend.iter().any(|entry| entry.symbol == **name)
}

fn legend_has_ids(importer: &Importer) -> bool {
    importer.hints.legend.iter().any(|entry| entry.symbol.parse::<u32>().is_ok())
}
