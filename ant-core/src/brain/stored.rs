//! A brain as serde sees it: its states, comments and program, which are checked on the way in.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Brain, Instruction, Program, ProgramFile, StateComment};

#[derive(Debug, Serialize, Deserialize)]
pub struct Stored {
    states: Vec<Instruction>,
    #[serde(default)]
    comments: Vec<StateComment>,
    #[serde(default)]
    program: Option<StoredProgram>,
}

/// A [`Program`] is read only as part of a brain, so that its links between files are always checked.
#[derive(Debug, Serialize, Deserialize)]
struct StoredProgram(#[serde(with = "ProgramFields")] Program);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Program")]
struct ProgramFields {
    files: Cow<'static, [ProgramFile]>,
    params: Cow<'static, [(Cow<'static, str>, i64)]>,
    entry: Option<Cow<'static, str>>,
    max_states: usize,
}

impl From<Brain> for Stored {
    fn from(brain: Brain) -> Self {
        Stored {
            states: brain.states().to_vec(),
            comments: brain.comments().to_vec(),
            program: brain.program().cloned().map(StoredProgram),
        }
    }
}

impl TryFrom<Stored> for Brain {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let brain = Brain::new(stored.states).map_err(|invalid| invalid.to_string())?;
        let brain = brain.with_comments(stored.comments);
        let Some(StoredProgram(program)) = stored.program else { return Ok(brain) };
        let mut used = program.files.iter().flat_map(|file| file.uses.iter()).map(|(_, used)| *used);
        if program.files.is_empty() || used.any(|used| used >= program.files.len()) {
            return Err("the brain's program lacks one of its files".to_owned());
        }
        Ok(brain.remembering(program))
    }
}
