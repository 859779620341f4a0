//! A crowd on two threads, against one.

use fsm_core::Crowd;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::binding::Binding;
use crate::callbacks::{Effects, Tally};
use crate::ours::{Acting, Ours, Run};
use crate::race::{self, Contender, Scale};
use crate::soldier::{Plain, Soldiers};

type Army = Ours<Plain, Crowd<<Plain as Binding>::Machine>, true>;

struct Pooled {
    army: Army,
    pool: ThreadPool,
}

impl Contender<Soldiers> for Pooled {
    fn tick(&mut self, game: &Soldiers, dt: f32) {
        self.army.write_inputs(game);
        let Ours { agents, effects: Effects { tally, bodies }, .. } = &mut self.army;
        let behaviors = self.pool.install(|| {
            agents.par_update(dt, bodies, |first, bodies| Acting {
                binding: &Plain,
                tally: Tally::default(),
                bodies: Run { first, bodies },
            })
        });
        for behavior in behaviors {
            tally.add(&behavior.tally);
        }
    }

    fn states(&self) -> Vec<u32> {
        self.army.states()
    }

    fn effects(&self) -> &Effects {
        self.army.effects()
    }
}

pub fn compare(scale: Scale) -> Result<String, String> {
    // As the manual advises: this thread and one more, in place of two that it waits for.
    let pool = ThreadPoolBuilder::new().num_threads(2).use_current_thread().build();
    let pool = pool.map_err(|error| error.to_string())?;
    let army = || Army::new(Plain, scale.agents);
    let results = race::run(
        Soldiers::new(scale.agents),
        ("one thread", Box::new(army())),
        vec![("two threads", Box::new(Pooled { army: army(), pool }))],
        scale,
    )?;
    let ratio = results.speed_ups["two threads"];
    Ok(format!("A crowd of soldiers with callbacks is {ratio:.2} times as fast on two threads."))
}
