//! The rows of the set-up: who rides, and by which rules.

use egui::{Slider, Ui};

use super::scoreboard::{driver_name, seat_badge};
use crate::model::{Board, BotLevel, Extras, Pace, Preset, Rank, Seat, counted};
use crate::play::Arena;
use crate::rules::{Driver, Rider, Scoring};
use crate::storage::{Rotation, Settings, Setup, Source};
use crate::ui::command::TronCommand;
use crate::ui::row_menu::{MenuRows, stepped};
use crate::ui::{key_sets, widgets};

const PACES: [(Pace, &str); 7] = [
    (Pace::TilesPerSecond(5), "relaxed"),
    (Pace::TilesPerSecond(8), "normal"),
    (Pace::TilesPerSecond(11), "brisk"),
    (Pace::TilesPerSecond(14), "fast"),
    (Pace::TilesPerSecond(24), "frantic"),
    (Pace::TilesPerSecond(40), "lightning"),
    (Pace::TurnByTurn, "turn by turn"),
];
/// How many of the boards that were picked for a match are named.
const MOST_NAMED: usize = 5;

pub fn rival(ui: &mut Ui, rows: &mut MenuRows, rank: Rank) {
    rows.command_with(ui, TronCommand::Rival, BotLevel::Rank(rank).name());
}

/// `rival` is the rank that is offered first.
pub fn riders(
    ui: &mut Ui,
    rows: &mut MenuRows,
    setup: &mut Setup,
    settings: &Settings,
    rival: Rank,
) {
    let has_room = !setup.has_program();
    for seat in Seat::first(setup.riders.len() + usize::from(has_room)) {
        rider(ui, rows, setup, seat, settings, rival);
        if let Some(Rider { driver: Driver::Bot(BotLevel::Rank(rank)), .. }) =
            setup.riders.get_mut(seat.index())
        {
            let value = format!("{} of {}", rank.number(), Rank::HIGHEST.number());
            let meaning = "Easy is rank 2, medium about 5, hard about 6, and the champion 10";
            *rank = rank
                .stepped(rows.choice(ui, &format!("Rank of rider {seat}"), &value, meaning) as i8);
        }
        if let Some(Rider { driver: Driver::External(command), .. }) =
            setup.riders.get_mut(seat.index())
        {
            let field =
                widgets::text_field(command, "python3 my-bot.py").desired_width(f32::INFINITY);
            widgets::named(ui.add(field), &format!("Command of rider {seat}"));
        }
    }
    let joining = |set| match key_sets::describe(settings, set..set + 1) {
        // The arrows move through this menu, so their set joins by its boost key.
        keys if keys == "arrows" => {
            format!("{} for the arrows", key_sets::describe_boost(settings, set..set + 1))
        }
        keys => keys,
    };
    let free = Vec::from_iter(setup.free_key_sets().map(joining));
    if !free.is_empty() && has_room {
        widgets::hint(ui, format!("Join by pressing {}", free.join(", or ")));
    }
}

fn rider(
    ui: &mut Ui,
    rows: &mut MenuRows,
    setup: &mut Setup,
    seat: Seat,
    settings: &Settings,
    rival: Rank,
) {
    let sets = setup.key_sets();
    let driver = setup.riders.get(seat.index()).map(|rider| rider.driver.clone());
    let value = match &driver {
        None => "nobody".into(),
        Some(Driver::Human) => {
            format!(
                "{}  {}",
                egui_phosphor::regular::USER,
                key_sets::describe_steering(settings, seat, &setup.riders[seat.index()], sets)
            )
        }
        Some(other) => driver_name(other),
    };
    let head = |ui: &mut Ui| {
        seat_badge(ui, seat);
        if let Some(rider) = setup.riders.get_mut(seat.index()) {
            let unnamed = Rider::new(rider.driver.clone()).title(seat);
            let name = widgets::name_field(&mut rider.name, &unnamed)
                .desired_width(ui.available_width() - 4.0);
            widgets::leave_by_arrows(&widgets::named(
                ui.add(name),
                &format!("Name of rider {seat}"),
            ));
        }
    };
    let step =
        rows.choice_after(ui, &format!("Rider {seat}"), head, &value, "Who steers this rider");

    let mut options = setup.choices_for(seat, rival);
    if let Some(here) = options.iter().position(|option| *option == driver).filter(|_| step != 0) {
        setup.set_driver(seat, options.swap_remove(stepped(here, step, options.len())));
    }
}

pub fn rules(
    ui: &mut Ui,
    rows: &mut MenuRows,
    setup: &mut Setup,
    board: &Board,
    picked: Option<&[Source]>,
) {
    if setup.has_program() {
        widgets::hint(ui, "A program plays by the classic rules.");
        rows.switch(
            ui,
            "Wait for it",
            &mut setup.waits_for_programs,
            "The clock stops until it answers, for up to a minute a move",
        );
    } else {
        preset(ui, rows, setup);
    }
    let offered = Arena::offers(board, setup);
    if offered.fog {
        rows.switch(ui, "Fog", &mut setup.fog, "Hidden tiles stay covered until a rider sees them");
    }
    if offered.race {
        rows.switch(ui, "Race", &mut setup.race, "The first to enter an Exit wins");
    }
    speed_and_length(ui, rows, setup);
    if let Some(picked) = picked {
        let mut names = Vec::from_iter(picked.iter().take(MOST_NAMED).map(Source::name));
        names.extend(
            (picked.len() > MOST_NAMED).then(|| format!("and {} more", picked.len() - MOST_NAMED)),
        );
        return widgets::hint(ui, format!("The rounds go through {}.", names.join(", ")));
    }
    let rotations = [
        (Rotation::SameBoard, "on this board"),
        (Rotation::ArenasInTurn, "on each arena in turn"),
        (Rotation::FreshArenas, "on fresh arenas"),
    ];
    rows.one_of(
        ui,
        "Later rounds",
        &mut setup.rotation,
        &rotations,
        "The score is kept from board to board",
    );
}

pub fn preset(ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup) {
    let presets = Preset::ALL.map(|preset| (Extras::from(preset), preset.name()));
    let meaning = meaning_of(setup.extras);
    rows.one_of(ui, "Rules", &mut setup.extras, &presets, meaning);
    widgets::hint(ui, meaning_of(setup.extras));
}

pub fn speed_and_length(ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup) {
    rows.one_of(
        ui,
        "Speed",
        &mut setup.pace,
        &PACES,
        "More rules has any number of tiles a second",
    );
    let goal = match setup.goal() {
        (Scoring::Wins, wins) => counted(wins as usize, "win"),
        (Scoring::Outlived, points) => format!("{points} points"),
    };
    let step = rows.choice(ui, "First to", &goal, "How long the match is");
    if step != 0 {
        setup.step_first_to(step);
    }
}

pub fn more_rules(ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup, board: &Board) {
    let offered = Arena::offers(board, setup).extras();
    let extras = &mut setup.extras;
    for (is_offered, is_on, name, meaning) in [
        (
            offered.walled_in,
            &mut extras.walled_in,
            "Walled in",
            "Once riders are apart for good, clearly more room wins",
        ),
        (
            offered.boost,
            &mut extras.boost,
            "Boost",
            "A held key gives extra steps, from a charge that refills",
        ),
        (
            offered.closing,
            &mut extras.closing,
            "Closing walls",
            "After a while they move in from the edge",
        ),
        (
            offered.vanishing,
            &mut extras.vanishing,
            "Wrecks vanish",
            "A crashed rider and its trail are soon gone",
        ),
    ] {
        if is_offered {
            rows.switch(ui, name, is_on, meaning);
        }
    }
    if setup.teams().captains(setup.riders.len()).count() > 2 {
        let options =
            [(Scoring::Wins, "for a win"), (Scoring::Outlived, "for each rival outlived")];
        rows.one_of(
            ui,
            "A point",
            &mut setup.scoring,
            &options,
            "A win is then worth a point for each rival",
        );
    }
    if let Pace::TilesPerSecond(speed) = &mut setup.pace {
        ui.add(Slider::new(speed, Pace::SPEEDS).text("Tiles a second"));
    }
}

fn meaning_of(extras: Extras) -> &'static str {
    match extras.preset() {
        Some(Preset::Classic) => "The last one riding wins.",
        Some(Preset::Quick) => "Once walled apart, clearly more room wins at once.",
        Some(Preset::Arcade) => "Quick, with boost, closing walls and vanishing wrecks.",
        None => "As switched under More rules.",
    }
}
