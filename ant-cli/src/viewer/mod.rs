//! The local server of `antsc view`. The crate `ant_view` has the page, and the answers to its requests.
//!
//! | Module | Job |
//! |---|---|
//! | `watcher`, `live` | Playing again when a file is saved |
//! | `secret`, `server` | Who may ask, and where |

mod live;
mod secret;
mod server;
mod watcher;

pub use live::Live;
pub use secret::{Secret, open_in_browser};
pub use server::serve;
