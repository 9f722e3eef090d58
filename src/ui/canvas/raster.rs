//! A plane of tiles as textures.
//!
//! The plane is cut into square chunks at several levels of detail: at level `n`, a texel is the
//! mean of 2ⁿ × 2ⁿ tiles. A chunk is made when it is first seen, a few a frame with a coarser one
//! standing in meanwhile. Afterwards only the texels over changed tiles are refreshed, and a change
//! to millions of tiles is spread over several frames.

use std::collections::HashMap;

use egui::{Color32, Context, Id, Rect, TextureHandle, TextureOptions, pos2};

use super::Canvas;
use super::texels::{means, sample};
use crate::model::{Area, Plane, Pos};

/// The side of a chunk, in texels.
const CHUNK: i32 = 128;
/// How many tiles a frame may read for new chunks, in all rasters together.
const NEW_TILES_A_FRAME: i32 = 48_000;
/// How many tiles a frame may read to refresh old chunks. A new chunk that covers more than this
/// starts with one tile sampled for each texel.
const REFRESHED_TILES_A_FRAME: i32 = 1 << 20;
const MOST_CHUNKS: usize = 600;
/// Past this many stale patches in a chunk, they are merged into one.
const MOST_PATCHES: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ChunkKey {
    level: u32,
    /// In chunks.
    place: Pos,
}

struct Chunk {
    texture: TextureHandle,
    level: u32,
    texels: Area,
    /// The texels that are out of date.
    stale: Vec<Area>,
}

pub struct Raster<T: Eq> {
    shown: Option<Plane<T>>,
    chunks: HashMap<ChunkKey, Chunk>,
}

impl<T: Eq> Default for Raster<T> {
    fn default() -> Self {
        Self { shown: None, chunks: HashMap::new() }
    }
}

/// The cells of side 2^`shift` that cover `area`.
fn coarser(area: Area, shift: u32) -> Area {
    let cell = |pos: Pos| Pos::new(pos.x >> shift, pos.y >> shift);
    Area::between(cell(area.min), cell(area.end - Pos::new(1, 1)))
}

fn finer(area: Area, shift: u32) -> Area {
    let scaled = |pos: Pos| Pos::new(pos.x << shift, pos.y << shift);
    Area { min: scaled(area.min), end: scaled(area.end) }
}

impl ChunkKey {
    fn covering(tiles: Area, level: u32) -> impl Iterator<Item = Self> {
        coarser(tiles, level + CHUNK.ilog2()).positions().map(move |place| Self { level, place })
    }

    fn texels(self, board: Area) -> Area {
        finer(Area::between(self.place, self.place), CHUNK.ilog2())
            .intersection(coarser(board, self.level))
    }

    fn tiles(self, board: Area) -> Area {
        finer(self.texels(board), self.level)
    }

    fn parent(self) -> Self {
        Self { level: self.level + 1, place: Pos::new(self.place.x / 2, self.place.y / 2) }
    }
}

impl<T: Copy + Eq> Raster<T> {
    /// `colour` must give the same colours at each call.
    pub fn paint(&mut self, canvas: &Canvas, plane: &Plane<T>, colour: impl Fn(T) -> Color32) {
        let board = plane.size().area();
        let visible = canvas.visible(plane.size());
        if visible.is_empty() {
            return;
        }
        let top_level =
            (board.width().max(board.height()) as f32 / CHUNK as f32).log2().ceil() as u32;
        let level = ((canvas.hairline() / canvas.tile).log2().ceil() as u32).min(top_level);
        let ctx = canvas.painter.ctx();
        self.note_changes(plane, top_level);
        if self.chunks.len() > MOST_CHUNKS {
            self.chunks.retain(|key, _| !key.tiles(board).intersection(visible).is_empty());
        }
        let mut to_refresh = REFRESHED_TILES_A_FRAME;
        for wanted in ChunkKey::covering(visible, level) {
            let mut key = wanted;
            if !(self.chunks.contains_key(&key) || may_make_a_chunk(ctx, level)) {
                while !self.chunks.contains_key(&key) && key.level < top_level {
                    key = key.parent();
                    ctx.request_repaint();
                }
            }
            let chunk =
                self.chunks.entry(key).or_insert_with(|| Chunk::new(ctx, key, plane, &colour));
            chunk.refresh(plane, &colour, &mut to_refresh);
            if !chunk.stale.is_empty() {
                ctx.request_repaint();
            }
            let whole = key.tiles(board);
            let part = wanted.tiles(board).intersection(board);
            let uv = |pos: Pos| {
                let offset = pos - whole.min;
                pos2(
                    offset.x as f32 / whole.width() as f32,
                    offset.y as f32 / whole.height() as f32,
                )
            };
            let uv = Rect::from_min_max(uv(part.min), uv(part.end));
            canvas.painter.image(chunk.texture.id(), canvas.area_rect(part), uv, Color32::WHITE);
        }
    }

    fn note_changes(&mut self, plane: &Plane<T>, top_level: u32) {
        match &self.shown {
            Some(shown) if shown.size() == plane.size() => {
                let changes = shown.differences(plane);
                if changes.is_empty() {
                    return;
                }
                for (span, level) in
                    changes.iter().flat_map(|span| (0..=top_level).map(move |level| (span, level)))
                {
                    for key in ChunkKey::covering(span.area(), level) {
                        if let Some(chunk) = self.chunks.get_mut(&key) {
                            chunk
                                .mark_stale(coarser(span.area(), level).intersection(chunk.texels));
                        }
                    }
                }
            }
            _ => self.chunks.clear(),
        }
        self.shown = Some(plane.clone());
    }
}

/// Whether this frame has time to make one more chunk. The chunk is charged to the frame's budget.
fn may_make_a_chunk(ctx: &Context, level: u32) -> bool {
    let frame = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| {
        let (counted, tiles) = data.get_temp_mut_or_default::<(u64, i32)>(Id::new("new chunks"));
        let so_far = if std::mem::replace(counted, frame) == frame { *tiles } else { 0 };
        *tiles = so_far.saturating_add((CHUNK * CHUNK) << (2 * level));
        so_far < NEW_TILES_A_FRAME
    })
}

impl Chunk {
    fn new<T: Copy + Eq>(
        ctx: &Context,
        key: ChunkKey,
        plane: &Plane<T>,
        colour: impl Fn(T) -> Color32,
    ) -> Self {
        let texels = key.texels(plane.size().area());
        let tiles = key.tiles(plane.size().area());
        let (image, stale) = if tiles.width() * tiles.height() > REFRESHED_TILES_A_FRAME {
            (sample(plane, texels, key.level, colour), vec![texels])
        } else {
            (means(plane, texels, key.level, colour), Vec::new())
        };
        let texture = ctx.load_texture("tiles", image, TextureOptions::NEAREST);
        Self { texture, level: key.level, texels, stale }
    }

    /// Refreshes stale texels until `allowance` is used up, subtracting each tile that is read.
    fn refresh<T: Copy + Eq>(
        &mut self,
        plane: &Plane<T>,
        colour: impl Fn(T) -> Color32,
        allowance: &mut i32,
    ) {
        while *allowance > 0
            && let Some(mut patch) = self.stale.pop()
        {
            let tiles_a_row = patch.width() << (2 * self.level);
            let cut = patch.min.y + (*allowance / tiles_a_row).max(1);
            if cut < patch.end.y {
                self.stale.push(Area { min: Pos::new(patch.min.x, cut), ..patch });
                patch.end.y = cut;
            }
            *allowance -= tiles_a_row * patch.height();
            let at = patch.min - self.texels.min;
            let image = means(plane, patch, self.level, &colour);
            self.texture.set_partial(
                [at.x as usize, at.y as usize],
                image,
                TextureOptions::NEAREST,
            );
        }
    }

    fn mark_stale(&mut self, texels: Area) {
        let around = Area::between(texels.min - Pos::new(1, 1), texels.end);
        match self.stale.iter_mut().find(|patch| !patch.intersection(around).is_empty()) {
            Some(patch) => *patch = patch.union(texels),
            None => self.stale.push(texels),
        }
        if self.stale.len() > MOST_PATCHES {
            self.stale = Vec::from_iter(self.stale.drain(..).reduce(Area::union));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Size;

    #[test]
    fn a_vast_chunk_begins_as_a_sample_and_is_mended_over_several_frames() {
        let stripes = Plane::from_fn(Size::clamped(2048, 2047), |pos| pos.x % 2 == 0);
        let colour = |is_lit| if is_lit { Color32::WHITE } else { Color32::BLACK };
        let ctx = Context::default();
        let mut shown = Plane::filled(Size::clamped(CHUNK, CHUNK), Color32::TRANSPARENT);
        let mut upload = || {
            for (_, deltas) in ctx.tex_manager().write().take_delta().set.drain() {
                for delta in deltas {
                    let egui::ImageData::Color(image) = delta.image;
                    let [x, y] = delta.pos.unwrap_or_default();
                    for (row, y) in image.pixels.chunks(image.width().max(1)).zip(y as i32..) {
                        shown.row_mut(y)[x..x + row.len()].copy_from_slice(row);
                    }
                }
            }
            shown.clone()
        };

        let mut chunk =
            Chunk::new(&ctx, ChunkKey { level: 4, place: Pos::ORIGIN }, &stripes, colour);
        assert_eq!(upload().find(|texel| texel != Color32::WHITE).next(), None);
        let mut frames = 0;
        while !chunk.stale.is_empty() {
            chunk.refresh(&stripes, colour, &mut { REFRESHED_TILES_A_FRAME });
            frames += 1;
        }
        assert_eq!(frames, 4);
        assert_eq!(upload().find(|texel| texel != Color32::from_gray(128)).next(), None);
    }
}
