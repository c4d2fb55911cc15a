//! The page and a recording, as one file that needs no other.

use std::collections::BTreeMap;
use std::path::Path;

use ant_sim::label;
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::page::FILES;
use crate::{files, rust_file};

/// Nothing can be fetched or sent.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; style-src data:; img-src data:; \
                      base-uri 'none'; form-action 'none'";

/// What would mean something in a URL, an attribute or a script element.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'"').add(b'&').add(b'<');

/// The page, with `opening` for its doctype. All that a user wrote is inside the recording, and so in Base64.
pub fn page(opening: &str, recording: &[u8]) -> String {
    let (mut html, mut modules) = (String::new(), BTreeMap::new());
    for &(file, kind, text) in FILES {
        if file == "index.html" {
            html = text[text.find("<html").expect("it is a page")..].to_owned();
        } else if file.ends_with(".js") {
            modules.insert(file, data_url(kind, &with_whole_paths(file, text)));
        } else {
            html = html.replace(&format!("\"{file}\""), &format!("\"{}\"", data_url(kind, text)));
        }
    }
    let head = format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}" /><title>"#);
    let scripts = format!(
        r#"<script type="importmap">{}</script>
    <script type="module">import "recording/main.js";</script>"#,
        serde_json::json!({ "imports": modules })
    );
    // It comes last, so that a download that is cut short still has the page that can say so.
    let end = format!(
        r#"<script type="text/plain" id="recording">{}</script></body>"#,
        BASE64_STANDARD.encode(recording)
    );
    let html = html.replacen("<title>", &head, 1).replacen("</body>", &end, 1);
    opening.to_owned() + &html.replacen(r#"<script type="module" src="main.js"></script>"#, &scripts, 1)
}

/// What a recording calls a colony or a world: no folder, ending, `param` or name from inside a Rust file.
pub fn public_name(name: &str) -> String {
    let file = rust_file::split(Path::new(label::split_params(name).0)).0;
    let own = label::of(&file.to_string_lossy());
    let own = Path::new(own.strip_prefix("builtin:").unwrap_or(&own));
    let has_ending = files::has_extension(own, &["ant", "brain", "rs", "world"]);
    own.file_stem().filter(|_| has_ending).unwrap_or(own.as_os_str()).to_string_lossy().into_owned()
}

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind},{}", utf8_percent_encode(text, RESERVED))
}

/// A module in a `data:` URL is in no folder, so it must import the others by their names in the import map.
fn with_whole_paths(file: &str, text: &str) -> String {
    let folder = file.rfind('/').map_or("", |slash| &file[..=slash]);
    text.replace(r#"from "./"#, &format!(r#"from "{folder}"#)).replace(r#"from "../"#, r#"from ""#)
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
