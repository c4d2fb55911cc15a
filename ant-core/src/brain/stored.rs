//! A brain as serde sees it: its states and comments, which are checked on the way in.

use serde::{Deserialize, Serialize};

use super::{Brain, Comment, Instruction, InvalidBrain};

#[derive(Debug, Serialize, Deserialize)]
pub struct Stored {
    states: Vec<Instruction>,
    #[serde(default)]
    comments: Vec<Comment>,
}

impl From<Brain> for Stored {
    fn from(brain: Brain) -> Self {
        Stored { states: brain.states().to_vec(), comments: brain.comments().to_vec() }
    }
}

impl TryFrom<Stored> for Brain {
    type Error = InvalidBrain;

    fn try_from(stored: Stored) -> Result<Self, InvalidBrain> {
        Ok(Brain::new(stored.states)?.with_comments(stored.comments))
    }
}
