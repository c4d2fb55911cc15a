//! All the paths of one file have one identity, whether or not the file exists.

use std::fs;
use std::path::Path;

use ant_core::loader::{canonicalize, identify};

#[test]
fn a_path_with_no_existing_part_only_loses_its_dots() {
    assert_eq!(identify(Path::new("./no-such-folder/lib/../a.ant")), Path::new("no-such-folder/a.ant"));
    assert_eq!(identify(Path::new("std::walk")), Path::new("std::walk"));
}

#[test]
fn a_file_has_the_same_identity_before_and_after_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let path = folder.path().join("lib/../a.ant");
    let before = identify(&path);
    fs::write(&path, "move").unwrap();
    assert_eq!(before, canonicalize(&path).unwrap());
    assert_eq!(before, identify(&path));
}

#[cfg(unix)] // On Windows, only an administrator can make a symbolic link.
#[test]
fn links_are_resolved_on_the_way_to_a_missing_file() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let root = canonicalize(folder.path()).unwrap();
    fs::create_dir_all(root.join("real/inner")).unwrap();
    symlink("real/inner", root.join("link")).unwrap();
    symlink("link/new.ant", root.join("dangling.ant")).unwrap();
    symlink("cycle.ant", root.join("cycle.ant")).unwrap();
    for (path, identity) in [
        ("link/new.ant", "real/inner/new.ant"),
        ("link/../new.ant", "real/new.ant"),
        ("link/missing/new.ant", "real/inner/missing/new.ant"),
        ("missing/../link/new.ant", "real/inner/new.ant"),
        ("dangling.ant", "real/inner/new.ant"),
        ("cycle.ant", "cycle.ant"),
    ] {
        assert_eq!(identify(&root.join(path)), root.join(identity), "{path}");
    }
}
