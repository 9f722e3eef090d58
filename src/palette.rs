//! The colours of `assets/theme.ron`, shared by the window and the picture export.

use std::sync::{LazyLock, Mutex, PoisonError};

use serde::Deserialize;

use crate::model::signs::Walls;
use crate::model::{LiveItem, Seat, TileFlags};

pub const DEFAULT_LOOK: &str = "neon";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel =
            |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| channel(i).round() as u8))
    }
}

impl TryFrom<String> for Rgb {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        let [_, rgb @ ..] = u32::from_str_radix(hex.trim_start_matches('#'), 16)?.to_be_bytes();
        Ok(Self(rgb))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// Around the board.
    pub ground: Rgb,
    pub floor: Rgb,
    pub grid: Rgb,
    pub obstacle: Rgb,
    pub obstacle_edge: Rgb,
    pub fog: Rgb,
    pub hatch: Rgb,
    pub exit: Rgb,
    pub item: Rgb,
    keys: [Rgb; 4],
    gem: Rgb,
    /// The pairs take turns.
    portals: [Rgb; 5],
    arrow: Rgb,
    torch: Rgb,
    map: Rgb,
    wood: Rgb,
    target: Rgb,
    gate: Rgb,
    ice: Rgb,
    riders: [Rgb; Seat::COUNT],
    pub panel: Rgb,
    pub raised: Rgb,
    pub hover: Rgb,
    pub border: Rgb,
    pub text: Rgb,
    pub faint_text: Rgb,
    pub accent: Rgb,
    pub on_accent: Rgb,
    pub warning: Rgb,
    pub error: Rgb,
}

#[derive(Deserialize)]
struct Theme {
    dark: Palette,
    light: Palette,
    former_riders: [Rgb; Seat::COUNT],
    looks: Vec<Look>,
}

#[derive(Deserialize)]
struct Look {
    name: String,
    walls: Walls,
    dark: BoardColours,
    light: BoardColours,
}

#[derive(Clone, Copy, Deserialize)]
struct BoardColours {
    floor: Rgb,
    grid: Rgb,
    obstacle: Rgb,
    obstacle_edge: Rgb,
}

/// For each look of the theme, its dark and its light palette.
static LOOKS: LazyLock<Vec<[Palette; 2]>> =
    LazyLock::new(|| {
        let with = |base: &Palette, BoardColours { floor, grid, obstacle, obstacle_edge }| {
            Palette { floor, grid, obstacle, obstacle_edge, ..base.clone() }
        };
        THEME
            .looks
            .iter()
            .map(|look| [with(&THEME.dark, look.dark), with(&THEME.light, look.light)])
            .collect()
    });

/// A set of colours for walls and floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LookId(Option<usize>);

impl LookId {
    /// An unknown name gives the default.
    pub fn named(name: &str) -> Self {
        Self(THEME.looks.iter().position(|look| look.name.eq_ignore_ascii_case(name.trim())))
    }

    pub fn walls(self) -> Walls {
        self.0.map_or(Walls::Smooth, |look| THEME.looks[look].walls)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        [DEFAULT_LOOK].into_iter().chain(THEME.looks.iter().map(|look| look.name.as_str()))
    }
}

static THEME: LazyLock<Theme> = LazyLock::new(|| {
    ron::from_str(include_str!("../assets/theme.ron")).expect("the built-in theme is valid")
});

impl Palette {
    pub fn dark() -> &'static Self {
        &THEME.dark
    }

    pub fn light() -> &'static Self {
        &THEME.light
    }

    /// Each that one of our own pictures may have been drawn in.
    pub fn of_pictures() -> impl Iterator<Item = Self> {
        let former = Self { riders: THEME.former_riders, ..THEME.dark.clone() };
        LookId::names()
            .map(|name| Self::dark().with_look(LookId::named(name)).clone())
            .chain([former])
    }

    /// The colour of the pattern on a wall.
    pub fn joint(&self) -> Rgb {
        self.obstacle.mix(self.floor, 0.3)
    }

    pub fn is_dark(&self) -> bool {
        self.ground == THEME.dark.ground
    }

    pub fn with_look(&'static self, LookId(look): LookId) -> &'static Self {
        look.map_or(self, |look| &LOOKS[look][usize::from(!self.is_dark())])
    }

    /// The bright colour of an item's sign, and the shade within it.
    pub fn sign(&self, item: LiveItem) -> [Rgb; 2] {
        let bright = match item {
            LiveItem::Key(colour) | LiveItem::Door(colour) | LiveItem::Plate(colour) => {
                self.keys[colour as usize]
            }
            LiveItem::Gem => self.gem,
            LiveItem::Portal(number) => self.portals[usize::from(number - 1) % self.portals.len()],
            LiveItem::Arrow(_) | LiveItem::CrackedFloor => self.arrow,
            LiveItem::Torch => self.torch,
            LiveItem::Map | LiveItem::Signpost => self.map,
            LiveItem::Crate => self.wood,
            LiveItem::Target => self.target,
            LiveItem::Switch | LiveItem::Gate | LiveItem::OpenGate => self.gate,
            LiveItem::Ice => return [self.ice, self.floor.mix(self.ice, 0.3)],
        };
        [bright, self.shade(bright)]
    }

    pub fn shade(&self, bright: Rgb) -> Rgb {
        self.floor.mix(bright, 0.16)
    }

    /// This palette with each seat in the colour that `order` names. The few that are ever asked
    /// for are kept for good.
    pub fn with_riders(&'static self, order: [usize; Seat::COUNT]) -> &'static Self {
        static KEPT: Mutex<Vec<&Palette>> = Mutex::new(Vec::new());
        let riders = order.map(|colour| self.riders[colour]);
        if riders == self.riders {
            return self;
        }
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter()
            .copied()
            .find(|it| it.riders == riders && it.floor == self.floor)
            .unwrap_or_else(|| {
                let new: &Self = Box::leak(Box::new(Self { riders, ..self.clone() }));
                kept.push(new);
                new
            })
    }

    pub fn rider(&self, seat: Seat) -> Rgb {
        self.riders[seat.index()]
    }

    /// The one colour of a tile that is too small for shapes. A hidden tile is dimmed.
    pub fn tile(&self, marks: TileFlags) -> Rgb {
        let colour = match marks.starts().next() {
            Some(seat) => self.rider(seat),
            None if marks.contains(TileFlags::EXIT) => self.exit,
            None if marks.contains(TileFlags::OBSTACLE) => self.obstacle,
            None if marks.contains(TileFlags::NAMED) => self.item,
            None => self.floor,
        };
        if marks.contains(TileFlags::HIDDEN) { colour.mix(self.hatch, 0.35) } else { colour }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In CIELAB, after `eye` has mixed the linear channels.
    fn seen(Rgb(rgb): Rgb, eye: [[f32; 3]; 3]) -> [f32; 3] {
        const TO_XYZ: [[f32; 3]; 3] =
            [[0.434, 0.376, 0.190], [0.2126, 0.7152, 0.0722], [0.018, 0.109, 0.873]];
        let times = |rows: [[f32; 3]; 3], v: [f32; 3]| {
            rows.map(|row| (0..3).map(|i| row[i] * v[i]).sum::<f32>().max(0.0))
        };
        let linear = rgb.map(|channel| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
        let [x, y, z] = times(TO_XYZ, times(eye, linear)).map(f32::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    const GREY: [[f32; 3]; 3] = [[0.2126, 0.7152, 0.0722]; 3];

    fn difference(a: Rgb, b: Rgb, eye: [[f32; 3]; 3]) -> f32 {
        (0..3).map(|i| (seen(a, eye)[i] - seen(b, eye)[i]).powi(2)).sum::<f32>().sqrt()
    }

    /// The matrices are those of Machado, Oliveira and Fernandes (2009), at full severity.
    #[test]
    fn the_riders_differ_without_red_without_green_and_in_grey() {
        let no_red = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
        let no_green = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
        for palette in [Palette::dark(), Palette::light()] {
            let colours = [&palette.riders[..], &[palette.floor]].concat();
            for (index, &a) in colours.iter().enumerate() {
                for (eye, least) in [(no_red, 30.0), (no_green, 30.0), (GREY, 12.0)] {
                    let nearest = colours[..index]
                        .iter()
                        .map(|&b| difference(a, b, eye))
                        .fold(100.0, f32::min);
                    assert!(nearest >= least, "{a:?} is only {nearest} from another");
                }
            }
        }
    }

    #[test]
    fn fog_is_not_floor_in_any_look() {
        for (base, name) in [Palette::dark(), Palette::light()]
            .into_iter()
            .flat_map(|base| LookId::names().map(move |name| (base, name)))
        {
            let palette = base.with_look(LookId::named(name));
            assert!(difference(palette.fog, palette.floor, GREY) >= 12.0, "{name}");
        }
    }
}
