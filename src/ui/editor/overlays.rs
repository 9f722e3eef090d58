//! What the editor draws over a board: previews, mirror axes, the selection and the cursor.

use egui::{Color32, Mesh, Rect, Shape, Stroke, Vec2, vec2};

use crate::editor::{Effect, Ink, Preview, Tab, Tool, Toolbox, next_portal};
use crate::model::{Area, Grid, Item, LiveItem, Mirror, Pos, Size, Span};
use crate::ui::canvas::markers::{item_colour, paint_text};
use crate::ui::canvas::{Canvas, middle, signs};

pub fn paint(
    canvas: &Canvas,
    tab: &Tab,
    toolbox: &Toolbox,
    preview: Option<&Preview>,
    is_keyboard_in_use: bool,
) {
    let (size, accent) = (tab.grid().size(), canvas.palette.accent);
    axes(canvas, size, tab.mirror());
    match preview {
        Some(Preview::Paint { spans, spared, effect }) => {
            footprint(canvas, spans, footprint_colour(canvas, toolbox, effect));
            footprint(canvas, spared, canvas.palette.text.faded(0.08));
        }
        Some(Preview::Paste(_, area) | Preview::Carried { to: area, .. }) if tab.is_pasting() => {
            for image in tab.mirror().areas(*area, size) {
                canvas.outline(image, 1.5, accent.solid());
            }
        }
        _ => {}
    }
    if let Some(area) = tab.selection() {
        let rect = canvas.area_rect(area).intersect(canvas.rect.expand(4.0));
        for image in tab.mirror().areas(area, size) {
            canvas.painter.rect_filled(canvas.area_rect(image), 0, accent.faded(0.1));
        }
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        canvas.painter.extend(Shape::dashed_line(
            &corners,
            Stroke::new(1.5, accent.solid()),
            6.0,
            4.0,
        ));
    }
    let (width, opacity) = if is_keyboard_in_use { (2.5, 1.0) } else { (1.0, 0.45) };
    canvas.outline(
        Area::between(tab.cursor(), tab.cursor()),
        width,
        canvas.palette.text.faded(opacity),
    );
}

/// Draws at `aim` what the preview's tint cannot show: the sign of the item to be placed, or
/// whether the next stroke hides or reveals.
pub fn sign_in_hand(canvas: &Canvas, grid: &Grid, aim: Pos, effect: &Effect) {
    let item = match effect {
        Effect::Add(Ink::Portal) => next_portal(grid),
        Effect::Add(ink) => ink.live_item(),
        _ => None,
    };
    if let Some(item) = item.filter(|_| LiveItem::among(grid.names_at(aim)).next().is_none()) {
        let centre = canvas.point(middle(aim));
        let side = canvas.tile.max(14.0);
        canvas.painter.extend(signs::shapes(
            item.row().sign.clone(),
            item,
            centre,
            side,
            canvas.palette,
        ));
    }
    let sign = match effect {
        Effect::Add(Ink::Visibility) => egui_phosphor::regular::EYE_SLASH,
        Effect::Remove(Ink::Visibility) => egui_phosphor::regular::EYE,
        _ => return,
    };
    let tile = canvas.area_rect(Span::of(aim).area());
    let font = egui::FontId::proportional((0.6 * tile.width()).clamp(14.0, 32.0).round());
    paint_text(canvas, tile.center(), sign, font, canvas.palette.text.solid());
}

fn footprint_colour(canvas: &Canvas, toolbox: &Toolbox, effect: &Effect) -> Color32 {
    let palette = canvas.palette;
    let colour = match effect {
        Effect::Remove(Ink::Visibility) => palette.text.faded(0.5),
        Effect::Remove(_) | Effect::Clear => palette.error.solid(),
        Effect::Add(Ink::Visibility) => palette.hatch.solid(),
        // Faint, so that the sign shows on it.
        Effect::Add(Ink::Portal) => palette.text.faded(0.3),
        Effect::Add(ink) if ink.live_item().is_some() => palette.text.faded(0.3),
        Effect::Add(Ink::Item(Item::Obstacle)) => palette.obstacle_edge.solid(),
        Effect::Add(Ink::Item(Item::Exit)) => palette.exit.solid(),
        Effect::Add(Ink::Item(Item::Start(seat))) => palette.rider(*seat).solid(),
        Effect::Add(Ink::Item(Item::Named(name))) => item_colour(name, palette),
    };
    colour.gamma_multiply(if toolbox.tool == Tool::Fill { 0.3 } else { 0.5 })
}

fn footprint(canvas: &Canvas, spans: &[Span], colour: Color32) {
    let mut mesh = Mesh::default();
    for span in spans {
        // Where tiles are smaller than pixels, a thin line would fall between them.
        let rect = canvas.area_rect(span.area());
        let size = rect.size().max(Vec2::splat(canvas.hairline()));
        mesh.add_colored_rect(Rect::from_min_size(rect.min, size), colour);
    }
    canvas.painter.add(mesh);
}

fn axes(canvas: &Canvas, size: Size, mirror: Mirror) {
    let board = canvas.area_rect(size.area());
    let centre = board.center();
    let seen = board.expand(10.0).intersect(canvas.rect);
    let stroke = Stroke::new(1.0, canvas.palette.accent.faded(0.7));
    let dashes =
        |ends: [egui::Pos2; 2]| canvas.painter.extend(Shape::dashed_line(&ends, stroke, 8.0, 6.0));
    if matches!(mirror, Mirror::LeftRight | Mirror::Both | Mirror::QuarterTurn) {
        dashes([egui::pos2(centre.x, seen.top()), egui::pos2(centre.x, seen.bottom())]);
    }
    if matches!(mirror, Mirror::TopBottom | Mirror::Both | Mirror::QuarterTurn) {
        dashes([egui::pos2(seen.left(), centre.y), egui::pos2(seen.right(), centre.y)]);
    }
    if matches!(mirror, Mirror::HalfTurn | Mirror::QuarterTurn) {
        canvas.painter.circle_stroke(centre, 9.0, stroke);
        for arm in [vec2(14.0, 0.0), vec2(0.0, 14.0)] {
            canvas.painter.line_segment([centre - arm, centre + arm], stroke);
        }
    }
}
