//! The rows for riding with friends: teams, handicaps, and each rider's name, keys and colour.

use egui::Ui;

use crate::model::Seat;
use crate::rules::{Rider, Teams};
use crate::storage::{RiderName, Settings, Setup};
use crate::ui::row_menu::{MenuRows, stepped};
use crate::ui::{key_sets, widgets};

const COLOURS: [&str; Seat::COUNT] = ["cyan", "orange", "violet", "gold"];
const RESCUES: [u8; 7] = [0, 1, 2, 3, 5, 10, 99];
const BOOST_STEPS: [u8; 5] = [0, 4, 8, 16, 32];

/// A folded section, which shows one rider at a time.
#[derive(Default)]
pub struct RiderForm {
    is_open: bool,
    /// The index of the rider that is shown.
    shown: usize,
}

impl RiderForm {
    pub fn for_a_match(
        &mut self,
        ui: &mut Ui,
        rows: &mut MenuRows,
        setup: &mut Setup,
        settings: &mut Settings,
    ) {
        rows.fold(ui, "Teams, handicaps and names", &mut self.is_open);
        if !self.is_open {
            return;
        }
        teams(ui, rows, setup);
        self.handicaps(ui, rows, setup);
        if let Some(seat) = Seat::new(self.shown) {
            name(ui, rows, setup, seat);
            own_choices(ui, rows, setup, seat, settings);
        }
    }

    pub fn for_a_cup(&mut self, ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup) {
        rows.fold(ui, "Handicaps", &mut self.is_open);
        if self.is_open {
            self.handicaps(ui, rows, setup);
        }
    }

    fn handicaps(&mut self, ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup) {
        let meaning = "For each point behind, a rider gets a rescue and some boost";
        rows.switch(ui, "Even the match", &mut setup.is_evened, meaning);
        if setup.is_evened {
            widgets::hint(ui, format!("{meaning}."));
        }
        let count = setup.riders.len();
        self.shown = self.shown.min(count - 1);
        let who = format!("{}: {}", self.shown + 1, title(setup, self.shown));
        let step = rows.choice(ui, "Just for rider", &who, "The rows below are for this rider");
        self.shown = stepped(self.shown, step, count);

        let most = setup.most_head_start();
        let points = Vec::from_iter(0..=most);
        let Rider { driver, handicap, .. } = &mut setup.riders[self.shown];
        handicap.head_start = handicap.head_start.min(most);
        rows.amount(
            ui,
            "Head start",
            &mut handicap.head_start,
            &points,
            "point",
            "The points to begin a match with",
        );
        if driver.is_human() {
            let meaning = "So often in a round, a turn is made for them just before a crash";
            rows.amount(ui, "Rescues", &mut handicap.rescues, &RESCUES, "turn", meaning);
            widgets::hint(ui, "A rescue turns a rider away just before a crash.");
        }
        let meaning = "Steps of boost beyond everybody's, also where the rules give none";
        rows.amount(ui, "More boost", &mut handicap.boost, &BOOST_STEPS, "step", meaning);
    }
}

fn title(setup: &Setup, index: usize) -> RiderName {
    RiderName::of_all(&setup.riders).swap_remove(index)
}

/// The teams and the handicaps in words, if there are any.
pub fn summary(setup: &Setup) -> Option<String> {
    let teams = Some(setup.teams()).filter(|teams| !teams.is_none());
    let mut parts =
        Vec::from_iter(teams.map(|it| format!("Teams: {}", it.describe(setup.riders.len()))));
    parts.extend(setup.is_evened.then(|| "Whoever trails gets help".into()));
    for (index, rider) in setup.riders.iter().enumerate().filter(|(_, it)| !it.handicap.is_none()) {
        parts.push(format!("{}: {}", title(setup, index), rider.handicap.describe()));
    }
    (!parts.is_empty()).then(|| parts.join(". ") + ".")
}

fn teams(ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup) {
    let (riders, current) = (setup.riders.len(), setup.teams());
    if riders == 2 {
        return widgets::hint(ui, "Teams need three or four riders.");
    }
    let value = if current.is_none() { "none".into() } else { current.describe(riders) };
    let step = rows.choice(ui, "Teams", &value, "The last team with a rider left wins the round");
    let all = Teams::all_for(riders);
    if let Some(here) = all.iter().position(|&teams| teams == current).filter(|_| step != 0) {
        setup.teams = all[stepped(here, step, all.len())];
    }
}

fn name(ui: &mut Ui, rows: &mut MenuRows, setup: &mut Setup, seat: Seat) {
    let step = rows.name(ui, "Name", &mut setup.riders[seat.index()].name, "none: Enter types one");
    if step != 0 && setup.riders[seat.index()].driver.is_human() {
        let mut names = setup.names_for(seat.index());
        let own = &mut setup.riders[seat.index()].name;
        let here = names.iter().position(|name| name.is(own)).unwrap_or(names.len() - 1);
        *own = names.swap_remove(stepped(here, step, names.len())).to_string();
    }
}

/// The rows for a rider's colour, key set and steering, which are remembered with the name.
fn own_choices(
    ui: &mut Ui,
    rows: &mut MenuRows,
    setup: &mut Setup,
    seat: Seat,
    settings: &mut Settings,
) {
    let colours = settings.colours(&setup.riders);
    let meaning = "Those of other named riders are left out. A team has its first rider's";
    let step = rows.choice(ui, "Colour", COLOURS[colours[seat.index()]], meaning);
    if step != 0 {
        settings.step_colour(&setup.riders, seat, step);
    }
    let sets = setup.key_sets();
    let Some(set) = sets.of(seat).next() else { return };
    let keys = key_sets::describe(settings, set..set + 1);
    let step = rows.choice(ui, "Key set", &keys, "If all four are in use, two riders swap");
    if step != 0 {
        setup.step_keys(seat, step);
    }
    let rider = &setup.riders[seat.index()];
    let options = [(false, "four keys"), (true, "two keys: left, right")];
    let old = settings.has_two_keys(seat, rider);
    let mut has_two = old;
    rows.one_of(
        ui,
        "Steering",
        &mut has_two,
        &options,
        "With two, a key turns the rider as it sees it",
    );
    if has_two != old {
        settings.set_two_keys(seat, rider, has_two);
    }
}
