//! Packs the viewer's page and a recording into one self-contained HTML file.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::page::{self, Asset};

/// The content security policy, which lets the page neither fetch nor send anything.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; style-src data:; img-src data:; \
                      base-uri 'none'; form-action 'none'";

/// The characters that have a special meaning in a URL, an attribute or a script element.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'"').add(b'&').add(b'<');

/// Returns an HTML page that plays the result of [`record`](crate::recording::record). The page starts with
/// `doctype`, which is not escaped.
///
/// All text from users is inside the recording, which is written in Base64, so none of it can become markup.
pub fn page(doctype: &str, recording: &[u8]) -> String {
    page_with_link(doctype, recording, Markup::default())
}

/// Returns a [`page()`] that is part of a site, with a link to the site's standings at the address `front_page`.
pub fn page_of_site(doctype: &str, recording: &[u8], front_page: &str) -> String {
    page_with_link(doctype, recording, html! { a #site href=(front_page) { "← Standings" } })
}

fn page_with_link(doctype: &str, recording: &[u8], link: Markup) -> String {
    let assets = page::assets();
    let index = assets.iter().find(|asset| asset.path == "index.html").expect("the page has an index").text;
    let mut html = index[index.find("<html").expect("the index is an HTML document")..].to_owned();

    let mut modules = BTreeMap::new();
    for Asset { path, content_type, text } in assets {
        if path.ends_with(".js") {
            modules.insert(path, data_url(content_type, &rewrite_imports(path, text)));
        } else if path != "index.html" {
            html = html.replace(&format!("\"{path}\""), &format!("\"{}\"", data_url(content_type, text)));
        }
    }
    let head = format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}" /><title>"#);
    let scripts = format!(
        r#"<script type="importmap">{}</script>
    <script type="module">import "recording/main.js";</script>"#,
        serde_json::json!({ "imports": modules })
    );
    // The recording comes last, so that a truncated download still has the scripts that report the damage.
    let end = format!(
        r#"<script type="text/plain" id="recording">{}</script></body>"#,
        BASE64_STANDARD.encode(recording)
    );
    let html = html.replacen("<!-- link to the site -->", &link.into_string(), 1);
    let html = html.replacen("<title>", &head, 1).replacen("</body>", &end, 1);
    doctype.to_owned() + &html.replacen(r#"<script type="module" src="main.js"></script>"#, &scripts, 1)
}

fn data_url(content_type: &str, text: &str) -> String {
    format!("data:{content_type},{}", utf8_percent_encode(text, RESERVED))
}

/// Replaces a module's relative imports with names from the import map, because a module in a `data:` URL has no
/// folder to resolve them against. This relies on the page's folders being only one level deep.
fn rewrite_imports(path: &str, text: &str) -> String {
    let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
    text.replace(r#"from "./"#, &format!(r#"from "{folder}"#)).replace(r#"from "../"#, r#"from ""#)
}
