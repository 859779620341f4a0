//! A finished picture, which the viewer also lights up.

use std::fmt::{self, Display, Formatter};

use fsm_core::Definition;

use super::chart::{Arrow, Chart, Kind, Label};
use super::fold::Folds;
use super::layout::{Arrangement, Point, Rectangle, Route};
use super::measure::{HEADING, INSET, LINE, ROW_GAP, label_size, text_size};
use super::text::xml;

const MOST_STATES: usize = 2_000;
const MOST_TRANSITIONS: usize = 10_000;
const CORNER: f64 = 7.0;
const ARROWHEAD: f64 = 8.0;

/// Draws a machine as a standalone `<svg class="fsm-diagram">`.
///
/// A state is a `<g class="state" data-state="N">`, by its position in the outline, and takes the
/// classes `active` and `paused`. Transitions are a `<g class="transition" data-transition="I J">`,
/// by their indices, and take the class `last`. No group is inside another. What a fold hides has
/// no group, and the `<text class="inside">` of the folded state counts it.
pub(crate) fn svg(definition: &Definition, folds: &Folds) -> Result<String, String> {
    let outline = definition.outline();
    let states = outline.states().filter(|&state| !folds.hides(state)).count();
    let transitions = outline.transitions().filter(|&it| !folds.hides_transition(it)).count();
    if states > MOST_STATES || transitions > MOST_TRANSITIONS {
        return Err(format!(
            "it has {states} states and {transitions} transitions, and an SVG holds at most \
             {MOST_STATES} and {MOST_TRANSITIONS}; `fsm graph --format dot` has no limit"
        ));
    }
    let mut chart = Chart::new(definition, folds);
    if chart.is_crowded() {
        chart.untangle();
    }
    let layout = Arrangement::new(&chart, dugong::layout)?;
    Ok(fmt::from_fn(|f| picture(f, &chart, &layout)).to_string())
}

fn picture(f: &mut Formatter<'_>, chart: &Chart, layout: &Arrangement) -> fmt::Result {
    let [width, height] = [layout.bounds.width, layout.bounds.height].map(f64::ceil);
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="fsm-diagram" viewBox="0 0 {width} {height}" width="{width}" height="{height}" aria-label="{}">"#,
        xml(&chart.name)
    )?;
    writeln!(f, "<style>\n{}</style>", include_str!("diagram.css"))?;
    writeln!(f, r#"<rect class="paper" width="{width}" height="{height}"/>"#)?;
    for (index, &place) in layout.boxes.iter().enumerate() {
        node(f, chart, index, place)?;
    }
    chart.arrows.iter().zip(&layout.routes).try_for_each(|(it, route)| arrow(f, it, route))?;
    writeln!(f, "</svg>")
}

fn node(f: &mut Formatter<'_>, chart: &Chart, index: usize, place: Rectangle) -> fmt::Result {
    let node = &chart.nodes[index];
    let Rectangle { x, y, width, height } = place;
    let middle = x + width / 2.0;
    match node.kind {
        Kind::Start => {
            let y = y + height / 2.0;
            return writeln!(f, r#"<circle class="start" cx="{middle:.1}" cy="{y:.1}" r="6"/>"#);
        }
        Kind::Any => write!(f, r#"<g class="any">"#)?,
        Kind::State | Kind::Region => {
            write!(f, r#"<g class="state" data-state="{}">"#, node.state)?;
        }
    }
    if node.full_name.len() > node.name.len() {
        write!(f, "<title>{}</title>", xml(&node.full_name))?;
    }
    let is_leaf = node.children.is_empty();
    let shape = if is_leaf { "leaf" } else { "compound" };
    let region = if node.kind == Kind::Region { " region" } else { "" };
    let (left, anchor) = if is_leaf { (middle, "middle") } else { (x + INSET, "start") };
    write!(f, r#"<rect class="{shape}{region}" {place} rx="8"/>"#)?;
    let [text_width, text_height] = text_size(node);
    let y = if is_leaf { y + (height - text_height) / 2.0 } else { y };
    let mut top = y + HEADING;
    let mut text = |class: &str, baseline: f64, text: &str| {
        let at = format!(r#"x="{left:.1}" y="{baseline:.1}" text-anchor="{anchor}""#);
        write!(f, r#"<text class="{class}" {at}>{}</text>"#, xml(text))
    };
    text("name", y + 21.0, &node.name)?;
    for (class, caption) in node.captions() {
        text(class, top + 6.0, &caption)?;
        top += LINE + ROW_GAP;
    }
    writeln!(f, "</g>")?;
    for row in &node.rows {
        let (width, height) = (text_width - 2.0 * INSET, label_size(row)[1]);
        let place = Rectangle { x: x + INSET, y: top - 2.0, width, height };
        transition(f, row, "", place.grown(4.0, 1.0), "row")?;
        top += height + ROW_GAP;
    }
    Ok(())
}

fn arrow(f: &mut Formatter<'_>, arrow: &Arrow, route: &Route) -> fmt::Result {
    let dashes = if arrow.is_push() { " push" } else { "" };
    let (line, head) = (line(&route.points), head(&route.points));
    let shapes =
        format!(r#"<path class="line{dashes}" d="{line}"/><path class="head" d="{head}"/>"#);
    match &arrow.label {
        Some(label) => transition(f, label, &shapes, route.label, "label"),
        None => writeln!(f, r#"<g class="initial">{shapes}</g>"#),
    }
}

fn transition(
    f: &mut Formatter<'_>,
    label: &Label,
    shapes: &str,
    place: Rectangle,
    class: &str,
) -> fmt::Result {
    let indices: Vec<_> = label.indices.iter().map(usize::to_string).collect();
    if indices.is_empty() {
        write!(f, r#"<g class="transition">"#)?;
    } else {
        write!(f, r#"<g class="transition" data-transition="{}">"#, indices.join(" "))?;
    }
    write!(f, "<title>{}</title>{shapes}", xml(&label.summaries.join("\n")))?;
    write!(f, r#"<rect class="{class}" {place} rx="4"/>"#)?;
    let (x, mut y) = (place.x + 4.0, place.y + (place.height - label_size(label)[1]) / 2.0 - 3.5);
    for line in label.lines() {
        y += LINE;
        write!(f, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, xml(&line))?;
    }
    writeln!(f, "</g>")
}

/// Path data through `points`, with rounded corners.
fn line(points: &[Point]) -> impl Display {
    fmt::from_fn(move |f| {
        let [first, .., last] = *points else { return Ok(()) };
        write!(f, "M{}", pair(first))?;
        for &[before, corner, after] in points.array_windows() {
            let [from, to] = [before, after]
                .map(|end| pair(toward(corner, end, CORNER.min(distance(corner, end) / 2.0))));
            write!(f, "L{from}Q{} {to}", pair(corner))?;
        }
        write!(f, "L{}", pair(last))
    })
}

/// Path data for a triangle at the end of `points`. A marker could not take its arrow's colour.
fn head(points: &[Point]) -> String {
    let Some(&tip) = points.last() else { return String::new() };
    let before = points.iter().rfind(|&&point| distance(point, tip) > 0.5).unwrap_or(&tip);
    let [x, y] = toward(tip, *before, ARROWHEAD);
    let [across_x, across_y] = [(tip[1] - y) * 0.45, (x - tip[0]) * 0.45];
    let [left, right] = [1.0, -1.0].map(|side| pair([x + side * across_x, y + side * across_y]));
    format!("M{}L{left}L{right}Z", pair(tip))
}

fn distance(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn toward(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to).max(f64::EPSILON);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn pair([x, y]: Point) -> String {
    format!("{x:.1},{y:.1}")
}

impl Rectangle {
    fn grown(self, across: f64, down: f64) -> Self {
        let (width, height) = (self.width + 2.0 * across, self.height + 2.0 * down);
        Self { x: self.x - across, y: self.y - down, width, height }
    }
}

/// The attributes of a `<rect>`.
impl Display for Rectangle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { x, y, width, height } = self;
        write!(f, r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#)
    }
}
