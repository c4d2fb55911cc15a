//! The champion against other colonies, and a variant of it. Its own tests are in `examples/champion/tests`.

mod corpus;
mod state_limit;
mod variant;

use ant_lang::{Brain, include_ant};

const CHAMPION: Brain = include_ant!("../../examples/champion/main.ant");
