//! Every rule once more, with sets and from the words of the manual, against thousands of games.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::rule_set::{Boost, WalledIn};
use super::*;
use crate::model::testing::{naive_keys, naive_step, playground};
use crate::model::{Acting, Board, Direction, Item, LiveItem, Pos, Seat, TileFlags, portal_pairs};

/// A round of 2 to 4 riders who mostly avoid walls, under any rules, played to its end.
pub fn random_round(rng: &mut fastrand::Rng) -> Option<Round> {
    let (round, moves) = random_moves(rng)?;
    Some(moves.iter().fold(round, |mut round, moves| {
        round.step(|seat| moves[seat.index()]);
        round
    }))
}

/// The moves as they were asked for, with boosts for which there was no charge.
fn random_moves(rng: &mut fastrand::Rng) -> Option<(Round, Vec<[Move; 4]>)> {
    let mut board = playground(rng, 8);
    if rng.bool() {
        board.details.acting = Acting::None;
        board.details.wrap = false;
    }
    let paired = portal_pairs(&board.grid).concat();
    let grid = &mut board.grid;
    for pos in grid.size().area().positions().filter(|pos| !paired.contains(pos)) {
        LiveItem::remove_portals(grid, pos);
    }
    let mut floor = Vec::from_iter(grid.marks().find(|marks| marks.is_empty()));
    rng.shuffle(&mut floor);
    grid.set(floor.pop()?, &Item::Exit, true);
    let starts = floor.get(..rng.usize(2..=4))?;
    let rules = Rules {
        fog: false,
        race: rng.u8(..4) == 0,
        walled_in: rng.bool().then(|| WalledIn {
            lead_tiles: rng.u16(..4),
            lead_percent: rng.u16(..40),
            every: rng.u16(1..3),
        }),
        boost: rng.bool().then(|| Boost { steps: rng.u16(1..3), refill: rng.u16(1..4) }),
        closing: rng.bool().then(|| Closing { first: rng.u16(1..8), every: rng.u16(1..4) }),
        vanish_after: rng.bool().then(|| rng.u16(..4)),
        teams: rng.choice(Teams::all_for(starts.len())).filter(|_| rng.bool()).unwrap_or_default(),
        more_boost: [0; 4],
    }
    .with_more_boost([0, 0, 0, 0].map(|_| rng.u8(..16).saturating_sub(13)));
    let mut round = Round::new(board, starts, rules);
    let mut all_moves = Vec::new();
    while round.position().outcome().is_none() {
        let visible = VisiblePosition::on(round.position());
        let mut moves = [Move::Forfeit; 4];
        for (seat, head) in round.position().riding() {
            let mut way_from = |pos| {
                let (mut ways, is_wise) = (Direction::ALL, rng.u8(..15) > 0);
                rng.shuffle(&mut ways);
                ways.into_iter()
                    .find(|&way| !is_wise || visible.ahead(pos, way).is_some())
                    .unwrap_or(ways[0])
            };
            let first = way_from(head);
            let extra = way_from(visible.ahead(head, first).unwrap_or(head));
            moves[seat.index()] =
                if rng.u8(..3) == 0 { Move::Boost(first, extra) } else { Move::Ride(first) };
        }
        round.step(|seat| moves[seat.index()]);
        all_moves.push(moves);
    }
    Some((round.rewound(), all_moves))
}

struct Referee {
    board: Board,
    rules: Rules,
    tick: usize,
    /// Each rider's tiles, its head last. Empty once it has vanished.
    lines: Vec<Vec<Pos>>,
    crashed_at: Vec<Option<usize>>,
    charges: [u32; 4],
    full_charges: [u32; 4],
    keys: Vec<&'static str>,
    outcome: Option<Outcome>,
}

type Neighbours = HashMap<Pos, Vec<Pos>>;

impl Referee {
    fn new(round: &Round) -> Self {
        let rules = round.position().rules();
        let lines = Vec::from_iter(round.starts().into_iter().map(|start| vec![start]));
        let full = |more: u8| {
            rules.boost.map_or(0, |it| u32::from((it.steps + u16::from(more)) * it.refill))
        };
        let crashed_at = vec![None; lines.len()];
        let charges = rules.more_boost.map(full);
        Self {
            board: round.board().clone(),
            rules,
            tick: 0,
            lines,
            crashed_at,
            charges,
            full_charges: charges,
            keys: Vec::new(),
            outcome: None,
        }
    }

    fn riding(&self) -> Vec<usize> {
        (0..self.lines.len()).filter(|&rider| self.crashed_at[rider].is_none()).collect()
    }

    fn teams_of(&self, riders: &[usize]) -> BTreeSet<Seat> {
        riders.iter().map(|&rider| self.rules.teams.captain(Seat::ALL[rider])).collect()
    }

    fn head(&self, rider: usize) -> Pos {
        *self.lines[rider].last().unwrap()
    }

    fn play(&mut self, moves: [Move; 4]) {
        self.tick += 1;
        let cost = self.rules.boost.map_or(u32::MAX, |boost| boost.refill.into());
        let has_charge = Vec::from_iter(self.charges.iter().map(|&charge| charge >= cost));
        self.step(|rider| moves[rider].first());
        if let (Some(_), None) = (self.rules.boost, self.outcome) {
            let extra = |rider: usize| moves[rider].extra().filter(|_| has_charge[rider]);
            for rider in self.riding() {
                let charge = self.charges[rider];
                self.charges[rider] = if extra(rider).is_some() {
                    charge - cost
                } else {
                    self.full_charges[rider].min(charge + 1)
                };
            }
            self.step(extra);
        }
        if let (Some(closing), None) = (self.rules.closing, self.outcome) {
            self.close(closing);
        }
        for rider in (0..self.lines.len()).filter(|_| self.outcome.is_none()) {
            if self.crashed_at[rider]
                .zip(self.rules.vanish_after)
                .is_some_and(|(at, delay)| at + delay as usize == self.tick)
            {
                self.lines[rider].clear();
            }
        }
        if let (Some(rule), None) = (self.rules.walled_in, self.outcome)
            && (self.tick - 1).is_multiple_of(rule.every.into())
        {
            self.outcome = self.has_most_room(rule).map(Outcome::Win);
        }
    }

    fn step(&mut self, way_of: impl Fn(usize) -> Option<Direction>) {
        let used: HashSet<Pos> = self.lines.concat().into_iter().collect();
        let target = |rider| {
            Some((rider, naive_step(&self.board, &self.keys, self.head(rider), way_of(rider)?)))
        };
        let targets = Vec::from_iter(self.riding().into_iter().filter_map(target));
        for &(rider, to) in &targets {
            let is_alone = targets.iter().filter(|(_, other)| *other == to).count() == 1;
            let Some(to) = to.filter(|to| is_alone && !used.contains(to)) else {
                self.crashed_at[rider] = Some(self.tick);
                continue;
            };
            self.lines[rider].push(to);
            self.keys.extend(naive_keys(&self.board, to));
            if self.board.details.acting != Acting::None
                && self.board.grid.contents(to).has(&Item::new("Gem"))
            {
                self.charges[rider] = self.full_charges[rider];
                self.board.grid.set(to, &Item::new("Gem"), false);
            }
        }
        self.judge();
    }

    fn is_goal(&self, pos: Pos) -> bool {
        self.rules.race && self.board.grid.is_marked(pos, TileFlags::EXIT)
    }

    fn judge(&mut self) {
        let arrived = Vec::from_iter(
            self.riding().into_iter().filter(|&rider| self.is_goal(self.head(rider))),
        );
        let riding = self.riding();
        if !arrived.is_empty() || self.teams_of(&riding).len() < 2 {
            let best = if arrived.is_empty() { riding } else { arrived };
            self.outcome = Some(if let [winner] = Vec::from_iter(self.teams_of(&best))[..] {
                Outcome::Win(winner)
            } else {
                Outcome::Draw
            });
        }
    }

    fn close(&mut self, Closing { first, every }: Closing) {
        let size = self.board.grid.size();
        for pos in size.area().positions() {
            let ring = [pos.x, pos.y, size.width() - 1 - pos.x, size.height() - 1 - pos.y]
                .into_iter()
                .min()
                .unwrap();
            if i32::from(first) + ring * i32::from(every) == self.tick as i32 {
                self.board.grid.set(pos, &Item::Obstacle, true);
                for rider in self.riding() {
                    self.crashed_at[rider] = (self.head(rider) == pos).then_some(self.tick);
                }
            }
        }
        self.judge();
    }

    /// The steps onto free tiles, with arrows as floor or as walls.
    fn neighbours(&self, keys: &[&str], used: &HashSet<Pos>, arrows_block: bool) -> Neighbours {
        let (mut bare, size) = (self.board.clone(), self.board.grid.size());
        let arrows = Vec::from_iter(LiveItem::places(&self.board.grid, |item| {
            matches!(item, LiveItem::Arrow(_))
        }));
        for &(pos, arrow) in &arrows {
            bare.grid.set(pos, &arrow.into(), false);
        }
        let wrapped =
            |pos: Pos| Pos::new(pos.x.rem_euclid(size.width()), pos.y.rem_euclid(size.height()));
        let is_barred = |pos: Pos| {
            arrows_block
                && bare.details.acting != Acting::None
                && arrows.iter().any(|&(at, _)| at == wrapped(pos))
        };
        let step = |from: Pos, way: Direction| {
            let to = naive_step(&bare, keys, from, way)?;
            let is_through_an_arrow = wrapped(from.step(way)) != to
                && (is_barred(from.step(way)) || is_barred(to.step(way.opposite())));
            (!used.contains(&to) && !is_barred(to) && !is_through_an_arrow).then_some(to)
        };
        size.area()
            .positions()
            .map(|from| {
                (from, Direction::ALL.into_iter().filter_map(|way| step(from, way)).collect())
            })
            .collect()
    }

    fn has_most_room(&self, rule: WalledIn) -> Option<Seat> {
        let riding = self.riding();
        let team = |rider: usize| self.rules.teams.captain(Seat::ALL[rider]);
        let stays = |rider| {
            self.rules.vanish_after.is_none() || (riding.len() == 2 && riding.contains(&rider))
        };
        let lasting = (0..self.lines.len())
            .filter(|&rider| stays(rider))
            .flat_map(|rider| self.lines[rider].clone());
        let used = lasting.chain(riding.iter().map(|&rider| self.head(rider))).collect();
        let everywhere = self.board.grid.size().area().positions().collect();
        let mut keys = self.keys.clone();
        let (most, reaches) = loop {
            let most = self.neighbours(&keys, &used, false);
            let reaches = Vec::from_iter(
                riding.iter().map(|&rider| reach(&most, self.head(rider), &everywhere)),
            );
            let found = reaches.iter().flatten().flat_map(|&pos| naive_keys(&self.board, pos));
            match found.into_iter().find(|key| !keys.contains(key)) {
                Some(key) => keys.push(key),
                None => break (most, reaches),
            }
        };
        let pairs = || riding.iter().map(|&rider| team(rider)).zip(&reaches);
        if pairs().any(|(a, ours)| pairs().any(|(b, theirs)| a != b && !ours.is_disjoint(theirs)))
            || reaches.iter().flatten().any(|&pos| self.is_goal(pos))
        {
            return None;
        }
        let least = self.neighbours(&self.keys, &self.lines.concat().into_iter().collect(), true);
        let winner = riding.iter().copied().find(|&rider| {
            let ours = room(&least, self.head(rider), &everywhere);
            riding.iter().filter(|&&other| team(other) != team(rider)).all(|&other| {
                let theirs = room(&most, self.head(other), &everywhere);
                ours > theirs
                    && 100 * (ours - theirs)
                        >= 100 * rule.lead_tiles as usize + theirs * rule.lead_percent as usize
            })
        });
        winner.map(team)
    }
}

fn reach(neighbours: &Neighbours, from: Pos, within: &HashSet<Pos>) -> HashSet<Pos> {
    let (mut reached, mut pending) = (HashSet::new(), vec![from]);
    while let Some(pos) = pending.pop() {
        pending.extend(
            neighbours[&pos]
                .iter()
                .filter(|&&next| next != from && within.contains(&next) && reached.insert(next)),
        );
    }
    reached
}

/// Of each part beside `head`: what no single tile cuts off, and the best that hangs on that.
fn room(neighbours: &Neighbours, head: Pos, within: &HashSet<Pos>) -> usize {
    let without = |tiles: &HashSet<Pos>, gone: Pos| {
        tiles.iter().copied().filter(|&pos| pos != gone).collect()
    };
    let of_part = |&first: &Pos| {
        let mut part = reach(neighbours, first, &without(within, head));
        part.insert(first);
        let mut chamber = part.clone();
        for &cut in &part {
            let still = reach(neighbours, head, &without(&part, cut));
            chamber.retain(|pos| *pos == cut || still.contains(pos));
        }
        let rest = &part - &chamber;
        chamber.len() + chamber.iter().map(|&pos| room(neighbours, pos, &rest)).max().unwrap_or(0)
    };
    neighbours[&head]
        .iter()
        .filter(|&&next| next != head && within.contains(&next))
        .map(of_part)
        .max()
        .unwrap_or(0)
}

#[test]
fn thousands_of_games_agree_with_a_naive_referee() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut seen = HashMap::<&str, usize>::new();
    for (mut round, moves) in (0..10_000).filter_map(|_| random_moves(&mut rng)) {
        let mut referee = Referee::new(&round);
        for moves in moves {
            referee.play(moves);
            for event in round.step(|seat| moves[seat.index()]) {
                let kind = match event {
                    TickEvent::Boosted(_) => "boosts",
                    TickEvent::WallsClosed => "closings",
                    TickEvent::Vanished(_) => "vanishings",
                    TickEvent::Ended(_)
                        if !referee.rules.teams.is_none()
                            && round
                                .position()
                                .rooms()
                                .is_some_and(|rooms| rooms.winner.is_some()) =>
                    {
                        "verdicts on teams"
                    }
                    TickEvent::Ended(_)
                        if round.position().rooms().is_some_and(|rooms| rooms.winner.is_some()) =>
                    {
                        "verdicts"
                    }
                    TickEvent::Ended(_) => "other ends",
                    _ => continue,
                };
                *seen.entry(kind).or_default() += 1;
            }
            let position = round.position();
            assert_eq!(position.outcome(), referee.outcome, "{round:?}");
            for (line, seat) in referee.lines.iter().zip(Seat::ALL) {
                let trail: HashSet<Pos> =
                    position.state().squares.find(|square| square.trail() == Some(seat)).collect();
                let behind =
                    line.iter().rev().skip(1).filter(|&&pos| referee.board.grid.is_floor(pos));
                assert_eq!(
                    (position.head(seat), trail),
                    (line.last().copied(), behind.copied().collect()),
                    "{round:?}"
                );
                assert_eq!(
                    position.crash(seat).map(|crash| crash.tick),
                    referee.crashed_at[seat.index()]
                );
            }
        }
    }
    assert!(seen.len() == 6 && seen.values().all(|&count| count > 150), "{seen:?}");
}
