//! Decides whether some values satisfy a set of formulas, by narrowing ranges and backtracking.

use super::formula::{Formula, Range, Variable, parts_of};
use super::situation::Situation;

/// One question may not spend the budget of all the others.
const STEPS_PER_QUESTION: usize = 50_000;
/// Keeps the recursion well within any thread's stack.
const MOST_CHOICES: usize = 300;
/// With more open choices than this, a guess is tried before the search, which is quadratic.
const FEW_CHOICES: usize = 16;

/// A formula, with the state that is active when it is checked.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a>(pub(super) &'a Formula, pub(super) Situation<'a>);

/// How to treat what the analysis cannot work out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opaque {
    /// It may go either way, so a no is certain.
    Helps,
    /// It cannot be counted on, so a yes is certain.
    Hinders,
}

pub(super) struct Solver {
    ranges: Vec<Range>,
    /// Earlier ranges, to restore.
    trail: Vec<(Variable, Range)>,
    opaque: Opaque,
    budget: usize,
    /// The budget at which the current question gives up.
    floor: usize,
}

/// The question is left open.
pub(super) struct OutOfSteps;

impl Solver {
    pub(super) fn new(ranges: Vec<Range>) -> Self {
        Self { ranges, trail: Vec::new(), opaque: Opaque::Helps, budget: 0, floor: 0 }
    }

    pub(super) fn grant(&mut self, steps: usize) {
        self.budget = steps;
    }

    /// Pays for work done outside the solver.
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), OutOfSteps> {
        self.budget = self.budget.saturating_sub(steps);
        if self.budget > 0 { Ok(()) } else { Err(OutOfSteps) }
    }

    /// Changes a variable's range for all later questions, and returns the old one.
    pub(super) fn confine(&mut self, variable: Variable, range: Range) -> Range {
        std::mem::replace(&mut self.ranges[variable], range)
    }

    /// Whether all goals might hold at once. A no is certain.
    pub(super) fn may_hold(&mut self, goals: &[Goal<'_>]) -> Result<bool, OutOfSteps> {
        let answer = self.solve(goals, Opaque::Helps);
        self.undo(0);
        answer
    }

    /// Ranges at every point of which all goals hold. Variables left out may be anything.
    pub(super) fn sure_values(
        &mut self,
        goals: &[Goal<'_>],
    ) -> Result<Option<Vec<(Variable, Range)>>, OutOfSteps> {
        let answer = self.solve(goals, Opaque::Hinders);
        let mut narrowed: Vec<_> =
            self.trail.iter().map(|&(each, _)| (each, self.ranges[each])).collect();
        narrowed.sort_unstable();
        narrowed.dedup();
        self.undo(0);
        Ok(answer?.then_some(narrowed))
    }

    fn solve(&mut self, goals: &[Goal<'_>], opaque: Opaque) -> Result<bool, OutOfSteps> {
        self.opaque = opaque;
        self.floor = self.budget.saturating_sub(STEPS_PER_QUESTION);
        self.search(goals, Vec::new(), 0)
    }

    /// `choices` are the `Any` formulas that are still open.
    fn search<'a>(
        &mut self,
        goals: &[Goal<'a>],
        mut choices: Vec<Goal<'a>>,
        depth: usize,
    ) -> Result<bool, OutOfSteps> {
        for &goal in goals {
            if !self.assume(goal, &mut choices)? {
                return Ok(false);
            }
        }
        if choices.len() > FEW_CHOICES && self.guess_all(choices.iter().copied())? {
            return Ok(true);
        }
        let Some(mut open) = self.settle(choices)? else { return Ok(false) };
        // The choice with the fewest ways out finds a contradiction soonest.
        let Some(tightest) = (0..open.len()).min_by_key(|&index| open[index].1) else {
            return Ok(true);
        };
        if depth == MOST_CHOICES {
            return Err(OutOfSteps);
        }
        let (Goal(choice, situation), _) = open.remove(tightest);
        for part in parts_of(choice) {
            let mark = self.trail.len();
            if self.search(
                &[Goal(part, situation)],
                open.iter().map(|each| each.0).collect(),
                depth + 1,
            )? {
                return Ok(true);
            }
            self.undo(mark);
            self.spend(open.len() / 8)?;
        }
        Ok(false)
    }

    /// Takes every choice that has one way left. Returns the others that are not yet met, each
    /// with its number of ways, or `None` if one has no way.
    fn settle<'a>(
        &mut self,
        mut choices: Vec<Goal<'a>>,
    ) -> Result<Option<Vec<(Goal<'a>, usize)>>, OutOfSteps> {
        loop {
            let (mark, mut open) = (self.trail.len(), Vec::new());
            choices.reverse();
            'choices: while let Some(goal) = choices.pop() {
                let (mut ways, mut last) = (0, goal);
                for part in parts_of(goal.0).iter().map(|part| Goal(part, goal.1)) {
                    match self.truth(part)? {
                        Some(true) => continue 'choices,
                        Some(false) => {}
                        None => (ways, last) = (ways + 1, part),
                    }
                }
                if ways > 1 {
                    open.push((goal, ways));
                } else if ways == 0 || !self.assume(last, &mut choices)? {
                    return Ok(None);
                }
            }
            if self.trail.len() == mark {
                return Ok(Some(open));
            }
            choices.extend(open.into_iter().map(|(goal, _)| goal));
        }
    }

    /// Meets each goal in the first way that is left, and changes nothing if one has none.
    fn guess_all<'a>(&mut self, goals: impl Iterator<Item = Goal<'a>>) -> Result<bool, OutOfSteps> {
        let mark = self.trail.len();
        for goal in goals {
            if !self.guess(goal)? {
                self.undo(mark);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn guess(&mut self, goal: Goal<'_>) -> Result<bool, OutOfSteps> {
        self.step()?;
        match goal.0 {
            Formula::All(parts) => self.guess_all(parts.iter().map(|part| Goal(part, goal.1))),
            Formula::Any(parts) => {
                for part in parts {
                    if self.guess(Goal(part, goal.1))? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => Ok(self.narrow(goal)),
        }
    }

    /// Narrows the ranges as far as `goal` forces, and says whether any values are left.
    fn assume<'a>(
        &mut self,
        goal: Goal<'a>,
        choices: &mut Vec<Goal<'a>>,
    ) -> Result<bool, OutOfSteps> {
        self.step()?;
        match goal.0 {
            Formula::All(parts) => {
                for part in parts {
                    if !self.assume(Goal(part, goal.1), choices)? {
                        return Ok(false);
                    }
                }
            }
            Formula::Any(_) => choices.push(goal),
            _ => return Ok(self.narrow(goal)),
        }
        Ok(true)
    }

    /// Makes an atom true, if it can be.
    fn narrow(&mut self, goal: Goal<'_>) -> bool {
        match self.atom(goal) {
            Err(truth) => truth,
            Ok((variable, narrowed)) => {
                let old = self.confine(variable, narrowed);
                self.trail.push((variable, old));
                true
            }
        }
    }

    /// Whether `goal` holds for all of the current ranges, for none, or only for some.
    fn truth(&mut self, goal: Goal<'_>) -> Result<Option<bool>, OutOfSteps> {
        self.step()?;
        let decisive = match goal.0 {
            Formula::All(_) => false,
            Formula::Any(_) => true,
            _ => return Ok(self.atom(goal).err()),
        };
        let mut truth = Some(!decisive);
        for part in parts_of(goal.0) {
            match self.truth(Goal(part, goal.1))? {
                Some(value) if value == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => truth = None,
            }
        }
        Ok(truth)
    }

    /// The range that would make an atom true, or its truth if that is already settled.
    fn atom(&self, Goal(formula, situation): Goal<'_>) -> Result<(Variable, Range), bool> {
        let flag = |variable, value: bool| match self.opaque {
            Opaque::Helps => Ok((variable, (value.into(), value.into()))),
            Opaque::Hinders => Err(false),
        };
        let (variable, (from, to)) = match *formula {
            Formula::Within(variable, range) => (variable, range),
            Formula::Opaque(variable, value) => flag(variable, value)?,
            Formula::Active(state, variable, value) => match situation.is_active(state) {
                Some(known) => return Err(known == value),
                None => flag(variable, value)?,
            },
            Formula::All(_) | Formula::Any(_) => return Err(true),
        };
        let current = self.ranges[variable];
        match (from.max(current.0), to.min(current.1)) {
            (from, to) if from > to => Err(false),
            narrowed if narrowed == current => Err(true),
            narrowed => Ok((variable, narrowed)),
        }
    }

    fn step(&mut self) -> Result<(), OutOfSteps> {
        if self.budget <= self.floor {
            return Err(OutOfSteps);
        }
        self.budget -= 1;
        Ok(())
    }

    fn undo(&mut self, mark: usize) {
        for (variable, range) in self.trail.drain(mark..).rev() {
            self.ranges[variable] = range;
        }
    }
}
