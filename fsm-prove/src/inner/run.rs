//! One run, and the script that says it.

use std::fmt::Write;

use fsm_lang::promise::Checkpoints;
use fsm_model::{Model, Type, Value, quoted};

use super::Agent;
use crate::fuel::{Fuel, Spent};
use crate::program::Program;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    /// An input. A timer's value is in seconds.
    Set(usize, Value),
    Send(u16, Vec<Value>),
    Update(f32),
    Start,
}

impl Command {
    pub(super) fn is_checkpoint(&self, checkpoints: Checkpoints) -> bool {
        match self {
            Self::Update(_) => true,
            Self::Send(..) | Self::Start => checkpoints == Checkpoints::AllCalls,
            Self::Set(..) => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// 0 for none.
    pub(super) variant: usize,
    pub(super) seed: u64,
    pub(super) commands: Vec<Command>,
}

impl Run {
    /// The agent at its end, from a fresh start.
    pub(super) fn replay(&self, program: &Program<'_>, fuel: Fuel<'_, '_>) -> Result<Agent, Spent> {
        let mut agent = Agent::new(program, self.variant, self.seed);
        for (count, command) in self.commands.iter().enumerate() {
            // A real step is much quicker than one with bounds.
            if count % 8 == 0 {
                fuel.spend()?;
            }
            agent.obey(program, command);
        }
        Ok(agent)
    }

    /// The commands of each line. Equal updates in a row share one.
    pub(super) fn lines(&self) -> impl Iterator<Item = &[Command]> {
        self.commands.chunk_by(|one, next| one == next && matches!(one, Command::Update(_)))
    }

    pub(crate) fn script(&self, model: &Model) -> String {
        let mut lines = Vec::new();
        lines.extend(model.variant(self.variant).map(|it| format!("variant {}", quoted(&it.name))));
        lines.extend(model.layout.generator.map(|_| format!("seed {}", self.seed)));
        lines.extend(self.lines().map(|same| line(model, &same[0], same.len())));
        lines.join("\n") + "\n"
    }
}

fn line(model: &Model, command: &Command, count: usize) -> String {
    match *command {
        Command::Start => "start".into(),
        Command::Update(seconds) if count == 1 => format!("update {}", Value::Float(seconds)),
        Command::Update(seconds) => format!("update {} {count}", Value::Float(seconds)),
        Command::Set(index, value) => {
            let parameter = &model.parameters[index];
            let name = quoted(&parameter.name);
            match (parameter.value_type, value) {
                (Type::Trigger, Value::Bool(true)) => format!("trigger {name}"),
                (_, Value::Enum(place)) => {
                    format!("set {name} {}", quoted(&parameter.values[place as usize]))
                }
                _ => format!("set {name} {value}"),
            }
        }
        Command::Send(message, ref values) => {
            let message = &model.messages[usize::from(message)];
            let mut line = format!("send {}", quoted(&message.name));
            for (field, value) in message.fields.iter().zip(values) {
                let _ = write!(line, " {}={value}", quoted(&field.name));
            }
            line
        }
    }
}
