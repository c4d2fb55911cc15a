//! Shows matches: in the viewer's page, as a recording, or as an SVG picture.
//!
//! The page, in `web/page`, never simulates a match. It sends requests, which [`answer`] handles. This crate does no
//! input or output, so the server of `antsc view` and the playground's WebAssembly share that code.
//!
//! ```
//! use std::sync::Arc;
//!
//! use ant_core::{Options, Source, load};
//! use ant_sim::World;
//! use ant_view::{MatchSetup, Playthrough, Settings, Side, answer};
//! use serde_json::json;
//!
//! let colony = load(Source::new("spin.ant", "loop { turn Left }"), &Options::default())?;
//! let side = Side::new("spin.ant", "spin", Arc::new(colony), |warning| warning.to_string());
//! let settings = Settings { world: &World::built_in(), world_name: "meadow", seed: 1, rounds: 100 };
//! let played = Playthrough::new(MatchSetup::new([side.clone(), side], settings, 1));
//! assert!(answer(&played, "frame", json!({ "round": 7 }))?.contains(r#""round":7"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `wire` | The JSON types of requests and responses, from which the page's TypeScript types are generated |
//! | `setup`, `playthrough` | One version of a match, before and after it is played |
//! | `requests` | Passes each request to `overview`, `frame`, `charts`, `profile`, `search` or `follow` |
//! | [`page`] | The page's HTML, scripts and style sheets |
//! | [`recording`], [`export`] | A match without its colonies' programs, and one HTML file that plays it |
//! | [`picture`] | The end of a match and its charts, as SVG |

#![warn(missing_debug_implementations)]

mod charts;
pub mod export;
mod follow;
mod frame;
mod overview;
pub mod page;
pub mod picture;
mod playthrough;
mod profile;
pub mod recording;
mod requests;
mod search;
mod setup;
mod typescript;
mod wire;

pub use playthrough::Playthrough;
pub use requests::{RequestError, answer};
pub use setup::{MatchSetup, Settings, Side};
pub use wire::Status;
