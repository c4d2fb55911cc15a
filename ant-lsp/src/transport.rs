//! Carries messages over a pair of byte streams.
//!
//! The transport of `lsp-server` ends at the first message that it cannot parse. It also reads a message only when the
//! server asks for one, so the server cannot see that a later edit is waiting.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use crossbeam_channel::unbounded;
use lsp_server::{Connection, ErrorCode, Message};
use serde_json::{Value, json};

/// Returns a connection over two streams, and the thread that writes to `output`. Once the connection is dropped, that
/// thread ends when it has written every message.
///
/// A message that cannot be parsed gets an error response, and the session goes on. Text that is not valid Unicode,
/// such as half an emoji, is read as U+FFFD.
///
/// # Errors
///
/// Fails if the operating system cannot start a thread.
pub fn connect(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<(Connection, JoinHandle<io::Result<()>>)> {
    let (received, receiver) = unbounded();
    let (sender, to_send) = unbounded::<Message>();
    let output = Arc::new(Mutex::new(output));
    let error_output = Arc::clone(&output);
    thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(Some(body)) = read_body(&mut input) {
            let is_delivered = match parse(&body) {
                Ok(message) => received.send(message).is_ok(),
                // A `Response` cannot hold the null id of an error that belongs to no request.
                Err(error) => {
                    let body = error.to_string();
                    let mut output = error_output.lock().unwrap_or_else(PoisonError::into_inner);
                    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
                        .and_then(|()| output.flush())
                        .is_ok()
                }
            };
            if !is_delivered {
                break;
            }
        }
    })?;
    let writer = thread::Builder::new().spawn(move || {
        for message in to_send {
            message.write(&mut *output.lock().unwrap_or_else(PoisonError::into_inner))?;
        }
        Ok(())
    })?;
    Ok((Connection { sender, receiver }, writer))
}

/// Reads the headers and the body of a message. Returns `None` at the end of the input.
///
/// Anything before a `Content-Length` is skipped, so a message with too short a length spoils no later message.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// Returns the message in a body, or else the error response to send.
fn parse(body: &[u8]) -> Result<Message, Value> {
    let error = |id: &Value, code: ErrorCode, message: String| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } });
    let text = without_lone_surrogates(&String::from_utf8_lossy(body));
    let value: Value = serde_json::from_str(&text)
        .map_err(|cause| error(&Value::Null, ErrorCode::ParseError, format!("this is not JSON: {cause}")))?;
    // The id of anything but a request would name a request of the server, and not one of the client.
    let id = if value.get("method").is_some() { value["id"].clone() } else { Value::Null };
    match serde_json::from_value(value) {
        // A request whose id is of an unusual type is parsed as a notification, and would never be answered.
        Ok(message) if id.is_null() || matches!(message, Message::Request(_)) => Ok(message),
        _ => Err(error(&id, ErrorCode::InvalidRequest, "this is not a message of the protocol".to_owned())),
    }
}

/// Replaces each `\uXXXX` of a JSON text that is half of a surrogate pair, and has no other half, with `\ufffd`. Both
/// are one UTF-16 code unit, so every position in a document stays the same.
fn without_lone_surrogates(json: &str) -> String {
    const ESCAPE_LENGTH: usize = r"\uXXXX".len();
    let code_unit = |text: &str| u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok();
    let mut result = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        result += &rest[..backslash];
        rest = &rest[backslash..];
        let length = match (code_unit(rest), rest.get(ESCAPE_LENGTH..).and_then(code_unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 2 * ESCAPE_LENGTH,
            (Some(0xd800..=0xdfff), _) => {
                result += r"\ufffd";
                rest = &rest[ESCAPE_LENGTH..];
                continue;
            }
            _ if rest.starts_with(r"\\") => 2,
            _ => 1,
        };
        result += &rest[..length];
        rest = &rest[length..];
    }
    result + rest
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        for (json, expected) in [
            (r#""\ud83d""#, "\u{fffd}"),
            (r#""\uDC1C\ud83d\udc1c\ud83d\n""#, "\u{fffd}🐜\u{fffd}\n"),
            (r#""\ud83d\ud83d\udc1c""#, "\u{fffd}🐜"),
            (r#""\\ud83d \\\ud83dé""#, "\\ud83d \\\u{fffd}é"),
        ] {
            assert_eq!(serde_json::from_str::<String>(&without_lone_surrogates(json)).unwrap(), expected);
        }
        assert_eq!(without_lone_surrogates(r"\é\u12é\"), r"\é\u12é\");
    }

    /// An empty stream that reports when it is read.
    struct End(mpsc::Sender<()>);

    impl Read for End {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.send(()).ok();
            Ok(0)
        }
    }

    #[test]
    fn messages_are_read_before_the_server_asks_for_them() {
        let input = io::Cursor::new("Content-Length: 14\r\n\r\n{\"method\":\"a\"}".repeat(3));
        let (report_end, end) = mpsc::channel();
        let (connection, _writer) = connect(input.chain(End(report_end)), io::sink()).unwrap();
        end.recv().unwrap();
        assert_eq!(connection.receiver.len(), 3);
    }
}
