//! The odds over a round, as the replay's scrubber.

use egui::{Color32, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::bots::{MarkKind, Review};
use crate::palette::Palette;
use crate::rules::Game;
use crate::ui::theme::palette;
use crate::ui::type_scale::GAP;
use crate::ui::widgets;

const HEIGHT: f32 = 72.0;
/// A press within this many points of a mark jumps to that mark.
const SNAP: f32 = 5.0;

pub fn colour_of(kind: MarkKind, palette: &Palette) -> Color32 {
    match kind {
        MarkKind::Inaccuracy => palette.faint_text,
        MarkKind::Mistake => palette.warning,
        MarkKind::Blunder => palette.error,
    }
    .solid()
}

fn radius_of(kind: MarkKind) -> f32 {
    match kind {
        MarkKind::Inaccuracy => 2.5,
        MarkKind::Mistake => 3.75,
        MarkKind::Blunder => 5.0,
    }
}

/// Each team's colour with its odds at `tick`, and the kind of mark that each dot stands for.
pub fn legend(ui: &mut Ui, review: Option<&Review>, game: &Game, tick: usize) {
    let palette = palette(ui);
    let odds = review.and_then(|review| review.odds.get(tick));
    let key = |ui: &mut Ui| ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover()).0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        widgets::hint(ui, "Odds of winning");
        for seat in game.captains() {
            let share = odds.map(|odds| format!(" {:.0}%", 100.0 * odds[seat.index()]));
            let rect = key(ui);
            ui.painter().rect_filled(rect, 2, palette.rider(seat).faded(0.7));
            ui.small(game.team_title(seat) + &share.unwrap_or_default());
        }
        ui.add_space(GAP);
        for (kind, loss) in MarkKind::ALL.into_iter().rev() {
            let centre = key(ui).center();
            ui.painter().circle_filled(centre, radius_of(kind), colour_of(kind, palette));
            ui.small(kind.name())
                .on_hover_text(format!("It gives away {:.0}% or more", 100.0 * loss));
        }
    });
}

/// Each team has a band as high as its share. Returns the tick that is pressed.
pub fn show(
    ui: &mut Ui,
    review: Option<&Review>,
    game: &Game,
    tick: usize,
    last: usize,
) -> Option<usize> {
    let (outer, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, tick as f64, "The odds at each tick"));
    let rect = outer.shrink2(vec2(6.0, 4.0));
    let palette = palette(ui);
    let painter = ui.painter();
    let x = |tick: f32| rect.left() + rect.width() * (tick / last.max(1) as f32).clamp(0.0, 1.0);
    painter.rect_filled(rect, 0, palette.floor.solid());
    let teams = game.captains();
    let rows = Vec::from_iter(teams.clone().flat_map(|captain| game.teams().members(captain)));
    let judged = review.map_or(&[][..], |review| &review.odds);
    // However long the round, draw about one column for each point of the graph's width.
    let stride = (last / rect.width().max(1.0) as usize).max(1);
    let mut mesh = egui::Mesh::default();
    for (index, odds) in judged.iter().enumerate().step_by(stride) {
        let from = x(index as f32 - 0.5);
        let to = x((index + stride) as f32 - 0.5);
        let mut top = rect.top();
        for seat in teams.clone() {
            let bottom = top + rect.height() * odds[seat.index()];
            mesh.add_colored_rect(
                Rect::from_min_max(pos2(from, top), pos2(to, bottom)),
                palette.rider(seat).faded(0.42),
            );
            top = bottom;
        }
    }
    painter.add(mesh);
    if teams.count() == 2 {
        painter.extend(Shape::dashed_line(
            &[rect.left_center(), rect.right_center()],
            Stroke::new(1.0, palette.text.faded(0.3)),
            4.0,
            4.0,
        ));
    }
    let marks = review.into_iter().flat_map(|review| &review.marks);
    for mark in marks.clone() {
        // Each rider has a row of its own, in the order of the bands, and a ring of its colour.
        let row = rows.iter().position(|&seat| seat == mark.seat).unwrap_or_default();
        let y = rect.top() + 8.0 + (rect.height() - 16.0) * row as f32 / (rows.len() - 1) as f32;
        painter.circle(
            pos2(x(mark.tick as f32 - 1.0), y),
            radius_of(mark.kind),
            colour_of(mark.kind, palette),
            (1.5, palette.rider(mark.seat).solid()),
        );
    }
    painter.vline(x(tick as f32), outer.y_range(), (2.0, palette.text.solid()));

    let pointer = response.interact_pointer_pos()?.x;
    let before_marks = marks.map(|mark| mark.tick - 1).filter(|_| !response.dragged());
    let gap = |&tick: &usize| (x(tick as f32) - pointer).abs();
    let snapped =
        before_marks.filter(|tick| gap(tick) <= SNAP).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    snapped
        .or(Some((((pointer - rect.left()) / rect.width()).clamp(0.0, 1.0) * last as f32).round()
            as usize))
}
