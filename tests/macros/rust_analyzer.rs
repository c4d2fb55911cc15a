//! The real rust-analyzer agrees with rustc about the macros. The variable `RUST_ANALYZER` may name its program.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::scratch::Scratch;

/// Each line has one mistake, between `«` and `»`. The files are beside `mistakes/mod.rs`.
const MISTAKES: &str = r#"use ant_lang::{Brain, ant, ant_module, include_ant};
ant_module! { nav { use "steps.ant"; param odds = 2 in 2..=9; fun go() { step(); flip odds } } }
ant_module! { broken { fun go() { «wnader»(8) } } }
const A: Brain = ant! { #![params(odds = 4)] use nav; go(); mark «9» };
const B: Brain = ant! { #![params(«ods» = 4)] use nav::go; go() };
const C: Brain = ant! { use "steps.ant"; step(); «stpe»() };
const D: Brain = include_ant!(«"wrong.ant"»);
const E: Brain = include_ant!("steps.ant", params(«odds» = 4));
macro_rules! painter { ($bits:expr, $side:ident) => { ant! { for bit in $bits { mark bit; turn $side } } } }
const F: Brain = painter!(0..1 + 1, «Lfet»);
ant_lang::ant_program! { walker { use nav; enum Role { Scout } const ROLE = Scout; go(); mark «6» } }
fn g() -> walker::Params { walker::Params { odds: «walker::ROLE» } }
"#;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Copies the files of a folder of the checkout, and returns the names of the Rust files among them.
fn copy(user: &Scratch, folder: &str, destination: &str) -> Vec<String> {
    let root = checkout().join(folder);
    let walk = WalkDir::new(&root).into_iter().filter_entry(|entry| entry.file_name() != "target");
    let mut names = Vec::new();
    for entry in walk.flatten().filter(|entry| entry.file_type().is_file()) {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        if !name.contains("Cargo.") {
            user.write(&format!("{destination}/{name}"), &fs::read_to_string(entry.path()).unwrap());
            names.push(name.to_owned());
        }
    }
    names.retain(|name| name.ends_with(".rs"));
    names
}

/// The Rust examples of the README and the manual, each as the file that rustdoc makes of it.
fn examples_of_the_manual() -> Vec<String> {
    let pages = checkout().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut examples = Vec::new();
    for page in pages.chain([checkout().join("README.md")]).filter(|page| page.is_file()) {
        for block in fs::read_to_string(page).unwrap().split("```rust").skip(1) {
            let (attributes, rest) = block.split_once('\n').unwrap();
            // Those that rustdoc ignores are excerpts of the examples.
            if attributes.contains("ignore") {
                continue;
            }
            let lines = rest.lines().take_while(|line| *line != "```");
            let code: Vec<_> = lines.map(|line| line.strip_prefix("# ").unwrap_or(line)).collect();
            let code = code.join("\n");
            let is_whole = code.contains("fn main");
            examples.push(if is_whole {
                code
            } else {
                format!("fn main() {{ let _ = || {{\n{code}\n}}; }}")
            });
        }
    }
    examples
}

/// The program with which rust-analyzer runs the macros that this version of rustc has built.
fn macro_server() -> PathBuf {
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
    Path::new(str::from_utf8(&sysroot).unwrap().trim()).join("libexec/rust-analyzer-proc-macro-srv")
}

fn rust_analyzer(user: &Scratch) -> Command {
    let mut command = Command::new(std::env::var_os("RUST_ANALYZER").unwrap_or("rust-analyzer".into()));
    command.env("CARGO_TARGET_DIR", user.target()).current_dir(&user.folder);
    command
}

/// Runs rust-analyzer, and returns its lines about the files of the crate itself.
fn diagnostics(user: &Scratch) -> Vec<String> {
    let output = rust_analyzer(user)
        .args(["diagnostics", ".", "--proc-macro-srv"])
        .arg(macro_server())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("diagnostic scan complete"), "{}", String::from_utf8_lossy(&output.stderr));
    let own_file = format!(", file {}/", user.folder.display());
    let lines = printed.lines().filter_map(|line| line.split_once(&own_file));
    lines.map(|(_, rest)| rest.to_owned()).filter(|line| !line.contains("inactive-code")).collect()
}

#[test]
#[ignore = "needs rust-analyzer"]
fn it_reports_each_mistake_at_its_token_and_nothing_else() {
    let user = Scratch::new("analysed", &[("ant-lang", ".")]);
    let manifest = fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    user.write("Cargo.toml", &format!("{manifest}routes.path = 'routes'"));
    user.write("routes/Cargo.toml", &manifest.replace("[workspace]", "").replace("analysed", "routes"));
    copy(&user, "examples/couriers/routes", "routes");

    let mut main = String::from("fn main() {}\nmod mistakes;\nmod fragments;\nmod tokens;\n");
    for (index, name) in copy(&user, "examples", "src/examples").iter().enumerate() {
        main += &format!("#[path = \"examples/{name}\"] mod example_{index};\n");
    }
    let manual = examples_of_the_manual();
    assert!(manual.len() > 8);
    for (index, code) in manual.iter().enumerate() {
        user.write(&format!("src/manual_{index}.rs"), code);
        main += &format!("mod manual_{index};\n");
    }
    user.write("src/main.rs", &main);
    // rust-analyzer passes over tests here.
    user.write("src/fragments.rs", &include_str!("fragments.rs").replace("#[test]", ""));
    user.write("src/tokens.rs", &include_str!("tokens.rs").replace("#[test]", ""));
    user.write("src/walker.brain", include_str!("walker.brain"));
    user.write("src/mistakes/mod.rs", &MISTAKES.replace(['«', '»'], ""));
    user.write("src/mistakes/steps.ant", "fun step() { move }");
    user.write("src/mistakes/wrong.ant", "mark 9");

    let found = diagnostics(&user);
    let mut planted = 0;
    for (line, text) in MISTAKES.lines().enumerate() {
        let Some((before, rest)) = text.split_once('«') else { continue };
        let start = before.len();
        let end = start + rest.find('»').unwrap();
        let place = format!(
            "from LineCol {{ line: {line}, col: {start} }} to LineCol {{ line: {line}, col: {end} }}"
        );
        let is_it = |error: &String| error.starts_with("src/mistakes/mod.rs") && error.contains(&place);
        assert!(found.iter().any(is_it), "no error {place} in {found:#?}");
        planted += 1;
    }
    assert_eq!(found.len(), planted, "{found:#?}");
}

/// rust-analyzer as a language server.
struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    /// Starts the server, and waits until it has loaded the crate and its macros.
    fn start(user: &Scratch) -> Server {
        let mut process = rust_analyzer(user).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut server = Server { process, output };
        let settings = json!({
            "procMacro": { "server": macro_server() },
            "checkOnSave": false,
            "cachePriming": { "enable": false },
        });
        let capabilities = json!({ "experimental": { "serverStatusNotification": true } });
        server.ask("initialize", json!({ "capabilities": capabilities, "initializationOptions": settings }));
        server.send(Notification::new("initialized".into(), json!({})).into());
        while !matches!(server.receive(), Message::Notification(status) if status.params["quiescent"] == true)
        {
        }
        server
    }

    fn send(&mut self, message: Message) {
        message.write(self.process.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("the server is running")
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return serde_json::to_value(response).unwrap();
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn it_completes_the_fields_of_params() {
    let before_cursor = "fn main() { let _ = painter::Params { ";
    let rest = "
        ant_lang::ant_module! { nav { param odds = 2 in 2..=9; } }
        ant_lang::ant_program! { painter {
            use nav;
            enum Step { Paint(int) }
            /// What to paint.
            param plan: [Step] = [];
            param bit = 0 in 0..=5;
            mark bit + len(plan)
        } }";
    let user = Scratch::new("completed", &[("ant-lang", ".")]);
    user.write("src/main.rs", &format!("{before_cursor} }}; }}{rest}"));

    let place = json!({
        "textDocument": { "uri": format!("file://{}/src/main.rs", user.folder.display()) },
        "position": { "line": 0, "character": before_cursor.len() },
    });
    let response = Server::start(&user).ask("textDocument/completion", place);
    let items = response["result"]["items"].as_array().unwrap_or_else(|| panic!("{response}"));
    let field = |name: &str| {
        items.iter().find(|item| item["label"] == name).unwrap_or_else(|| panic!("no {name} in {response}"))
    };
    let types = ["plan", "bit", "odds"].map(|name| field(name)["detail"].as_str().unwrap());
    assert!(types[0].starts_with("Vec<Step") && types[1..] == ["i64", "i64"], "{types:?}");
    assert!(field("plan")["documentation"].to_string().contains("What to paint."), "{response}");
}
