//! Small games for a colony's own tests.

mod builder;
mod drawing;
mod into_brain;
mod notation;
mod scene;
mod stacks;

pub use builder::Scenario;
pub use drawing::Drawing;
pub use into_brain::IntoBrain;
pub use scene::Scene;
