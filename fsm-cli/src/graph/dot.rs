//! Source for Graphviz.

use std::fmt::{self, Formatter};

use super::chart::{Arrow, Chart, Kind, Label, Node};
use super::text::printable;

// Without `newrank`, `dot` fails to rank some graphs whose edges join nested clusters.
const DEFAULTS: &str = r"  graph [compound=true, newrank=true, rankdir=LR, fontname=Helvetica, labeljust=l];
  node [shape=box, style=rounded, fontname=Helvetica];
  edge [fontname=Helvetica, fontsize=11];";

pub(super) fn dot(chart: &Chart) -> String {
    let source = fmt::from_fn(|f| {
        writeln!(f, "digraph {} {{\n{DEFAULTS}", quote(&chart.name))?;
        chart.top.iter().try_for_each(|&index| node(f, chart, index, "  "))?;
        chart.arrows.iter().enumerate().try_for_each(|(index, it)| arrow(f, chart, index, it))?;
        writeln!(f, "}}")
    });
    source.to_string()
}

fn node(f: &mut Formatter<'_>, chart: &Chart, index: usize, indent: &str) -> fmt::Result {
    let Node { kind, name, children, rows, .. } = &chart.nodes[index];
    let mut lines = vec![name.clone()];
    lines.extend(chart.nodes[index].captions().map(|(_, caption)| format!("({caption})")));
    lines.extend(rows.iter().flat_map(Label::lines));
    let label = quote_lines(&lines);
    let style = match kind {
        Kind::Start => return writeln!(f, "{indent}n{index} [shape=point, width=0.15];"),
        Kind::State => "rounded",
        Kind::Region => "\"rounded,dashed\"",
        Kind::Any => "\"rounded,dotted\"",
    };
    if children.is_empty() {
        return writeln!(f, "{indent}n{index} [label={label}, style={style}];");
    }
    let inner = format!("{indent}  ");
    writeln!(f, "{indent}subgraph cluster{index} {{\n{inner}label={label}; style={style};")?;
    // An edge cannot end at a cluster, only at a node in it.
    writeln!(f, "{inner}n{index} [shape=point, style=invis];")?;
    children.iter().try_for_each(|&child| node(f, chart, child, &inner))?;
    writeln!(f, "{indent}}}")
}

fn arrow(f: &mut Formatter<'_>, chart: &Chart, index: usize, arrow: &Arrow) -> fmt::Result {
    let Arrow { from, to, .. } = *arrow;
    let is_cluster = |node: usize| !chart.nodes[node].children.is_empty();
    let clip = |key: &str, node: usize| {
        if is_cluster(node) { format!(", {key}=cluster{node}") } else { String::new() }
    };
    let (tail, head) = (clip("ltail", from), clip("lhead", to));
    let style = if arrow.is_push() { "dashed" } else { "solid" };
    let label = quote_lines(&arrow.label.as_ref().map_or_default(Label::lines));
    if chart.enclosing_end(arrow).is_none() {
        return writeln!(f, "  n{from} -> n{to} [label={label}, style={style}{tail}{head}];");
    }
    // Graphviz clips an edge only at a border that it crosses, so this one goes out and back.
    writeln!(f, "  via{index} [shape=plaintext, fontsize=11, label={label}];")?;
    writeln!(f, "  n{from} -> via{index} [arrowhead=none, style={style}{tail}];")?;
    writeln!(f, "  via{index} -> n{to} [style={style}{head}];")
}

fn quote_lines(lines: &[String]) -> String {
    // Joined with `+`, because Graphviz bounds the length of a single string.
    let quoted: Vec<_> = lines.iter().map(|line| quote(line)).collect();
    if quoted.is_empty() { quote("") } else { quoted.join(r#" + "\n" + "#) }
}

fn quote(text: &str) -> String {
    let text: String = text.chars().map(printable).collect();
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"))
}
