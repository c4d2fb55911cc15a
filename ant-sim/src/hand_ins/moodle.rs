//! The names that Moodle gives to the folders of a download.

/// The parts of a name such as `Team 01_4812_assignsubmission_file_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoodleName<'a> {
    /// The student or the group. Before Moodle 4.1, a group's hand-in has both, as `GROUP-STUDENT`.
    pub owner: &'a str,
    /// The participant's number in the grading worksheet, or the group's own number. The default group has none.
    pub number: Option<u64>,
    /// Whether the folder holds what was typed into the page, and not the files that were uploaded.
    pub is_online_text: bool,
}

impl<'a> MoodleName<'a> {
    /// Splits the name of a folder or file. Returns `None` if Moodle did not make that name.
    pub fn parse(name: &'a str) -> Option<Self> {
        let (prefix, plugin) = name.split_once("_assignsubmission")?;
        let numbered =
            prefix.rsplit_once('_').and_then(|(owner, number)| Some((owner, number.parse().ok()?)));
        Some(MoodleName {
            owner: numbered.map_or(prefix, |(owner, _)| owner),
            number: numbered.map(|(_, number)| number),
            is_online_text: plugin.starts_with("_onlinetext"),
        })
    }
}
