//! The room that text takes in an SVG.

use unicode_width::UnicodeWidthStr;

use super::chart::{Kind, Label, Node};
use super::layout::Point;

/// The height of a line of small text.
pub(super) const LINE: f64 = 14.0;
/// The height of the strip that holds a state's name.
pub(super) const HEADING: f64 = 32.0;
/// The space between a box's side and its text.
pub(super) const INSET: f64 = 12.0;
/// The space under each row of a box.
pub(super) const ROW_GAP: f64 = 5.0;
/// The space beside a name for the viewer's button that folds the box.
const FOLD_BUTTON: f64 = 18.0;
// Text is monospaced, so that its width is known without the reader's fonts.
const NAME_COLUMN: f64 = 8.6;
const SMALL_COLUMN: f64 = 6.7;

/// The room that a node's own text needs.
pub(super) fn text_size(node: &Node) -> Point {
    if node.kind == Kind::Start {
        return [12.0; 2];
    }
    let captions = node.captions().map(|(_, text)| [columns(&text) * SMALL_COLUMN, LINE]);
    let (mut width, mut height) = (columns(&node.name) * NAME_COLUMN, HEADING);
    if node.hidden > 0 || !node.children.is_empty() {
        // On both sides, since a folded box has its name in the middle.
        width += 2.0 * FOLD_BUTTON;
    }
    for [row_width, row_height] in captions.chain(node.rows.iter().map(label_size)) {
        width = width.max(row_width);
        height += row_height + ROW_GAP;
    }
    [(width + 2.0 * INSET).max(64.0).ceil(), height]
}

pub(super) fn label_size(label: &Label) -> Point {
    label.lines().iter().fold([0.0; 2], |[width, height], line| {
        [width.max(columns(line) * SMALL_COLUMN).ceil(), height + LINE]
    })
}

fn columns(text: &str) -> f64 {
    // A glyph that the monospaced font lacks comes from another, and may be wider.
    let foreign = text.chars().filter(|character| *character > '\u{2026}').count();
    f64::from(text.width() as u32) + 0.3 * f64::from(foreign as u32)
}
