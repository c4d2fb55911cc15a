//! Small games for a colony's own tests.

mod builder;
pub(crate) mod drawing;
mod into_brain;
pub(crate) mod notation;
mod scene;
pub(crate) mod stacks;

pub use builder::Scenario;
pub use drawing::Drawing;
pub use into_brain::IntoBrain;
pub use scene::Scene;
