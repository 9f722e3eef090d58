use egui::{Rect, Ui};

use super::checks::Checks;
use super::judging::Judging;
use crate::editor::Tab;
use crate::job::Jobs;
use crate::model::Area;
use crate::ui::canvas::{BoardArt, Camera, Canvas};

/// One tab's camera, cached textures and checks.
pub struct TabView {
    /// `None` while the board is fitted to the window.
    pub moved: Option<Camera>,
    fitted: Option<Camera>,
    /// The board's area when last drawn, measured from its corner as it was opened. A change means
    /// a resize or a crop, which the camera follows.
    frame: Option<Area>,
    pub art: BoardArt,
    pub carried_art: BoardArt,
    pub minimap_art: BoardArt,
    pub checks: Checks,
    pub judging: Judging,
}

impl TabView {
    pub fn new(jobs: &Jobs) -> Self {
        let (art, carried_art, minimap_art) = Default::default();
        Self {
            moved: None,
            fitted: None,
            frame: None,
            art,
            carried_art,
            minimap_art,
            checks: Checks::new(jobs),
            judging: Judging::new(jobs),
        }
    }

    pub fn camera(&self) -> Option<Camera> {
        self.moved.or(self.fitted)
    }

    /// If `change` leaves the camera where it is, a fitted board stays fitted to the window.
    pub fn move_camera(&mut self, change: impl FnOnce(Camera) -> Camera) {
        let moved = self.camera().map(change);
        if moved != self.camera() {
            self.moved = moved;
        }
    }

    pub fn zoom(&mut self, factor: f32, offset: egui::Vec2) {
        if let Some(fitted) = self.fitted {
            self.move_camera(|camera| camera.zoomed(factor, offset, fitted));
        }
    }

    pub fn canvas(&mut self, ui: &Ui, rect: Rect, tab: &Tab) -> Canvas {
        let size = tab.grid().size();
        let frame = Area::at(tab.document.history().corner(), size);
        if let Some(old) = self.frame.replace(frame).filter(|&old| old != frame) {
            self.moved = self.moved.map(|camera| camera.reframed(frame.shifted(-old.min), rect));
        }
        let fitted = *self.fitted.insert(Camera::fitting(ui, rect, size));
        self.moved = self.moved.map(|camera| camera.near(rect, size));
        Canvas::new(ui, rect, self.moved.unwrap_or(fitted))
    }
}
