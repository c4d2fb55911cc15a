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

/// Returns whether the name of a hand-in looks as if it tells who the student is: an email address, a student number,
/// or a name that a course site made.
pub fn identifies_a_student(name: &str) -> bool {
    const STUDENT_NUMBER_DIGITS: usize = 5;
    let has_address = name.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty());
    let mut numbers = name.split(|character: char| !character.is_ascii_digit());
    let has_student_number = numbers.any(|digits| digits.len() >= STUDENT_NUMBER_DIGITS);
    // Canvas writes `STUDENT_USER_FILE_main.ant`, where USER and FILE are numbers.
    let parts: Vec<&str> = name.split('_').collect();
    let is_from_canvas =
        parts.windows(4).any(|parts| parts[1..3].iter().all(|part| part.parse::<u64>().is_ok()));
    let is_from_moodle = name.contains("_assignsubmission");
    let is_from_blackboard = name.contains("_attempt_");
    has_address || has_student_number || is_from_canvas || is_from_moodle || is_from_blackboard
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
