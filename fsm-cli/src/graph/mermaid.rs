//! A Mermaid state diagram.

use std::fmt::{self, Display, Formatter, Write};

use fsm_core::Effect;

use super::chart::{Arrow, Chart, Kind, Label, Node};
use super::text::printable;

/// The default of Mermaid's `maxTextSize`, which a diagram cannot raise for itself. Its other
/// limit, `maxEdges`, does not apply to state diagrams.
const MOST_CHARACTERS: usize = 50_000;
/// Deeper, Mermaid 11 may leave an inner state out of its layout, and then fails.
const MOST_LEVELS: usize = 4;

pub(super) fn mermaid(chart: &Chart) -> String {
    let mut initial_states = vec![0; chart.nodes.len()];
    let mut junctions = vec![Vec::new(); chart.nodes.len()];
    for (index, arrow) in chart.arrows.iter().enumerate() {
        if arrow.label.is_none() {
            initial_states[arrow.from] = arrow.to;
        } else if let Some(state) = junction_beside(chart, arrow) {
            junctions[state].push(index);
        }
    }
    Diagram { chart, initial_states, junctions }.to_string()
}

/// A warning for each limit of Mermaid's that `diagram` exceeds.
pub(super) fn warnings(chart: &Chart, diagram: &str) -> impl Iterator<Item = String> {
    // JavaScript's measure of a string.
    let characters = diagram.encode_utf16().count();
    let too_long = (characters > MOST_CHARACTERS).then(|| {
        format!(
            "the diagram has {characters} characters, and Mermaid draws at most {MOST_CHARACTERS}; \
             raise `maxTextSize` in Mermaid's configuration, or use `--format svg` or `--format dot`"
        )
    });
    let levels = (0..chart.nodes.len()).map(|node| chart.lineage(node).count()).max();
    let too_deep = levels.filter(|&levels| levels > MOST_LEVELS).map(|levels| {
        format!(
            "the diagram has {levels} levels of states, and Mermaid 11 may fail on more than \
             {MOST_LEVELS}; use Mermaid 13, `--format svg` or `--format dot`"
        )
    });
    too_long.into_iter().chain(too_deep)
}

/// The state beside which `arrow` must turn, if Mermaid cannot draw it directly. It fails on, or
/// loses, an arrow between a state and what that holds, and keeps only one loop of a state.
fn junction_beside(chart: &Chart, arrow: &Arrow) -> Option<usize> {
    let uses_stack = arrow.label.as_ref().is_some_and(|label| label.effect != Effect::To);
    chart.enclosing_end(arrow).or((arrow.from == arrow.to && uses_stack).then_some(arrow.from))
}

struct Diagram<'a> {
    chart: &'a Chart,
    /// For each start marker, the state that it points at.
    initial_states: Vec<usize>,
    /// For each state, the arrows that turn beside it.
    junctions: Vec<Vec<usize>>,
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "stateDiagram-v2")?;
        self.nodes(f, &self.chart.top, "  ")?;
        // Named inside a state's braces, the far end of an arrow would move into that state.
        for (index, arrow) in self.chart.arrows.iter().enumerate() {
            let Arrow { from, to, label: Some(label) } = arrow else { continue };
            if junction_beside(self.chart, arrow).is_some() {
                writeln!(f, "  n{from} --> via{index} : {}", lines(label))?;
                writeln!(f, "  via{index} --> n{to}")?;
            } else {
                writeln!(f, "  n{from} --> n{to} : {}", lines(label))?;
            }
        }
        Ok(())
    }
}

impl Diagram<'_> {
    fn nodes(&self, f: &mut Formatter<'_>, nodes: &[usize], indent: &str) -> fmt::Result {
        let kind = |index: usize| self.chart.nodes[index].kind;
        // Mermaid 11 fails on some nestings unless each state's first child is a leaf. So the start
        // comes first, and regions share one, in place of `--`, which wraps each in a further state.
        for &index in nodes {
            match kind(index) {
                Kind::Start => writeln!(f, "{indent}[*] --> n{}", self.initial_states[index])?,
                Kind::Region => writeln!(f, "{indent}[*] --> n{index}")?,
                Kind::State | Kind::Any => {}
            }
        }
        for &index in nodes.iter().filter(|&&index| kind(index) != Kind::Start) {
            self.state(f, index, indent)?;
            for arrow in &self.junctions[index] {
                writeln!(f, "{indent}state via{arrow} <<choice>>")?;
            }
        }
        Ok(())
    }

    fn state(&self, f: &mut Formatter<'_>, index: usize, indent: &str) -> fmt::Result {
        let node @ Node { name, children, rows, .. } = &self.chart.nodes[index];
        let title = node.captions().fold(name.clone(), |title, (_, it)| format!("{title} ({it})"));
        write!(f, "{indent}state \"{}\" as n{index}", escape(&title))?;
        if children.is_empty() {
            writeln!(f)?;
            return rows
                .iter()
                .try_for_each(|row| writeln!(f, "{indent}n{index} : {}", lines(row)));
        }
        writeln!(f, " {{")?;
        self.nodes(f, children, &format!("{indent}  "))?;
        writeln!(f, "{indent}}}")?;
        // Mermaid refuses a description on a state that has children.
        let rows: Vec<_> = rows.iter().map(lines).collect();
        if rows.is_empty() {
            return Ok(());
        }
        writeln!(f, "{indent}note right of n{index} : {}", rows.join("<br>"))
    }
}

fn lines(label: &Label) -> String {
    let lines: Vec<_> = label.lines().iter().map(|line| escape(line).to_string()).collect();
    lines.join("<br>")
}

/// Writes as an entity whatever Mermaid, or the Markdown and HTML under it, could take for syntax.
fn escape(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        for (at, character) in text.char_indices() {
            let plain = match character {
                // `direction LR` is a command anywhere on a line, even between quotes.
                ' ' => at > 0 && !text[..at].to_ascii_lowercase().ends_with("direction"),
                '(' | ')' | ',' | '/' | '=' | '•' | '…' => true,
                '.' => text[at + 1..].starts_with(char::is_alphanumeric),
                other => other.is_alphanumeric(),
            };
            if matches!(character, 'ﬂ' | '¶') {
                // These begin the marks that Mermaid puts around entities, and looks for in the
                // finished picture. An invisible word joiner breaks the mark.
                write!(f, "{character}#8288;")?;
            } else if plain {
                f.write_char(character)?;
            } else {
                write!(f, "#{};", u32::from(printable(character)))?;
            }
        }
        Ok(())
    })
}
