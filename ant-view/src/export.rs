//! The page and a recording, as one file that needs no other.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::page::FILES;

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

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind},{}", utf8_percent_encode(text, RESERVED))
}

/// A module in a `data:` URL is in no folder, so it must import the others by their names in the import map.
fn with_whole_paths(file: &str, text: &str) -> String {
    let folder = file.rfind('/').map_or("", |slash| &file[..=slash]);
    text.replace(r#"from "./"#, &format!(r#"from "{folder}"#)).replace(r#"from "../"#, r#"from ""#)
}
