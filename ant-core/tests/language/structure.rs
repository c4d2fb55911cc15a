//! Each folder of the compiler imports only from those before it.

use std::fs;
use std::path::{Path, PathBuf};

const PIPELINE: [&str; 5] = ["base", "brain", "syntax", "analysis", "codegen"];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = root.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), PIPELINE.len());
    for (index, folder) in PIPELINE.iter().enumerate() {
        for file in files(&root.join(folder)) {
            let text = fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            for path in code.split("crate::").skip(1) {
                let is_allowed = |earlier: &&str| path.starts_with(&format!("{earlier}::"));
                assert!(
                    PIPELINE[..=index].iter().any(is_allowed),
                    "{} imports crate::{path:.30}",
                    file.display()
                );
            }
            // Nor can `super` lead out of the folder, or hide what a file imports.
            let depth = file.strip_prefix(root.join(folder)).unwrap().components().count()
                - usize::from(file.ends_with("mod.rs"));
            assert!(
                !code.contains(&"super::".repeat(depth + 1)) && !code.contains("super::*"),
                "{}",
                file.display()
            );
        }
    }
}
