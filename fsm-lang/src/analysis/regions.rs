//! Which transitions of other regions can conflict with one that a leaf picks.

use fsm_model::{Effect, Model, RuleId, StateId};

pub(super) struct Regions<'a> {
    model: &'a Model,
    /// By region: the transitions in it that may exit something outside it.
    leaving: Vec<Vec<RuleId>>,
}

impl<'a> Regions<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        let mut regions = Self { model, leaving: vec![Vec::new(); model.states.len()] };
        for (id, rule) in model.rules.iter().enumerate() {
            for region in regions.around(rule.owner) {
                if !regions.stays_in(id, region) {
                    regions.leaving[region.index()].push(id);
                }
            }
        }
        regions
    }

    /// What leaves in other regions might pick that would conflict with `id`.
    pub(super) fn rivals(&self, id: RuleId, leaf: StateId) -> Vec<RuleId> {
        let (model, mut rivals) = (self.model, Vec::new());
        for ours in self.around(leaf) {
            let (parallel, stays) = (model.state(ours).parent, self.stays_in(id, ours));
            for region in model.children(parallel).filter(|&region| region != ours) {
                if stays {
                    rivals.extend(&self.leaving[region.index()]);
                } else {
                    let [first, last] =
                        [region, model.state(region).last].map(|each| model.state(each).owned());
                    rivals.extend(first.indices().start..last.indices().end);
                }
            }
            let shared =
                model.lineage(parallel).flat_map(|each| model.state(each).transitions.indices());
            rivals.extend(shared.filter(|&each| each != id));
        }
        rivals
    }

    /// The regions that hold `state`, innermost first.
    pub(super) fn around(&self, state: StateId) -> impl Iterator<Item = StateId> + use<'a> {
        let model = self.model;
        model.lineage(state).filter(move |&each| model.state(model.state(each).parent).parallel)
    }

    fn stays_in(&self, id: RuleId, region: StateId) -> bool {
        let (model, rule) = (self.model, &self.model.rules[id]);
        // What an `anyState` transition exits lies in every region that holds its target.
        let moved = if rule.any_state { rule.target } else { rule.exited };
        rule.effect == Effect::To && model.is_within(moved, region)
    }
}
