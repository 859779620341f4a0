//! The calls after which a promise is evaluated.

use fsm_lang::promise::Checkpoints;

use super::Act;

impl Act {
    pub(crate) fn is_checkpoint(self, checkpoints: Checkpoints) -> bool {
        matches!(self, Self::Update(_)) || checkpoints == Checkpoints::AllCalls
    }
}
