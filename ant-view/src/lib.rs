//! What the viewer's page is told about a match. It knows no transport, so the server of `antsc view` and the
//! playground's WebAssembly give the same answers.
//!
//! ```
//! use std::sync::Arc;
//!
//! use ant_core::{Options, Source, load};
//! use ant_sim::World;
//! use ant_view::{Edition, Playthrough, Settings, Side, answer};
//! use serde_json::json;
//!
//! let colony = load(Source::new("spin.ant", "loop { turn Left }"), &Options::default())?;
//! let side = Side::new("spin.ant", "spin", Arc::new(colony), |warning| warning.to_string());
//! let settings = Settings { world: &World::built_in(), world_name: "meadow", seed: 1, rounds: 100 };
//! let played = Playthrough::new(Edition::new([side.clone(), side], settings, 1));
//! assert!(answer(&played, "frame", json!({ "round": 7 }))?.contains(r#""round":7"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `wire` | The JSON that the page gets, from which its types are generated |
//! | `edition`, `playthrough` | One version of a match: as it was read, and played |
//! | `questions`, then `overview`, `frame`, `charts`, `search`, `edits` | The answers to the page's questions |
//! | [`recording`] | A match without its colonies, to publish |

#![warn(missing_debug_implementations)]

mod charts;
mod edition;
mod edits;
pub mod export;
mod frame;
mod overview;
pub mod page;
mod playthrough;
mod questions;
pub mod recording;
mod search;
mod typescript;
mod wire;

pub use edition::{Edition, Settings, Side};
pub use playthrough::Playthrough;
pub use questions::{BadQuestion, answer};
pub use wire::Status;
