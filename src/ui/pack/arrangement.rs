//! A pack's levels as a list: their order, their goals, and whether each is sound.

use std::ops::Range;
use std::sync::Arc;

use egui::{Button, CursorIcon, Frame, Margin, RichText, ScrollArea, Sense, Sides, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::documents::{self, ChosenBoard, ChosenLevel, OpenPack, PackChange, PackEdit};
use crate::model::Goal;
use crate::ui::cards::{Thumbnails, small_button};
use crate::ui::controls::Controls;
use crate::ui::owners::Owners;
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::type_scale::{LARGE, SMALL_GAP};
use crate::ui::widgets;

const PICTURE: egui::Vec2 = vec2(76.0, 50.0);
const PADDING: i8 = 5;

/// The index of the level that is being dragged.
struct Dragged(usize);

/// Returns the indices of the levels that are in sight.
pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    pack: &Arc<OpenPack>,
    owners: &Owners,
    thumbnails: &mut Thumbnails<usize>,
) -> Range<usize> {
    let height = PICTURE.y + 2.0 * (f32::from(PADDING) + 1.0);
    let list = Frame::new().inner_margin(Margin::symmetric(22, 6)).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            pack.summaries.len(),
            |ui, shown| {
                for level in shown.clone().filter_map(|index| pack.level(index)) {
                    let to = level.index();
                    let frame = widgets::card(ui).inner_margin(PADDING);
                    let row = frame.show(ui, |ui| {
                        ui.push_id(to, |ui| {
                            ui.horizontal(|ui| row(ui, controls, &level, owners, thumbnails))
                        })
                    });
                    if row.response.dnd_hover_payload::<Dragged>().is_some() {
                        widgets::focus_ring(
                            ui.painter(),
                            row.response.rect.shrink(3.0),
                            palette(ui),
                        );
                    }
                    if let Some(dragged) =
                        row.response.dnd_release_payload::<Dragged>().filter(|it| it.0 != to)
                    {
                        controls.request(change(PackChange::Move { from: dragged.0, to }));
                    }
                }
                shown
            },
        )
    });
    list.inner.inner
}

pub fn change(change: PackChange) -> Request {
    documents::DocumentRequest::from(PackEdit::Change(change)).into()
}

fn row(
    ui: &mut Ui,
    controls: &mut Controls,
    level: &ChosenLevel,
    owners: &Owners,
    thumbnails: &mut Thumbnails<usize>,
) {
    let (index, summary) = (level.index(), level.summary());
    let (picture, handle) = ui.allocate_exact_size(PICTURE, Sense::DRAG);
    thumbnails.paint(ui, picture, index, &level.level().board);
    handle
        .on_hover_cursor(CursorIcon::Grab)
        .on_hover_text("Drag to move it")
        .dnd_set_drag_payload(Dragged(index));
    let (symbol, verdict, colour) = match owners.level_checks.verdict(summary) {
        None => (icons::HOURGLASS, "Checking…", palette(ui).faint_text),
        Some(Ok(())) if let Goal::Beat { .. } = summary.goal => {
            (icons::CHECK_CIRCLE, "Ready to ride", palette(ui).exit)
        }
        Some(Ok(())) => (icons::CHECK_CIRCLE, "Proved winnable", palette(ui).exit),
        Some(Err(fault)) => (icons::X_CIRCLE, fault, palette(ui).error),
    };
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.add_space(SMALL_GAP);
            widgets::one_line(ui, RichText::new(summary.numbered_title(index)).size(LARGE));
            widgets::one_line(
                ui,
                RichText::new(format!("{symbol} {verdict}")).small().color(colour.solid()),
            );
        });
    };
    Sides::new().height(PICTURE.y).shrink_left().truncate().show(ui, words, |ui| {
        buttons(ui, controls, level);
        let origin =
            owners.library.listing().changed_origin(summary.key, &owners.settings.level_origins);
        if let Some(origin) = origin {
            let button = widgets::named(
                ui.add(widgets::primary(ui, "Take the change")),
                &format!("Take the change to {}", summary.title),
            );
            if button
                .on_hover_text(format!("{} has changed since it was added", origin.source.name()))
                .clicked()
            {
                controls.request(change(PackChange::Renew(vec![(index, origin.source.clone())])));
            }
        }
    });
}

/// Adds a level's buttons, from right to left.
fn buttons(ui: &mut Ui, controls: &mut Controls, level: &ChosenLevel) {
    let (from, title) = (level.index(), &level.summary().title);
    let moved = |to: Option<usize>| to.map(|to| change(PackChange::Move { from, to }));
    let edit = documents::DocumentRequest::Show(Box::new(ChosenBoard::of_level(level.clone())));
    for (icon, name, request) in [
        (icons::TRASH, format!("Take {title} out"), Some(change(PackChange::Remove(from)))),
        (
            icons::ARROW_DOWN,
            format!("Move {title} down"),
            moved(level.next().map(|next| next.index())),
        ),
        (icons::ARROW_UP, format!("Move {title} up"), moved(from.checked_sub(1))),
        (icons::PENCIL_SIMPLE, format!("Edit {title}"), Some(edit.into())),
        (icons::PLAY, format!("Play {title}"), Some(Request::PlayLevel(level.clone()))),
    ] {
        if ui.add_enabled_ui(request.is_some(), |ui| small_button(ui, icon, &name)).inner {
            controls.requests.extend(request);
        }
    }
    let goal = Button::new(level.summary().goal.label())
        .right_text(icons::FLAG)
        .min_size(vec2(150.0, 26.0));
    if widgets::named(ui.add(goal), &format!("The goal of {title}"))
        .on_hover_text("Set the goal")
        .clicked()
    {
        controls.request(Request::AskForGoal(level.clone()));
    }
}
