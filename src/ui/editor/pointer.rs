//! The pointer on the board: strokes, panning and zooming.

use egui::{Context, CursorIcon, Event, Key, PointerButton, Pos2, Response, Ui};

use super::tab_view::TabView;
use crate::editor::{Edit, Press, Tab, TabId, Toolbox};
use crate::error::Result;
use crate::model::Pos;
use crate::ui::canvas::Canvas;
use crate::ui::controls::Controls;

/// A press this soon after a click on something else, and this near, is half of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
const DOUBLE_CLICK_POINTS: f32 = 4.0;

#[derive(Default)]
pub struct Pointer {
    /// The button that is drawing, and the tab that it draws on.
    stroke: Option<(PointerButton, TabId)>,
    hovered: Option<Pos>,
    is_keyboard_in_use: bool,
    click_elsewhere: Option<(Pos2, f64)>,
}

pub fn press(ui: &Ui, erases: bool) -> Press {
    Press { erases, joins: ui.input(|input| input.modifiers.shift) }
}

fn is_space_held(ctx: &Context) -> bool {
    ctx.input(|input| input.key_down(Key::Space)) && !ctx.text_edit_focused()
}

pub fn navigate(ui: &Ui, response: &Response, view: &mut TabView) {
    let is_space_held = is_space_held(ui.ctx());
    if response.dragged_by(PointerButton::Middle) || (is_space_held && response.dragged()) {
        view.move_camera(|camera| camera.panned(response.drag_delta()));
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if is_space_held && response.hovered() {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    if let Some(point) = response.hover_pos() {
        let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        if zoom != 1.0 {
            view.zoom(zoom, point - response.rect.center());
        }
        view.move_camera(|camera| camera.panned(scroll));
    }
}

impl Pointer {
    /// The tile that the next use of the tool would act on.
    pub fn aim(&self, tab: &Tab) -> Option<Pos> {
        let at_cursor = self.is_keyboard_in_use || (tab.is_pasting() && self.hovered.is_none());
        if at_cursor { Some(tab.cursor()) } else { self.hovered }
    }

    pub fn is_keyboard_in_use(&self) -> bool {
        self.is_keyboard_in_use
    }

    pub fn hand_over_to_keys(&mut self) {
        self.is_keyboard_in_use = true;
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn note_clicks_elsewhere(&mut self, ctx: &Context) {
        let click = ctx.input(|input| {
            Some((input.pointer.interact_pos()?, input.time)).filter(|_| input.pointer.any_click())
        });
        self.click_elsewhere = click.or(self.click_elsewhere);
    }

    pub fn end_stroke(&mut self, controls: &mut Controls) {
        if let Some((_, tab)) = self.stroke.take() {
            controls.edit(tab, Edit::Release);
        }
    }

    /// Reads the raw pointer events, because egui's drags begin late and skip positions.
    pub fn use_tool(
        &mut self,
        ctx: &Context,
        controls: &mut Controls,
        canvas: &Canvas,
        tab: &mut Tab,
        toolbox: &mut Toolbox,
    ) -> Result<()> {
        let (events, now, hover) =
            ctx.input(|input| (input.events.clone(), input.time, input.pointer.hover_pos()));
        let is_ours = |point| {
            canvas.rect.contains(point) && ctx.layer_id_at(point) == Some(canvas.painter.layer_id())
        };
        self.hovered = hover
            .filter(|&point| is_ours(point) && !is_space_held(ctx))
            .map(|point| canvas.tile_at(point));
        self.stroke.take_if(|(_, id)| *id != tab.id);
        for event in events {
            match (event, self.stroke) {
                (
                    Event::PointerButton {
                        pos,
                        button: button @ (PointerButton::Primary | PointerButton::Secondary),
                        pressed: true,
                        modifiers,
                    },
                    None,
                ) if is_ours(pos) && !is_space_held(ctx) && !self.is_second_click(pos, now) => {
                    self.stroke = Some((button, tab.id));
                    self.is_keyboard_in_use = false;
                    let press = Press {
                        erases: button == PointerButton::Secondary,
                        joins: modifiers.shift,
                    };
                    tab.press(toolbox, canvas.tile_at(pos), press)?;
                }
                (Event::PointerMoved(pos), Some(_)) if tab.drag_extent().is_some() => {
                    tab.drag(canvas.tile_at(pos))?
                }
                (Event::PointerMoved(_), None) => {
                    self.is_keyboard_in_use &= tab.drag_extent().is_some()
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Some((held, _)))
                    if button == held =>
                {
                    if tab.drag_extent().is_some() {
                        tab.drag(canvas.tile_at(pos))?;
                    }
                    self.end_stroke(controls);
                }
                // A release that happens outside the window may never be reported.
                (Event::PointerGone | Event::WindowFocused(false), Some(_)) => {
                    self.end_stroke(controls)
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn is_second_click(&self, point: Pos2, now: f64) -> bool {
        self.click_elsewhere.is_some_and(|(at, time)| {
            now - time < DOUBLE_CLICK_SECONDS && at.distance(point) < DOUBLE_CLICK_POINTS
        })
    }
}
