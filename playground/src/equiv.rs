//! Decides whether two colonies behave alike.

use ant_sim::equiv::{EquivReport, EquivSettings};

use crate::protocol::Colony;
use crate::{Result, files};

/// Returns the text of `antsc equiv`, with the playground's settings in place of the command that shows a match.
///
/// Fails if a colony has errors.
pub fn compare([a, b]: &[Colony; 2]) -> Result<String> {
    let brains = [(a.name.as_str(), &files::compile(a)?), (b.name.as_str(), &files::compile(b)?)];
    let report = EquivReport::new(brains, &EquivSettings::default());
    let Some(found) = &report.real_match else { return Ok(report.to_string()) };
    let world = match found.generated_world {
        Some(number) => format!("contest world {number}"),
        None => "the built-in world".to_owned(),
    };
    Ok(format!(
        "{report}To see it, play {} against itself on {world}, with the seed {}.\n",
        a.name, found.seed
    ))
}
