//! Finds the entry of each hand-in in a folder, and limits what it may read, since hand-ins are not trusted.
//!
//! A *hand-in* is what one student or team submitted. Its *entry* is the file that plays: the main program or a
//! compiled brain. A *class* is all the hand-ins in one folder.
//!
//! Each subfolder is one hand-in, and so is each loose `.ant` or `.brain` file that is not a module. Moodle's
//! folders of online text are not hand-ins, unless a program is attached to the text.
//!
//! ```no_run
//! use ant_core::{Options, load};
//! use ant_sim::hand_ins::Class;
//! use ant_sim::tournament::Entrant;
//!
//! let mut entrants = Vec::new();
//! for hand_in in Class::read("hand-ins".as_ref(), &[])?.hand_ins {
//!     let path = hand_in.entry?;
//!     let source = hand_in.loader.read(&path)?;
//!     let brain = load(source, &Options { loader: Some(hand_in.loader), ..Options::default() })?.brain;
//!     entrants.push(Entrant::new(path.display().to_string(), brain).labelled(hand_in.label));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod class;
mod files;
mod moodle;
mod no_entry;
mod pick;
mod team;

pub use class::{Class, ClassOptions, HandIn};
pub use moodle::MoodleName;
pub use no_entry::NoEntry;
pub use pick::{InvalidPick, Pick};
