//! Serialises a brain as its states, comments, labels and program, and checks them when it deserialises one.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::instruction::{Instruction, StateId};
use super::machine::{Brain, StateComment};
use super::program::{Program, ProgramFile};

/// The serialised form of a [`Brain`].
#[derive(Debug, Serialize, Deserialize)]
struct Stored {
    states: Vec<Instruction>,
    #[serde(default)]
    comments: Vec<StateComment>,
    #[serde(default)]
    program: Option<StoredProgram>,
    #[serde(default)]
    labels: Vec<(StateId, String)>,
}

/// A [`Program`] is read only as part of a brain, so that its links between files are always checked.
#[derive(Debug, Serialize, Deserialize)]
struct StoredProgram(#[serde(with = "ProgramFields")] Program);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Program")]
struct ProgramFields {
    files: Cow<'static, [ProgramFile]>,
    params: Cow<'static, [(Cow<'static, str>, Cow<'static, str>)]>,
    entry: Option<Cow<'static, str>>,
    max_states: usize,
}

impl Serialize for Brain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            states: self.states().to_vec(),
            comments: self.comments().to_vec(),
            program: self.program().cloned().map(StoredProgram),
            labels: self.labels().to_vec(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Brain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let brain = Brain::new(stored.states).map_err(de::Error::custom)?;
        let brain = brain.with_comments(stored.comments).with_labels(stored.labels);
        let Some(StoredProgram(program)) = stored.program else { return Ok(brain) };
        let mut used = program.files.iter().flat_map(|file| file.uses.iter()).map(|(_, used)| *used);
        if program.files.is_empty() || used.any(|used| used >= program.files.len()) {
            return Err(de::Error::custom("the brain's program lacks one of its files"));
        }
        Ok(brain.with_program(program))
    }
}
