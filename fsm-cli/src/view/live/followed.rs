//! The chosen agent: its past, replayed here on the game's own rules.

use std::sync::Arc;

use fsm_core::__private::protocol::{Bookmark, Listing, News, Origin, Steered};
use fsm_core::Definition;
use fsm_core::outline::{Type, Value};
use fsm_lang::script::Script;

use super::tuning::Tuning;
use crate::attach::{Link, definition_of};
use crate::view::describe::causes;
use crate::view::timeline::Timeline;

/// Past so many more steps than the game had kept, the timeline starts again from what it keeps now.
const MOST_EXTRA_STEPS: usize = 100_000;

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(super) struct Followed {
    pub(super) listing: Listing,
    pub(super) timeline: Timeline,
    pub(super) controls: Steered,
    pub(super) tuning: Tuning,
    /// Otherwise the timeline stands still, so that it can be scrubbed.
    pub(super) is_following: bool,
    pub(super) has_left: bool,
    /// Whether the game has no more to tell of it.
    is_forgotten: bool,
    pub(super) is_cut_short: bool,
    /// Whether the last reload changed more than comments and layout.
    has_new_rules: bool,
    origin: Origin,
    bookmark: Bookmark,
    most_steps: usize,
}

impl Followed {
    /// None if it has left the game.
    pub(super) fn open(link: &mut Link, id: u64) -> Result<Option<Self>, String> {
        let Some(mut news) = link.follow(id, None)? else { return Ok(None) };
        let origin = news.origin.take().ok_or("the game sent no machine")?;
        let mut agent = Self {
            listing: news.agent.clone(),
            timeline: Timeline::new(&definition_of(&origin)?),
            controls: Steered::default(),
            tuning: Tuning::of(&origin, link.game()),
            is_following: true,
            has_left: false,
            is_forgotten: false,
            is_cut_short: false,
            has_new_rules: false,
            origin,
            bookmark: news.bookmark,
            most_steps: 0,
        };
        agent.take(news)?;
        Ok(Some(agent))
    }

    pub(super) fn definition(&self) -> &Definition {
        self.timeline.now().definition()
    }

    pub(super) fn edition(&self) -> u64 {
        self.bookmark.edition
    }

    pub(super) fn path(&self) -> String {
        self.origin.files.first().map_or_default(|file| file.path.to_string())
    }

    pub(super) fn reload_notice(&self) -> &'static str {
        if self.has_new_rules {
            "The game has reloaded the file. The past starts again from here."
        } else {
            "The game has reloaded the file."
        }
    }

    pub(super) fn seek(&mut self, step: usize) {
        // The first step is the snapshot, before which the timeline knows nothing.
        self.timeline.seek(step.max(1));
        self.is_following = false;
    }

    pub(super) fn follow(&mut self) {
        self.timeline.seek(self.timeline.steps());
        self.is_following = true;
    }

    /// In a later run of the game its number is another's.
    pub(super) fn forget(&mut self) {
        self.is_forgotten = true;
    }

    pub(super) fn catch_up(&mut self, link: &mut Link) -> Result<(), String> {
        let entries = match self.is_following {
            false => u64::MAX,
            true if self.timeline.steps() > self.most_steps => 0,
            true => self.bookmark.entries,
        };
        let seen = Some(Bookmark { entries, ..self.bookmark });
        let news = if self.is_forgotten { None } else { link.follow(self.listing.id, seen)? };
        // It may be on its way to those that have left, so the next call asks again.
        self.has_left = news.as_ref().is_none_or(|news| news.has_left);
        let Some(mut news) = news else {
            (self.listing.is_held, self.controls) = (false, Steered::default());
            return Ok(());
        };
        if !self.is_following {
            (self.listing, self.controls) = (news.agent, news.controls);
            return Ok(());
        }
        if let Some(origin) = news.origin.take() {
            let definition = definition_of(&origin)?;
            self.has_new_rules =
                definition.outline().__model() != self.definition().outline().__model();
            self.timeline = Timeline::new(&definition);
            self.tuning.follow(&origin, link.game());
            self.origin = origin;
        }
        self.take(news)
    }

    fn take(&mut self, news: News) -> Result<(), String> {
        let News { agent, script, is_whole, bookmark, is_cut_short, controls, .. } = news;
        (self.listing, self.bookmark, self.controls, self.is_cut_short) =
            (agent, bookmark, controls, is_cut_short);
        if is_whole {
            self.timeline.reset();
        }
        // An agent that stands still has no news, and a script must have a command.
        if script.lines().all(|line| line.starts_with('#')) {
            return Ok(());
        }
        let appended = Script::parse("<game>", script.as_bytes())
            .and_then(|it| self.timeline.append(&Arc::new(it)));
        if is_whole {
            self.most_steps = self.timeline.steps() + MOST_EXTRA_STEPS;
        }
        let (game, replay) = (&self.listing.leaves, self.timeline.now().leaves());
        let fault = match appended {
            Err(report) => causes(report),
            Ok(()) if game.is_empty() || *game == replay => return Ok(()),
            Ok(()) => {
                format!("it leads to {}, and the game is in {}", replay.join(", "), game.join(", "))
            }
        };
        // The next try starts from a snapshot.
        self.bookmark.entries = 0;
        Err(format!("cannot replay the agent's past: {fault}"))
    }

    /// The place of each overridden parameter, and its value in words and as the page's controls have it.
    pub(super) fn overrides(&self) -> Vec<(usize, String, Value)> {
        let overrides = self.controls.overrides.iter().filter_map(|(name, bits)| {
            let mut parameters = self.definition().parameters().enumerate();
            let (index, parameter) = parameters.find(|(_, parameter)| parameter.name() == name)?;
            let value = match parameter.value_type() {
                Type::Timer => Value::Float(fsm_model::seconds(*bits)),
                other => other.decode(*bits),
            };
            let named = parameter.values().nth(*bits as usize).map(|(name, _)| name.to_owned());
            Some((index, named.unwrap_or_else(|| value.to_string()), value))
        });
        overrides.collect()
    }
}
