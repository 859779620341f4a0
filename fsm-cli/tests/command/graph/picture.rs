//! What the SVG promises to a reader and to the viewer.

use std::iter::successors;

use fsm_core::outline::StateInfo;
use fsm_core::{Definition, Effect, LoadedMachine};
use roxmltree::{Document, Node};

use super::{draw, machines};

/// Left, top, right and bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Area([f64; 4]);

impl Area {
    fn of(group: Node<'_, '_>) -> Self {
        let rect = child(group, "rect").unwrap_or(group);
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|key| rect.attribute(key).map_or(0.0, |value| value.parse().unwrap()));
        Self([x, y, x + width, y + height])
    }

    fn overlaps(self, Self(other): Self) -> bool {
        (0..2).all(|axis| self.0[axis] < other[axis + 2] && other[axis] < self.0[axis + 2])
    }

    fn holds(self, Self(other): Self) -> bool {
        (0..2).all(|axis| self.0[axis] <= other[axis] && other[axis + 2] <= self.0[axis + 2])
    }

    fn is_level(self) -> bool {
        self.0[2] - self.0[0] > self.0[3] - self.0[1]
    }

    fn has_on_its_border(self, point: &str) -> bool {
        let [x, y] = coordinates(point);
        let spot = Self([x - 1.5, y - 1.5, x + 1.5, y + 1.5]);
        self.overlaps(spot) && !self.holds(spot)
    }
}

fn child<'a, 'input>(group: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    group.children().find(|node| node.has_tag_name(tag))
}

type State<'a> = StateInfo<'a, LoadedMachine>;

/// The outermost of `folded` that is or holds `state`.
fn fold_around<'a>(state: State<'a>, folded: &[String]) -> Option<State<'a>> {
    let lineage = successors(Some(state), |state| state.parent());
    lineage.filter(|state| folded.iter().any(|name| name == state.name())).last()
}

fn check(machine: &str) {
    check_folded(machine, &[]);
}

fn check_folded(machine: &str, folded: &[String]) {
    let definition = Definition::from_bytes("machine", machine).unwrap();
    let outline = definition.outline();
    let svg = draw(machine, &format!("svg{}", machines::fold_options(folded)));
    let document = Document::parse(&svg).unwrap();
    let groups = |class: &'static str| {
        document.descendants().filter(move |node| node.attribute("class") == Some(class))
    };
    let states: Vec<_> = groups("state").collect();
    let cover = |state: State<'_>| fold_around(state.parent()?, folded).map(State::index);
    let drawn: Vec<_> = outline.states().filter(|&state| cover(state).is_none()).collect();
    let area = |state: State<'_>| {
        let index = cover(state).unwrap_or(state.index());
        Area::of(states[drawn.iter().position(|it| it.index() == index).unwrap()])
    };

    assert_eq!(states.len(), drawn.len());
    for (state, group) in drawn.iter().zip(&states) {
        assert_eq!(group.attribute("data-state"), Some(&*state.index().to_string()));
        let name = child(*group, "text").unwrap();
        assert_eq!(name.text(), Some(state.short_name()));
        assert_eq!(child(*group, "title").unwrap_or(name).text(), Some(state.name()));
        let part = group.children().find(|node| node.attribute("class") == Some("part"));
        assert_eq!(part.and_then(|node| node.text()), state.part());
        let around = state.parent().map_or(Area::of(document.root_element()), area);
        assert!(around.holds(Area::of(*group)), "{state} is outside its parent in {machine}");
    }

    let mut unseen: Vec<_> = outline.transitions().map(Some).collect();
    for slot in &mut unseen {
        slot.take_if(|transition| {
            let source = transition.owner().and_then(|owner| {
                if transition.is_any_state() {
                    fold_around(owner, folded).map(State::index)
                } else {
                    cover(owner)
                }
            });
            let stays = transition.effect() == Effect::Stay;
            source.is_some() && (stays || transition.target().and_then(cover) == source)
        });
    }
    for group in groups("transition") {
        // A row for a reaction or an assignment stands for no transition.
        for index in group.attribute("data-transition").unwrap_or_default().split_whitespace() {
            let transition = unseen[index.parse::<usize>().unwrap()].take().unwrap();
            let title = child(group, "title").unwrap().text().unwrap();
            assert!(title.contains(&transition.to_string()), "{title}");
            let source = transition.owner().filter(|_| !transition.is_any_state());
            let Some(line) = child(group, "path") else {
                assert!(source.is_none_or(|it| area(it).holds(Area::of(group))));
                continue;
            };
            let points: Vec<_> = line.attribute("d").unwrap().split(['M', 'L']).collect();
            for (end, point) in
                [(source, points[1]), (transition.target(), points[points.len() - 1])]
            {
                let touches = end.is_none_or(|state| area(state).has_on_its_border(point));
                assert!(touches, "{transition} misses {end:?} in {machine}");
            }
        }
    }
    assert!(unseen.iter().all(Option::is_none), "{unseen:?} are not drawn");

    let leaves = document.descendants().filter(|node| {
        node.attribute("class").is_some_and(|class| class.starts_with("leaf") || class == "label")
    });
    let areas: Vec<_> = leaves.map(Area::of).collect();
    for (index, area) in areas.iter().enumerate() {
        let covered = areas[..index].iter().find(|other| other.overlaps(*area));
        assert!(covered.is_none(), "{area:?} covers {covered:?} in {machine}");
    }

    let lines = lines(&document);
    for (index, (own_label, stretches)) in lines.iter().enumerate() {
        for &stretch in stretches {
            let crossed = areas.iter().find(|&&it| Some(it) != *own_label && it.overlaps(stretch));
            assert!(crossed.is_none(), "a line runs through {crossed:?} in {machine}");
            let others = lines[..index].iter().flat_map(|(_, stretches)| stretches);
            let mut alongside = others.filter(|other| other.is_level() == stretch.is_level());
            let hidden = alongside.find(|other| other.overlaps(stretch));
            assert!(hidden.is_none(), "two lines share {hidden:?} in {machine}");
        }
    }
}

/// The label of each arrow, and a thin area around each straight stretch of its line.
fn lines(document: &Document<'_>) -> Vec<(Option<Area>, Vec<Area>)> {
    let is_line =
        |node: &Node<'_, '_>| node.attribute("class").is_some_and(|it| it.starts_with("line"));
    let lines = document.descendants().filter(is_line).map(|line| {
        // Each piece ends where the next `L` starts from.
        let pieces: Vec<_> = line.attribute("d").unwrap()[1..].split('L').collect();
        let stretches = pieces.array_windows().filter_map(|[before, after]| {
            let ends = [before.rsplit(' ').next(), after.split('Q').next()];
            let [from, to] = ends.map(|end| coordinates(end.unwrap()));
            let [left, top] = [0, 1].map(|axis| from[axis].min(to[axis]));
            let [right, bottom] = [0, 1].map(|axis| from[axis].max(to[axis]));
            match [right - left > 4.0, bottom - top > 4.0] {
                [true, true] => panic!("a line slants from {from:?} to {to:?}"),
                [true, false] => Some(Area([left + 0.5, top - 1.0, right - 0.5, bottom + 1.0])),
                [false, true] => Some(Area([left - 1.0, top + 0.5, right + 1.0, bottom - 0.5])),
                [false, false] => None,
            }
        });
        (child(line.parent().unwrap(), "rect").map(Area::of), stretches.collect())
    });
    lines.collect()
}

fn coordinates(point: &str) -> [f64; 2] {
    let (x, y) = point.split_once(',').unwrap();
    [x, y].map(|number| number.parse().unwrap())
}

#[test]
fn every_case_is_drawn_whole_with_nothing_covered() {
    for machine in machines::all() {
        check(&machine);
    }
}

#[test]
fn arrows_may_join_any_two_levels() {
    check(&machines::deepest());
    for seed in 0..60 {
        let size = seed as usize % 12;
        check(&machines::random(seed, 1 + size, 2 + 2 * size, 4));
    }
    for seed in 0..100 {
        check(&machines::nested(seed));
    }
}

#[test]
fn any_nested_states_may_be_folded() {
    let mut folds = 0;
    for seed in 0..60 {
        for machine in [machines::nested(seed), machines::random(seed, 14, 40, 6)] {
            let folded = machines::some_nested_states(&machine, seed);
            folds += folded.len();
            check_folded(&machine, &folded);
        }
    }
    assert!(folds > 100, "{folds}");
    check_folded(&machines::case("reuse/goblin"), &["Smash".into()]);
    check_folded(machines::CROSSINGS, &["Box.Deep".into()]);
}

#[test]
fn four_states_that_all_lead_to_each_other_have_no_crossing() {
    let names = ["A", "B", "C", "D"];
    let states = names.map(|name| {
        let others = names.iter().filter(|other| **other != name);
        let list: Vec<_> = others.map(|other| format!("{{ to = '{other}' }}")).collect();
        format!("{name} = {{ transitions = {{ {} }} }}", list.join(","))
    });
    let svg = draw(&format!("{{ states = {{ {} }} }}", states.join(",")), "svg");
    let lines = lines(&Document::parse(&svg).unwrap());
    assert_eq!(lines.len(), 13);
    let stretches: Vec<_> = lines.into_iter().flat_map(|(_, stretches)| stretches).collect();
    for (index, stretch) in stretches.iter().enumerate() {
        assert!(!stretches[..index].iter().any(|other| other.overlaps(*stretch)), "{svg}");
    }
}

#[test]
fn a_crowded_machine_is_drawn_whole_on_a_page() {
    for compounds in [0, 8] {
        let machine = machines::random(1, 80, 300, compounds);
        check(&machine);
        let svg = draw(&machine, "svg");
        let Area([_, _, width, height]) = Area::of(Document::parse(&svg).unwrap().root_element());
        assert!(width.max(height) < 7000.0, "{width} by {height}");
        assert!(svg.contains("x &gt; 1 → S"));
    }
}

#[test]
fn a_character_that_xml_forbids_is_replaced() {
    let svg = draw("{ states = { ['a\u{ffff}'] = {} } }", "svg");
    assert!(Document::parse(&svg).unwrap().descendants().any(|it| it.text() == Some("a\u{fffd}")));
}
