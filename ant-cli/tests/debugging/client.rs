//! A running `antsc view`, and just enough HTTP to send it any `Host` and path.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

pub struct Viewer {
    pub process: Child,
    address: String,
}

impl Viewer {
    pub fn start(args: &[impl AsRef<OsStr>]) -> Viewer {
        let mut command = Command::new(env!("CARGO_BIN_EXE_antsc"));
        command.arg("view").args(args).args(["--port", "0", "--no-open"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").expect("antsc view prints its address");
        Viewer { process, address: format!("127.0.0.1:{}", port.trim_end_matches(['/', '\n'])) }
    }

    /// The status and body of the answer. A request with a body is a POST.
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

    /// The body of an answer that must succeed.
    pub fn ask(&self, path: &str, body: &str) -> String {
        let (status, answer) = self.request(&self.address, path, body);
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
