//! Makes the rules of each transition and reaction, and words them.

use fsm_model::{
    Assignment, Chance, Condition, Expression, Function, Gate, Input, Kind, Layout, Lifetime,
    Operator, Repeats, Rule, RuleId, Run, Slot, StateId, Step, Table, Test, Type, Value,
    nanoseconds, wait_end,
};

use super::Resolver;
use crate::Code;
use crate::data::Quoted;
use crate::document::{Amount, Clause, Transition};
use crate::expression::Site;

/// One of the things that a transition's wording joins with `and`.
#[derive(Clone)]
pub(super) struct Phrase {
    pub(super) text: String,
    /// Whether it has an `or` that would bind more loosely than that `and`.
    pub(super) is_loose: bool,
}

/// A rule in the making.
#[derive(Clone, Default)]
struct Draft {
    owner: StateId,
    list: List,
    on: Vec<u16>,
    gates: Vec<Gate>,
    before: Vec<Step>,
    phrases: Vec<Phrase>,
    /// The timer parameters that its conditions read.
    named_timers: Vec<u16>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum List {
    AnyState,
    #[default]
    Transitions,
    Reactions,
}

impl Draft {
    fn require(&mut self, gate: Gate, text: String) {
        self.gates.push(gate);
        self.phrases.push(Phrase { text, is_loose: false });
    }
}

impl<'a> Resolver<'a> {
    /// The rules, with what depends on the whole tree left blank.
    pub(super) fn rules(&mut self, layout: &Layout) -> Vec<Rule> {
        let (mut rules, states) = (Vec::new(), self.written.clone());
        for (index, state) in states.iter().enumerate() {
            let (owner, timers) = (StateId(index as u16), &mut self.tree[index].timers.each());
            for (list, all) in
                [(List::AnyState, &state.any_state), (List::Transitions, &state.transitions)]
            {
                let reads_child =
                    list == List::AnyState && !state.parallel && !state.children.is_empty();
                let clock =
                    layout.clocks.at(self.tree[index + usize::from(reads_child)].clock.into());
                self.enter(if list == List::AnyState { owner } else { self.tree[index].parent });
                for written in all {
                    let timer = written.held_for.as_ref().and_then(|_| timers.next());
                    let draft = Draft { owner, list, ..Draft::default() };
                    self.add_rules(written, draft, (clock, timer), &mut rules);
                }
            }
        }
        for (index, state) in states.iter().enumerate() {
            for written in &state.reactions {
                self.enter(StateId(index as u16));
                let draft = Draft {
                    owner: StateId(index as u16),
                    list: List::Reactions,
                    ..Draft::default()
                };
                self.add_rules(written, draft, (layout.clocks.first, None), &mut rules);
            }
        }
        rules
    }

    /// `clock` is what its `minimumTimeInState` reads, and `timer` is for its `heldFor`.
    fn add_rules(
        &mut self,
        written: &'a Transition,
        mut draft: Draft,
        (clock, timer): (Slot, Option<Slot>),
        rules: &mut Vec<Rule>,
    ) {
        if self.sink.is_closed() {
            return;
        }
        let (id, on) = (rules.len(), &written.on[..]);
        draft.on = self.message_list("on", on);
        let has_target = written.ways().iter().any(|way| way.outcome.target.is_some());
        if draft.list == List::AnyState && on.is_empty() && has_target && !written.reenter {
            draft.gates.push(Gate::Elsewhere);
        }
        if let Some((key, child)) = &written.when_done
            && let Some(ending) = self.ending(draft.owner, *key, child.as_ref())
        {
            let text = child.as_ref().map_or("done".into(), |it| format!("ended in {}", it.text()));
            draft.require(Gate::Done(ending), text);
        }
        let conditions = self.conditions(&written.conditions, on, &mut draft);
        draft.gates.extend(all(conditions).map(Gate::Conditions));
        let mut wait = |amount: &Option<Amount>| {
            let (seconds, length) = self.amount(amount.as_ref()?, Site::Gate, on)?;
            Some((self.wait(seconds, |seconds| wait_end(seconds).unwrap_or(u64::MAX)), length))
        };
        let (held, in_state) = (wait(&written.held_for), wait(&written.minimum_time));
        if let Some(((wait, length), timer)) = held.zip(timer) {
            self.slots.remember(timer, id, "heldFor", Lifetime::Owner);
            draft.require(Gate::Held(timer, wait), format!("held {length} s"));
            draft.before.push(Step::Write(timer, 0));
        }
        if let Some((wait, length)) = in_state {
            draft.require(Gate::InState(clock, wait), format!("{length} s in state"));
        }
        self.cool_down(written, on, (id, "cooldown"), &mut draft);
        if written.options.is_empty() {
            self.note_rule(id, written, None);
            rules.push(self.finish(written, written, draft, None));
        } else {
            self.add_options(written, &draft, rules);
        }
    }

    fn add_options(&mut self, written: &'a Transition, shared: &Draft, rules: &mut Vec<Rule>) {
        let (on, options) =
            (&written.on, Run::from(rules.len()..rules.len() + written.options.len()));
        let limits = written.options.iter().map(|option| {
            let most = option.max_repeats? as u64;
            Some(Repeats { count: self.slots.one(Kind::Wide), most })
        });
        let limits: Vec<_> = limits.collect();
        for (option, &repeats) in written.options.iter().zip(&limits) {
            let (id, mut draft) = (rules.len(), shared.clone());
            let mut open = self.conditions(&option.conditions, on, &mut draft);
            let weight = option.weight.as_ref().and_then(|it| self.amount(it, Site::Gate, on));
            let weight = weight.map_or(Expression::Constant(Value::Float(1.0)), |(tree, _)| tree);
            open.extend(self.weighs_something(&weight));
            draft.gates.extend(all(open).map(Gate::Open));
            self.cool_down(option, on, (id, "option cooldown"), &mut draft);
            if let Some(Repeats { count, .. }) = repeats {
                self.slots.remember(count, id, "repeats", Lifetime::Run);
            }
            draft.before.extend(limits.iter().flatten().map(|&each| {
                if Some(each) == repeats {
                    Step::Count(each.count)
                } else {
                    Step::Write(each.count, 0)
                }
            }));
            let own_gates = (draft.gates.len() - shared.gates.len()) as u8;
            let chance = Chance { options, weight: self.keep(weight), repeats, own_gates };
            self.note_rule(id, written, Some(option));
            rules.push(self.finish(written, option, draft, Some(chance)));
        }
    }

    fn weighs_something(&mut self, weight: &Expression) -> Vec<Condition> {
        if let Expression::Constant(value) = weight {
            return if value.float() > 0.0 { Vec::new() } else { vec![Condition::NEVER] };
        }
        let bounds = [(Operator::Greater, 0.0), (Operator::LessOrEqual, f32::MAX)];
        let tests = bounds.map(|(operator, bound)| {
            let sides = vec![weight.clone(), Expression::Constant(Value::Float(bound))];
            self.lower(&Expression::Call(Function::Compare(operator), sides.into()), true)
        });
        tests.into()
    }

    /// Also has the rule use up the buffered triggers that the clauses name.
    fn conditions(
        &mut self,
        clauses: &[Clause],
        on: &[Quoted],
        draft: &mut Draft,
    ) -> Vec<Condition> {
        let mut parts = Vec::new();
        for clause in clauses {
            let Some((condition, phrase)) = self.clause(clause, on) else { continue };
            condition.for_each_parameter(|index| {
                let Some(buffer) = self.buffers[usize::from(index)] else { return };
                draft.before.push(Step::Write(buffer.trigger, 0));
                let parameter = &self.document.parameters[usize::from(index)];
                if draft.list == List::Reactions && parameter.buffer_origin.is_some() {
                    self.unbuffered.insert(index.into());
                } else if draft.list == List::Reactions {
                    let name = parameter.name.text();
                    let message = format!("a reaction cannot name `{name}`, which has a `buffer`");
                    let help = "it would react on every update of the buffer; use another trigger";
                    self.sink.error(Code::BadCondition, clause.span(), message, help);
                }
            });
            self.collect_timers(&condition, &mut draft.named_timers);
            parts.push(condition);
            draft.phrases.push(phrase);
        }
        parts
    }

    /// A test of a timer is always computed, since its slot holds nanoseconds.
    fn collect_timers(&self, condition: &Condition, timers: &mut Vec<u16>) {
        condition.for_each_test(&mut |test, _| {
            let Test::Computed(id) = *test else { return };
            self.expressions[id as usize].for_each_input(&mut |input| {
                if let Input::Parameter(index) = input
                    && self.declared(index.into()).value_type == Some(Type::Timer)
                {
                    timers.push(index);
                }
            });
        });
    }

    fn cool_down(
        &mut self,
        written: &Transition,
        on: &[Quoted],
        (id, key): (RuleId, &str),
        draft: &mut Draft,
    ) {
        let amount = written.cooldown.as_ref().and_then(|it| self.amount(it, Site::Step, on));
        let Some((seconds, _)) = amount else { return };
        let length = self.wait(seconds, |seconds| nanoseconds(seconds.into()));
        let timer = self.slots.one(Kind::Wide);
        let countdown = self.slots.add_countdown(timer);
        self.slots.remember(timer, id, key, Lifetime::Run);
        draft.gates.push(Gate::Cooled(timer, length));
        draft.before.push(Step::Start(countdown, length));
    }

    /// `way` is the option that the rule stands for, or else `written` again.
    fn finish(
        &mut self,
        written: &Transition,
        way: &'a Transition,
        draft: Draft,
        chance: Option<Chance>,
    ) -> Rule {
        let outcome = &way.outcome;
        let site = match draft.list {
            List::Reactions if written.on.is_empty() => Site::Update,
            List::Reactions => Site::Step,
            List::AnyState | List::Transitions => Site::Passage,
        };
        let target = outcome.target.as_ref().and_then(|name| self.target(outcome, name));
        let set = self.assignments(&outcome.set, site, &written.on);
        let set: Table<_> = set
            .iter()
            .map(|&assignment| Assignment {
                subtracts_excess: draft.named_timers.contains(&assignment.parameter),
                ..assignment
            })
            .collect();
        let between = [
            (!set.is_empty()).then_some(Step::Assign(set)),
            outcome.send.as_ref().and_then(|name| self.sent(name)).map(Step::Send),
            outcome.action.as_ref().map(|name| Step::Report(self.action(name))),
        ];
        Rule {
            owner: draft.owner,
            any_state: draft.list == List::AnyState,
            is_reaction: draft.list == List::Reactions,
            chance,
            gates: draft.gates.into(),
            before: draft.before.into(),
            between: between.into_iter().flatten().collect(),
            effect: outcome.effect,
            target: target.unwrap_or(StateId::NONE),
            exited: StateId::NONE,
            history: outcome.history.map(|(history, _)| history),
            force: written.force,
            wording: join(draft.phrases, !draft.on.is_empty()).into(),
            on: draft.on.into(),
        }
    }
}

fn all(mut parts: Vec<Condition>) -> Option<Condition> {
    if parts.len() > 1 { Some(Condition::All(parts.into())) } else { parts.pop() }
}

fn join(phrases: Vec<Phrase>, follows_message: bool) -> String {
    let is_joined = follows_message || phrases.len() > 1;
    let texts =
        phrases.into_iter().map(
            |Phrase { text, is_loose }| {
                if is_loose && is_joined { format!("({text})") } else { text }
            },
        );
    texts.collect::<Vec<_>>().join(" and ")
}
