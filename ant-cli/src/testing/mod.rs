//! What `antsc test` and `antsc view --test` need beside the library's [`TestSuite`](ant_sim::testing::TestSuite).

mod find;
pub mod report;

pub use find::{FoundTests, Suite};
