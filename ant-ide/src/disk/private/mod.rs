//! Files and folders that other users of the machine cannot read.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use platform::{create_folder, is_private, make_private};

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    #[cfg_attr(wine, ignore = "Wine turns an access control list into a Unix mode, which is never private")]
    fn a_new_folder_is_private_and_the_system_s_root_is_not() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("course/feedback");
        assert!(!is_private(&folder));
        create_folder(&folder).unwrap();
        assert!(is_private(&folder));
        assert!(!is_private(Path::new("/")));
    }
}
