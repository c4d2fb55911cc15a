//! The server behind `antsc view`. The page is in the crate's `viewer/page` folder.
//!
//! | Module | Job |
//! |---|---|
//! | `wire` | The JSON that passes between the two, from which the page's types are generated |
//! | `recording` | One version of the match, played |
//! | `overview`, `frame`, `charts`, `search`, `edits` | The answers to the page's questions |
//! | `watcher`, `live` | Playing again when a file is saved |
//! | `secret`, `server` | Who may ask, and where |

mod charts;
mod edits;
mod frame;
mod live;
mod overview;
mod recording;
mod search;
mod secret;
mod server;
mod watcher;
mod wire;

pub use live::Live;
pub use secret::{Secret, open_in_browser};
pub use server::serve;
