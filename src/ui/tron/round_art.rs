//! A round on the screen, for play and for replays.

use egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};

use crate::model::{Plane, Seat};
use crate::rules::{Game, Round};
use crate::storage::Settings;
use crate::ui::canvas::{BoardArt, Camera, Canvas, DrawOptions, Tint, TintArt, middle};
use crate::ui::canvas::{markers, trails};

/// Where fitted tiles would be smaller than this, the view follows the riders.
const READABLE_TILE: f32 = 6.0;
const FOLLOWING_TILE: f32 = 22.0;
const BURST_SECONDS: f64 = 0.7;

#[derive(Default)]
pub struct RoundArt {
    art: BoardArt,
    tint_art: TintArt,
    /// For each rider that has been seen riding, when it was last seen so.
    last_riding: [Option<f64>; Seat::COUNT],
}

pub struct Scene<'a> {
    pub game: &'a Game,
    /// How far the heads have glided into their tiles, from 0 to 1.
    pub glide: f32,
    pub tints: Option<&'a Plane<Tint>>,
}

impl RoundArt {
    pub fn clear_bursts(&mut self) {
        self.last_riding = [None; Seat::COUNT];
    }

    /// Returns a canvas for each pane: one, or one for each person on a board too large to fit.
    pub fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        scene: &Scene,
        settings: &Settings,
    ) -> Vec<Canvas> {
        let round = &scene.game.round;
        let size = round.board().grid.size();
        let glide = if settings.reduced_motion { 1.0 } else { scene.glide };
        let fitted = Camera::fitting(ui, rect, size);
        let panes: Vec<(Rect, Camera)> = if fitted.tile >= READABLE_TILE {
            vec![(rect, fitted)]
        } else {
            let followed = followed(scene.game);
            let follow = |(pane, &seat)| {
                (pane, Camera::following(pane, size, head_at(round, seat, glide), FOLLOWING_TILE))
            };
            split(rect, followed.len()).zip(&followed).map(follow).collect()
        };

        let canvases: Vec<Canvas> =
            panes.iter().map(|&(pane, camera)| Canvas::new(ui, pane, camera)).collect();
        for canvas in &canvases {
            self.paint_round(canvas, scene, glide, settings.grid_lines);
            if !settings.reduced_motion {
                self.paint_bursts(ui, canvas, scene.game);
            }
        }
        if fitted.tile < READABLE_TILE {
            let heads: Vec<Pos2> = canvases
                .iter()
                .zip(followed(scene.game))
                .map(|(pane, seat)| pane.point(head_at(round, seat, glide)))
                .collect();
            let corner = corner_clear_of(&heads, rect);
            let minimap = Canvas::fitted(ui, corner, size);
            minimap.painter.rect_filled(
                minimap.area_rect(size.area()).expand(4.0),
                4,
                minimap.palette.border.solid(),
            );
            self.paint_round(&minimap, scene, glide, false);
            for &(pane, camera) in &panes {
                minimap.frame_view_of(camera, pane, size);
            }
        }
        canvases
    }

    fn paint_round(&mut self, canvas: &Canvas, scene: &Scene, glide: f32, grid_lines: bool) {
        let (round, seats) = (&scene.game.round, scene.game.seats());
        let ground = round.position().ground();
        self.art.paint(
            canvas,
            &ground.grid,
            DrawOptions::playing(&round.board().details, grid_lines, ground.keys),
        );
        if let Some(tints) = scene.tints {
            self.tint_art.paint(canvas, tints);
        }
        for seat in seats.clone() {
            trails::paint_trail(
                &canvas.within(ground.grid.size()),
                round.line(seat),
                head_at(round, seat, glide),
                seat,
            );
        }
        for seat in seats.clone() {
            markers::paint_head(canvas, head_at(round, seat, glide), seat);
        }
        for place in seats.filter_map(|seat| impact(round, seat)) {
            trails::paint_wreck(canvas, place);
        }
    }

    fn paint_bursts(&mut self, ui: &Ui, canvas: &Canvas, game: &Game) {
        let now = ui.input(|input| input.time);
        for seat in game.seats() {
            match (impact(&game.round, seat), &mut self.last_riding[seat.index()]) {
                (None, last_riding) => *last_riding = Some(now),
                (Some(place), &mut Some(then)) if now - then < BURST_SECONDS => {
                    trails::paint_burst(canvas, place, seat, ((now - then) / BURST_SECONDS) as f32);
                    ui.ctx().request_repaint();
                }
                _ => {}
            }
        }
    }
}

/// Where a head is drawn, counted in tiles.
pub fn head_at(round: &Round, seat: Seat, glide: f32) -> Vec2 {
    let head = round.position().head(seat).unwrap_or_default();
    match round.heading(seat).filter(|_| round.position().crash(seat).is_none()) {
        Some(heading) => egui::lerp(middle(head.step(heading.opposite()))..=middle(head), glide),
        None => middle(head),
    }
}

/// Where a rider crashed: at the near side of what it hit.
pub fn impact(round: &Round, seat: Seat) -> Option<Vec2> {
    let place = round.position().crash(seat)?.place;
    let before = round.heading(seat).map_or(place, |heading| place.step(heading.opposite()));
    Some(egui::lerp(middle(before)..=middle(place), 0.7))
}

/// The people while one of them rides, and otherwise a bot.
fn followed(game: &Game) -> Vec<Seat> {
    let position = game.round.position();
    let people: Vec<Seat> =
        game.seats().filter(|&seat| game.rider(seat).driver.is_human()).collect();
    let is_anyone_riding = people.iter().any(|&seat| position.crash(seat).is_none());
    if is_anyone_riding || (!people.is_empty() && position.outcome().is_some()) {
        people
    } else {
        vec![position.riding().next().map_or(Seat::FIRST, |(seat, _)| seat)]
    }
}

/// A place for the minimap that hides none of `heads`, nor what lies just ahead of them.
fn corner_clear_of(heads: &[Pos2], rect: Rect) -> Rect {
    let corners =
        [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP, Align2::CENTER_CENTER];
    let places =
        corners.map(|corner| corner.align_size_within_rect(vec2(150.0, 150.0), rect.shrink(12.0)));
    let is_clear =
        |place: &Rect| !heads.iter().any(|&head| place.expand(4.0 * FOLLOWING_TILE).contains(head));
    places.into_iter().find(is_clear).unwrap_or(places[3])
}

fn split(rect: Rect, panes: usize) -> impl Iterator<Item = Rect> {
    let cell = rect.size() / vec2(panes.min(2) as f32, panes.div_ceil(2) as f32);
    (0..panes).map(move |pane| {
        Rect::from_min_size(rect.min + cell * vec2((pane % 2) as f32, (pane / 2) as f32), cell)
            .shrink(3.0)
    })
}
