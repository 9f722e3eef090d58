//! Walking a board as its Player.

mod glide;
mod overlays;
mod side_panel;

use std::borrow::Cow;

use egui::{Context, Event, Panel, PointerButton, Response, RichText, Sense, Ui};

use self::glide::Glide;
use super::canvas::{
    self, BoardArt, Camera, Canvas, DrawOptions, Moment, Moments, banner, markers, middle, movers,
};
use super::command::{Scope, View, command_for};
use super::controls::Controls;
use super::request::Request;
use super::{key_sets, widgets};
use crate::model::{Area, Details, Direction, Goal, LiveItem, Pos, Seat, TileFlags};
use crate::play::{Action, Attempt, Errand, Solo, Walk, narrate};
use crate::storage::Settings;
use crate::ui::theme::palette;

/// Where fitted tiles would be smaller than this, the view follows the Player.
const READABLE_TILE: f32 = 15.0;
const FOLLOWING_TILE: f32 = 28.0;
const SECONDS_A_STEP: f64 = 0.06;
const SECONDS_A_REPLAYED_STEP: f64 = 0.16;

pub struct ExploreView {
    pub came_from: View,
    art: BoardArt,
    moments: Moments,
    glide: Glide,
    /// The tile of the Crate that the pointer is dragging.
    dragged: Option<Pos>,
    next_step: f64,
}

/// Turns a steering key into a step, unless the key is a shortcut. A held key repeats only if
/// `may_repeat`. Returns whether `event` was used.
pub fn take_key(
    event: &Event,
    may_repeat: bool,
    controls: &mut Controls,
    settings: &Settings,
) -> bool {
    let way =
        key_sets::step(settings, event).filter(|_| command_for(event, Scope::Explore).is_none());
    if may_repeat || !matches!(event, Event::Key { repeat: true, .. }) {
        controls.requests.extend(way.map(Action::Go).map(Request::Act));
    }
    way.is_some()
}

fn options(walk: &Walk, details: &Details, grid_lines: bool) -> DrawOptions {
    DrawOptions {
        exits_open: walk.state().are_exits_open(),
        gates: walk.state().gates,
        ..DrawOptions::playing(details, grid_lines, walk.in_play().keys)
    }
}

impl ExploreView {
    pub fn new(came_from: View) -> Self {
        Self {
            came_from,
            art: BoardArt::default(),
            moments: Moments::default(),
            glide: Glide::default(),
            dragged: None,
            next_step: 0.0,
        }
    }

    /// Goes on along a route that was clicked, and lets the drawn Player catch up.
    pub fn advance(&mut self, ctx: &Context, solo: &mut Solo, settings: &Settings) {
        let now = ctx.input(|input| input.time);
        if now >= self.next_step {
            solo.follow_route();
            self.next_step =
                now + if solo.is_showing() { SECONDS_A_REPLAYED_STEP } else { SECONDS_A_STEP };
        }
        let Some(walk) = solo.walk() else { return };
        if settings.reduced_motion {
            self.glide = Glide::default();
        }
        let glides = self.glide.advance(walk, now);
        if glides || solo.is_on_a_route() {
            ctx.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, solo: &Solo, settings: &Settings) {
        let (Some(Attempt { board: chosen, .. }), Some(walk)) = (solo.attempt(), solo.walk())
        else {
            return;
        };
        let options = options(walk, &chosen.board.details, settings.grid_lines);
        widgets::side_panel(ui, Panel::right("explore"), 236.0, |ui| {
            widgets::one_line(ui, RichText::new(&chosen.title).heading());
            let is_a_level = chosen.level_with(&Goal::Explore).is_some();
            if !is_a_level {
                widgets::notes(ui, &chosen.board.details);
            }
            self.minimap(ui, walk, DrawOptions { grid_lines: false, ..options });
            side_panel::show(ui, controls, walk, settings, is_a_level);
        });
        widgets::backdrop(ui, |ui| self.board(ui, controls, solo, options, settings));
    }

    /// What the pointer asks for: a click walks to a tile, and a drag pushes a Crate.
    fn errand(&mut self, response: &Response, canvas: &Canvas, walk: &Walk) -> Option<Errand> {
        if response.drag_started_by(PointerButton::Primary) {
            let pressed = response.ctx.input(|input| input.pointer.press_origin());
            let is_a_crate =
                |&pos: &Pos| is_known_floor(walk, pos) && walk.level().has_crate(walk.state(), pos);
            self.dragged = pressed.map(|point| canvas.tile_at(point)).filter(is_a_crate);
        }
        let dropped = self.dragged.take_if(|_| !response.dragged());
        let to = canvas.tile_at(response.interact_pointer_pos()?);
        match dropped {
            Some(from) => (from != to).then_some(Errand::PushCrate { from, to }),
            None => response.clicked_by(PointerButton::Primary).then_some(Errand::WalkTo(to)),
        }
    }

    fn paint_tiles(&mut self, canvas: &Canvas, walk: &Walk, options: DrawOptions) {
        let mut grid = Cow::Borrowed(&walk.in_play().grid);
        let moving = self.glide.moving_crate(walk);
        if let Some((pos, _)) = moving {
            grid.to_mut().set(pos, &LiveItem::Crate.into(), false);
        }
        self.art.paint(canvas, &grid, options);
        overlays::paint_way_so_far(canvas, walk, self.glide.player(walk));
        if let Some((_, place)) = moving.filter(|&(pos, _)| is_known_floor(walk, pos)) {
            markers::paint_crate(canvas, place, false);
        }
    }

    fn board(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        solo: &Solo,
        options: DrawOptions,
        settings: &Settings,
    ) {
        let Some(walk) = solo.walk() else { return };
        let player = walk.player();
        let size = walk.in_play().grid.size();
        let remark = overlays::remark(walk, palette(ui)).map(|(text, _)| text + ". ");
        let response =
            canvas::surface(ui, controls, &(remark.unwrap_or_default() + &narrate(walk)));
        let mut camera = Camera::fitting(ui, response.rect, size);
        if camera.tile < READABLE_TILE {
            camera =
                Camera::following(response.rect, size, self.glide.player(walk), FOLLOWING_TILE);
        }
        let canvas = Canvas::new(ui, response.rect, camera);
        let pointed = response.hover_pos().map(|point| canvas.tile_at(point));
        let errand = self.errand(&response, &canvas, walk).filter(|_| !controls.is_covered);
        controls.requests.extend(errand.map(Request::Errand));

        let rider = canvas.palette.rider(Seat::FIRST);
        self.paint_tiles(&canvas, walk, options);
        let pointed = pointed.filter(|&pos| is_known_floor(walk, pos));
        if let Some(pos) = pointed {
            markers::light_what_it_works(&canvas, &walk.in_play().grid, pos, options);
            if self.dragged.is_some() {
                markers::paint_crate(&canvas.faded(0.5), middle(pos), false);
            }
        }
        for pos in solo.route_end().into_iter().chain(pointed) {
            canvas.outline(Area::between(pos, pos), 1.0, rider.faded(0.7));
        }
        self.paint_walker(&canvas, walk);
        if !settings.reduced_motion {
            let now = ui.input(|input| input.time);
            if self.moments.follow(walk.steps_taken(), walk.in_play(), now) && walk.has_won() {
                self.moments.start(Moment::Win(canvas.palette.exit), middle(player), now);
            }
            self.moments.paint(&canvas, now);
        }
        overlays::paint_hint(&canvas, walk);
        overlays::paint_remark(&canvas, walk);
        if walk.has_won() && !controls.is_covered {
            let advice = "R walks it again, and Escape leaves";
            banner::paint_banner(
                &canvas,
                if walk.level().has_an_exit() {
                    "You found the Exit"
                } else {
                    "Every Target is filled"
                },
                advice,
                canvas.palette.exit,
                &[canvas.point(middle(player))],
            );
        }
    }

    fn minimap(&mut self, ui: &mut Ui, walk: &Walk, options: DrawOptions) {
        let (rect, _) = ui.allocate_exact_size(widgets::full_width(ui, 110.0), Sense::hover());
        let minimap = Canvas::fitted(ui, rect, walk.in_play().grid.size());
        self.art.paint(&minimap, &walk.in_play().grid, options);
        self.paint_walker(&minimap, walk);
    }

    fn paint_walker(&self, canvas: &Canvas, walk: &Walk) {
        movers::paint_walker(
            canvas,
            self.glide.player(walk),
            walk.ways().next_back().unwrap_or(Direction::South),
        );
    }
}

fn is_known_floor(walk: &Walk, pos: Pos) -> bool {
    walk.in_play().grid.is_floor(pos) && !walk.in_play().grid.is_marked(pos, TileFlags::HIDDEN)
}
