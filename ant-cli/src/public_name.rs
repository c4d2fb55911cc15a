//! The name under which a colony or a world is published.

use std::path::Path;

use ant_sim::label;

use crate::{files, rust_file};

/// What a recording calls a colony or a world: no folder, ending, `param` or name from inside a Rust file.
pub fn public_name(name: &str) -> String {
    let file = rust_file::split(Path::new(label::split_params(name).0)).0;
    let own = label::of(&file.to_string_lossy());
    let own = Path::new(own.strip_prefix("builtin:").unwrap_or(&own));
    let has_ending = files::has_extension(own, &["ant", "brain", "rs", "world"]);
    own.file_stem().filter(|_| has_ending).unwrap_or(own.as_os_str()).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_name_tells_nothing_of_the_disk_or_the_program() {
        for (name, public) in [
            ("/private/colony.ant@patience=3", "colony"),
            ("class/Team 1.2/main.ant", "Team 1.2"),
            ("/private/ants/src/main.rs:AMBUSH", "ants"),
            ("/private/builtin:forager", "forager"),
            ("secret/maze.WORLD", "maze"),
            ("generated:7", "generated:7"),
        ] {
            assert_eq!(public_name(name), public);
        }
    }
}
