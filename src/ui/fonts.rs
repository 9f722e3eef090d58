//! The built-in fonts, and the system's for the scripts that those lack.

use std::collections::BTreeSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, LayerId, Shape};
use skrifa::{FontRef, MetadataProvider};

use super::type_scale::display_family;
use crate::job::{Job, JobOutcome, Jobs};

/// Watches the text on the screen, and loads a system font only when a character needs one.
#[derive(Default)]
pub struct Fonts {
    checked: BTreeSet<char>,
    search: Option<Job<Vec<FontInsert>>>,
}

impl Fonts {
    pub fn install(ctx: &Context) -> Self {
        let mut fonts = FontDefinitions::default();
        egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
        let display =
            FontData::from_static(include_bytes!("../../assets/fonts/Oxanium-SemiBold.ttf"));
        fonts.font_data.insert(
            "Oxanium".into(),
            display.tweak(FontTweak { y_offset_factor: 0.1, ..FontTweak::default() }).into(),
        );
        let fallbacks = fonts.families[&FontFamily::Proportional].clone();
        fonts.families.insert(display_family(), [vec!["Oxanium".into()], fallbacks].concat());
        ctx.set_fonts(fonts);
        Self::default()
    }

    /// Looks for system fonts for the characters that are missing. Call it after painting a frame.
    pub fn load_missing(&mut self, ctx: &Context, jobs: &Jobs) {
        if let Some(JobOutcome::Done(found)) = Job::collect(&mut self.search) {
            for font in found {
                ctx.add_font(font);
            }
            return ctx.request_repaint();
        }
        if self.search.is_some() {
            return;
        }
        let mut missing = self.new_characters(ctx);
        missing.retain(|&c| !ctx.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), c)));
        if !missing.is_empty() {
            self.search = Some(jobs.spawn("Looking for a font", || Ok(system_fonts_for(missing))));
        }
    }

    fn new_characters(&mut self, ctx: &Context) -> Vec<char> {
        let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
        layers.push(LayerId::background());
        ctx.graphics(|graphics| {
            let lists = layers.into_iter().filter_map(|layer| graphics.get(layer));
            let texts =
                lists.flat_map(|list| list.all_entries()).filter_map(|entry| match &entry.shape {
                    Shape::Text(shape) => Some(shape.galley.text()),
                    _ => None,
                });
            let unusual = texts.filter(|text| !text.is_ascii()).flat_map(str::chars);
            unusual.filter(|&c| !c.is_ascii() && self.checked.insert(c)).collect()
        })
    }
}

fn system_fonts_for(mut missing: Vec<char>) -> Vec<FontInsert> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        let is_plain = face.style == fontdb::Style::Normal && face.weight == fontdb::Weight::NORMAL;
        (!is_plain, !face.post_script_name.contains("Sans"), face.monospaced)
    });
    let families = [FontFamily::Proportional, FontFamily::Monospace, display_family()]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    let useful = faces.into_iter().filter_map(|face| {
        let before = Some(missing.len()).filter(|&count| count > 0)?;
        let data = database.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            // A font of coloured pictures has no outlines for egui to draw.
            font.outline_glyphs().format()?;
            missing.retain(|&c| font.charmap().map(c).is_none());
            (missing.len() < before)
                .then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
        })??;
        Some(FontInsert::new(&face.post_script_name, data, families.to_vec()))
    });
    useful.collect()
}
