//! An editor's side of the protocol, for the tests and the benchmark.

#![allow(dead_code, reason = "the benchmark uses only some of it")]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use gen_lsp_types::Uri;
use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde_json::{Value, json};

/// Only a server that is stuck takes this long.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    pub input: Option<ChildStdin>,
    output: Receiver<Message>,
    /// The messages that arrived while the client waited for another.
    pub unread: VecDeque<Message>,
    /// The codes of the error responses that belong to no request.
    pub stray_errors: Receiver<Value>,
    requests: i32,
}

pub fn uri(path: &Path) -> String {
    Uri::from_file_path(path).unwrap().into()
}

pub fn place(uri: &str, line: usize, character: usize) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

fn read_message(reader: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    reader.read_line(&mut header).ok()?;
    reader.read_line(&mut header).ok()?;
    let length = header.trim().strip_prefix("Content-Length: ")?.parse().unwrap();
    serde_json::from_reader(reader.take(length)).ok()
}

impl Client {
    /// Starts a server whose cache is in `home`.
    pub fn start(home: &Path, initialize: Value) -> Client {
        Client::start_with_options(home, &[], initialize)
    }

    pub fn start_with_options(home: &Path, options: &[&str], initialize: Value) -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_antsc"));
        command.arg("lsp").args(options).env("XDG_CACHE_HOME", home.join(".cache"));
        // A test can put a Cargo of its own in `home`.
        if home.join("cargo").exists() {
            command.env("CARGO", home.join("cargo"));
        }
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut reader = BufReader::new(process.stdout.take().unwrap());
        let (sender, output) = channel();
        let (error_sender, stray_errors) = channel();
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut reader) {
                if message.get("id") == Some(&Value::Null) {
                    error_sender.send(message["error"]["code"].clone()).ok();
                } else {
                    sender.send(serde_json::from_value(message).unwrap()).ok();
                }
            }
        });
        let input = process.stdin.take();
        let mut client =
            Client { input, process, output, unread: VecDeque::new(), stray_errors, requests: 0 };
        client.ask("initialize", initialize);
        client.tell("initialized", json!({}));
        client
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.input.as_mut().unwrap()).unwrap();
    }

    /// Sends a body that need not be a valid message.
    pub fn send_bytes(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.input.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    /// Sends a request and returns its id, without waiting for the response.
    pub fn request(&mut self, method: &str, params: Value) -> i32 {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.to_owned(), params));
        self.requests
    }

    pub fn wait_for<T>(&mut self, wanted: impl Fn(&Message) -> Option<T>) -> T {
        for index in 0.. {
            if index == self.unread.len() {
                self.unread.push_back(self.output.recv_timeout(TIMEOUT).expect("the server answers"));
            }
            if let Some(found) = wanted(&self.unread[index]) {
                self.unread.remove(index);
                return found;
            }
        }
        unreachable!()
    }

    pub fn response(&mut self, request: i32) -> Result<Value, ResponseError> {
        self.wait_for(|message| match message {
            Message::Response(Response { id, response_result }) if *id == request.into() => {
                Some(response_result.clone())
            }
            _ => None,
        })
    }

    pub fn try_ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let request = self.request(method, params);
        self.response(request)
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_ask(method, params).unwrap()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "antlang", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: usize, text: &str) {
        let document = json!({ "uri": uri, "version": version });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    /// Waits for diagnostics for `uri` that satisfy `is_wanted`, and returns the notification's parameters.
    pub fn diagnostics(&mut self, uri: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.wait_for(|message| match message {
            Message::Notification(Notification { method, params })
                if method == "textDocument/publishDiagnostics"
                    && params["uri"] == uri
                    && is_wanted(params) =>
            {
                Some(params.clone())
            }
            _ => None,
        })
    }

    /// Returns the titles of a document's lenses. The server answers only after it has compiled the program.
    pub fn lenses(&mut self, uri: &str) -> Vec<String> {
        let lenses = self.ask("textDocument/codeLens", json!({ "textDocument": { "uri": uri } }));
        lenses
            .as_array()
            .unwrap()
            .iter()
            .map(|lens| lens["command"]["title"].as_str().unwrap().to_owned())
            .collect()
    }

    pub fn exit(&mut self) -> ExitStatus {
        self.tell("exit", Value::Null);
        self.process.wait().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
