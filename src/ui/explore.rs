//! Walking a board as its Player.

use egui::{Context, Event, Label, Panel, RichText, Sense, Ui, Vec2};

use super::canvas::{
    self, BoardArt, Camera, Canvas, DrawOptions, Moment, Moments, banner, markers, middle, movers,
    trails,
};
use super::command::{ExploreCommand, Scope, View, command_for};
use super::controls::Controls;
use super::request::Request;
use super::theme::palette;
use super::type_scale::{LARGE, SMALL_GAP, TITLE, display};
use super::{key_sets, widgets};
use crate::model::{Area, Barrier, Details, Direction, LiveItem, Seat, TileFlags};
use crate::pack::Goal;
use crate::palette::{Palette, Rgb};
use crate::play::{Action, Attempt, Solo, Walk};
use crate::storage::Settings;

/// Where fitted tiles would be smaller than this, the view follows the Player.
const READABLE_TILE: f32 = 15.0;
const FOLLOWING_TILE: f32 = 28.0;
const SECONDS_A_STEP: f64 = 0.06;
const SECONDS_A_REPLAYED_STEP: f64 = 0.16;
const FOOTSTEPS_SHOWN: usize = 200;
const MOST_ITEMS_LISTED: usize = 50;
const LONGEST_NAME: usize = 22;

pub struct ExploreView {
    pub came_from: View,
    art: BoardArt,
    moments: Moments,
    /// Where the Player is drawn, which lags a little behind where it is.
    drawn_at: Option<Vec2>,
    next_step: f64,
}

/// A shortcut makes no step, and a key that is held goes on only if it `may_repeat`. Returns whether `event` was used.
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
    let (taken, all) = walk.gems();
    DrawOptions {
        exits_open: taken == all,
        ..DrawOptions::playing(details, grid_lines, walk.in_play().keys)
    }
}

/// Why the last step did not do what a newcomer may have expected.
fn remark(walk: &Walk, palette: &Palette) -> Option<(String, Rgb)> {
    let (taken, all) = walk.gems();
    let (text, item) = match walk.bump() {
        Some(Barrier::Door(colour)) => {
            (format!("It takes a {}", LiveItem::Key(colour)), LiveItem::Key(colour))
        }
        Some(Barrier::Arrow) => return Some(("One way only".into(), palette.text)),
        Some(Barrier::Portal) => return Some(("The far side is blocked".into(), palette.text)),
        _ if walk.is_on_an_exit() && taken < all => {
            (format!("{} to go", widgets::counted(all - taken, "Gem")), LiveItem::Gem)
        }
        _ => return None,
    };
    Some((text, palette.sign(item)[0]))
}

impl ExploreView {
    pub fn new(came_from: View) -> Self {
        Self {
            came_from,
            art: BoardArt::default(),
            moments: Moments::default(),
            drawn_at: None,
            next_step: 0.0,
        }
    }

    /// Goes on along a route that was clicked, and lets the drawn Player catch up.
    pub fn advance(&mut self, ctx: &Context, solo: &mut Solo, settings: &Settings) {
        let (now, elapsed) = ctx.input(|input| (input.time, input.stable_dt.min(0.05)));
        if now >= self.next_step {
            solo.follow_route();
            self.next_step =
                now + if solo.is_showing() { SECONDS_A_REPLAYED_STEP } else { SECONDS_A_STEP };
        }
        let Some(walk) = solo.walk() else { return };
        let drawn_at = self.drawn_at.get_or_insert(middle(walk.player()));
        let way = middle(walk.player()) - *drawn_at;
        let glides = !settings.reduced_motion && (0.02..2.5).contains(&way.length());
        *drawn_at += if glides { way * (1.0 - (-28.0 * elapsed).exp()) } else { way };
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
            side_panel(ui, controls, walk, settings, is_a_level);
        });
        widgets::backdrop(ui, |ui| self.board(ui, controls, solo, options, settings));
    }

    fn player_at(&self, walk: &Walk) -> Vec2 {
        self.drawn_at.unwrap_or(middle(walk.player()))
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
        let (player, size) = (walk.player(), walk.in_play().grid.size());
        let response = canvas::surface(ui, controls, &format!("Board. The Player is at {player}"));
        let mut camera = Camera::fitting(ui, response.rect, size);
        if camera.tile < READABLE_TILE {
            camera = Camera::following(response.rect, size, self.player_at(walk), FOLLOWING_TILE);
        }
        let canvas = Canvas::new(ui, response.rect, camera);
        let pointed = response.hover_pos().map(|point| canvas.tile_at(point));
        if let Some(goal) = pointed
            .filter(|_| response.clicked_by(egui::PointerButton::Primary) && !controls.is_covered)
        {
            controls.request(Request::WalkTo(goal));
        }

        let rider = canvas.palette.rider(Seat::FIRST);
        self.art.paint(&canvas, &walk.in_play().grid, options);
        for (pos, age) in walk.footsteps().zip(0..FOOTSTEPS_SHOWN) {
            let opacity = 0.45 * (1.0 - age as f32 / FOOTSTEPS_SHOWN as f32);
            canvas.painter.circle_filled(
                canvas.point(middle(pos)),
                0.09 * canvas.tile,
                rider.faded(opacity),
            );
        }
        let is_known_floor = |&pos: &_| {
            walk.in_play().grid.is_floor(pos)
                && !walk.in_play().grid.is_marked(pos, TileFlags::HIDDEN)
        };
        for pos in solo.route_end().into_iter().chain(pointed.filter(is_known_floor)) {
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
        if let Some(direction) = walk.hint() {
            trails::paint_arrow(
                &canvas,
                middle(walk.player()),
                direction,
                canvas.palette.warning.solid(),
            );
        }
        if let Some((text, colour)) = remark(walk, canvas.palette) {
            let above = canvas.point(middle(player)) - Vec2::Y * (0.6 * canvas.tile + 18.0);
            banner::paint_tag(&canvas, above, &text, colour);
        }
        if walk.has_won() && !controls.is_covered {
            let advice = "R walks it again, and Escape leaves";
            banner::paint_banner(
                &canvas,
                "You found the Exit",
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
            self.player_at(walk),
            walk.ways().next_back().unwrap_or(Direction::South),
        );
    }
}

fn side_panel(
    ui: &mut Ui,
    controls: &mut Controls,
    walk: &Walk,
    settings: &Settings,
    shows_par: bool,
) {
    ui.horizontal(|ui| {
        ui.label(display(widgets::counted(walk.steps_taken(), "step"), TITLE));
        if let Some((par, _)) = walk.par().filter(|_| shows_par) {
            ui.weak(format!("par {par}"));
        }
    });
    if let (taken, all @ 1..) = walk.gems() {
        let colour = palette(ui).sign(LiveItem::Gem)[0].solid();
        ui.label(
            RichText::new(format!("{taken} of {}", widgets::counted(all, "Gem")))
                .size(LARGE)
                .color(colour),
        );
    }
    match walk.par() {
        Some((fewest, is_exact)) if walk.has_won() => {
            let verdict = match (walk.steps_taken() > fewest, is_exact) {
                (false, true) => "The fewest possible!".into(),
                (false, false) => "No shorter walk is known!".into(),
                (true, true) => format!("The fewest possible is {fewest}."),
                (true, false) => format!("It can be done in {fewest}."),
            };
            ui.colored_label(palette(ui).exit.solid(), verdict);
        }
        _ => {
            let keys = key_sets::describe(settings, 0..2);
            let goal = if walk.gems().1 > 0 {
                "Take every Gem, then find an Exit"
            } else {
                "Find an Exit"
            };
            widgets::hint(
                ui,
                format!("{goal}. Walk with {keys}, or click a tile that you have seen."),
            );
        }
    }
    let inventory = walk.inventory();
    if !inventory.is_empty() {
        widgets::section(ui, "Picked up");
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 2.0);
        for (name, count) in inventory.into_iter().take(MOST_ITEMS_LISTED) {
            let short: String = name.chars().take(LONGEST_NAME).collect();
            let text = if count == 1 { short } else { format!("{short} × {count}") };
            ui.add(
                Label::new(RichText::new(text).color(markers::item_colour(name, palette(ui))))
                    .extend(),
            );
        }
    });
    ui.add_space(SMALL_GAP);
    for command in ExploreCommand::ALL {
        controls.wide_button(ui, command);
    }
}
