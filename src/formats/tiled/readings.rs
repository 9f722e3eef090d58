//! The ways to read a map that does not say where its walls are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::draw::Decoder;
use super::importer::Importer;
use super::map::{Layer, Map};
use super::objects::Placed;
use super::walls;
use crate::error::Result;
use crate::formats::choices::{MOST_READINGS, Reading};
use crate::formats::legend::{LegendEntry, Meaning};
use crate::limits::MAX_SIDE;
use crate::model::{Area, Grid, ItemName, Pos, TileFlags, listed};

/// The id of a cell without a tile.
pub const EMPTY: u32 = 0;

/// A reading for each of the `offered` layers that is not empty and leaves some floor.
pub fn of_layers(map: &Map, offered: &[usize], decoder: &mut Decoder) -> Result<Vec<Reading>> {
    let (labels, mut ranked) = (walls::labels(map), Vec::new());
    for &index in offered {
        let (layer, mut counts) = (&map.layers[index], HashMap::new());
        decoder.count(layer, &mut counts)?;
        let empty = counts.remove(&EMPTY).unwrap_or(0);
        let filled: usize = counts.values().sum();
        let (rank, floor) = match counts.len() {
            0 if empty > 0 => continue,
            // A layer without any cells is a layer of objects.
            0 => (0, None),
            _ if 2 * empty > filled => (filled, None),
            1 => continue,
            _ => (1, counts.into_iter().max_by_key(|&(id, cells)| (cells, id))),
        };
        let label = &labels[index];
        let but_for = floor.map_or(String::new(), |(id, _)| format!(" without tile {id}"));
        let legend = Vec::from_iter(floor.map(|(id, _)| entry(id, Meaning::Floor)));
        let walls = format!("{label:?}{but_for}");
        ranked.push((rank, Reading { walls, legend, layers: vec![label.clone()] }));
    }
    ranked.sort_by_key(|&(rank, _)| Reverse(rank));
    Ok(ranked.into_iter().take(MOST_READINGS).map(|(_, reading)| reading).collect())
}

/// Readings for `layers` that cannot be all wall. Each takes a tile that is common away from the
/// edge of `whole` for the floor. If there are empty cells, either they or all others may be walls.
pub fn of_tiles(layers: &[&Layer], whole: Area, decoder: &mut Decoder) -> Result<Vec<Reading>> {
    let inside = without_edge(whole);
    let mut inner = BTreeMap::<u32, usize>::new();
    for layer in layers {
        decoder.rows(layer, |span, ids| {
            for (pos, &id) in span.positions().zip(ids) {
                if inner.len() < MAX_SIDE || inner.contains_key(&id) {
                    *inner.entry(id).or_default() += usize::from(inside.contains(pos));
                }
            }
            Ok(())
        })?;
    }
    let has_empty_cells = inner.remove(&EMPTY).is_some() && layers.len() == 1;
    let reading = |walls: String, is_wall: &dyn Fn(u32) -> bool| {
        let ids = inner.keys().copied().chain(is_wall(EMPTY).then_some(EMPTY));
        let legend =
            ids.map(|id| entry(id, if is_wall(id) { Meaning::WALL } else { Meaning::Floor }));
        Reading { walls, legend: legend.collect(), layers: Vec::new() }
    };
    let mut floors = Vec::from_iter(inner.iter().filter(|_| inner.len() > 1));
    floors.sort_by_key(|&(id, cells)| Reverse((cells, id)));
    let but_one = floors.iter().map(|&(&floor, _)| {
        reading(format!("all but tile {floor}"), &|id| id != floor && id != EMPTY)
    });
    if !has_empty_cells {
        return Ok(but_one.take(MOST_READINGS).collect());
    }
    let by_filling = [
        reading("the empty cells".into(), &|id| id == EMPTY),
        reading("the filled cells".into(), &|id| id != EMPTY),
    ];
    Ok(but_one.take(MOST_READINGS - by_filling.len()).chain(by_filling).collect())
}

/// The readings with and without the layers `others` as walls, beside the known walls.
pub fn with_and_without(importer: &Importer, others: &[usize]) -> Vec<Reading> {
    let labels = walls::labels(&importer.map);
    // Naming layers turns off all other walls, so the flags have to list those too.
    let layers_with = |is_solid: bool| {
        let is_it = |it: &&Placed| it.symbol.is_none() && (it.collides == Some(true)) == is_solid;
        BTreeSet::from_iter(importer.objects.iter().filter(is_it).map(|it| it.layer))
    };
    let with_solids = &layers_with(true) - &layers_with(false);
    let is_known = |index: &usize| {
        (importer.walls.is_wall_layer[*index] || with_solids.contains(index))
            && !others.contains(index)
    };
    let known = Vec::from_iter((0..labels.len()).filter(is_known));
    let named_walls = importer.names.iter().filter(|(_, (_, meaning))| *meaning == Meaning::WALL);
    let mut legend = Vec::from_iter(named_walls.map(|(name, _)| entry(name, Meaning::WALL)));
    let stated = BTreeMap::from_iter(&importer.walls.tiles);
    legend.extend(stated.into_iter().map(|(id, meaning)| entry(id, meaning.clone())));
    let reading = |indices: Vec<usize>| {
        let layers = Vec::from_iter(indices.into_iter().map(|index| labels[index].clone()));
        let walls = listed(&Vec::from_iter(layers.iter().map(|label| format!("{label:?}"))));
        Reading { walls, legend: legend.clone(), layers }
    };
    let mut readings = vec![reading([&known, others].concat())];
    if !known.is_empty() {
        readings.push(reading(known));
    } else if !legend.is_empty() && others.iter().all(|&it| !importer.walls.is_wall_layer[it]) {
        readings.push(Reading { walls: "only what says so".into(), legend, layers: Vec::new() });
    }
    readings
}

/// Two readings of the shapes with these names: all of them are walls, or none is.
pub fn of_names(names: &BTreeSet<&ItemName>) -> Vec<Reading> {
    let reading = |walls: &str, meaning: fn(&str) -> Meaning| {
        let legend = names.iter().map(|name| entry(name, meaning(name))).collect();
        Reading { walls: walls.into(), legend, layers: Vec::new() }
    };
    vec![
        reading("with the named shapes", |_| Meaning::WALL),
        reading("without them", Meaning::named),
    ]
}

/// Whether the walls take much of the map and leave little room between them, as they do when a
/// floor is taken for wall.
pub fn is_a_solid_mass(grid: &Grid) -> bool {
    let walls = || grid.marks().find(|marks| marks.contains(TileFlags::OBSTACLE));
    let bounds = walls().map(|pos| Area::between(pos, pos)).reduce(Area::union);
    let is_large = 4 * grid.count(TileFlags::OBSTACLE) >= grid.size().tiles();
    bounds.map(without_edge).filter(|it| is_large && it.width().min(it.height()) > 2).is_some_and(
        |inside| {
            5 * walls().filter(|&pos| inside.contains(pos)).count() >= 3 * inside.size().tiles()
        },
    )
}

fn without_edge(area: Area) -> Area {
    Area { min: area.min + Pos::new(1, 1), end: area.end - Pos::new(1, 1) }
}

fn entry(symbol: impl ToString, meaning: Meaning) -> LegendEntry {
    LegendEntry { symbol: symbol.to_string(), meaning }
}
