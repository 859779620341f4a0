//! Looks up the names in `promises`: the machine's own, and those of each inclusion of a part.

use fsm_model::{Expression, Function, Input, Model, StateId};
use unicode_ident::is_xid_continue;

use super::Resolver;
use crate::data::Constants;
use crate::document;
use crate::expression::{self, Query, Site, Term, TermKind};
use crate::promise::{Assertion, Checkpoints, Pledge, Promise};

/// Promises whose script text still depends on the finished model.
pub(super) struct ResolvedPromises {
    own: Vec<Promise>,
    included: Vec<Promise>,
}

impl Resolver<'_> {
    pub(super) fn promises(&mut self) -> ResolvedPromises {
        let own = self.document.promises.iter().filter_map(|it| self.resolve_promise(it)).collect();
        let mut included = Vec::new();
        for (index, state) in self.written.clone().into_iter().enumerate() {
            let promises = state.part().into_iter().flat_map(|part| part.promises.iter());
            for promise in promises.filter(|it| matches!(it.pledge, Pledge::Never(_))) {
                included.push(self.resolve_included_promise(promise, StateId(index as u16)));
            }
        }
        ResolvedPromises { own, included }
    }

    fn resolve_promise(&mut self, promise: &document::Promise) -> Option<Promise> {
        let mut checkpoints = Checkpoints::AllCalls;
        let pledge = promise.pledge.try_map(|text| {
            let parsed = expression::parse(text, self.sink)?;
            if !reads_only_states(&parsed.term, self.constants()) {
                checkpoints = Checkpoints::Updates;
            }
            let tree = self.typing(Site::Gate, &[], |typing| typing.condition(&parsed.term))?;
            Some(Assertion { tree, text: parsed.wording })
        })?;
        let (name, span) = (promise.name.text().into(), promise.name.span());
        Some(Promise { name, span, pledge, checkpoints })
    }

    /// Restricts a part's `never` to the time that `state`, which includes the part, is active.
    ///
    /// An error, such as an enum value that the host's declaration lacks, leaves only this promise
    /// undecided, since the machine runs without it.
    fn resolve_included_promise(&mut self, promise: &document::Promise, state: StateId) -> Promise {
        let outer_sink = std::mem::take(self.sink);
        self.enter(state);
        let resolved = self.resolve_promise(promise);
        self.enter(StateId::MACHINE);
        let sink = std::mem::replace(self.sink, outer_sink);

        let name = format!("{} (in {})", promise.name.text(), self.tree[state.index()].name);
        let span = promise.name.span();
        let Some(Promise { pledge: Pledge::Never(claim), checkpoints, .. }) = resolved else {
            let errors: Vec<_> = sink.into_diagnostics().into_iter().map(|it| it.message).collect();
            let pledge = Pledge::Unresolved(errors.join("; "));
            return Promise { name, span, pledge, checkpoints: Checkpoints::Updates };
        };
        let operands = vec![Expression::Read(Input::IsIn(state)), claim.tree];
        let tree = Expression::Call(Function::And, operands.into());
        Promise { name, span, pledge: Pledge::Never(Assertion { tree, ..claim }), checkpoints }
    }
}

/// Inspects the syntax tree, since a part's setting resolves to a constant in some inclusions.
fn reads_only_states(term: &Term<'_>, constants: &Constants) -> bool {
    match &term.kind {
        TermKind::Literal(..) | TermKind::Quoted(_) => true,
        TermKind::Name(name) => constants.contains_key(*name),
        TermKind::Query(query, ..) => matches!(query, Query::IsIn | Query::HasTag),
        TermKind::Compare(sides, ..) => sides.iter().all(|it| reads_only_states(it, constants)),
        TermKind::Call(_, terms, _) => terms.iter().all(|it| reads_only_states(it, constants)),
    }
}

impl ResolvedPromises {
    /// A script knows neither `local`s nor a part's own names, so an expression that may use one is
    /// printed from its tree.
    pub(super) fn finish(self, constants: &Constants, model: &Model) -> Vec<Promise> {
        let uses_constant = |text: &str| {
            text.split(|c| !is_xid_continue(c)).any(|word| constants.contains_key(word))
        };
        let own = self.own.into_iter().map(|it| reprint_claims(it, model, uses_constant));
        own.chain(self.included.into_iter().map(|it| reprint_claims(it, model, |_| true))).collect()
    }
}

fn reprint_claims(promise: Promise, model: &Model, filter: impl Fn(&str) -> bool) -> Promise {
    let reprinted = promise.pledge.try_map(|Assertion { tree, text }| {
        let text = if filter(text) { format!("{:#}", model.spell(tree)) } else { text.clone() };
        Some(Assertion { tree: tree.clone(), text })
    });
    Promise { pledge: reprinted.unwrap_or(promise.pledge), ..promise }
}
