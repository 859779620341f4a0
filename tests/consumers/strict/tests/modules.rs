//! The modules that compile under the strictest settings also work.

macro_rules! test_modules {
    ($source:ident) => {
        mod $source {
            use brains::StateType;
            use brains::prelude::*;
            use fsm_consumer_strict::$source::{
                guard, lone, long_chain, odd_names, plumbing, twin,
            };

            #[test]
            fn one_state_and_no_parameters() {
                let mut machine = lone::Machine::new();
                machine.update(0.5, &mut ());
                assert_eq!((machine.state(), machine.time_in_state()), (lone::State::Idle, 0.5));
                assert_eq!((lone::State::ALL.len(), lone::Action::ALL.len()), (1, 0));
                assert_eq!(twin::Machine::new().state(), twin::State::Idle);
            }

            #[test]
            fn every_link_of_a_long_chain_counts() {
                let mut machine = long_chain::Machine::new();
                for forbidden in 1..=1100 {
                    machine.set(long_chain::N, forbidden);
                    machine.update(0.1, &mut ());
                    assert_eq!(machine.state(), long_chain::State::Waiting, "{forbidden}");
                }
                machine.set(long_chain::N, 1101);
                machine.update(0.1, &mut ());
                assert_eq!(machine.state(), long_chain::State::Done);
            }

            struct Actions(Vec<odd_names::Action>);

            impl Behavior<odd_names::Machine> for Actions {
                fn action(
                    &mut self,
                    action: odd_names::Action,
                    _: &mut Context<'_, odd_names::Machine>,
                ) {
                    self.0.push(action);
                }
            }

            #[test]
            fn odd_names_work_in_every_role() {
                use odd_names::{Action, Message, State};
                let ring = [
                    ("1Up", State::_1Up, odd_names::_1_UP, Message::_1Up { _1_up: 7 }),
                    ("Self", State::Self_, odd_names::SELF, Message::Self_ { self_: 7 }),
                    ("type", State::Type, odd_names::TYPE, Message::Type { type_: 7 }),
                    ("None", State::None, odd_names::NONE, Message::None { none: 7 }),
                    (
                        "rig|run 01",
                        State::RigRun01,
                        odd_names::RIG_RUN_01,
                        Message::RigRun01 { rig_run_01: 7 },
                    ),
                    ("換彈匣", State::換彈匣, odd_names::換彈匣, Message::換彈匣 { 換彈匣: 7 }),
                ];
                let (mut machine, mut actions) = (odd_names::Machine::new(), Actions(Vec::new()));
                for (name, state, parameter, message) in ring {
                    assert_eq!((machine.state(), message.name()), (state, name));
                    assert!(!machine.send(message, &mut actions));
                    machine.set(parameter, true);
                    assert!(machine.send(message, &mut actions));
                    assert_eq!(actions.0.pop(), Some(name.parse::<Action>().unwrap()));
                }
                for state in State::ALL {
                    assert_eq!(state.to_string().parse(), Ok(state));
                }
            }

            #[test]
            fn names_that_generated_code_uses_work_too() {
                use plumbing::{State, states};
                let mut machine = plumbing::Machine::new();
                machine.set(plumbing::S, true);
                machine.set(plumbing::AGENT, true);
                machine.set(plumbing::MODEL, 1);
                for next in &State::ALL[1..] {
                    machine.trigger(plumbing::STATE);
                    machine.update(0.1, &mut ());
                    assert_eq!(machine.state(), *next);
                }
                assert_eq!(
                    [states::Self_::STATE, states::State::STATE, states::Option::STATE],
                    [State::Self_, State::State, State::Option]
                );
                assert_eq!(lone::states::Idle::STATE, lone::State::Idle);
            }

            /// Only a release build without `debug-output` and `inspect` leaves the agent's name out.
            #[test]
            fn the_guard_is_24_bytes_and_a_name() {
                let name = if brains::debug::KEEPS_NAMES {
                    size_of::<brains::debug::AgentName>()
                } else {
                    0
                };
                assert_eq!(size_of::<guard::Machine>(), 24 + name);
            }
        }
    };
}

test_modules!(by_macro);
test_modules!(by_build_script);
