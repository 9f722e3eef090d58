//! Walking a board as its Player.

use egui::{Event, Panel, RichText, Sense, Ui, Vec2};

use super::action::{Action, View};
use super::canvas::{self, BoardArt, Camera, Canvas, Look, item_colour, middle};
use super::command::{ExploreCommand, State};
use super::shell::Shell;
use super::theme::palette;
use super::venue::Venue;
use super::{key_sets, widgets};
use crate::model::{Area, Marks, Pos, Seat};
use crate::play::Walk;
use crate::storage::Settings;

/// Where fitted tiles would be smaller than this, the view follows the Player.
const READABLE_TILE: f32 = 15.0;
const FOLLOWING_TILE: f32 = 28.0;
const SECONDS_A_STEP: f64 = 0.06;
const FOOTSTEPS_SHOWN: usize = 200;
const MOST_ITEMS_LISTED: usize = 50;

pub struct ExploreView {
    pub venue: Venue,
    pub came_from: View,
    pub(super) walk: Walk,
    art: BoardArt,
    /// Where the Player is drawn, which lags a little behind where it is.
    drawn_at: Vec2,
    next_step: f64,
}

impl ExploreView {
    pub fn new(venue: Venue, walk: Walk, came_from: View) -> Self {
        Self {
            venue,
            came_from,
            drawn_at: middle(walk.player()),
            walk,
            art: BoardArt::default(),
            next_step: 0.0,
        }
    }

    pub fn state(&self, command: ExploreCommand) -> State {
        State::enabled(match command {
            ExploreCommand::StepBack => self.walk.steps_taken() > 0,
            ExploreCommand::Hint => !self.walk.has_won(),
            ExploreCommand::Restart | ExploreCommand::Leave => true,
        })
    }

    pub fn run(&mut self, command: ExploreCommand, shell: &mut Shell) {
        match command {
            ExploreCommand::StepBack => self.walk.undo(),
            ExploreCommand::Restart => self.walk.restart(),
            ExploreCommand::Hint => self.find_hint(shell),
            ExploreCommand::Leave => {}
        }
    }

    fn find_hint(&self, shell: &mut Shell) {
        let mut walk = Box::new(self.walk.clone());
        shell.work_on(walk.ground().size(), "Looking for a way out", move || {
            walk.ask_for_hint();
            Ok(match walk.hint() {
                Some(_) => Action::Walked(walk),
                None => Action::Warn("No Exit can be reached from here".into()),
            })
        });
    }

    fn walk_to(&self, goal: Pos, shell: &mut Shell) {
        let mut walk = Box::new(self.walk.clone());
        shell.work_on(walk.ground().size(), "Looking for a way there", move || {
            walk.set_route(goal);
            Ok(Action::Walked(walk))
        });
    }

    /// The first two key sets walk. Returns whether `event` was one of their keys.
    pub fn take_key(&mut self, event: &Event, settings: &Settings) -> bool {
        let steer = key_sets::steer(settings, event).filter(|steer| steer.set < 2);
        let Some(steer) = steer else { return false };
        self.walk.walk(steer.direction);
        true
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if shell.waiting.is_none() {
            self.animate(ui, shell.settings.reduced_motion);
        }
        widgets::side_panel(ui, Panel::right("explore"), 236.0, |ui| self.side_panel(ui, shell));
        widgets::ground(ui, |ui| self.board(ui, shell));
    }

    fn animate(&mut self, ui: &Ui, is_motion_reduced: bool) {
        let (now, elapsed) = ui.input(|input| (input.time, input.stable_dt.min(0.05)));
        if now >= self.next_step {
            self.walk.follow_route();
            self.next_step = now + SECONDS_A_STEP;
        }
        let way = middle(self.walk.player()) - self.drawn_at;
        let glides = !is_motion_reduced && (0.02..4.0).contains(&way.length());
        self.drawn_at += if glides { way * (1.0 - (-28.0 * elapsed).exp()) } else { way };
        if glides || !self.walk.route().is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn board(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (player, size) = (self.walk.player(), self.walk.ground().size());
        let response = canvas::surface(ui, shell, &format!("Board. The Player is at {player}"));
        let mut camera = Camera::fitting(ui, response.rect, size);
        if camera.tile < READABLE_TILE {
            camera = Camera::following(response.rect, size, self.drawn_at, FOLLOWING_TILE);
        }
        let canvas = Canvas::new(ui, response.rect, camera);
        let pointed = response.hover_pos().map(|point| canvas.tile_at(point));
        if let Some(goal) = pointed
            .filter(|_| response.clicked_by(egui::PointerButton::Primary) && !shell.is_covered)
        {
            self.walk_to(goal, shell);
        }

        let (walk, rider) = (&self.walk, canvas.palette.rider(Seat::FIRST));
        self.art.paint(
            &canvas,
            walk.ground(),
            Look { covers_hidden: true, grid_lines: shell.settings.grid_lines },
        );
        for (pos, age) in walk.footsteps().zip(0..FOOTSTEPS_SHOWN) {
            let opacity = 0.45 * (1.0 - age as f32 / FOOTSTEPS_SHOWN as f32);
            canvas.painter.circle_filled(
                canvas.point(middle(pos)),
                0.09 * canvas.tile,
                rider.faded(opacity),
            );
        }
        let is_known_floor =
            |&pos: &_| walk.ground().is_floor(pos) && !walk.ground().is_marked(pos, Marks::HIDDEN);
        for pos in walk.route().back().copied().into_iter().chain(pointed.filter(is_known_floor)) {
            canvas.outline(Area::between(pos, pos), 1.0, rider.faded(0.7));
        }
        canvas.paint_head(self.drawn_at, Seat::FIRST);
        if let Some(direction) = walk.hint() {
            canvas.paint_arrow(middle(walk.player()), direction, canvas.palette.warning.solid());
        }
        if walk.has_won() {
            let advice = "R walks it again, and Escape leaves";
            canvas.paint_banner("You found the Exit", advice, canvas.palette.exit, middle(player));
        }
    }

    fn side_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::one_line(ui, RichText::new(&self.venue.title).heading());
        let (rect, _) = ui.allocate_exact_size(widgets::full_width(ui, 140.0), Sense::hover());
        let minimap = Canvas::fitted(ui, rect, self.walk.ground().size());
        self.art.paint(&minimap, self.walk.ground(), Look::THUMBNAIL);
        minimap.paint_head(self.drawn_at, Seat::FIRST);

        ui.label(RichText::new(widgets::counted(self.walk.steps_taken(), "step")).size(24.0));
        match self.walk.fewest_steps() {
            Some(fewest) if self.walk.has_won() => {
                let verdict = if fewest == self.walk.steps_taken() {
                    "The fewest possible!".into()
                } else {
                    format!("The fewest possible is {fewest}.")
                };
                ui.colored_label(palette(ui).exit.solid(), verdict);
            }
            _ => {
                let keys = key_sets::describe_for(&shell.settings, 0, 1);
                widgets::hint(
                    ui,
                    format!("Find an Exit. Walk with {keys}, or click a tile that you have seen."),
                );
            }
        }
        ui.add_space(4.0);
        for command in [
            ExploreCommand::Hint,
            ExploreCommand::StepBack,
            ExploreCommand::Restart,
            ExploreCommand::Leave,
        ] {
            shell.wide_button(ui, command);
        }

        widgets::section(ui, "Picked up");
        let inventory = self.walk.inventory();
        if inventory.is_empty() {
            widgets::hint(ui, "Nothing yet. Walk over an item to take it.");
        }
        for (name, count) in inventory.into_iter().take(MOST_ITEMS_LISTED) {
            let text = if count == 1 { name.to_string() } else { format!("{name} × {count}") };
            widgets::one_line(ui, RichText::new(text).color(item_colour(name, palette(ui))));
        }
    }
}
