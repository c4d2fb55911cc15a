//! A client with a folder of its own.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{self, Client};

/// A program whose compile takes far longer than any answer.
pub const SLOW: &str = "#![max_states = 200_000]
fun count() { let a = 0; loop { repeat 300 { a = (a + 1) mod 1_000_003 } if a == 7 { drop } move } } count()";

pub struct Editor {
    client: Client,
    home: TempDir,
}

pub fn modern() -> Value {
    json!({
        "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "completion": { "completionItem": { "snippetSupport": true } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        },
        "workspace": { "workspaceEdit": { "documentChanges": true }, "codeLens": { "refreshSupport": true } },
    })
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Editor {
        Editor::with(modern(), true, files)
    }

    pub fn with(capabilities: Value, has_root: bool, files: &[(&str, &str)]) -> Editor {
        Editor::start(&[], capabilities, has_root, files)
    }

    pub fn with_option(option: &str, files: &[(&str, &str)]) -> Editor {
        Editor::start(&[option], modern(), true, files)
    }

    fn start(options: &[&str], capabilities: Value, has_root: bool, files: &[(&str, &str)]) -> Editor {
        Editor::start_in(TempDir::new().unwrap(), options, capabilities, has_root, files)
    }

    pub fn start_in(
        home: TempDir,
        options: &[&str],
        capabilities: Value,
        has_root: bool,
        files: &[(&str, &str)],
    ) -> Editor {
        let folder = home.path().join("my é colony");
        fs::create_dir(&folder).unwrap();
        for (name, text) in files {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), text).unwrap();
        }
        let root = has_root.then(|| client::uri(&folder));
        let initialize = json!({ "capabilities": capabilities, "rootUri": root });
        Editor { client: Client::start_with_options(home.path(), options, initialize), home }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("my é colony").join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        client::uri(&self.path(name))
    }

    /// Opens a file with its saved text, and returns its URI.
    pub fn open_saved(&mut self, name: &str) -> String {
        let (uri, text) = (self.uri(name), fs::read_to_string(self.path(name)).unwrap());
        self.open(&uri, &text);
        uri
    }

    /// Waits until a file has problems with just these codes.
    pub fn expect_codes(&mut self, uri: &str, codes: &[&str]) -> Value {
        self.diagnostics(uri, |list| {
            list["diagnostics"].as_array().unwrap().iter().map(|found| &found["code"]).eq(codes)
        })
    }
}

impl Deref for Editor {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Editor {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

pub fn range(line: usize, start: usize, end: usize) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

pub fn document(uri: &str) -> Value {
    json!({ "textDocument": { "uri": uri } })
}

pub fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}
