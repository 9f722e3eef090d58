//! Finding the tiles in a picture that has several pixels to each.

use super::guess::contrast;
use super::pixels::Pixels;
use crate::job;

/// With smaller tiles, a dot could not be told from a tile of its own.
const LEAST_TILE_WITH_A_DOT: usize = 6;

/// No noise changes a channel by so much from one pixel to the next.
const SHARP_CONTRAST: u8 = 96;

pub struct TileSamples {
    /// The x of a pixel in each column of tiles, and the y of a pixel in each row.
    pub middles: [Vec<usize>; 2],
    pub ignores_detail: bool,
}

/// The positions along one axis of a picture at which the colour changes.
struct Edges {
    places: Vec<usize>,
    length: usize,
}

impl TileSamples {
    pub fn of(pixels: &Pixels) -> Self {
        let whole = |middles| Self { middles, ignores_detail: false };
        let evenly = |tile: usize| {
            [pixels.width, pixels.height].map(|length| (tile / 2..length).step_by(tile).collect())
        };
        if let Some(tile) = pixels.tile_size.or((pixels.colours.len() == 1).then_some(1)) {
            return whole(evenly(tile));
        }
        let edges = Edges::between(pixels, |a, b| a != b);
        if let [Some(columns), Some(rows)] = edges.each_ref().map(Edges::lines_and_cells)
            && has_an_inner_line(pixels, &columns, &rows)
        {
            return whole([columns, rows]);
        }
        let places = edges.iter().flat_map(|edges| edges.places.iter().copied());
        let tile = common_divisor(places.chain([pixels.width, pixels.height]));
        if let Some(middles) = within_a_margin(&edges, tile.max(2) + 1) {
            return whole(middles);
        }
        if tile < LEAST_TILE_WITH_A_DOT && pixels.colours.len() > 2 {
            let [first, second] = pixels.main_colours();
            let main = Edges::between(pixels, |a, b| {
                [a, b] == [first, second] || [b, a] == [first, second]
            });
            if let Some(middles) = within_a_margin(&main, LEAST_TILE_WITH_A_DOT) {
                return Self { middles, ignores_detail: true };
            }
            // The noise of compression makes edges everywhere, but only faint ones.
            let colour = |index: u8| pixels.colours[usize::from(index)];
            let sharp = Edges::between(pixels, |a, b| {
                a != b && contrast(colour(a), colour(b)) >= SHARP_CONTRAST
            });
            if let Some(middles) = within_a_margin(&sharp, tile.max(2) + 1) {
                return whole(middles);
            }
        }
        whole(evenly(tile))
    }
}

/// Whether two neighbouring samples inside the border have its colour. If none do, the picture is a
/// hall with pillars at a pixel a tile, and no maze of thin lines.
fn has_an_inner_line(pixels: &Pixels, columns: &[usize], rows: &[usize]) -> bool {
    let is_like_the_border = |x: usize, y: usize| pixels.row(y)[x] == pixels.row(0)[0];
    let [columns, rows] = [columns, rows].map(|all| &all[1..all.len() - 1]);
    let across =
        |&y: &usize| columns.windows(2).any(|xs| xs.iter().all(|&x| is_like_the_border(x, y)));
    let down = |&x: &usize| rows.windows(2).any(|ys| ys.iter().all(|&y| is_like_the_border(x, y)));
    rows.iter().any(across) || columns.iter().any(down)
}

/// The middles of square tiles of at least `least` pixels, of which the outermost may be cut short.
fn within_a_margin(edges: &[Edges; 2], least: usize) -> Option<[Vec<usize>; 2]> {
    let widths =
        edges.iter().flat_map(|edges| edges.places.windows(2).map(|pair| pair[1] - pair[0]));
    let tile = common_divisor(widths);
    // Four edges each way are required, since fewer can line up by chance.
    (tile >= least && edges.iter().all(|edges| edges.places.len() >= 4)).then(|| {
        edges.each_ref().map(|edges| {
            let first = edges.places[0] % tile;
            let starts =
                (first > 0).then_some(0).into_iter().chain((first..edges.length).step_by(tile));
            let bounds: Vec<usize> = starts.chain([edges.length]).collect();
            bounds.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect()
        })
    })
}

impl Edges {
    /// The edges along x and along y, wherever two neighbouring colours `differ`.
    fn between(pixels: &Pixels, differ: impl Fn(u8, u8) -> bool) -> [Self; 2] {
        let mut is_edge = vec![false; pixels.width];
        for (_, row) in &pixels.bands {
            job::checkpoint();
            for (is_edge, pair) in is_edge[1..].iter_mut().zip(row.windows(2)) {
                *is_edge |= differ(pair[0], pair[1]);
            }
        }
        let rows = pixels.bands.windows(2).filter(|pair| {
            job::checkpoint();
            pair[0].1.iter().zip(&pair[1].1).any(|(&above, &below)| differ(above, below))
        });
        [
            Self {
                places: (0..pixels.width).filter(|&x| is_edge[x]).collect(),
                length: pixels.width,
            },
            Self { places: rows.map(|pair| pair[1].0).collect(), length: pixels.height },
        ]
    }

    /// One position in each line and each cell, if thin lines alternate with wide cells, as maze
    /// generators draw them. The first and the last stripe may be a margin.
    fn lines_and_cells(&self) -> Option<Vec<usize>> {
        let (&first, &last) = self.places.first().zip(self.places.last())?;
        let thin = self.places.windows(2).map(|pair| pair[1] - pair[0]).min()?;
        let bounds: Vec<usize> = [&[0], &self.places[..], &[self.length]].concat();
        let is_line = |pair: &&[usize]| pair[1] - pair[0] == thin;
        let lines: Vec<usize> = bounds.windows(2).filter(is_line).map(|pair| pair[0]).collect();
        let pitch = common_divisor(lines.windows(2).map(|pair| pair[1] - pair[0]));
        if lines.len() < 4 || pitch < 5 * thin {
            return None;
        }
        let fits = |&at: &usize| [0, thin].contains(&((at + pitch - lines[0] % pitch) % pitch));
        let starts = [0].into_iter().chain((first..=last).filter(fits));
        self.places.iter().all(fits).then(|| starts.collect())
    }
}

fn common_divisor(numbers: impl Iterator<Item = usize>) -> usize {
    fn of_two(a: usize, b: usize) -> usize {
        if b == 0 { a } else { of_two(b, a % b) }
    }
    numbers.fold(0, of_two)
}
