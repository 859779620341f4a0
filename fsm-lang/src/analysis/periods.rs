//! `frame-rate`: a loop of constant durations, or a cooldown, that is too short for 30 updates a second.
//!
//! An update takes one transition, and `whenDone` carries over a limited time. So each state shorter
//! than an update builds up a delay, which only a longer state can make up for.

use std::collections::HashSet;

use fsm_model::{
    Assignment, Duration, Effect, Expression, Gate, Input, MAX_CARRIED_UPDATES, Rule, RuleId,
    State, StateId, Value, Wait, nanoseconds, seconds,
};

use super::solver::OutOfSteps;
use super::{Analysis, MOST_LABELS};
use crate::{Code, Diagnostic};

const UPDATE_NANOSECONDS: u64 = 1_000_000_000 / 30;
/// A delay up to this is rounding, as in `duration = 0.0333`.
const TOLERANCE: u64 = UPDATE_NANOSECONDS / 500;

/// The transition that a state takes once it is done.
#[derive(Clone, Copy)]
struct Edge {
    state: StateId,
    /// The time from entering the state until it is done.
    nanoseconds: u64,
    rule: RuleId,
}

impl Analysis<'_> {
    pub(super) fn find_short_periods(&mut self) {
        let mut is_reported = vec![false; self.model.states.len()];
        // A loop goes on either while a condition holds, or by `next` until one does.
        for takes_last in [false, true] {
            for cycle in self.find_cycles(takes_last) {
                if !is_reported[cycle[0].state.index()]
                    && loses_time(&cycle)
                    && self.may_repeat(&cycle)
                {
                    for edge in &cycle {
                        is_reported[edge.state.index()] = true;
                    }
                    self.report_short_loop(&cycle);
                }
            }
        }
        (0..self.model.rules.len()).for_each(|id| self.check_repeat_interval(id));
    }

    fn find_cycles(&self, takes_last: bool) -> Vec<Vec<Edge>> {
        let model = self.model;
        let ids = || std::iter::once(StateId::MACHINE).chain(model.state_ids());
        let edges: Vec<_> = ids().map(|state| self.find_edge(state, takes_last)).collect();
        // Of the states that a transition enters, the one that is done first.
        let find_successor = |edge: Edge| {
            let target = model.rules[edge.rule].target;
            let path = model.state(model.initial_leaf(target)).path.iter().rev();
            let entered = path.take_while(|&&state| model.is_within(state, target));
            entered.filter_map(|state| edges[state.index()]).min_by_key(|edge| edge.nanoseconds)
        };
        let (mut is_visited, mut cycles) = (vec![false; edges.len()], Vec::new());
        for mut next in edges.iter().copied() {
            let mut path = Vec::<Edge>::new();
            while let Some(edge) = next
                && !std::mem::replace(&mut is_visited[edge.state.index()], true)
            {
                path.push(edge);
                next = find_successor(edge);
            }
            let start = next.and_then(|next| path.iter().position(|it| it.state == next.state));
            cycles.extend(start.map(|start| path.split_off(start)));
        }
        cycles
    }

    fn find_edge(&self, state: StateId, takes_last: bool) -> Option<Edge> {
        let (model, nanoseconds) = (self.model, self.find_time_until_done(state)?);
        let done_states = std::iter::successors(Some(state), |&child| {
            let parent = model.state(child).parent;
            let follows_child = |parent: &State| parent.duration.is_none() && !parent.parallel;
            (model.state(child).is_final && parent != StateId::MACHINE)
                .then_some(parent)
                .filter(|&parent| follows_child(model.state(parent)))
        });
        let candidates = done_states.flat_map(|owner| model.state(owner).transitions.indices());
        let mut candidates = candidates
            .take_while(|&id| !self.always_leaves_within(id, nanoseconds))
            .filter(|&id| self.follows_duration(id, state));
        let rule = if takes_last { candidates.last() } else { candidates.next() }?;
        Some(Edge { state, nanoseconds, rule })
    }

    /// `None` unless constant durations decide it, with no transition on the way.
    fn find_time_until_done(&self, id: StateId) -> Option<u64> {
        let (model, state) = (self.model, self.model.state(id));
        let find_region_time = |region| {
            let initial = model.state(region).initial;
            let is_direct = model.state(region).duration.is_none()
                && initial != StateId::NONE
                && model.state(initial).is_final;
            self.find_time_until_done(if is_direct { initial } else { region })
        };
        match state.duration {
            Some(Duration::Fixed(seconds)) => Some(nanoseconds(seconds.into())),
            None if state.is_leaf() => state.is_final.then_some(0),
            None if state.parallel => {
                model.children(id).map(find_region_time).try_fold(0, keep_longer)
            }
            Some(Duration::Evaluated(..)) | None => None,
        }
    }

    /// Whether only a `minimumTimeInState` of up to `nanoseconds` delays the transition.
    fn always_leaves_within(&self, id: RuleId, nanoseconds: u64) -> bool {
        let rule = &self.model.rules[id];
        let is_passed = |gate: &Gate| match gate {
            Gate::InState(_, Wait::Fixed(wait)) => *wait <= nanoseconds,
            Gate::Conditions(condition) => condition.is_always(),
            _ => false,
        };
        rule.effect == Effect::To && self.is_polled_and_live(id) && rule.gates.iter().all(is_passed)
    }

    /// Whether the transition can fire as soon as `state` is done, and has a known target.
    fn follows_duration(&self, id: RuleId, state: StateId) -> bool {
        let rule = &self.model.rules[id];
        let is_open = |gate: &Gate| match *gate {
            Gate::Done(child) => self.model.is_within(state, child),
            _ => gate.wait().is_none(),
        };
        rule.waits_until_done()
            && rule.effect == Effect::To
            && rule.history.is_none()
            && self.is_polled_and_live(id)
            && rule.gates.iter().all(is_open)
    }

    /// Whether one of `assignments` gives a parameter that one of `rules` tests a value that does
    /// not depend on its old one, which may end the repetition.
    fn resets_condition<'a>(
        &self,
        rules: impl IntoIterator<Item = RuleId>,
        assignments: impl Iterator<Item = &'a Assignment>,
    ) -> bool {
        let (model, mut is_reset) = (self.model, false);
        let resets = assignments.filter(|it| {
            let own = Expression::Read(Input::Parameter(it.parameter));
            !model.expression(it.value).contains(&mut |part| *part == own)
        });
        let parameters: HashSet<_> = resets.map(|it| it.parameter).collect();
        for id in rules {
            model.gate_inputs(&model.rules[id], &mut |input| {
                is_reset |= matches!(input, Input::Parameter(index) if parameters.contains(&index));
            });
        }
        is_reset
    }

    fn is_polled_and_live(&self, id: RuleId) -> bool {
        self.is_live(id) && self.model.rules[id].on.is_empty() && self.triggers[id].is_empty()
    }

    /// False if the loop resets one of its conditions, if those exclude each other, or if that
    /// cannot be decided.
    fn may_repeat(&mut self, cycle: &[Edge]) -> bool {
        let model = self.model;
        let assignments = cycle.iter().flat_map(|edge| {
            let state = model.state(edge.state);
            [model.rules[edge.rule].assignments(), &state.on_enter, &state.on_exit]
        });
        if self.resets_condition(cycle.iter().map(|edge| edge.rule), assignments.flatten()) {
            return false;
        }
        let goals: Vec<_> = cycle.iter().map(|edge| self.holds(edge.rule, edge.state)).collect();
        self.solver.may_hold(&goals).unwrap_or_else(|OutOfSteps| {
            self.report_unchecked_states(&[Code::FrameRate], &[cycle[0].state]);
            false
        })
    }

    fn report_short_loop(&mut self, cycle: &[Edge]) {
        let places = self.places;
        let is_allowed = |edge: &Edge| {
            places.states[edge.state.index()].allows(Code::FrameRate)
                || places.transitions[edge.rule].allows(Code::FrameRate)
        };
        if cycle.iter().any(is_allowed) {
            return;
        }
        let message = format!(
            "the loop through `{}` cannot keep its period of {} s at 30 updates a second, so its \
             rate depends on the frame rate",
            self.name(cycle[0].state),
            Value::Float(seconds(get_period(cycle))),
        );
        let help =
            "an update takes one transition; lengthen or merge the states shorter than 1/30 s";
        let span = places.states[cycle[0].state.index()].span;
        let short = cycle[1..].iter().filter(|edge| edge.nanoseconds < UPDATE_NANOSECONDS);
        let warning = short.take(MOST_LABELS).fold(
            Diagnostic::new(Code::FrameRate, span, message, help),
            |warning, edge| {
                warning.also(places.states[edge.state.index()].span, "this is shorter than 1/30 s")
            },
        );
        self.sink.push(warning);
    }

    /// For a rule that only its cooldown or its timer keeps from firing again.
    fn check_repeat_interval(&mut self, id: RuleId) {
        let (rule, source) = (&self.model.rules[id], self.places.transitions[id]);
        let reenters = if rule.any_state {
            !rule.gates.contains(&Gate::Elsewhere)
        } else {
            rule.target == rule.owner
        };
        let can_repeat = rule.effect == Effect::Stay || (rule.effect == Effect::To && reenters);
        let has_other_wait = rule
            .gates
            .iter()
            .any(|gate| matches!(gate, Gate::Done(_) | Gate::Held(..) | Gate::InState(..)));
        if !can_repeat
            || has_other_wait
            || !self.is_polled_and_live(id)
            || source.allows(Code::FrameRate)
            || self
                .resets_condition([id], rule.assignments().iter().filter(|it| !it.subtracts_excess))
        {
            return;
        }
        if let Some(interval @ 1..) = self.find_repeat_interval(rule)
            && interval < UPDATE_NANOSECONDS - TOLERANCE
        {
            let message = format!(
                "{} cannot fire every {} s at 30 updates a second, so its rate depends on the frame rate",
                self.describe(id),
                Value::Float(seconds(interval)),
            );
            let help = "a rule fires at most once per update; use an interval of 1/30 s or more";
            self.sink.error(Code::FrameRate, source.span, message, help);
        }
    }

    /// The longest of a rule's cooldowns and of the timers that it restarts, if all are constant.
    /// A timer counts with its shortest length in any variant.
    fn find_repeat_interval(&self, rule: &Rule) -> Option<u64> {
        let cooldowns = rule.cooldowns().map(|(_, length)| match length {
            Wait::Fixed(length) => Some(length),
            Wait::Parameter(_) | Wait::Computed(_) => None,
        });
        let restarts = rule.assignments().iter().filter(|it| it.subtracts_excess);
        let timers = restarts.map(|it| {
            let (tree, variants) = (self.model.expression(it.value), 0..=self.model.variants.len());
            let lengths = variants.map(|variant| self.model.settled(tree, variant));
            lengths.map(|length| Some(nanoseconds(length?.float().into()))).min()?
        });
        cooldowns.chain(timers).try_fold(0, keep_longer)
    }
}

fn keep_longer(longest: u64, length: Option<u64>) -> Option<u64> {
    Some(length?.max(longest))
}

fn get_period(cycle: &[Edge]) -> u64 {
    cycle.iter().fold(0, |sum, edge| edge.nanoseconds.saturating_add(sum))
}

fn loses_time(cycle: &[Edge]) -> bool {
    let add_delay = |delay: &mut u64, edge: &Edge| {
        *delay = (*delay + UPDATE_NANOSECONDS).saturating_sub(edge.nanoseconds);
        Some(*delay)
    };
    // A longer state ends up to one update late, which counts towards the time that is carried over.
    let max_delay = (MAX_CARRIED_UPDATES - 1) * UPDATE_NANOSECONDS + TOLERANCE;
    get_period(cycle).saturating_add(TOLERANCE) < UPDATE_NANOSECONDS * cycle.len() as u64
        || cycle.iter().chain(cycle).scan(0, add_delay).any(|delay| delay > max_delay)
}
