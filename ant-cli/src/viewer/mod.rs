//! The local server of `antsc view`. The crate `ant_view` holds the page and answers its requests.
//!
//! | Module | Job |
//! |---|---|
//! | `subject` | Loads the match or the test to show |
//! | `watcher`, `live` | Play the match again when one of its files is saved |
//! | `secret` | Makes the secret part of the page's address |
//! | `server` | Routes the requests, and refuses those without the secret |

mod live;
mod secret;
mod server;
mod subject;
mod watcher;

pub use live::LiveMatch;
pub use secret::{Secret, open_in_browser};
pub use server::serve;
pub use subject::{Subject, TestSubject};
