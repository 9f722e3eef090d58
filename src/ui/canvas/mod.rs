//! One canvas for the editor, Explore, Tron, minimaps and thumbnails. Drawing costs what the
//! screen holds: shapes while tiles are large, and textures once they are small.

pub mod banner;
mod camera;
pub mod markers;
mod moments;
pub mod movers;
mod options;
mod projection;
mod raster;
pub mod signs;
mod surface;
mod texels;
mod tiles;
mod tints;
pub mod trails;

pub use self::camera::Camera;
pub use self::moments::{Moment, Moments};
pub use self::options::DrawOptions;
pub use self::projection::{Canvas, middle, unit};
pub use self::surface::{is_focus_elsewhere, surface};
pub use self::tiles::BoardArt;
pub use self::tints::{Tint, TintArt};
