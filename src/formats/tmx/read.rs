use super::HIDDEN_LAYER;
use super::cells::{self, Patch};
use super::survey::{Layer, Survey};
use crate::error::{Error, Result};
use crate::formats::check_item_places;
use crate::formats::sheet::Sheet;
use crate::formats::text::excerpt;
use crate::model::{Area, Board, DEFAULT_SIGHT, Grid, Marks, Pos, Size};

const OBSTACLE_LAYERS: [&str; 3] = ["obstacles", "walls", "collision"];

pub fn read(
    sheet: &Sheet,
    obstacle_layer: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<Board> {
    let survey = Survey::of(sheet)?;
    let decode = |layer: Option<&Layer>| {
        layer.map_or(Ok(Vec::new()), |layer| cells::decode(layer.content.clone(), survey.size))
    };
    let obstacles = decode(choose_obstacles(&survey.layers, obstacle_layer)?)?;
    let hidden = decode(called(&survey.layers, HIDDEN_LAYER))?;

    let area = match survey.size {
        Some(size) => size.area(),
        None => extent(obstacles.iter().chain(&hidden))?,
    };
    let mut grid = Grid::empty(area.size());
    for (patches, mark) in [(obstacles, Marks::OBSTACLE), (hidden, Marks::HIDDEN)] {
        for patch in patches {
            let rows = patch.filled.chunks(patch.area.width() as usize);
            for (span, row) in patch.area.shifted(-area.min).spans().zip(rows) {
                grid.change_marks(span, |pos, marks| {
                    if row[(pos.x - span.start) as usize] { marks | mark } else { marks }
                });
            }
        }
    }

    let (inside, outside): (Vec<_>, Vec<_>) =
        survey.objects.into_iter().partition(|(_, pos)| area.contains(*pos));
    for (item, pos) in inside {
        grid.set(pos - area.min, &item, true);
    }
    check_item_places(&grid)?;
    if let Some((first, _)) = outside.first() {
        let (count, first) = (outside.len(), excerpt(first.name()));
        warnings.push(format!(
            "named objects outside the map are left out: {count}, the first being {first}"
        ));
    }
    let sight = survey.properties.sight.unwrap_or(DEFAULT_SIGHT);
    Ok(Board { name: survey.properties.name().unwrap_or_default(), sight, grid })
}

fn called<'a, 'text>(layers: &'a [Layer<'text>], name: &str) -> Option<&'a Layer<'text>> {
    let exactly = layers.iter().find(|layer| layer.name == name);
    exactly.or_else(|| layers.iter().find(|layer| layer.name.eq_ignore_ascii_case(name)))
}

fn choose_obstacles<'a, 'text>(
    layers: &'a [Layer<'text>],
    wanted: Option<&str>,
) -> Result<Option<&'a Layer<'text>>> {
    let unclear =
        || Error::UnclearLayer { layers: layers.iter().map(|layer| layer.name.clone()).collect() };
    if let Some(name) = wanted {
        return called(layers, name).map(Some).ok_or_else(unclear);
    }
    if let Some(layer) = OBSTACLE_LAYERS.iter().find_map(|name| called(layers, name)) {
        return Ok(Some(layer));
    }
    let mut others = layers.iter().filter(|layer| !layer.name.eq_ignore_ascii_case(HIDDEN_LAYER));
    match (others.next(), others.next()) {
        (only, None) => Ok(only),
        _ => Err(unclear()),
    }
}

/// The smallest area that holds every non-empty cell.
fn extent<'a>(patches: impl Iterator<Item = &'a Patch>) -> Result<Area> {
    let cells = patches.flat_map(Patch::filled_tiles).map(|pos| Area::between(pos, pos));
    let area = cells.reduce(Area::union).unwrap_or(Area::between(Pos::ORIGIN, Pos::ORIGIN));
    Size::new(area.width() as usize, area.height() as usize)?;
    Ok(area)
}
