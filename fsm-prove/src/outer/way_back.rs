//! Shows that a `returnsTo` holds, as a game that the player wins.
//!
//! The player picks exact inputs and an update or a message. Whatever bounds leave open, such as
//! times and draws, falls out as badly as it can. A situation is won if some move leads only to the
//! goal and to situations that are won.

use std::collections::{HashMap, VecDeque};

use fsm_lang::promise::Checkpoints;
use fsm_model::Expression;

use super::situation::Control;
use super::{Act, MOST_KEPT, Pace, Place, Precision, Situation, Step};
use crate::fuel::{Fuel, Spent};
use crate::interval::Interval;
use crate::program::Program;

/// Situations, none of which includes another.
#[derive(Default)]
pub(crate) struct Strays {
    places: HashMap<Control, usize>,
    groups: Vec<Vec<Situation>>,
}

impl Strays {
    pub(crate) fn add(&mut self, new: Situation) {
        if self.include(&new) {
            return;
        }
        let place = *self.places.entry(new.control.clone()).or_insert(self.groups.len());
        self.groups.resize(self.places.len(), Vec::new());
        self.groups[place].retain(|old| !new.includes(old));
        self.groups[place].push(new);
    }

    fn include(&self, other: &Situation) -> bool {
        let group = self.places.get(&other.control).map(|&place| &self.groups[place]);
        group.is_some_and(|group| group.iter().any(|known| known.includes(other)))
    }
}

/// An act, with the exact value of each input and field.
type Move = (Act, Vec<(Place, Interval)>);

struct Position {
    situation: Situation,
    is_won: bool,
    /// The moves that may lead here, by their places in [`Game::moves`].
    arrivals: Vec<usize>,
}

struct Game<'p> {
    program: &'p Program<'p>,
    precision: Precision,
    goal: &'p Expression,
    checkpoints: Checkpoints,
    places: HashMap<Situation, usize>,
    positions: Vec<Position>,
    /// Where each is made, and how many of the positions that it may lead to are not yet won.
    moves: Vec<(usize, usize)>,
    won: Strays,
    waiting: VecDeque<usize>,
}

/// False says nothing: the player may just need to know more than bounds tell.
pub(crate) fn always_leads_back<'p>(
    (program, precision): (&'p Program<'p>, Precision),
    strays: &Strays,
    (goal, checkpoints): (&'p Expression, Checkpoints),
    fuel: Fuel<'_, '_>,
) -> Result<bool, Spent> {
    let mut game = Game {
        program,
        precision,
        goal,
        checkpoints,
        places: HashMap::new(),
        positions: Vec::new(),
        moves: Vec::new(),
        won: Strays::default(),
        waiting: VecDeque::new(),
    };
    let starts: Vec<_> =
        strays.groups.iter().flatten().map(|it| game.place_of(it.clone())).collect();
    for start in starts {
        while !game.positions[start].is_won {
            let Some(place) = game.waiting.pop_front() else { return Ok(false) };
            game.play(place, fuel)?;
        }
    }
    Ok(true)
}

impl<'p> Game<'p> {
    fn place_of(&mut self, situation: Situation) -> usize {
        *self.places.entry(situation).or_insert_with_key(|situation| {
            let situation = situation.clone();
            self.waiting.push_back(self.positions.len());
            self.positions.push(Position { situation, is_won: false, arrivals: Vec::new() });
            self.positions.len() - 1
        })
    }

    fn play(&mut self, place: usize, fuel: Fuel<'_, '_>) -> Result<(), Spent> {
        let situation = &self.positions[place].situation;
        if self.won.include(situation) {
            self.win(place);
            return Ok(());
        }
        let (start, goal) = (Step::new(self.program, self.precision, situation.clone()), self.goal);
        let mut outcomes = Vec::new();
        for (act, values) in self.moves_from(&start, fuel)? {
            let mut open = Strays::default();
            for path in start.paths(fuel, |step| {
                step.give(act, &values);
                step.perform(act);
                act.is_checkpoint(self.checkpoints) && step.decide(goal)
            }) {
                if let (end, false) = path? {
                    let end = end.into_situation();
                    if !self.won.include(&end) {
                        open.add(end);
                    }
                }
            }
            if open.groups.is_empty() {
                self.win(place);
                return Ok(());
            }
            // A move that may change nothing gets nowhere.
            if !open.include(&self.positions[place].situation) {
                outcomes.push(open);
            }
        }
        for open in outcomes {
            let ends: Vec<_> =
                open.groups.into_iter().flatten().map(|it| self.place_of(it)).collect();
            for &end in &ends {
                self.positions[end].arrivals.push(self.moves.len());
            }
            self.moves.push((place, ends.len()));
        }
        if self.positions.len() > MOST_KEPT { Err(Spent) } else { Ok(()) }
    }

    /// For each path that free inputs could take, a move that may take it.
    fn moves_from(&self, start: &Step<'p>, fuel: Fuel<'_, '_>) -> Result<Vec<Move>, Spent> {
        let mut moves = Vec::new();
        for act in start.acts(&[Pace::Longest, Pace::Still]) {
            for path in start.paths(fuel, |step| {
                step.perform(act);
                act.is_checkpoint(self.checkpoints) && step.decide(self.goal)
            }) {
                let (end, _) = path?;
                // A hit may have to be as hard as it can be, or a cure as good.
                let fields: &[f64] = match act {
                    Act::Send(_) => &[0.0, f64::MAX, f64::MIN],
                    Act::Update(_) | Act::Start => &[0.0],
                };
                for &field in fields {
                    let values = end.clone().pin(act, |place, wanted, allowed| {
                        let near = if let Place::Field(_) = place { field } else { 0.0 };
                        let value = wanted.met(allowed).unwrap_or(allowed).nearest(near);
                        Interval { low: value, high: value, ..allowed }
                    });
                    let new = (act, values);
                    if !moves.contains(&new) {
                        moves.push(new);
                    }
                }
            }
        }
        Ok(moves)
    }

    fn win(&mut self, place: usize) {
        let mut winners = vec![place];
        while let Some(winner) = winners.pop() {
            let position = &mut self.positions[winner];
            if std::mem::replace(&mut position.is_won, true) {
                continue;
            }
            self.won.add(position.situation.clone());
            for arrival in std::mem::take(&mut position.arrivals) {
                let (from, open) = &mut self.moves[arrival];
                *open -= 1;
                winners.extend((*open == 0).then_some(*from));
            }
        }
    }
}
