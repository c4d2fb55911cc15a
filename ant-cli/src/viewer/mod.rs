//! `antsc view`: the page in the crate's `viewer/page` folder, served or written as one file. `ant_view` has the
//! answers to its questions.
//!
//! | Module | Job |
//! |---|---|
//! | `page` | The page's files |
//! | `watcher`, `live` | Playing again when a file is saved |
//! | `secret`, `server` | Who may ask, and where |
//! | `export` | The page and a recording, as one file |

pub mod export;
mod live;
mod page;
mod secret;
mod server;
mod watcher;

pub use live::Live;
pub use secret::{Secret, open_in_browser};
pub use server::serve;
