//! The standard library, which is written in the ant language.

/// The module that each file with a test imports.
pub const TESTING: &str = "testing";

/// The name and the text of each module of `std`.
pub const STANDARD_LIBRARY: &[(&str, &str)] = &[
    ("bearing", include_str!("../../../std/bearing.ant")),
    ("chance", include_str!("../../../std/chance.ant")),
    ("compass", include_str!("../../../std/compass.ant")),
    ("fields", include_str!("../../../std/fields.ant")),
    ("hill", include_str!("../../../std/hill.ant")),
    ("math", include_str!("../../../std/math.ant")),
    ("slope", include_str!("../../../std/slope.ant")),
    ("store", include_str!("../../../std/store.ant")),
    (TESTING, include_str!("../../../std/testing.ant")),
    ("trails", include_str!("../../../std/trails.ant")),
    ("trap", include_str!("../../../std/trap.ant")),
    ("walk", include_str!("../../../std/walk.ant")),
];

/// Returns the name of the standard module that declares `function` for ants to call, if there is one.
pub fn module_with(function: &str) -> Option<&'static str> {
    let declaration = format!("\npub fun {function}(");
    STANDARD_LIBRARY
        .iter()
        .find(|(name, text)| *name != TESTING && text.contains(&declaration))
        .map(|(name, _)| *name)
}
