//! What the page's controls do. Typed text is read as a value, and only that reaches a script line.

use fsm_core::outline::{MessageInfo, Type, Value};
use fsm_core::{Definition, LoadedMachine};
use fsm_lang::script::Word;
use fsm_lang::{Report, Span};
use fsm_model::quoted;

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Control {
    Set { parameter: String, value: String },
    Send(Draft),
    Seed(String),
    Variant(Option<String>),
    GoTo(String),
    Push(String),
    Pop,
    Clear,
}

/// A message as it is typed.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Draft {
    pub(super) message: String,
    /// In the order of their declaration.
    pub(super) fields: Vec<String>,
}

impl Control {
    /// The script line that does it.
    pub(super) fn line(&self, definition: &Definition) -> Result<String, String> {
        let outline = definition.outline();
        let state = |name| find("state", name, outline.states(), |it| it.name());
        Ok(match self {
            Self::Set { parameter: name, value } => {
                let parameter = find("parameter", name, outline.parameters(), |it| it.name())?;
                let value = match parameter.value_type() {
                    Type::Enum => {
                        quoted(find("value", value, parameter.values(), |it| it.0)?.0).to_string()
                    }
                    Type::Trigger if value == "true" => {
                        return Ok(format!("trigger {}", quoted(name)));
                    }
                    Type::Timer => read(value, Type::Float, name)?.to_string(),
                    other => read(value, other, name)?.to_string(),
                };
                format!("set {} {value}", quoted(name))
            }
            Self::Send(draft) => {
                let message = find("message", &draft.message, outline.messages(), |it| it.name())?;
                let fields = message.fields().zip(draft.values(message)?);
                let fields = fields.map(|((name, _), value)| format!(" {}={value}", quoted(name)));
                format!("send {}{}", quoted(message.name()), fields.collect::<String>())
            }
            Self::Seed(seed) => format!("seed {}", read(seed, Type::Id, "seed")?),
            Self::Variant(None) => "variant".into(),
            Self::Variant(Some(name)) => {
                let variant = find("variant", name, outline.variants(), |it| it.name())?;
                format!("variant {}", quoted(variant.name()))
            }
            Self::GoTo(name) => format!("goto {}", quoted(state(name)?.name())),
            Self::Push(name) => format!("push {}", quoted(state(name)?.name())),
            Self::Pop => "pop".into(),
            Self::Clear => "clear".into(),
        })
    }
}

/// What a parameter holds when it is set to the value that was typed.
pub(super) fn bits(definition: &Definition, name: &str, value: &str) -> Result<u64, String> {
    let parameter = find("parameter", name, definition.parameters(), |it| it.name())?;
    Ok(match parameter.value_type() {
        Type::Enum => find("value", value, parameter.values().zip(0..), |it| it.0.0)?.1,
        Type::Timer => fsm_model::nanoseconds(read(value, Type::Float, name)?.float().into()),
        Type::Trigger => read(value, Type::Bool, name)?.bits(),
        other => read(value, other, name)?.bits(),
    })
}

impl Draft {
    pub(super) fn values(
        &self,
        message: MessageInfo<'_, LoadedMachine>,
    ) -> Result<Vec<Value>, String> {
        let (wanted, given) = (message.fields().len(), self.fields.len());
        if wanted != given {
            let fields = crate::output::counted(wanted, "field");
            return Err(format!("`{}` has {fields}, not {given}", message.name()));
        }
        let fields = message.fields().zip(&self.fields);
        fields.map(|((name, value_type), text)| read(text, value_type, name)).collect()
    }
}

fn find<'a, T>(
    kind: &str,
    name: &str,
    mut items: impl Iterator<Item = T>,
    name_of: impl Fn(&T) -> &'a str,
) -> Result<T, String> {
    items.find(|item| name_of(item) == name).ok_or_else(|| format!("unknown {kind} `{name}`"))
}

/// As a script reads it. The error always names `subject`.
fn read(text: &str, wanted: Type, subject: &str) -> Result<Value, String> {
    let word = Word { text: text.trim().into(), span: Span::default() };
    if word.text.is_empty() {
        return Err(format!("`{subject}` is empty; give it a value"));
    }
    word.value(wanted, subject, &Report::empty().source).map_err(|report| {
        let (cause, name) = (super::describe::causes(report), format!("`{subject}`"));
        if cause.starts_with(&name) { cause } else { format!("{name}: {cause}") }
    })
}
