//! A round on the screen, for play and for replays.

use egui::{Pos2, Rect, Ui, Vec2};

use super::panes::{self, FOLLOWING_TILE};
use crate::model::{Direction, Plane, Seat};
use crate::palette::Palette;
use crate::rules::{Cause, Closing, Game, Position, Round, VisiblePosition};
use crate::storage::Settings;
use crate::ui::canvas::{BoardArt, Camera, Canvas, DrawOptions, Tint, TintArt, middle};
use crate::ui::canvas::{Moment, Moments, banner, markers, movers, trails};

/// Where fitted tiles would be smaller than this, the view follows the riders.
const READABLE_TILE: f32 = 6.0;
/// For how many ticks the ring that closes next is marked.
const WARNING_TICKS: usize = 20;
const WRECK_OPACITY: f32 = 0.5;

#[derive(Default)]
pub struct RoundArt {
    art: BoardArt,
    tint_art: TintArt,
    /// The last position of a round that was decided by room, and the tints of its rooms.
    rooms: Option<(Position, Plane<Tint>)>,
    moments: Moments,
    /// The tick up to which crashes have been animated.
    tick: usize,
}

pub struct Scene<'a> {
    pub game: &'a Game,
    /// How far the heads have glided into their tiles, from 0 to 1.
    pub glide: f32,
    pub tints: Option<&'a Plane<Tint>>,
    /// The direction that each rider has chosen for a step that it has not made yet.
    pub aims: [Option<Direction>; Seat::COUNT],
}

impl<'a> Scene<'a> {
    pub fn still(game: &'a Game) -> Self {
        Self { game, glide: 1.0, tints: None, aims: [None; Seat::COUNT] }
    }
}

impl RoundArt {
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
        if fitted.tile >= READABLE_TILE {
            let canvas = Canvas::new(ui, rect, fitted);
            self.paint_pane(ui, &canvas, scene, glide, settings);
            return vec![canvas];
        }
        let followed = panes::followed(scene.game);
        let place = |seat| head_at(round, seat, glide).or(impact(round, seat)).unwrap_or_default();
        let camera = |pane, seat| Camera::following(pane, size, place(seat), FOLLOWING_TILE);
        let panes = Vec::from_iter(panes::split(rect, followed.len()).zip(followed));
        let canvases = Vec::from_iter(
            panes.iter().map(|&(pane, seat)| Canvas::new(ui, pane, camera(pane, seat))),
        );
        let mut heads: Vec<Pos2> = Vec::new();
        for (canvas, &(_, seat)) in canvases.iter().zip(&panes) {
            self.paint_pane(ui, canvas, scene, glide, settings);
            let rivals =
                round.position().riding().map(|(rival, _)| (rival, canvas.point(place(rival))));
            panes::paint_frame(canvas, seat, rivals);
            heads.push(canvas.point(place(seat)));
        }
        let minimap = Canvas::fitted(ui, panes::corner_clear_of(&heads, rect), size);
        minimap.painter.rect_filled(
            minimap.area_rect(size.area()).expand(4.0),
            4,
            minimap.palette.border.solid(),
        );
        self.paint_round(&minimap, scene, glide, false);
        for &(pane, seat) in &panes {
            minimap.frame_view_of(camera(pane, seat), pane, size);
        }
        canvases
    }

    fn paint_pane(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        scene: &Scene,
        glide: f32,
        settings: &Settings,
    ) {
        let round = &scene.game.round;
        self.paint_round(canvas, scene, glide, settings.grid_lines);
        for (seat, _) in round.position().riding() {
            if let Some((place, charge)) =
                head_at(round, seat, glide).zip(round.position().charge(seat))
            {
                movers::paint_charge(canvas, place, charge);
            }
        }
        for (place, seat, size) in room_labels(round) {
            banner::paint_tag(
                canvas,
                canvas.point(place),
                &format!("Room {size}"),
                canvas.palette.rider(seat),
            );
        }
        if !settings.reduced_motion {
            let now = ui.input(|input| input.time);
            self.start_moments(round, canvas.palette, now);
            self.moments.paint(canvas, now);
        }
    }

    fn paint_round(&mut self, canvas: &Canvas, scene: &Scene, glide: f32, grid_lines: bool) {
        let round = &scene.game.round;
        let position = scene.game.round.position();
        let options =
            DrawOptions::playing(&round.board().details, grid_lines, position.in_play().keys);
        self.art.paint(canvas, &position.in_play().grid, options);
        self.rooms.take_if(|(old, _)| old != position);
        if room_labels(round).next().is_some() {
            self.rooms.get_or_insert_with(|| (position.clone(), territory(position).0));
        }
        if let Some(tints) = scene.tints.or(self.rooms.as_ref().map(|(_, tints)| tints)) {
            self.tint_art.paint(canvas, tints);
        }
        let on_board = canvas.within(position.size());
        for (seat, _) in position.heads() {
            let canvas = on_board.faded(opacity(position, seat));
            trails::paint_trail(&canvas, round.line(seat), steps_short(round, seat, glide), seat);
        }
        // Paint the portals again, since the trails that meet in one would hide its number.
        let step_rules = VisiblePosition::on(position).step_rules();
        for &pos in step_rules.portals().iter().flatten() {
            for portal in step_rules.items(pos).filter(|item| item.is_portal()) {
                markers::paint_sign(canvas, pos, portal, options, false);
            }
        }
        paint_closing_walls(canvas, position, glide);
        for (seat, place) in
            scene.game.seats().filter_map(|seat| Some((seat, head_at(round, seat, glide)?)))
        {
            let is_boosting = round.moves(seat).last().is_some_and(|last| last.extra().is_some())
                && position.crash(seat).is_none();
            let heading = scene.aims[seat.index()].unwrap_or_else(|| facing(round, seat));
            movers::paint_craft(
                &canvas.faded(opacity(position, seat).sqrt()),
                place,
                seat,
                heading,
                is_boosting,
            );
            if let Some(place) = impact(round, seat) {
                trails::paint_wreck(canvas, place);
            }
        }
    }

    fn start_moments(&mut self, round: &Round, palette: &Palette, now: f64) {
        let position = round.position();
        let before = std::mem::replace(&mut self.tick, position.tick());
        if !self.moments.follow(position.tick(), position.in_play(), now) {
            return;
        }
        for seat in Seat::ALL
            .into_iter()
            .filter(|&seat| position.crash(seat).is_some_and(|crash| crash.tick > before))
        {
            self.moments.start(
                Moment::Crash(palette.rider(seat)),
                impact(round, seat).unwrap_or_default(),
                now,
            );
        }
        for (seat, _) in position.riding().filter(|&(seat, _)| position.has_won(seat)) {
            self.moments.start(
                Moment::Win(palette.rider(seat)),
                head_at(round, seat, 1.0).unwrap_or_default(),
                now,
            );
        }
    }
}

/// The way that a rider last went, or before its first step the way that it has most room.
fn facing(round: &Round, seat: Seat) -> Direction {
    let roomiest = || {
        round
            .position()
            .head(seat)
            .map(|head| VisiblePosition::on(round.position()).longest_run(head))
    };
    round.heading(seat).or_else(roomiest).unwrap_or(Direction::North)
}

/// A crashed rider is dim, and fades out if the rules make wrecks vanish.
fn opacity(position: &Position, seat: Seat) -> f32 {
    match (position.crash(seat), position.rules().vanish_after) {
        (Some(crash), Some(delay)) if position.outcome().is_none() => {
            WRECK_OPACITY * (1.0 - (position.tick() - crash.tick) as f32 / f32::from(delay.max(1)))
        }
        (Some(_), _) => WRECK_OPACITY,
        (None, _) => 1.0,
    }
}

/// Covers the trails in the rings that have closed, and marks the next, ever brighter.
fn paint_closing_walls(canvas: &Canvas, position: &Position, glide: f32) {
    let Some(ticks) = position.ticks_to_closing() else { return };
    let (board, open) = (position.size().area(), position.open_area_in(0));
    let band = |outer, rings: i32, colour| {
        let stroke = (rings as f32 * canvas.tile, colour);
        canvas.painter.rect_stroke(canvas.area_rect(outer), 0, stroke, egui::StrokeKind::Inside);
    };
    if open.min.x > 0 {
        band(board, open.min.x, canvas.palette.obstacle.mix(canvas.palette.error, 0.25).faded(0.8));
    }
    if ticks <= WARNING_TICKS && !open.is_empty() && position.outcome().is_none() {
        let nearness = 1.0 - (ticks as f32 - glide) / WARNING_TICKS as f32;
        band(open, 1, canvas.palette.error.faded(0.15 + 0.5 * nearness));
        canvas.outline(
            Closing::inside(open.min.x as usize + 1, position.size()),
            1.5,
            canvas.palette.error.solid(),
        );
    }
}

/// Tints each tile by the rider who can reach it first, and gives the ratio of their shares.
pub fn territory(position: &Position) -> (Plane<Tint>, String) {
    let territory = VisiblePosition::on(position).territory();
    let tint = |pos| territory.owners.get(pos).flatten().map_or(Tint::None, Tint::Territory);
    (Plane::from_fn(position.size(), tint), territory.ratio())
}

/// In a round that was decided by room: a place in each room, whose it is, and its size.
pub fn room_labels(round: &Round) -> impl Iterator<Item = (Vec2, Seat, usize)> {
    let position = round.position();
    let visible = VisiblePosition::on(round.position());
    let rooms = position.rooms().filter(|rooms| rooms.winner.is_some());
    rooms.into_iter().flat_map(|rooms| &rooms.sizes).filter_map(move |&(seat, size)| {
        let head = position.head(seat)?;
        let inside = visible.run(head, visible.longest_run(head)).take(4).last();
        Some((inside.map_or(middle(head) - 1.5 * Vec2::Y, middle), seat, size))
    })
}

/// How many of its last steps a head has yet to glide.
fn steps_short(round: &Round, seat: Seat, glide: f32) -> f32 {
    let last = round.moves(seat).last().filter(|_| round.position().crash(seat).is_none());
    last.map_or(0.0, |last| (1.0 - glide) * if last.extra().is_some() { 2.0 } else { 1.0 })
}

/// Where a head is drawn, counted in tiles, unless it has vanished.
pub fn head_at(round: &Round, seat: Seat, glide: f32) -> Option<Vec2> {
    round.position().head(seat)?;
    Some(trails::tip_of(round.line(seat), steps_short(round, seat, glide)))
}

/// Where a rider crashed: at the near side of what it hit.
pub fn impact(round: &Round, seat: Seat) -> Option<Vec2> {
    let crash = round.position().crash(seat)?;
    let place = crash.place;
    let heading = round.heading(seat).filter(|_| crash.cause != Cause::Crushed);
    let before = heading.map_or(place, |heading| place.step(heading.opposite()));
    Some(egui::lerp(middle(before)..=middle(place), 0.7))
}
