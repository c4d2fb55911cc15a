use std::fs;

use crate::sandbox::{GATHERER, Ran, SPINNER, Sandbox};

const UNTIDY: &str = "// é\nloop{drop;}";
const TIDY: &str = "// é\nloop { drop }\n";

#[test]
fn it_formats_the_sources_in_a_folder_and_nothing_else() {
    let sandbox = Sandbox::new();
    let others = ["notes.txt", ".git/a.ant", "target/a.ant", "target/CACHEDIR.TAG"];
    for name in others.into_iter().chain(["a.ant", "deep/er/B.ANT"]) {
        sandbox.write(name, UNTIDY);
    }
    sandbox.write("src/main.rs", "const A:B=ant!{drop;};");
    let ran = sandbox.antsc("fmt . spinner.brain").success();
    assert!(
        ran.stdout.is_empty() && ran.stderr.contains("a.ant") && !ran.stderr.contains("gatherer"),
        "{ran:?}"
    );
    assert_eq!([sandbox.read("a.ant"), sandbox.read("deep/er/B.ANT")], [TIDY; 2]);
    assert_eq!(sandbox.read("src/main.rs"), "const A:B=ant!{ drop };");
    assert_eq!(others.map(|name| sandbox.read(name)), [UNTIDY; 4]);
    assert_eq!([sandbox.read("gatherer.ant"), sandbox.read("spinner.brain")], [GATHERER, SPINNER]);
    assert_eq!(sandbox.ok("fmt . --check"), "");
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ant", "drop;\nloop{}\n");
    let ran = sandbox.refuses("fmt --check a.ant walker.ant", "1 file is not formatted");
    assert_eq!(ran.stdout, "--- a.ant\n+++ a.ant\n@@ -1,2 +1,2 @@\n drop;\n-loop{}\n+loop { }\n");
    assert_eq!(sandbox.read("a.ant"), "drop;\nloop{}\n");
}

#[test]
fn standard_input_goes_to_standard_output() {
    let sandbox = Sandbox::new();
    for (input, output) in [(UNTIDY, TIDY), (TIDY, TIDY), (GATHERER, GATHERER)] {
        assert_eq!(Ran::of(sandbox.command("fmt -").write_stdin(input)).success().stdout, output);
    }
    let ran = Ran::of(sandbox.command("fmt -").write_stdin("loop {"));
    assert!(ran.status == Some(1) && ran.stdout.is_empty() && ran.stderr.contains("<stdin>:1:6"), "{ran:?}");
}

#[test]
fn a_bad_file_is_left_as_it_is_and_the_others_are_formatted() {
    let sandbox = Sandbox::new();
    let bad: [(_, &[u8], _); 3] = [
        ("a.ant", b"loop{drop drop}", "a.ant:1:6"),
        ("a.rs", b"ant!{drop;}\nant!{turn}", "a.rs:2:"),
        ("b.ant", b"drop;\n// caf\xe9\nloop{}", "line 2 has bytes that are not UTF-8"),
    ];
    for (name, content, message) in bad {
        sandbox.write(name, content);
        sandbox.write("good.ant", UNTIDY);
        sandbox.refuses(&format!("fmt {name} good.ant"), message);
        assert_eq!((&*fs::read(sandbox.path(name)).unwrap(), &*sandbox.read("good.ant")), (content, TIDY));
    }
    sandbox.refuses("fmt missing.ant", "cannot read missing.ant");
}

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let sandbox = Sandbox::new();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let saved = |text: &str| encode(&format!("\u{feff}{}", text.replace('\n', "\r\n")));
        sandbox.write("a.ant", saved(UNTIDY));
        sandbox.ok("fmt a.ant");
        assert_eq!(fs::read(sandbox.path("a.ant")).unwrap(), saved(TIDY));
    }
}

#[cfg(unix)] // It uses symbolic links and Unix permissions.
#[test]
fn a_file_is_replaced_in_one_step_and_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let (file, link) = (sandbox.path("a.ant"), sandbox.path("links/a.ant"));
    sandbox.write("a.ant", UNTIDY);
    fs::create_dir(sandbox.path("links")).unwrap();
    symlink(&file, &link).unwrap();
    sandbox.ok("fmt links");
    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    sandbox.refuses("fmt a.ant", "read-only");

    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    let old = fs::File::open(&file).unwrap();
    sandbox.ok("fmt links/a.ant");
    assert_eq!([std::io::read_to_string(old).unwrap(), sandbox.read("a.ant")], [UNTIDY, TIDY]);
    let new = fs::metadata(&file).unwrap();
    assert!(link.is_symlink() && new.mode() & 0o777 == 0o640);

    sandbox.ok("fmt a.ant");
    assert_eq!(fs::metadata(&file).unwrap().ino(), new.ino());
}

#[test]
#[cfg(unix)] // It uses Unix owners.
fn a_file_keeps_its_hard_links_and_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};

    let sandbox = Sandbox::new();
    sandbox.write("a.ant", "loop   {   move   }");
    sandbox.write("owned.ant", "loop{move}");
    std::fs::hard_link(sandbox.path("a.ant"), sandbox.path("link.txt")).unwrap();
    // Only root can give a file away. For anyone else the owner stays their own.
    let _ = chown(sandbox.path("owned.ant"), Some(1234), Some(1234));
    let owner = || sandbox.path("owned.ant").metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    sandbox.ok("fmt a.ant owned.ant");
    assert_eq!(sandbox.read("link.txt"), "loop { move }\n");
    assert_eq!((sandbox.read("owned.ant"), owner()), (sandbox.read("a.ant"), before));
}

#[test]
fn folders_that_tools_fill_are_not_searched() {
    let sandbox = Sandbox::new();
    let others = ["node_modules/x/a.ant", "vendor/x/a.ant", "venv/a.ant"];
    others.iter().for_each(|name| sandbox.write(name, "loop{move}"));
    sandbox.write("vendor/x/.cargo-checksum.json", "");
    sandbox.write("venv/pyvenv.cfg", "");
    sandbox.ok("fmt .");
    assert_eq!(others.map(|name| sandbox.read(name)), ["loop{move}"; 3]);
}
