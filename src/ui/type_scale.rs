//! The sizes of all text, and of the gaps between things, in points.

use egui::{FontFamily, FontId, RichText};

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const LARGE: f32 = 16.0;
pub const HEADING: f32 = 21.0;
pub const TITLE: f32 = 28.0;
pub const HEADLINE: f32 = 38.0;
pub const SCORE: f32 = 64.0;

pub const SMALL_GAP: f32 = 6.0;
pub const GAP: f32 = 12.0;

/// For titles and scores.
pub fn display_family() -> FontFamily {
    FontFamily::Name("display".into())
}

pub fn display_font(size: f32) -> FontId {
    FontId::new(size, display_family())
}

pub fn display(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(display_font(size))
}
