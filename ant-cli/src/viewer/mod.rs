//! The server behind `antsc view`. The page is in the crate's `viewer/page` folder, and its `api.js`
//! describes the JSON that passes between them.

mod breakpoints;
mod frame;
mod live;
mod recording;
mod server;

pub use live::Live;
pub use server::serve;
