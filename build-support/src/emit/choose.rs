//! The plan as `match`es, with an arm for each leaf.

use std::collections::BTreeSet;

use fsm_model::plan::{Candidate, Check, Checklist, Plan};
use fsm_model::{Effect, Input, Model, RuleId, StateId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::condition::{Scope, field_binding};
use super::constant::Constant;
use super::{Files, Names, number, reactions, shortcuts};

/// A machine past the plan's budget keeps the trait's own functions, which search the model.
pub(super) fn rules(model: &Model, names: &Names, files: &Files) -> TokenStream {
    let functions = Plan::of(model).map(|plan| {
        let emitter = Emitter { model, names, plan: &plan };
        [
            emitter.poll(),
            emitter.answer(),
            emitter.hold(),
            reactions::react(emitter.scope(None), &plan),
            shortcuts::may_fire(emitter.scope(None), &plan),
            shortcuts::with_leaf(emitter.scope(None), &plan),
        ]
        .into_iter()
        .collect::<TokenStream>()
    });
    let constant = model.tokens();
    let (paths, bytes): (Vec<_>, Vec<_>) =
        files.iter().map(|(path, bytes)| (path, Literal::byte_string(bytes))).unzip();
    quote! {
        #[allow(unreachable_code, unused_variables)]
        const _: () = {
            use ::core::option::Option::{self, None, Some};
            use fsm::__private::{Choice, Tick, Moving, Read, Store, View, model};

            impl fsm::__private::Compiled for Marker {
                type State = State;
                type Message = Message;

                #functions

                const MODEL: &'static model::Model = &#constant;

                fsm::__private::files! { #(#paths = #bytes;)* }
            }
        };
    }
}

/// Small machines' functions belong in the game's loop. Large ones would only slow its build.
const MOST_INLINED_CANDIDATES: usize = 128;

struct Emitter<'a> {
    model: &'a Model,
    names: &'a Names,
    plan: &'a Plan,
}

impl<'a> Emitter<'a> {
    fn scope(&self, leaf: Option<StateId>) -> Scope<'a> {
        Scope { model: self.model, names: self.names, leaf, message: None }
    }

    /// The code for the common list, and an arm for each leaf that has any.
    fn by_leaf(
        &self,
        body: impl Fn(Scope<'a>, &Checklist) -> TokenStream,
    ) -> (TokenStream, Vec<(TokenStream, TokenStream)>) {
        let arms = self
            .plan
            .leaves
            .iter()
            .map(|(leaf, list)| (self.names.state(*leaf), body(self.scope(Some(*leaf)), list)));
        (
            body(self.scope(None), &self.plan.common),
            arms.filter(|(_, body)| !body.is_empty()).collect(),
        )
    }

    fn function(
        &self,
        signature: &TokenStream,
        body: impl Fn(Scope<'a>, &Checklist) -> TokenStream,
    ) -> TokenStream {
        let (common, arms) = self.by_leaf(body);
        let (leaves, bodies): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
        let candidates: usize =
            self.plan.leaves.iter().map(|(_, list)| list.polled.len() + list.answers.len()).sum();
        let inline = if candidates <= MOST_INLINED_CANDIDATES {
            quote!(#[inline(always)])
        } else {
            quote!(#[inline])
        };
        quote! {
            #inline
            fn #signature -> Option<Choice> {
                #common
                match leaf {
                    #(#leaves => { #bodies })*
                    _ => {}
                }
                None
            }
        }
    }

    fn poll(&self) -> TokenStream {
        let signature = quote!(poll(leaf: State, agent: View<'_, impl Read, Self>));
        self.function(&signature, |scope, list| self.candidates(scope, &list.polled))
    }

    fn answer(&self) -> TokenStream {
        let signature =
            quote!(answer(leaf: State, message: &Message, agent: View<'_, impl Read, Self>));
        self.function(&signature, |scope, list| {
            let arms = list.answers.iter().map(|(&message, candidates)| {
                let scope = Scope { message: Some(message.into()), ..scope };
                let (pattern, body) =
                    (self.pattern(message.into(), candidates), self.candidates(scope, candidates));
                quote!(#pattern => { #body })
            });
            if list.answers.is_empty() {
                TokenStream::new()
            } else {
                quote!(match *message { #(#arms)* _ => {} })
            }
        })
    }

    fn hold(&self) -> TokenStream {
        let (common, arms) = self.by_leaf(|scope, list| {
            let holds = list.holds.iter().map(|(timer, runs)| {
                let (timer, runs) = (number(timer.cell), scope.condition(runs));
                quote!(timers.run_while(#timer, |agent| #runs);)
            });
            holds.collect()
        });
        let (leaves, bodies): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
        let by_leaf = (!leaves.is_empty()).then(|| {
            quote!(timers.for_each_leaf(|timers, leaf| match leaf { #(#leaves => { #bodies })* _ => {} });)
        });
        quote! {
            #[inline]
            fn hold(timers: &mut Tick<'_, impl Store, Self>) {
                #common
                #by_leaf
            }
        }
    }

    fn candidates(&self, scope: Scope<'_>, candidates: &[Candidate]) -> TokenStream {
        let each = candidates.iter().map(|Candidate { rule, enabled }| {
            let choice = self.choice(*rule);
            if enabled.is_always() {
                return quote!(return #choice;);
            }
            let enabled = scope.condition(enabled);
            quote!(if #enabled { return #choice; })
        });
        each.collect()
    }

    fn choice(&self, id: RuleId) -> TokenStream {
        let rule = &self.model.rules[id];
        let target = (rule.target != StateId::NONE).then(|| self.names.state(rule.target));
        let made = match rule.effect {
            Effect::To => quote!(to(#target)),
            Effect::Push => quote!(push(#target)),
            Effect::Clear => quote!(clear_to(#target)),
            Effect::Pop => quote!(pop()),
            _ => quote!(stay()),
        };
        let history = rule.history.map(|kind| kind.tokens()).into_iter();
        let id = number(id);
        quote!(Choice::#made #(.with_history(#history))* .by_rule(#id))
    }

    /// The message, with the fields that its candidates read.
    fn pattern(&self, message: usize, candidates: &[Candidate]) -> TokenStream {
        let mut read = BTreeSet::new();
        for candidate in candidates {
            candidate.enabled.for_each_test(&mut |check, _| {
                let Check::Test(test) = *check else { return };
                self.model.test_inputs(&self.model.rules[candidate.rule], test, &mut |input| {
                    if let Input::Field(_, field) = input {
                        read.insert(field);
                    }
                });
            });
        }
        let bindings = read.into_iter().map(|index| {
            let field = &self.names.fields[message][usize::from(index)];
            let binding = field_binding(field);
            quote!(#field: #binding)
        });
        let variant = &self.names.messages[message];
        quote!(Message::#variant { #(#bindings,)* .. })
    }
}
