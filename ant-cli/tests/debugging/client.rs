//! Runs `antsc view` and sends it requests. They are written by hand, because an HTTP library would normalise the
//! `Host` headers and paths that the tests need to send.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Viewer {
    pub process: Child,
    pub address: String,
    /// The path of the page, which contains the secret.
    pub root: String,
}

impl Viewer {
    /// Returns a command for `antsc view` that stores its key under `home`.
    pub fn command(antsc: impl AsRef<OsStr>, home: &Path, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(antsc);
        command.arg("view").args(args).env("HOME", home).env_remove("XDG_STATE_HOME");
        command
    }

    pub fn start(command: &mut Command) -> Viewer {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let rest = url.trim_end().strip_prefix("http://").expect("antsc view prints its address");
        let (address, root) = rest.split_at(rest.find('/').unwrap());
        Viewer { process, address: address.to_owned(), root: root.to_owned() }
    }

    /// Returns the status and body of the response. A request with a body is a POST.
    pub fn request(&self, host: &str, path: &str, body: &str) -> (u16, String) {
        let method = if body.is_empty() { "GET" } else { "POST" };
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// Returns the body of the response, and panics unless its status is 200. The path is relative to the page.
    pub fn ask(&self, path: &str, body: &str) -> String {
        let (status, answer) = self.request(&self.address, &format!("{}{path}", self.root), body);
        assert_eq!(status, 200, "{path}: {answer}");
        answer
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
