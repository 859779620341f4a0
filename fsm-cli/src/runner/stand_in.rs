//! The behavior that a script runs with: it notes each callback and obeys the `on` commands.

use std::collections::HashMap;
use std::fmt::{Display, Write as _};
use std::io::Write;
use std::time::Duration;

use fsm_core::{Behavior, Change, Context, Fault, StateMachine};
use fsm_lang::script::Callback;

use super::deed::Subject;
use super::hooks::Hooks;
use super::tally::{Recent, Tally};
use super::{Event, Failure, Style};

#[derive(Clone)]
pub(super) struct StandIn<M: StateMachine> {
    pub(super) style: Style,
    pub(super) hooks: Hooks<M>,
    pub(super) events: Vec<Event>,
    /// How often each state has been entered, and each action reported.
    pub(super) counts: HashMap<Subject<M::State, M::Action>, i32>,
    /// The sum of the updates so far.
    pub(super) elapsed: Duration,
    /// In a run of [`Style::Counts`].
    pub(super) tally: Tally,
    pub(super) recent: Recent,
    /// Callbacks cannot fail, so what they print waits here.
    pending: String,
}

impl<M: StateMachine> StandIn<M> {
    pub(super) fn new(style: Style) -> Self {
        Self {
            style,
            hooks: Hooks::new(),
            events: Vec::new(),
            counts: HashMap::new(),
            elapsed: Duration::ZERO,
            tally: Tally::default(),
            recent: Recent::default(),
            pending: String::new(),
        }
    }

    pub(super) fn open_tally(&mut self) -> Option<&mut Tally> {
        (self.style == Style::Counts && !self.tally.is_cut_short).then_some(&mut self.tally)
    }

    fn remember(&mut self, line: impl Display) {
        if self.style == Style::Counts {
            self.recent.note(self.elapsed, line.to_string());
        }
    }

    pub(super) fn flush(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        out.write_all(self.pending.as_bytes()).map_err(Failure::Output)?;
        self.pending.clear();
        Ok(())
    }

    fn print(&mut self, style: Style, line: impl Display) {
        if self.style == style {
            let _ = writeln!(self.pending, "{line}");
        }
    }

    fn count(&mut self, subject: Subject<M::State, M::Action>) {
        let count = self.counts.entry(subject).or_default();
        *count = count.saturating_add(1);
    }

    fn keep(&mut self, event: impl FnOnce() -> Event) {
        if self.style == Style::Events {
            self.events.push(event());
        }
    }

    fn state_callback(&mut self, callback: Callback, state: M::State, cx: &mut Context<'_, M>) {
        let outline = cx.outline();
        let name = outline.state(state).map_or("", fsm_core::outline::StateInfo::name);
        match cx.message().and_then(|message| outline.message(message)) {
            Some(message) if callback == Callback::Message => {
                self.print(Style::Trace, format_args!("message {name} {message}"));
            }
            _ => self.print(Style::Trace, format_args!("{} {name}", callback.name())),
        }
        self.hooks.obey(&(callback, Subject::State(state)), cx);
    }
}

impl<M: StateMachine> Behavior<M> for StandIn<M> {
    fn enter(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.count(Subject::State(state));
        if let Some((tally, state)) = self.open_tally().zip(cx.outline().state(state)) {
            tally.entries[state.index()] += 1;
        }
        self.state_callback(Callback::Enter, state, cx);
    }

    fn exit(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.state_callback(Callback::Exit, state, cx);
    }

    fn update(&mut self, state: M::State, cx: &mut Context<'_, M>, _: f32) {
        self.state_callback(Callback::Update, state, cx);
    }

    fn pause(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.state_callback(Callback::Pause, state, cx);
    }

    fn resume(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.state_callback(Callback::Resume, state, cx);
    }

    fn message(&mut self, state: M::State, _: &M::Message, cx: &mut Context<'_, M>) {
        self.state_callback(Callback::Message, state, cx);
    }

    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M>) {
        self.count(Subject::Action(action));
        if let Some(name) = cx.outline().action(action) {
            self.print(Style::Trace, format_args!("action {name}"));
            self.keep(|| Event::Action(name.to_string()));
        }
        self.hooks.obey(&(Callback::Action, Subject::Action(action)), cx);
    }

    fn changed(&mut self, change: Change<'_, M>, cx: &Context<'_, M>) {
        self.print(Style::Changes, format_args!("{}: {change}", cx.name()));
        self.remember(change);
        self.keep(|| Event::of(change, cx.outline()));
    }

    fn __fired(&mut self, rule: usize) {
        if let Some(tally) = self.open_tally() {
            tally.firings[rule] += 1;
        }
    }

    fn fault(&mut self, fault: Fault, cx: &Context<'_, M>) {
        self.print(Style::Trace, format_args!("fault {}", fault.name()));
        self.remember(format_args!("fault: {fault}"));
        self.keep(|| Event::Fault(fault));
        if self.style == Style::Changes {
            cx.report(fault);
        }
    }
}
