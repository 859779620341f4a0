//! Every key, under each place where it is valid. A key that several places share is a constant.
//!
//! A row is a field's name, then the key's spelling, first version, type and help. Diagnostics and
//! exports list a place's keys in this order.

use fsm_model::{History, Type};

use super::key::Shape::{
    Amount, Arguments, Assignments, Claim, Conditions, Count, EarlierStates, Flag, FlagOrName,
    List, Literal, Messages, Name, Named, Names, Path, Range, Seconds, Settings, State, Variants,
    Warnings, Word,
};
use super::key::{Key, Place};
use super::places::places;
use super::words::{HISTORIES, PARAMETER_TYPES};
use crate::{NameKind, limits};

/// The newest version of the format that this release reads.
pub(crate) const VERSION: u32 = 3;

const STATES: Key = Key::new(
    "states",
    1,
    Named(Place::State, limits::STATES.most),
    "The states inside it, by name.",
);
const INITIAL_STATE: Key =
    Key::new("initialState", 1, State, "The state to start in. By default, the first.")
        .known_as(&["initial", "start", "startState", "defaultState"]);
const ANY_STATE: Key = Key::new(
    "anyState",
    1,
    List(Place::Transition),
    "Transitions that are checked first, in every state inside it.",
);
const FORMERLY: Key = Key::new(
    "formerly",
    2,
    Names(0),
    "Earlier names, under which old saves and running agents know it.",
);
const ALLOW: Key = Key::new("allow", 1, Warnings, "Warnings to silence here.");
const REACTIONS: Key = Key::new(
    "reactions",
    2,
    List(Place::Reaction),
    "Rules that change no state, and hold back no transition.",
);
const TO: Key =
    Key::new("to", 1, State, "The state to change to.").known_as(&["target", "next", "goto"]);
const PUSH: Key = Key::new("push", 1, Name, "The top-level state to enter on a new frame.")
    .naming(NameKind::State);
const POP: Key = Key::new("pop", 1, Flag(false), "Leaves the frame and resumes the one below.");
const CLEAR: Key = Key::new("clear", 1, Flag(false), "Empties the stack before going to `to`.");
const HISTORY: Key = Key::new(
    "history",
    1,
    Word(|| HISTORIES.map(History::name).into()),
    "Enters the children that the target last had.",
);
const ON: Key = Key::new(
    "on",
    1,
    Names(1),
    "The message or messages that it answers. Without this it is checked on each update.",
)
.naming(NameKind::Message)
.known_as(&["event", "message"]);
const CONDITIONS: Key = Key::new(
    "conditions",
    1,
    Conditions,
    "An expression, or a list of conditions that must all hold.",
)
.known_as(&["when", "guard", "cond"]);
const COOLDOWN: Key =
    Key::new("cooldown", 2, Amount, "How long after it fires before it can fire again.");
const SET: Key = Key::new("set", 2, Assignments, "Parameters that it sets.").known_as(&["assign"]);
const SEND: Key = Key::new("send", 2, Name, "A message without fields that it sends.")
    .naming(NameKind::Message)
    .known_as(&["raise"]);
const ACTION: Key = Key::new("action", 1, Name, "The action that the game is called with.")
    .naming(NameKind::Action);

places! {
    Machine("the machine") => MachineKeys {
        name: Key::new("name", 1, Name, "The name in debug output. By default, the file's stem."),
        version: Key::new("version", 1, Count(VERSION as usize), "The version of the format."),
        initial: INITIAL_STATE,
        parameters: Key::new("parameters", 1, Named(Place::Parameter, limits::PARAMETERS.most),
            "What the game sets and conditions read.").known_as(&["params", "variables", "vars"]),
        settings: Key::new("settings", 2, Settings,
            "Tuning values, which nothing can set and no save holds.").known_as(&["tuning", "config"]),
        variants: Key::new("variants", 2, Variants,
            "Kinds of agent, each with its own settings and defaults.").known_as(&["kinds", "presets"]),
        messages: Key::new("messages", 1, Messages,
            "What the game can send: names, each with or without fields.").known_as(&["events"]),
        states: STATES,
        any_state: ANY_STATE,
        reactions: REACTIONS,
        stack_depth: Key::new("stackDepth", 1, Count(limits::STACK_DEPTH.most),
            "The most frames that the stack holds."),
        defer_capacity: Key::new("deferCapacity", 3, Count(limits::DEFER_CAPACITY.most),
            "The most deferred messages that an agent keeps. By default, 32."),
        retired: Key::new("retired", 2, Names(0),
            "Parameters that old saves may hold, and that are gone on purpose."),
        promises: Key::new("promises", 2, Named(Place::Promise, limits::PROMISES.most),
            "What `fsm prove` checks against every run.").known_as(&["invariants", "properties"]),
        allow: ALLOW,
    }

    State("a state") => StateKeys {
        transitions: Key::new("transitions", 1, List(Place::Transition),
            "Its transitions, highest priority first."),
        states: STATES,
        initial: INITIAL_STATE,
        any_state: ANY_STATE,
        scoped: Key::new("scoped", 2, Flag(false),
            "Whether its name and a dot go before the names of the states inside it."),
        include: Key::new("include", 2, Path, "The file whose states fill it.")
            .known_as(&["import", "require", "file"]),
        with: Key::new("with", 2, Arguments,
            "What the included file's settings and parameters stand for.").known_as(&["args", "arguments"]),
        parallel: Key::new("parallel", 1, Flag(false),
            "Whether all of its children are active at once."),
        regions: Key::new("regions", 2, Names(0),
            "A parallel state's children, in the order they run. By default, as written.")
            .naming(NameKind::State),
        interruptible: Key::new("interruptible", 1, Flag(true),
            "If false, no transition from outside cuts it short."),
        is_final: Key::new("final", 2, Flag(false), "Whether its parent ends here."),
        duration: Key::new("duration", 2, Amount, "The seconds after which it is done."),
        next: Key::new("next", 2, State, "The state to change to once it is done."),
        tags: Key::new("tags", 2, Names(0), "Names for `hasTag`, and for the game.")
            .naming(NameKind::Tag),
        on_enter: Key::new("setOnEnter", 2, Assignments, "Parameters to set as it is entered.")
            .known_as(&["set", "onEnter", "entry"]),
        on_exit: Key::new("setOnExit", 2, Assignments, "Parameters to set as it is exited.")
            .known_as(&["onExit"]),
        reactions: REACTIONS,
        defer: Key::new("defer", 2, Names(0), "Messages that wait while it is active.")
            .naming(NameKind::Message),
        formerly: Key { shape: EarlierStates, ..FORMERLY },
        allow: ALLOW,
    }

    Transition("a transition") => TransitionKeys {
        to: TO,
        push: PUSH,
        pop: POP,
        clear: CLEAR,
        history: HISTORY,
        on: ON,
        conditions: CONDITIONS,
        minimum_time: Key::new("minimumTimeInState", 1, Amount,
            "How long the state must have been active.")
            .known_as(&["after", "delay", "minTime", "minimumTime", "minTimeInState"]),
        held_for: Key::new("heldFor", 1, Amount,
            "How long the conditions must have held without a break."),
        when_done: Key::new("whenDone", 2, FlagOrName,
            "Fires only while its state is done, or has ended in this `final` child.")
            .naming(NameKind::State).known_as(&["onDone"]),
        cooldown: COOLDOWN,
        choose: Key::new("choose", 2, List(Place::Option), "Options, of which one is drawn."),
        set: SET,
        send: SEND,
        action: ACTION,
        force: Key::new("force", 2, Flag(false), "Fires in spite of `interruptible = false`."),
        reenter: Key::new("reenter", 1, Flag(false),
            "In `anyState`: fires even if the target is active."),
        allow: ALLOW,
    }

    Option("an option") => OptionKeys {
        to: TO,
        push: PUSH,
        pop: POP,
        clear: CLEAR,
        history: HISTORY,
        conditions: CONDITIONS,
        weight: Key::new("weight", 2, Amount, "Its share of the draws. By default, 1.")
            .known_as(&["chance", "probability"]),
        max_repeats: Key::new("maxRepeats", 2, Count(i32::MAX as usize),
            "How often it may be drawn in a row, while another is open."),
        cooldown: COOLDOWN,
        set: SET,
        send: SEND,
        action: ACTION,
        allow: ALLOW,
    }

    Reaction("a reaction") => ReactionKeys {
        on: ON,
        conditions: CONDITIONS,
        cooldown: COOLDOWN,
        set: SET,
        send: SEND,
        action: ACTION,
        allow: ALLOW,
    }

    Parameter("a parameter") => ParameterKeys {
        value_type: Key::new("type", 1, Word(|| PARAMETER_TYPES.map(Type::name).into()),
            "What it holds."),
        default: Key::new("default", 1, Literal, "Its value at first. By default, 0, false or an enum's first."),
        values: Key::new("values", 2, Names(1), "The names that an enum chooses from."),
        buffer: Key::new("buffer", 2, Seconds, "How long a trigger waits to be used."),
        internal: Key::new("internal", 2, Flag(false),
            "Whether only the file assigns it, so that the game can read it and no more.")
            .known_as(&["readOnly", "private", "output"]),
        range: Key::new("range", 2, Range, "The least and the greatest value that the game gives it.")
            .known_as(&["min", "max", "bounds"]),
        formerly: FORMERLY,
        allow: ALLOW,
    }

    Promise("a promise") => PromiseKeys {
        never: Key::new("never", 2, Claim, "No run makes this true."),
        reaches: Key::new("reaches", 2, Claim, "Some run makes this true.")
            .known_as(&["can", "possible", "reachable"]),
        returns_to: Key::new("returnsTo", 2, Claim,
            "From wherever an update can leave the agent, some run goes on to make this true."),
        unless: Key::new("unless", 2, Claim, "Where `returnsTo` promises nothing.").known_as(&["except"]),
    }
}
