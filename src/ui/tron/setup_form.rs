//! The choices that start a match.

use std::mem::discriminant;

use egui::{Button, Checkbox, ComboBox, DragValue, Slider, Ui};
use egui_phosphor::regular as icons;

use super::scoreboard::{driver_name, seat_badge};
use crate::model::{Board, Seat};
use crate::play::Arena;
use crate::rules::{Driver, Level, Pace, Rider};
use crate::storage::Setup;
use crate::ui::widgets;

const PACES: [(&str, Pace); 6] = [
    ("Relaxed", Pace::TilesPerSecond(5)),
    ("Normal", Pace::TilesPerSecond(8)),
    ("Fast", Pace::TilesPerSecond(14)),
    ("Frantic", Pace::TilesPerSecond(24)),
    ("Lightning", Pace::TilesPerSecond(40)),
    ("Turn by turn", Pace::TurnByTurn),
];

pub fn show(ui: &mut Ui, setup: &mut Setup, board: &Board) {
    widgets::section(ui, "Riders");
    riders(ui, &mut setup.riders);
    if setup.riders.iter().any(|rider| rider.driver.is_external()) {
        ui.checkbox(&mut setup.waits_for_programs, "Wait for a slow program")
            .on_hover_text("The clock stops until it answers, for up to a minute a move");
    }
    widgets::section(ui, "Speed");
    pace(ui, &mut setup.pace);
    widgets::section(ui, "Rules");
    let offered = Arena::offers(board, setup);
    ui.horizontal(|ui| {
        let label = ui.label("First to");
        ui.add(DragValue::new(&mut setup.first_to).range(1..=99).speed(0.05)).labelled_by(label.id);
        ui.add_space(10.0);
        rule(
            ui,
            "Fog",
            &mut setup.fog,
            offered.fog,
            "Hidden tiles stay covered until a rider sees them",
            "hidden tiles",
        );
        rule(
            ui,
            "Race",
            &mut setup.race,
            offered.race,
            "The first to enter an Exit wins",
            "an Exit",
        );
    });
}

fn rule(ui: &mut Ui, name: &str, is_on: &mut bool, is_offered: bool, meaning: &str, needs: &str) {
    let mut never = false;
    ui.add_enabled(is_offered, Checkbox::new(if is_offered { is_on } else { &mut never }, name))
        .on_hover_text(meaning)
        .on_disabled_hover_text(format!(
            "{meaning}. It needs a board with {needs}, and no program among the riders."
        ));
}

fn riders(ui: &mut Ui, riders: &mut Vec<Rider>) {
    let (count, mut leaving) = (riders.len(), None);
    let has_program = riders.iter().any(|rider| rider.driver.is_external());
    for (rider, seat) in riders.iter_mut().zip(Seat::ALL) {
        ui.horizontal(|ui| {
            seat_badge(ui, seat);
            let unnamed = Rider::new(rider.driver.clone()).title(seat);
            let name =
                widgets::text_field(&mut rider.name, &unnamed).char_limit(24).desired_width(104.0);
            widgets::named(ui.add(name), &format!("Name of rider {seat}"));
            driver(ui, &mut rider.driver, seat, count == 2);
            let remove = Button::new(icons::X).frame_when_inactive(false);
            if count > 2
                && widgets::named(ui.add(remove), &format!("Remove rider {seat}"))
                    .on_hover_text("Remove")
                    .clicked()
            {
                leaving = Some(seat);
            }
        });
        if let Driver::External(command) = &mut rider.driver {
            let field =
                widgets::text_field(command, "python3 my-bot.py").desired_width(f32::INFINITY);
            widgets::named(ui.add(field), &format!("Command of rider {seat}"));
        }
    }
    if let Some(seat) = leaving {
        riders.remove(seat.index());
    }
    if count < Seat::COUNT {
        let add =
            ui.add_enabled(!has_program, Button::new(format!("{}  Add a rider", icons::PLUS)));
        if widgets::named(add, "Add a rider")
            .on_disabled_hover_text("A program plays only in a game of two")
            .clicked()
        {
            riders.push(Rider::new(Driver::Bot(Level::Medium)));
        }
    }
}

fn driver(ui: &mut Ui, driver: &mut Driver, seat: Seat, allows_program: bool) {
    let program = allows_program.then(|| Driver::External(String::new()));
    let list = ComboBox::from_id_salt(seat)
        .width(122.0)
        .selected_text(driver_name(driver))
        .show_ui(ui, |ui| {
            for choice in
                [Driver::Human].into_iter().chain(Level::ALL.map(Driver::Bot)).chain(program)
            {
                let is_chosen = *driver == choice
                    || (choice.is_external() && discriminant(driver) == discriminant(&choice));
                if ui.selectable_label(is_chosen, driver_name(&choice)).clicked() && !is_chosen {
                    *driver = choice;
                }
            }
        });
    widgets::named(list.response, &format!("Who steers rider {seat}"));
}

fn pace(ui: &mut Ui, pace: &mut Pace) {
    ui.horizontal(|ui| {
        let name =
            PACES.iter().find(|(_, preset)| preset == pace).map_or("Custom", |(name, _)| name);
        let list =
            ComboBox::from_id_salt("pace").width(110.0).selected_text(name).show_ui(ui, |ui| {
                for (name, preset) in PACES {
                    ui.selectable_value(pace, preset, name);
                }
            });
        widgets::named(list.response, "Speed preset");
        match pace {
            Pace::TilesPerSecond(speed) => {
                let slider = ui.add(Slider::new(speed, Pace::SPEEDS).suffix(" /s"));
                widgets::named(slider, "Tiles a second").on_hover_text("Tiles a second");
            }
            Pace::TurnByTurn => widgets::hint(ui, "Each step waits for every person."),
        }
    });
}
