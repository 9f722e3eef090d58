//! Turns part of a plane into an image. At level `n`, each texel stands for 2ⁿ × 2ⁿ tiles.

use egui::{Color32, ColorImage};

use crate::model::{Area, Plane};

/// A one in each of the four channels of a [widened](widen) colour.
const ONES: u64 = 0x0001_0001_0001_0001;

/// Each texel in the colour of its first tile alone.
pub fn sample<T: Copy + Eq>(
    plane: &Plane<T>,
    texels: Area,
    level: u32,
    colour: impl Fn(T) -> Color32,
) -> ColorImage {
    let mut pixels = Vec::with_capacity(texels.size().tiles());
    for span in texels.spans() {
        let row = plane.row(span.y << level);
        pixels.extend(span.columns().map(|x| colour(row[x << level])));
    }
    ColorImage::new([texels.width() as usize, texels.height() as usize], pixels)
}

/// Each texel in the mean colour of its tiles. Where it reaches past the board, the edge is
/// repeated.
pub fn means<T: Copy + Eq>(
    plane: &Plane<T>,
    texels: Area,
    level: u32,
    colour: impl Fn(T) -> Color32,
) -> ColorImage {
    if level == 0 {
        return sample(plane, texels, level, colour);
    }
    let size = plane.size();
    let mut pixels = Vec::with_capacity(texels.size().tiles());
    let on_board =
        (texels.min.x << level) as usize..(texels.end.x << level).min(size.width()) as usize;
    let mut sums = Vec::new();
    for span in texels.spans() {
        sums.clear();
        sums.resize(on_board.len(), 0);
        for y in span.y << level..(span.y + 1) << level {
            let tiles = &plane.row(y.min(size.height() - 1))[on_board.clone()];
            sums.iter_mut().zip(tiles).for_each(|(sum, &tile)| *sum += widen(colour(tile)));
        }
        for sum in &mut sums {
            *sum = divide(*sum, level);
        }
        sums.resize(span.columns().len() << level, sums[sums.len() - 1]);
        // Neighbours are added in pairs, until one sum is left for each texel.
        for _ in 0..level {
            sums = sums.as_chunks().0.iter().map(|[left, right]| left + right).collect();
        }
        pixels.extend(sums.iter().map(|&sum| narrow(divide(sum, level))));
    }
    ColorImage::new([texels.width() as usize, texels.height() as usize], pixels)
}

/// Spreads a colour to 16 bits a channel, so that one addition adds all four without overflow.
fn widen(colour: Color32) -> u64 {
    let packed = u64::from(u32::from_le_bytes(colour.to_array()));
    (packed | packed << 24) & (0xff * ONES)
}

fn narrow(wide: u64) -> Color32 {
    let [red, green, blue, alpha] = ((wide | wide >> 24) as u32).to_le_bytes();
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

/// Divides each channel by 2^`level`, rounding to the nearest.
fn divide(sum: u64, level: u32) -> u64 {
    (sum + (ONES << (level - 1))) >> level & (0xff * ONES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Pos, Size};

    #[test]
    fn a_texel_is_the_mean_of_its_tiles_and_the_edge_is_repeated() {
        let plane = Plane::from_fn(Size::clamped(3, 2), |pos| pos.x > 0);
        let colours = [[0, 40, 200, 255], [255, 80, 100, 255], [128, 60, 150, 255]]
            .map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
        let texels = Area::between(Pos::ORIGIN, Pos::new(1, 0));
        let image = means(&plane, texels, 1, |is_second| colours[usize::from(is_second)]);
        assert_eq!(image.pixels, [colours[2], colours[1]]);
    }
}
