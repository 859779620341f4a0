//! `flicker`: with parameters held still, the machine changes state on every update for ever.
//!
//! The search follows one leaf from update to update, gathering what the parameters must be for
//! each step to be the one taken, until it is back where it began.

use fsm_model::{Effect, RuleId, StateId};

use super::formula::{Range, Variable};
use super::obstacles::is_instant;
use super::solver::{Goal, OutOfSteps};
use super::{Analysis, MOST_LABELS, list};
use crate::{Code, Diagnostic};

/// Short cycles are the likely bugs, so they get the budget first.
const CYCLE_LENGTHS: [usize; 3] = [2, 4, 64];

/// The leaf that is followed in each frame, the active one last.
type Stack = Vec<StateId>;

#[derive(Default)]
struct Search<'a> {
    /// By transition: whether it might be a step of some flicker.
    can_step: Vec<bool>,
    /// By leaf: those of them that enter it on the lowest frame.
    entering: Vec<Vec<RuleId>>,
    /// Those that pop, and so may return to any leaf.
    pops: Vec<RuleId>,
    longest: usize,
    /// Whether a path was given up for its length.
    is_cut: bool,
    /// Where each step starts, and the transition that it takes.
    steps: Vec<(Stack, RuleId)>,
    goals: Vec<Goal<'a>>,
}

impl<'a> Analysis<'a> {
    pub(super) fn find_flicker(&mut self) {
        let unchecked = self.while_still(|analysis| {
            let mut search = analysis.prepare_flicker();
            let is_start = |leaf: &StateId| {
                let may_return =
                    !search.entering[leaf.index()].is_empty() || !search.pops.is_empty();
                analysis.reached[leaf.index()] && may_return
            };
            let mut starts: Vec<_> = analysis.leaves(StateId::MACHINE).filter(is_start).collect();
            for longest in CYCLE_LENGTHS {
                starts.retain(|&leaf| {
                    (search.longest, search.is_cut) = (longest, false);
                    search.steps.clear();
                    search.goals.clear();
                    analysis.follow(&vec![leaf], &mut search).is_err() || search.is_cut
                });
            }
            starts
        });
        self.report_unchecked_states(&[Code::Flicker], &unchecked);
    }

    fn prepare_flicker(&mut self) -> Search<'a> {
        let model = self.model;
        let mut search =
            Search { entering: vec![Vec::new(); model.states.len()], ..Search::default() };
        for (id, rule) in model.rules.iter().enumerate() {
            let can_step = is_instant(rule)
                && rule.history.is_none()
                && !self.dead[id]
                && !self.places.transitions[id].allows(Code::Flicker)
                && !matches!(self.solver.may_hold(&[self.holds(id, rule.owner)]), Ok(false));
            search.can_step.push(can_step);
            match rule.effect {
                _ if !can_step => {}
                Effect::Push => {}
                Effect::Pop => search.pops.push(id),
                _ => search.entering[model.initial_leaf(rule.target).index()].push(id),
            }
        }
        search
    }

    fn follow(&mut self, stack: &Stack, search: &mut Search<'a>) -> Result<(), OutOfSteps> {
        let leaf = stack[stack.len() - 1];
        if self.places.states[leaf.index()].allows(Code::Flicker) {
            return Ok(());
        }
        for id in self.model.candidates(leaf) {
            if search.steps.iter().any(|&(_, earlier)| self.flickers[earlier]) {
                break;
            }
            self.solver.spend(1 + search.steps.len() / 4)?;
            if !search.can_step[id] || self.flickers[id] {
                continue;
            }
            let Some(next) = self.after(id, stack) else { continue };
            let start = search.steps.first().map_or(stack, |(start, _)| start);
            let closes = next == *start;
            // Each cycle is found once, from its first state.
            let is_new = next != *stack
                && (next.len() > 1 || next[0] > start[0])
                && search.steps.iter().all(|(earlier, _)| *earlier != next);
            if !(closes || is_new) || !self.may_come_round(id, leaf, search)? {
                continue;
            }
            if !closes && search.steps.len() + 1 >= search.longest {
                search.is_cut = true;
                continue;
            }
            let mark = search.goals.len();
            self.require(id, stack, &mut search.goals)?;
            if let Some(ranges) = self.solver.sure_values(&search.goals)? {
                search.steps.push((stack.clone(), id));
                if closes {
                    self.report_flicker(search, &ranges);
                } else {
                    self.follow(&next, search)?;
                }
                search.steps.pop();
            }
            search.goals.truncate(mark);
        }
        Ok(())
    }

    /// Whether the conditions of the steps so far, of `id` and of some way back to the start can
    /// hold together. That ignores rivals, and so is cheap however long the lists are.
    fn may_come_round(
        &mut self,
        id: RuleId,
        leaf: StateId,
        search: &Search<'a>,
    ) -> Result<bool, OutOfSteps> {
        let steps = search.steps.iter().map(|(stack, id)| (*id, stack[stack.len() - 1]));
        let mut goals: Vec<_> =
            [(id, leaf)].into_iter().chain(steps).map(|(id, leaf)| self.holds(id, leaf)).collect();
        let start = search.steps.first().map_or(leaf, |(stack, _)| stack[0]);
        for &back in search.entering[start.index()].iter().chain(&search.pops) {
            self.solver.spend(1)?;
            goals.push(self.holds(back, self.model.rules[back].owner));
            if !self.flickers[back] && self.solver.may_hold(&goals)? {
                return Ok(true);
            }
            goals.pop();
        }
        Ok(false)
    }

    /// The stack after a transition, if it is sure to move the leaf that is followed.
    fn after(&self, id: RuleId, stack: &Stack) -> Option<Stack> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        if !self.moves_leaf(rule, stack) {
            return None;
        }
        let kept = match rule.effect {
            Effect::Push if stack.len() == model.layout.frames => return None,
            Effect::Push => &stack[..],
            Effect::Pop if stack.len() > 1 => return Some(stack[..stack.len() - 1].into()),
            Effect::Clear => &[],
            _ => &stack[..stack.len() - 1],
        };
        Some([kept, &[model.initial_leaf(rule.target)]].concat())
    }

    fn report_flicker(&mut self, search: &Search<'a>, ranges: &[(Variable, Range)]) {
        let leaves: Vec<_> = search.steps.iter().map(|(stack, _)| stack[stack.len() - 1]).collect();
        let taken: Vec<_> = search.steps.iter().map(|&(_, id)| id).collect();
        let names: Vec<_> = leaves.iter().map(|&leaf| self.name(leaf)).collect();
        let cycle = match names[..] {
            [only] => format!("{only} is left and entered again on every update"),
            [_, _] => format!("{} alternate", list(&names)),
            _ => format!("{} follow each other round", list(&names)),
        };
        let (circumstances, witness) = self.witness(leaves[0], &taken, ranges);
        let help = if taken.iter().all(|&id| self.model.rules[id].any_state) && taken.len() > 1 {
            "each is skipped only while its own target is active; make their conditions exclude each \
             other, or give the top-level state that is the end `final = true`"
        } else {
            "leave a gap between the conditions for going and for coming back, or add a `minimumTimeInState`"
        };
        let span = |id: RuleId| self.places.transitions[id].span;
        let mut warning = Diagnostic::new(
            Code::Flicker,
            span(taken[0]),
            format!("{cycle} {circumstances}"),
            help,
        );
        warning.labels.clear();
        for (step, &id) in taken.iter().enumerate().take(MOST_LABELS) {
            warning = warning
                .also(span(id), format!("{} -> {}", names[step], names[(step + 1) % names.len()]));
        }
        warning.witness = Some(witness.into());
        self.sink.push(warning);
        for id in taken {
            self.flickers[id] = true;
        }
    }
}
