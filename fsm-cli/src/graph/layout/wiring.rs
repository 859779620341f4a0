//! Spaces the columns of a grid, and draws its wires as level and upright stretches.

use super::grid::Grid;
use super::part::{Block, Drawing, LOOP_RISE, Part};
use super::{Point, Rectangle, same};

/// The distance between wires on the side of a box.
pub(super) const PORT: f64 = 9.0;
/// The distance between upright stretches, and from the nearest to a column.
const TRACK: f64 = 10.0;
const CLEARANCE: f64 = 16.0;
/// Wires closer than this look like one.
const SIDESTEP: f64 = 3.0;

/// A wire's way through the channel to the right of a column.
struct Turn {
    wire: usize,
    from: f64,
    to: f64,
    /// Counts from the left of the channel.
    track: u32,
}

pub(super) fn draw(part: &Part, grid: &Grid) -> Drawing {
    let columns = grid.blocks.iter().map(|(column, _)| column + 2).max().unwrap_or_default();
    let ends = end_heights(part, grid);
    let mut channels: Vec<Vec<Turn>> = (0..columns).map(|_| Vec::new()).collect();
    let mut widths = vec![0.0_f64; columns];
    for (block, &(column, _)) in part.blocks.iter().zip(&grid.blocks) {
        widths[column] = widths[column].max(block.size[0]);
    }
    for (wire, lane) in grid.lanes.iter().enumerate() {
        let heights = [&ends[wire][..1], &lane.heights, &ends[wire][1..]].concat();
        for (column, &[from, to]) in (lane.first_column - 1..).zip(heights.array_windows()) {
            channels[column].push(Turn { wire, from, to, track: 0 });
        }
        if let (Some(column), Some([width, _])) = (lane.label_column, part.wires[wire].label) {
            widths[column] = widths[column].max(width);
        }
    }

    let (mut lefts, mut x) = (Vec::new(), 0.0);
    let mut bends = vec![Vec::new(); part.wires.len()];
    for (width, turns) in widths.iter().zip(&mut channels) {
        lefts.push(x);
        x += width;
        let tracks = assign_tracks(turns);
        for turn in turns {
            let x = x + CLEARANCE + f64::from(turn.track) * TRACK;
            bends[turn.wire].extend([[x, turn.from], [x, turn.to]]);
        }
        x += match tracks {
            0 if *width == 0.0 => 0.0,
            0 => CLEARANCE + 2.0,
            _ => 2.0 * CLEARANCE + f64::from(tracks - 1) * TRACK,
        };
    }

    let mut drawing = Drawing::default();
    for (index, (block, &(column, y))) in part.blocks.iter().zip(&grid.blocks).enumerate() {
        // A block with wires on one side only keeps close to them.
        let [has_right, has_left] =
            [0, 1].map(|side| part.wires.iter().any(|wire| wire.blocks[side] == Some(index)));
        let share = (1.0 + f64::from(has_right) - f64::from(has_left)) / 2.0;
        let [width, height] = block.size;
        let x = lefts[column] + (widths[column] - width) * share;
        let place = Rectangle { x, y: y - height / 2.0, width, height };
        drawing.boxes.push((block.node, place));
        draw_loops(&mut drawing, block, place);
    }
    for (index, (wire, lane)) in part.wires.iter().zip(&grid.lanes).enumerate() {
        let [left, right] = wire.blocks.map(|block| block.map(|block| drawing.boxes[block].1));
        let first = left.map(|place| [place.x + place.width, ends[index][0]]);
        let last = right.map(|place| [place.x, ends[index][1]]);
        let points = first.into_iter().chain(bends[index].iter().copied()).chain(last);
        drawing.lines.push((wire.leg, points.collect()));
        if let (Some(column), Some(size)) = (lane.label_column, wire.label) {
            let y = lane.heights[column - lane.first_column];
            let place = Rectangle::around([lefts[column] + widths[column] / 2.0, y], size);
            drawing.labels.push((wire.leg.arrow, place));
        }
    }
    drawing
}

fn draw_loops(drawing: &mut Drawing, block: &Block, place: Rectangle) {
    let total: f64 = block.loops.iter().map(|(_, [width, _])| width).sum();
    let (mut left, top) = (place.x, place.y - LOOP_RISE);
    for &(leg, size) in &block.loops {
        let width = place.width * size[0] / total;
        let [from, to] = [left + width / 4.0, left + width * 0.75];
        drawing.lines.push((leg, vec![[from, place.y], [from, top], [to, top], [to, place.y]]));
        let centre = [left + width / 2.0, top - 1.0 - size[1] / 2.0];
        drawing.labels.push((leg.arrow, Rectangle::around(centre, size)));
        left += width;
    }
}

/// The height of each wire at its left end and at its right: level with its lane if it can be.
fn end_heights(part: &Part, grid: &Grid) -> Vec<Point> {
    let lanes = grid.lanes.iter().map(|lane| &lane.heights);
    let mut ends: Vec<_> = lanes.map(|heights| [heights[0], heights[heights.len() - 1]]).collect();
    for (index, (block, &(_, centre))) in part.blocks.iter().zip(&grid.blocks).enumerate() {
        for side in 0..2 {
            let (mut taken, mut free) = (Vec::new(), Vec::new());
            for (wire, end) in part.wires.iter().zip(&mut ends) {
                match wire.ports[side] {
                    _ if wire.blocks[side] != Some(index) => {}
                    Some(offset) => {
                        end[side] = centre + offset;
                        taken.push(end[side]);
                    }
                    None => free.push(&mut end[side]),
                }
            }
            free.sort_by(|one, other| one.total_cmp(other));
            // The corners are rounded.
            let reach = (block.size[1] / 2.0 - PORT).max(0.0);
            spread(&mut free, [centre - reach, centre + reach], &taken);
        }
    }
    ends
}

/// Moves sorted heights into a range, apart from each other and from the `taken` ones.
fn spread(heights: &mut [&mut f64], [top, bottom]: Point, taken: &[f64]) {
    let mut least = top;
    for height in heights.iter_mut() {
        **height = height.max(least);
        while let Some(other) = taken.iter().find(|&other| (other - **height).abs() < PORT - 1.0) {
            **height = other + PORT;
        }
        least = **height + PORT;
    }
    let mut most = bottom;
    for height in heights.iter_mut().rev() {
        **height = height.min(most);
        while let Some(other) = taken.iter().find(|&other| (other - **height).abs() < PORT - 1.0) {
            **height = other - PORT;
        }
        most = **height - PORT;
    }
}

/// Drops the turns that are level, and gives each other a track, so that wires cross only where
/// they change order. Returns how many tracks there are.
fn assign_tracks(turns: &mut Vec<Turn>) -> u32 {
    let mut in_use: Vec<_> = turns.iter().flat_map(|turn| [turn.from, turn.to]).collect();
    turns.retain(|turn| !same(turn.from, turn.to));
    // Of wires that turn the same way, the one furthest that way turns first.
    turns.sort_by(|one, other| {
        let [one, other] = [one, other].map(|turn| {
            let is_down = turn.to > turn.from;
            (is_down, if is_down { -turn.from } else { turn.from })
        });
        one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
    });
    let mut index = 0;
    while let Some(&Turn { wire, from, to, .. }) = turns.get(index) {
        // A wire may not take a height that another has yet to leave, so it waits beside it.
        if turns[index + 1..].iter().any(|later| (later.from - to).abs() < SIDESTEP) {
            let offsets = (4..16).flat_map(|pixels| [-pixels, pixels]).map(f64::from);
            let clear = offsets
                .map(|offset| to + offset * (to - from).signum())
                .find(|beside| in_use.iter().all(|other| (other - beside).abs() >= SIDESTEP));
            if let Some(beside) = clear {
                in_use.push(beside);
                turns[index].to = beside;
                turns.push(Turn { wire, from: beside, to, track: 0 });
            }
        }
        let span = |turn: &Turn| [turn.from.min(turn.to), turn.from.max(turn.to)];
        let [top, bottom] = span(&turns[index]);
        let beside = turns[..index].iter().filter(|other| {
            span(other)[0] < bottom + PORT / 2.0 && top < span(other)[1] + PORT / 2.0
        });
        turns[index].track = beside.map(|other| other.track + 1).max().unwrap_or_default();
        index += 1;
    }
    turns.iter().map(|turn| turn.track + 1).max().unwrap_or_default()
}
