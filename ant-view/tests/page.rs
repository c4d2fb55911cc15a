//! Checks that the embedded page is complete, and that an exported page needs no other file.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn every_file_but_the_type_declarations_is_embedded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page");
    let mut on_disk = BTreeMap::new();
    for entry in WalkDir::new(&folder).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(&folder).unwrap().display().to_string().replace('\\', "/");
        if entry.file_type().is_file() && !name.ends_with(".d.ts") {
            on_disk.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    let assets = ant_view::page::assets();
    let embedded = assets.iter().map(|asset| (asset.path.to_owned(), asset.text.to_owned())).collect();
    assert!(on_disk.contains_key("board/board.js"));
    assert!(on_disk == embedded);
}

#[test]
fn an_exported_page_links_to_no_file() {
    let page = ant_view::export::page("<!doctype html>\n", b"");
    let links: Vec<_> = page.split(" href=\"").skip(1).chain(page.split(" src=\"").skip(1)).collect();
    assert!(!links.is_empty());
    for link in links {
        assert!(link.starts_with("data:"), "{}", link.split('"').next().unwrap());
    }
}
