//! From a parsed map to a board, with an account of how it was read and what was left out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::draw::{Decoder, Drawing};
use super::figure::ObjectShape;
use super::map::{LayerKind, Map, OUR_TILESET};
use super::objects::{self, Placed};
use super::resources::{Resources, Tilesets};
use super::walls::{self, WallLayers, is_hidden_layer};
use super::{readings, tmj, tmx, words};
use crate::error::{Result, invalid};
use crate::formats::choices::{Choices, LayerChoice, Reading, SymbolChoice};
use crate::formats::hints::Beside;
use crate::formats::legend::{LegendEntry, Meaning};
use crate::formats::text_body::TextBody;
use crate::formats::{Format, Hints, Import};
use crate::job;
use crate::model::{Area, Board, Grid, ItemName, Pos, Span, TileFlags};

const MOST_NAMED: usize = 8;

pub fn read(input: &TextBody, format: Format, hints: &Hints, beside: Beside) -> Result<Import> {
    let mut map = if format == Format::Tmj { tmj::map(input.body)? } else { tmx::map(input)? };
    let resources = Resources::load(&mut map, beside);
    let (mut objects, mut decoder) =
        (objects::place(&mut map, &resources)?, Decoder::new(map.tile));
    let is_ours = resources.tilesets.has_one_called(OUR_TILESET);
    let walls = WallLayers::declared(&map, &resources.tilesets, hints, &mut decoder)?;
    objects::name_after_layers(&mut objects, &map, &walls.is_wall_layer, &hints.legend);
    let mut names = match is_ours {
        true => objects::as_named(&objects),
        false => objects::guess(&objects, &walls.is_wall_layer, hints.obstacles.is_some()),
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
    if hints.obstacles.is_none() && !importer.declares_walls() {
        importer.walls.fall_back(&importer.map, &importer.objects, &mut importer.decoder)?;
        importer.doubt_a_missing_tileset()?;
    }
    importer.doubt_a_missing_template();

    let drawing = importer.draw()?;
    if !is_ours {
        importer.doubt_the_named_shapes();
        importer.doubt_the_filling(&drawing.grid)?;
        importer.doubt_the_only_layer(&drawing.grid)?;
    }
    let mut warnings =
        [resources.warnings.clone(), unknown, importer.left_out(drawing.outside)].concat();
    let choices = (!is_ours).then(|| importer.choices()).transpose()?;
    warnings.extend(choices.as_ref().and_then(|choices| about_the_walls(&drawing.grid, choices)));
    warnings.extend(importer.about_the_layers());
    let (details, doubts) = importer.map.properties.details(is_ours);
    warnings.extend(doubts);
    let board = Board { details, grid: drawing.grid };
    Ok(Import { warnings, choices, ..Import::of(board, format) })
}

struct Importer<'a> {
    map: Map<'a>,
    tilesets: &'a Tilesets,
    objects: Vec<Placed>,
    /// Each name of an object, with its count and its meaning.
    names: BTreeMap<ItemName, (usize, Meaning)>,
    walls: WallLayers,
    decoder: Decoder,
    hints: &'a Hints,
}

impl Importer<'_> {
    /// `None` for a shape that has no name and is no wall.
    fn meaning_of(&self, object: &Placed) -> Option<Meaning> {
        let stated = object.collides.filter(|_| self.hints.obstacles.is_none());
        let is_wall = stated.unwrap_or(self.walls.is_wall_layer[object.layer]);
        match &object.symbol {
            Some(name)
                if stated == Some(false)
                    && self.names.get(name).is_some_and(|it| it.1 == Meaning::WALL) =>
            {
                Some(Meaning::Floor)
            }
            Some(name) => self.names.get(name).map(|(_, meaning)| meaning.clone()),
            None => is_wall.then_some(Meaning::WALL),
        }
    }

    fn declares_walls(&self) -> bool {
        let mut layers = self.map.layers.iter().zip(&self.walls.is_wall_layer);
        layers.any(|(layer, &is_wall)| is_wall && matches!(layer.kind, LayerKind::Tiles(_)))
            || self.walls.tiles.values().any(|meaning| *meaning == Meaning::WALL)
            || self.objects.iter().any(|object| self.meaning_of(object) == Some(Meaning::WALL))
    }

    fn legend_has_ids(&self) -> bool {
        self.hints.legend.iter().any(|entry| entry.symbol.parse::<u32>().is_ok())
    }

    fn wall_layers(&self) -> impl Iterator<Item = usize> + use<> {
        let used = self.used_layers().into_iter();
        used.filter(|&(_, filled)| filled == TileFlags::OBSTACLE).map(|(index, _)| index)
    }

    /// For a layer that is only guessed to hold the walls. Its tileset might have said otherwise.
    fn doubt_a_missing_tileset(&mut self) -> Result<()> {
        let is_open = !self.tilesets.are_all_there() && !self.legend_has_ids();
        for index in self.wall_layers().filter(|_| is_open) {
            let ids = self.decoder.ids(&self.map.layers[index])?;
            if let Some(file) =
                ids.into_iter().find_map(|id| self.tilesets.tile(id)?.tileset.missing_file.clone())
            {
                self.walls.doubt = Some(invalid!(
                    "the tileset {} cannot be read, and may say which tiles are walls; put it \
                     beside the map",
                    file.display()
                ));
                self.walls.readings = readings::of_layers(&self.map, &[index], &mut self.decoder)?;
            }
        }
        Ok(())
    }

    /// A template holds what its objects are and how large, so the legend must then say that.
    fn doubt_a_missing_template(&mut self) {
        let is_in_the_legend =
            |name: &ItemName| self.hints.legend.iter().any(|it| it.symbol == **name);
        let is_unknown = |object: &&Placed| {
            let matters = object.symbol == object.missing_template
                || self.meaning_of(object) == Some(Meaning::WALL);
            matters && !object.symbol.as_ref().is_some_and(is_in_the_legend)
        };
        let of_missing = self.objects.iter().filter(|object| object.missing_template.is_some());
        let unknown = Vec::from_iter(of_missing.filter(is_unknown));
        let Some(file) = unknown.first().and_then(|it| it.missing_template.as_ref()) else {
            return;
        };
        self.walls.doubt.get_or_insert(invalid!(
            "the template {file} cannot be read, and says what its objects are; put it beside the \
             map"
        ));
        if self.walls.readings.is_empty() {
            let walls = "as far as the map has them".into();
            self.walls.readings.push(Reading { walls, legend: Vec::new(), layer: None });
        }
        let names = BTreeSet::from_iter(unknown.iter().filter_map(|object| object.symbol.as_ref()));
        for reading in &mut self.walls.readings {
            reading.legend.extend(names.iter().map(|&name| LegendEntry {
                symbol: name.to_string(),
                meaning: self.names[name].1.clone(),
            }));
        }
    }

    fn doubt_the_named_shapes(&mut self) {
        let mut names = objects::unclear_names(&self.objects, &self.walls.is_wall_layer);
        names.retain(|&name| self.hints.legend.iter().all(|entry| entry.symbol != **name));
        if let (Some(name), None, None) = (names.first(), &self.hints.obstacles, &self.walls.doubt)
        {
            self.walls.doubt = Some(invalid!(
                "shapes such as {name:?} lie in a layer of walls, and may be walls or items"
            ));
            self.walls.readings = readings::of_names(&names);
        }
    }

    /// Filled cells are not plainly walls where that leaves no floor, or where their layer is only
    /// guessed and looks like a floor.
    fn doubt_the_filling(&mut self, grid: &Grid) -> Result<()> {
        let guessed = self.walls.only_layer.map(|index| self.map.layers[index].place.name());
        let cause = match guessed {
            _ if self.walls.doubt.is_some() || self.legend_has_ids() => return Ok(()),
            _ if grid.count(TileFlags::OBSTACLE) == grid.size().tiles() => {
                invalid!("the layers of walls fill the map, so some tiles must be floor")
            }
            Some(name)
                if name.to_lowercase().contains("floor") || readings::is_a_solid_mass(grid) =>
            {
                invalid!("the only layer, {name:?}, may hold the floor as well as the walls")
            }
            _ => return Ok(()),
        };
        let whole = self.area()?;
        let layers = Vec::from_iter(self.wall_layers().map(|index| &self.map.layers[index]));
        self.walls.readings = readings::of_tiles(&layers, whole, &mut self.decoder)?;
        self.walls.doubt = (!self.walls.readings.is_empty()).then_some(cause);
        Ok(())
    }

    /// Shapes in a layer called platforms fit as well as the only tile layer, so the two must agree.
    fn doubt_the_only_layer(&mut self, grid: &Grid) -> Result<()> {
        let shapes = self.objects.iter().filter(|object| object.symbol.is_none());
        let is_platforms =
            |&index: &usize| words::is_platform_layer(self.map.layers[index].place.name());
        let rival = shapes.map(|shape| shape.layer).find(is_platforms);
        let is_open = self.walls.doubt.is_none() && self.hints.legend.is_empty();
        let Some(both) = self.walls.only_layer.zip(rival).filter(|_| is_open) else {
            return Ok(());
        };
        self.walls.is_wall_layer.swap(both.0, both.1);
        let other = self.draw()?.grid;
        self.walls.is_wall_layer.swap(both.0, both.1);
        if other != *grid {
            self.walls.offer(&self.map, &<[_; 2]>::from(both), &mut self.decoder)?;
        }
        Ok(())
    }

    /// By id, what the tiles of `layer` that are larger than a cell cover. `--obstacles` means cells.
    fn large_tiles(&mut self, layer: usize) -> Result<HashMap<u32, Area>> {
        if self.hints.obstacles.is_some() || !self.tilesets.outgrow(self.map.tile) {
            return Ok(HashMap::new());
        }
        let ids = self.decoder.ids(&self.map.layers[layer])?.into_iter();
        let tiles = ids.filter_map(|id| Some((id, self.tilesets.tile(id)?)));
        let large =
            tiles.filter(|(_, tile)| (0..2).any(|axis| tile.size()[axis] > self.map.tile[axis]));
        Ok(large
            .map(|(id, tile)| (id, ObjectShape::of_cell(&tile, self.map.tile).area()))
            .collect())
    }

    /// The tile layers that have a bearing on the board, and what their filled cells are.
    fn used_layers(&self) -> Vec<(usize, TileFlags)> {
        let layers = self
            .map
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| matches!(layer.kind, LayerKind::Tiles(_)));
        let used = layers.filter_map(|(index, layer)| match self.walls.is_wall_layer[index] {
            true => Some((index, TileFlags::OBSTACLE)),
            false if is_hidden_layer(layer) => Some((index, TileFlags::HIDDEN)),
            false => (!self.walls.tiles.is_empty()).then_some((index, TileFlags::empty())),
        });
        used.collect()
    }

    /// An infinite map is cropped to the layers and the objects that are used.
    fn area(&mut self) -> Result<Area> {
        if let Some(size) = self.map.size {
            return Ok(size.area());
        }
        let mut parts = Vec::new();
        for (index, _) in self.used_layers() {
            parts.extend(self.decoder.extent(&self.map.layers[index])?);
        }
        let objects = self.objects.iter().filter_map(|object| match self.meaning_of(object)? {
            Meaning::Floor => None,
            meaning if meaning == Meaning::WALL || meaning == Meaning::Hidden => {
                Some(object.figure.area())
            }
            _ => Some(Span::of(object.figure.main_tile()).area()),
        });
        Ok(objects.chain(parts).reduce(Area::union).unwrap_or(Span::of(Pos::ORIGIN).area()))
    }

    fn draw(&mut self) -> Result<Drawing> {
        let (mut drawing, layers, none) =
            (Drawing::new(self.area()?)?, self.used_layers(), HashMap::new());
        for (done, &(index, filled)) in layers.iter().enumerate() {
            let large = self.large_tiles(index)?;
            let tiles = if filled == TileFlags::HIDDEN { &none } else { &self.walls.tiles };
            let share = |layers_done: usize| layers_done as f32 / layers.len() as f32;
            job::part(share(done)..share(done + 1), || {
                drawing.add_layer(&mut self.decoder, &self.map.layers[index], filled, tiles, &large)
            })?;
        }
        // In the order of their names, so that many on one tile are each added at the end.
        let mut objects = Vec::from_iter(&self.objects);
        objects.sort_by_key(|object| &object.symbol);
        for object in objects {
            if let Some(meaning) = self.meaning_of(object) {
                drawing.add_object(&mut self.decoder, &object.figure, &meaning)?;
                // In a layer that is only guessed to be the walls, that tile is the object's picture.
                if self.walls.only_layer.is_some()
                    && meaning.marks().intersects(TileFlags::STARTS | TileFlags::EXIT)
                {
                    drawing.open_up(object.figure.main_tile());
                }
            }
        }
        Ok(drawing)
    }

    fn left_out(&self, outside: usize) -> Vec<String> {
        let mut is_unused: Vec<bool> =
            self.map.layers.iter().map(|layer| !matches!(layer.kind, LayerKind::Objects)).collect();
        for (index, _) in self.used_layers() {
            is_unused[index] = false;
        }
        let labels = walls::labels(&self.map);
        let unused: Vec<&String> = labels
            .iter()
            .zip(is_unused)
            .filter_map(|(label, is_unused)| is_unused.then_some(label))
            .collect();
        let nameless: Vec<&Placed> =
            self.objects.iter().filter(|object| self.meaning_of(object).is_none()).collect();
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

    /// The choices of wall layers that their author may not expect.
    fn about_the_layers(&self) -> Option<String> {
        let labels = walls::labels(&self.map);
        let is_wall = |&index: &usize| {
            self.walls.is_wall_layer[index]
                && matches!(self.map.layers[index].kind, LayerKind::Tiles(_))
        };
        match (0..labels.len()).filter(is_wall).collect::<Vec<_>>()[..] {
            _ if self.hints.obstacles.is_some() => None,
            [first, second, ..] => Some(format!(
                "several layers are taken for walls, such as {:?} and {:?}; --obstacles chooses",
                labels[first], labels[second]
            )),
            _ => None,
        }
    }

    fn choices(&mut self) -> Result<Choices> {
        let mut objects_in = vec![0; self.map.layers.len()];
        for object in &self.objects {
            objects_in[object.layer] += 1;
        }
        let (mut layers, mut ids) = (Vec::new(), HashMap::new());
        for ((index, layer), name) in
            self.map.layers.iter().enumerate().zip(walls::labels(&self.map))
        {
            if matches!(layer.kind, LayerKind::Picture) || is_hidden_layer(layer) {
                continue;
            }
            let is_in_doubt = self.walls.is_wall_layer[index] && !self.walls.readings.is_empty();
            let (mut counts, lists_all_ids) =
                (HashMap::new(), is_in_doubt || self.walls.only_layer == Some(index));
            if self.hints.is_preview || lists_all_ids || !self.walls.tiles.is_empty() {
                self.decoder.count(layer, &mut counts)?;
            }
            counts.remove(&0);
            let count = objects_in[index] + counts.values().sum::<usize>();
            layers.push(LayerChoice { name, count, is_wall: self.walls.is_wall_layer[index] });
            for (id, cells) in counts
                .into_iter()
                .filter(|(id, _)| lists_all_ids || self.walls.tiles.contains_key(id))
            {
                *ids.entry(id).or_insert(0) += cells;
            }
        }
        let tiles = ids.into_iter().map(|(id, count)| {
            (id.to_string(), count, self.walls.tiles.get(&id).unwrap_or(&Meaning::WALL).clone())
        });
        let names = self
            .names
            .iter()
            .map(|(name, (count, meaning))| (name.to_string(), *count, meaning.clone()));
        let choice = |(symbol, count, meaning): (String, usize, Meaning)| {
            let is_guessed = symbol.parse::<u32>().is_err()
                && !self.hints.legend.iter().any(|entry| entry.symbol == symbol);
            let follows_its_layer =
                symbol.parse().is_ok_and(|id| !self.walls.tiles.contains_key(&id))
                    && meaning == Meaning::WALL;
            SymbolChoice { symbol, count, meaning, is_guessed, follows_its_layer }
        };
        let mut symbols: Vec<SymbolChoice> = tiles.chain(names).map(choice).collect();
        symbols.sort_by(|a, b| (Reverse(a.count), &a.symbol).cmp(&(Reverse(b.count), &b.symbol)));
        let (doubt, readings) = (self.walls.doubt.take(), std::mem::take(&mut self.walls.readings));
        Ok(Choices { symbols, layers, doubt, readings })
    }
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
