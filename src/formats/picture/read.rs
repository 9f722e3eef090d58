use super::guess::guess;
use super::pixels::{Colour, Pixels};
use crate::error::Result;
use crate::formats::legend::{BLANK, LegendEntry};
use crate::formats::symbols::{Reading, Symbols};
use crate::formats::{Format, Import};
use crate::job;
use crate::model::{Plane, Size};

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub fn read(bytes: &[u8], legend: &[LegendEntry]) -> Result<Import> {
    let pixels = Pixels::decode(bytes)?;
    let [columns, rows] = tile_middles(&pixels);
    let size = Size::new(columns.len(), rows.len())?;
    let rows: Vec<&[u8]> = rows.into_iter().map(|y| pixels.row(y)).collect();
    let cells = Plane::from_fn(size, |pos| rows[pos.y as usize][columns[pos.x as usize]].into());
    let symbols = Symbols::new(pixels.colours.iter().map(name_of).collect(), cells);

    let in_lower_case =
        |entry: &LegendEntry| LegendEntry { symbol: entry.symbol.to_lowercase(), ..entry.clone() };
    let mut reading = Reading::new(&symbols, &legend.iter().map(in_lower_case).collect::<Vec<_>>());
    guess(&mut reading, &pixels.colours, !legend.is_empty());
    Ok(reading.into_import(Format::Png))
}

fn name_of(colour: &Colour) -> String {
    colour.map_or(BLANK.into(), |[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// One pixel of each column of tiles, and one of each row.
fn tile_middles(pixels: &Pixels) -> [Vec<usize>; 2] {
    let evenly = |tile: usize| {
        [pixels.width, pixels.height].map(|length| (tile / 2..length).step_by(tile).collect())
    };
    if let Some(tile) = pixels.tile_size {
        return evenly(tile);
    }
    let mut is_edge = vec![false; pixels.width];
    for (_, row) in &pixels.bands {
        job::checkpoint();
        for (is_edge, pair) in is_edge[1..].iter_mut().zip(row.windows(2)) {
            *is_edge |= pair[0] != pair[1];
        }
    }
    let columns = (0..pixels.width).filter(|&x| x == 0 || is_edge[x]).chain([pixels.width]);
    let rows = pixels.bands.iter().map(|&(y, _)| y).chain([pixels.height]);
    let edges: [Vec<usize>; 2] = [columns.collect(), rows.collect()];
    if edges.iter().all(|edges| has_thin_walls(edges)) {
        return edges.map(|edges| edges[..edges.len() - 1].to_vec());
    }
    let tile =
        edges.iter().flatten().fold(0, |divisor, &edge| greatest_common_divisor(divisor, edge));
    let has_one_colour = pixels.colours.len() == 1;
    evenly(if has_one_colour { 1 } else { tile })
}

/// Whether thin lines and wide cells take turns, as maze generators draw them. Each is then a tile.
fn has_thin_walls(edges: &[usize]) -> bool {
    let widths: Vec<usize> = edges.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // The first and the last may be a margin.
    let [_, inner @ .., _] = &widths[..] else { return false };
    inner.len() >= 5
        && inner[0].max(inner[1]) >= 4 * inner[0].min(inner[1])
        && inner.windows(3).all(|three| three[0] == three[2])
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
