use egui::{Button, Context, Event, Frame, Key, Panel, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use super::key_table::KeyTable;
use super::rider_form::{self, RiderForm};
use super::setup_form;
use crate::documents::{DocumentRequest, Purpose};
use crate::model::{Keys, Seat};
use crate::play::{DraftBoard, Matches, Resumable, SetupDraft};
use crate::storage::{Settings, Setup};
use crate::ui::canvas::{self, BoardArt, Canvas, DrawOptions, markers};
use crate::ui::command::{AppCommand, Command, TronCommand, View};
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::row_menu::{Menu, MenuRows};
use crate::ui::type_scale::{LARGE, SMALL_GAP};
use crate::ui::{kept_menus, key_sets, widgets};

#[derive(Default)]
pub struct SetupScreen {
    pub key_table: KeyTable,
    art: BoardArt,
    menu: Menu,
    shows_more: bool,
    rider_form: RiderForm,
}

impl SetupScreen {
    /// Returns whether `event` was for rebinding, for the menu, or somebody's own key to join with.
    pub fn take_key(
        &mut self,
        ctx: &Context,
        event: &Event,
        controls: &mut Controls,
        setup: &mut Setup,
        settings: &mut Settings,
    ) -> bool {
        if self.key_table.take_key(event, controls, setup.key_sets(), settings)
            || self.menu.take_key(ctx, event)
        {
            return true;
        }
        if matches!(event, Event::Key { key: Key::Escape, pressed: true, repeat: false, .. }) {
            let has_match = controls.state(TronCommand::BackToMatch).is_enabled;
            controls.request(if has_match {
                Command::from(TronCommand::BackToMatch)
            } else {
                AppCommand::Show(View::Library).into()
            });
            return true;
        }
        let is_ours = key_sets::physical_press(event).is_some() && !canvas::is_focus_elsewhere(ctx);
        key_sets::action(settings, event)
            .filter(|_| is_ours)
            .map(|action| setup.join(action.set))
            .is_some()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        matches: &Matches,
        settings: &Settings,
    ) {
        widgets::side_panel(ui, Panel::left("set-up"), 330.0, |ui| {
            self.choices(ui, controls, matches, settings);
        });
        widgets::backdrop(ui, |ui| {
            Frame::new().inner_margin(14).show(ui, |ui| {
                widgets::one_line(ui, RichText::new(label_of(&matches.draft)).heading());
                widgets::notes(ui, &matches.draft.board().board.details);
                board_choice(ui, controls);
                if let Some(summary) = rider_form::summary(&matches.draft.setup) {
                    ui.colored_label(ui.visuals().warn_fg_color, summary);
                }
                self.board_preview(ui, controls, &matches.draft, settings);
            });
        });
    }

    fn choices(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        matches: &Matches,
        settings: &Settings,
    ) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let (draft, shows_more) = (&matches.draft, &mut self.shows_more);
        let (mut setup, mut changed) = (draft.setup.clone(), settings.clone());
        // The changed set-up is inserted here, ahead of any request that starts the match.
        let first_request = controls.requests.len();
        self.menu.show(ui, controls, |ui, rows| {
            start_buttons(ui, rows, matches);
            ui.add_space(SMALL_GAP);
            let hint = "The left and right arrows go through the library";
            let step = rows.choice(ui, "Board", &label_of(draft), hint);
            match (step != 0).then(|| draft.step(step > 0)).flatten() {
                Some(DraftBoard::Listed(entry)) => {
                    rows.controls.request(DocumentRequest::Use(entry.source.clone(), Purpose::Ride))
                }
                Some(DraftBoard::Unlisted(board)) => {
                    rows.controls.request(Request::Choose(Box::new(board.clone())))
                }
                None => {}
            }
            let board = &draft.board().board;
            setup_form::riders(ui, rows, &mut setup, settings, draft.rival);
            let picked = draft.playlist.as_ref().map(|playlist| &playlist.sources[..]);
            setup_form::rules(ui, rows, &mut setup, board, picked);
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 4.0;
                ui.allocate_ui(vec2(0.4 * ui.available_width(), 28.0), |ui| {
                    rows.command(ui, TronCommand::RandomArena)
                });
                setup_form::rival(ui, rows, draft.rival);
            });
            rows.fold(ui, "More rules", shows_more);
            if *shows_more {
                setup_form::more_rules(ui, rows, &mut setup, board);
            }
            self.rider_form.for_a_match(ui, rows, &mut setup, &mut changed);
            ui.columns_const(|[left, right]| {
                rows.command(left, AppCommand::Show(View::Cup));
                rows.command(right, AppCommand::Show(View::Standings));
            });
        });
        ui.collapsing("Keys", |ui| self.key_table.show(ui, &mut changed));
        if setup != draft.setup {
            controls.requests.insert(first_request, Request::ChangeSetup(Box::new(setup)));
        }
        controls.change_settings(settings, changed);
        let current = matches.undecided().map(|current| current.id);
        let others = matches.unfinished.all().filter(|kept| Some(kept.id) != current);
        kept_menus::unfinished(
            ui,
            controls,
            "Continue an earlier match",
            others.map(Resumable::Match),
        );
    }

    fn board_preview(
        &mut self,
        ui: &mut Ui,
        controls: &Controls,
        draft: &SetupDraft,
        settings: &Settings,
    ) {
        let size = draft.board().board.grid.size();
        let arena = draft.arena(draft.setup.riders.len());
        match arena {
            None => ui.weak("Placing the riders…"),
            Some(Err(cause)) => ui.colored_label(ui.visuals().error_fg_color, cause.to_string()),
            Some(Ok(arena)) if arena.is_fair(draft.setup.race) => {
                ui.weak(format!("{size}  ·  even territory"))
            }
            Some(Ok(arena)) if arena.is_fair(false) => {
                ui.weak(format!("{size}  ·  an uneven race, so the starts rotate between rounds"))
            }
            Some(Ok(arena)) => ui.weak(format!(
                "{size}  ·  uneven starts ({}), so they rotate between rounds",
                arena.territory.ratio()
            )),
        };
        let mut tiles = draft.board().board.grid.clone();
        for seat in Seat::ALL {
            tiles.move_start(seat, None);
        }
        let rect =
            canvas::surface(ui, controls, &format!("Tron set-up. {}", self.menu.description)).rect;
        let canvas = Canvas::fitted(ui, rect, size);
        self.art.paint(
            &canvas,
            &tiles,
            DrawOptions::playing(&draft.board().board.details, settings.grid_lines, Keys::NONE),
        );
        for (&start, seat) in
            arena.into_iter().flatten().flat_map(|arena| &arena.starts).zip(Seat::ALL)
        {
            markers::paint_start(&canvas, start, seat);
        }
    }
}

fn label_of(draft: &SetupDraft) -> String {
    draft.listing.label_of(&draft.board().title, draft.board().file.as_deref())
}

fn board_choice(ui: &mut Ui, controls: &mut Controls) {
    ui.horizontal_wrapped(|ui| {
        if widgets::named(
            ui.button(format!("{}  Another board…", icons::SQUARES_FOUR)),
            "Another board",
        )
        .clicked()
        {
            controls.request(Request::AskForAnotherBoard);
        }
        controls.button(ui, TronCommand::EditBoard);
    });
}

fn start_buttons(ui: &mut Ui, rows: &mut MenuRows, matches: &Matches) {
    let standing = matches.undecided().map(|current| (current.game().score(), &current.plan.board));
    if let Some((score, chosen)) = &standing {
        widgets::one_line(ui, RichText::new(format!("{score} on {}", chosen.title)).weak());
        rows.command(ui, TronCommand::BackToMatch);
    }
    ui.columns_const(|[left, right]| {
        for (ui, command, note) in [
            (left, TronCommand::OnePlayer, "against easy, first to 3"),
            (right, TronCommand::TwoPlayers, "one keyboard, first to 3"),
        ] {
            ui.vertical_centered_justified(|ui| {
                let caption = RichText::new(Command::from(command).spec().caption()).size(LARGE);
                rows.custom(ui, command.into(), Button::new(caption).min_size(vec2(0.0, 38.0)));
                widgets::hint(ui, note);
            });
        }
    });
    match standing.filter(|_| matches.can_move_on()) {
        Some((score, _)) => {
            rows.main(ui, TronCommand::Go, &format!("Go on here at {score}"));
            rows.command(ui, TronCommand::NewMatch);
        }
        None if matches.scored().is_some() => rows.main(ui, TronCommand::Go, "Start a new match"),
        None => rows.main(ui, TronCommand::Go, "Start"),
    }
}
