//! The files of the viewer's page, which are embedded in the program.

use include_dir::{Dir, DirEntry, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// One file that a browser loads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Asset {
    /// The path from the page's folder, with `/` between its parts.
    pub path: &'static str,
    /// The value of the `Content-Type` header.
    pub content_type: &'static str,
    /// The contents of the file.
    pub text: &'static str,
}

/// Returns every file that a browser needs, which leaves out the TypeScript declarations.
pub fn assets() -> Vec<Asset> {
    assets_in(&FOLDER)
}

fn assets_in(folder: &Dir<'static>) -> Vec<Asset> {
    let mut assets = Vec::new();
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => assets.extend(assets_in(inner)),
            DirEntry::File(file) => assets.extend(to_asset(file)),
        }
    }
    assets
}

fn to_asset(file: &'static include_dir::File) -> Option<Asset> {
    let content_type = match file.path().extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Asset { path: file.path().to_str()?, content_type, text: file.contents_utf8()? })
}
