//! From a parsed map to a board, with an account of how it was read and what was left out.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::doubts::{self, Doubt};
use super::draw::Decoder;
use super::importer::Importer;
use super::map::{LayerKind, OUR_TILESET};
use super::objects::{self, Placed};
use super::resources::Resources;
use super::walls::{self, WallLayers, is_hidden_layer};
use super::{tmj, tmx};
use crate::error::Result;
use crate::formats::choices::{Choices, LayerChoice, SymbolChoice};
use crate::formats::hints::Beside;
use crate::formats::legend::Meaning;
use crate::formats::text_body::TextBody;
use crate::formats::{Format, Hints, Import};
use crate::model::{Board, Grid, TileFlags};

const MOST_NAMED: usize = 8;

pub fn read(input: &TextBody, format: Format, hints: &Hints, beside: Beside) -> Result<Import> {
    let mut map = if format == Format::Tmj { tmj::map(input.body)? } else { tmx::map(input)? };
    let resources = Resources::load(&mut map, beside);
    let mut objects = objects::place(&mut map, &resources)?;
    let mut decoder = Decoder::new(map.tile);
    let is_ours = resources.tilesets.has_one_called(OUR_TILESET);
    let walls = WallLayers::declared(&map, &resources.tilesets, hints, &mut decoder)?;
    objects::name_after_layers(&mut objects, &map, &walls.is_wall_layer, &hints.legend);
    let mut names = if is_ours {
        objects::as_named(&objects)
    } else {
        objects::guess(&objects, &walls.is_wall_layer, hints.obstacles.is_some())
    };
    let mut unknown = Vec::new();
    for entry in &hints.legend {
        match names.get_mut(entry.symbol.as_str()) {
            Some((_, meaning)) => *meaning = entry.meaning.clone(),
            None if entry.symbol.parse::<u32>().is_ok() => {}
            None if map.layers.iter().any(|layer| layer.place.name() == entry.symbol) => {}
            None => unknown.push(entry.not_in_the_map()),
        }
    }
    let mut importer =
        Importer { decoder, map, tilesets: &resources.tilesets, objects, names, walls, hints };
    let mut doubt = None;
    if hints.obstacles.is_none() && !importer.declares_walls() {
        doubt = match &importer.walls.fall_back(&importer.map, &importer.objects)[..] {
            [] => doubts::missing_tileset(&mut importer)?,
            layers => Some(doubts::between_layers(&importer.map, layers, &mut importer.decoder)?),
        };
    }
    let drawing = importer.draw()?;
    if doubt.is_none() && !is_ours {
        doubt = doubts::about(&mut importer, &drawing.grid)?;
    }
    let doubt = doubts::missing_template(&importer, doubt);

    let mut warnings =
        [resources.warnings.clone(), unknown, left_out(&importer, drawing.outside)].concat();
    let choices = (!is_ours).then(|| choices(&mut importer, doubt)).transpose()?;
    warnings.extend(choices.as_ref().and_then(|choices| about_the_walls(&drawing.grid, choices)));
    warnings.extend(about_the_layers(&importer));
    let (details, remarks) = importer.map.properties.details(is_ours);
    warnings.extend(remarks);
    let board = Board { details, grid: drawing.grid };
    Ok(Import { warnings, choices, ..Import::of(board, format) })
}

fn left_out(importer: &Importer, outside: usize) -> Vec<String> {
    let mut is_unused: Vec<bool> =
        importer.map.layers.iter().map(|layer| !matches!(layer.kind, LayerKind::Objects)).collect();
    for (index, _) in importer.used_layers() {
        is_unused[index] = false;
    }
    let labels = walls::labels(&importer.map);
    let unused: Vec<&String> = labels
        .iter()
        .zip(is_unused)
        .filter_map(|(label, is_unused)| is_unused.then_some(label))
        .collect();
    let nameless: Vec<&Placed> =
        importer.objects.iter().filter(|object| importer.meaning_of(object).is_none()).collect();
    let mut warnings = Vec::new();
    if !unused.is_empty() {
        let named = unused.iter().take(MOST_NAMED).map(|label| format!("{label:?}"));
        let more = if unused.len() > MOST_NAMED { " and more" } else { "" };
        let named = named.collect::<Vec<_>>().join(", ");
        warnings.push(format!("these layers are left out: {named}{more}"));
    }
    if let Some(first) = nameless.first() {
        warnings.push(format!(
            "objects without a name are left out: {}, the first in {:?}; --obstacles makes a \
                 layer's shapes walls, and --legend LAYER=ITEM items",
            nameless.len(),
            labels[first.layer]
        ));
    }
    if outside > 0 {
        warnings.push(format!("objects and cells outside the map are left out: {outside}"));
    }
    warnings
}

/// A warning if several tile layers were taken for walls, which the author may not expect.
fn about_the_layers(importer: &Importer) -> Option<String> {
    let labels = walls::labels(&importer.map);
    let is_wall = |&index: &usize| {
        importer.walls.is_wall_layer[index]
            && matches!(importer.map.layers[index].kind, LayerKind::Tiles(_))
    };
    match (0..labels.len()).filter(is_wall).collect::<Vec<_>>()[..] {
        _ if importer.hints.obstacles.is_some() => None,
        [first, second, ..] => Some(format!(
            "several layers are taken for walls, such as {:?} and {:?}; --obstacles chooses",
            labels[first], labels[second]
        )),
        _ => None,
    }
}

fn choices(importer: &mut Importer, doubt: Option<Doubt>) -> Result<Choices> {
    let (doubt, readings) = doubt.map_or_else(Default::default, |it| (Some(it.cause), it.readings));
    let mut objects_in = vec![0; importer.map.layers.len()];
    for object in &importer.objects {
        objects_in[object.layer] += 1;
    }
    let (mut layers, mut ids) = (Vec::new(), HashMap::new());
    for ((index, layer), name) in
        importer.map.layers.iter().enumerate().zip(walls::labels(&importer.map))
    {
        if matches!(layer.kind, LayerKind::Picture) || is_hidden_layer(layer) {
            continue;
        }
        let is_in_doubt = importer.walls.is_wall_layer[index] && !readings.is_empty();
        let mut counts = HashMap::new();
        let lists_all_ids = is_in_doubt || importer.walls.only_layer == Some(index);
        if importer.hints.is_preview || lists_all_ids || !importer.walls.tiles.is_empty() {
            importer.decoder.count(layer, &mut counts)?;
        }
        counts.remove(&0);
        let count = objects_in[index] + counts.values().sum::<usize>();
        layers.push(LayerChoice { name, count, is_wall: importer.walls.is_wall_layer[index] });
        for (id, cells) in counts
            .into_iter()
            .filter(|(id, _)| lists_all_ids || importer.walls.tiles.contains_key(id))
        {
            *ids.entry(id).or_insert(0) += cells;
        }
    }
    let tiles = ids.into_iter().map(|(id, count)| {
        (id.to_string(), count, importer.walls.tiles.get(&id).unwrap_or(&Meaning::WALL).clone())
    });
    let names = importer
        .names
        .iter()
        .map(|(name, (count, meaning))| (name.to_string(), *count, meaning.clone()));
    let choice = |(symbol, count, meaning): (String, usize, Meaning)| {
        let is_guessed = symbol.parse::<u32>().is_err()
            && !importer.hints.legend.iter().any(|entry| entry.symbol == symbol);
        let follows_its_layer =
            symbol.parse().is_ok_and(|id| !importer.walls.tiles.contains_key(&id))
                && meaning == Meaning::WALL;
        SymbolChoice { symbol, count, meaning, is_guessed, follows_its_layer }
    };
    let mut symbols: Vec<SymbolChoice> = tiles.chain(names).map(choice).collect();
    symbols.sort_by(|a, b| (Reverse(a.count), &a.symbol).cmp(&(Reverse(b.count), &b.symbol)));
    Ok(Choices { symbols, layers, doubt, readings })
}

fn about_the_walls(grid: &Grid, choices: &Choices) -> Option<String> {
    match grid.count(TileFlags::OBSTACLE) {
        0 if choices.doubt.is_none() => {
            Some("no walls were found; --obstacles names their layer".into())
        }
        walls if walls == grid.size().tiles() => Some("the result is all wall".into()),
        _ => None,
    }
}
