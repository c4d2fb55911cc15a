//! A user's crate, outside the workspace and with Cargo's default profiles.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Scratch {
    pub folder: PathBuf,
}

impl Scratch {
    /// An empty crate that depends on the packages in some folders of the workspace.
    pub fn new(name: &str, dependencies: &[(&str, &str)]) -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR"));
        let scratch = Scratch { folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch").join(name) };
        if scratch.folder.exists() {
            fs::remove_dir_all(&scratch.folder).unwrap();
        }
        let mut manifest =
            format!("[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n");
        for (package, folder) in dependencies {
            manifest += &format!("{package} = {{ path = {:?} }}\n", workspace.join(folder));
        }
        scratch.write("Cargo.toml", &manifest);
        fs::copy(workspace.join("Cargo.lock"), scratch.folder.join("Cargo.lock")).unwrap();
        scratch
    }

    /// An empty crate that depends on `ant-macros` and `ant-core`, and not on the facade.
    pub fn with_macros(name: &str) -> Self {
        Scratch::new(name, &[("ant-core", "ant-core"), ("ant-macros", "ant-macros")])
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// All scratch crates share a target folder, so that their dependencies are built once.
    pub fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }

    pub fn cargo(&self, arguments: &[&str]) -> Output {
        Command::new(env!("CARGO"))
            .args(["--quiet", "--offline", "--color=never"])
            .args(arguments)
            .env("CARGO_TARGET_DIR", self.target())
            .current_dir(&self.folder)
            .output()
            .unwrap()
    }

    /// What a command that must succeed prints.
    pub fn stdout(&self, arguments: &[&str]) -> String {
        let output = self.cargo(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}
