//! Keeps a page's TypeScript declarations in step with the Rust types that it receives as JSON.

/// Declares serialisable types, and a test that checks a `.d.ts` file against them. The file's path is relative to
/// the crate's folder. With `ANT_UPDATE` set, the test writes the file. The calling crate must depend on `serde`, and
/// on `ts-rs` for its tests.
#[doc(hidden)]
#[macro_export]
macro_rules! typescript {
    ($file:literal: $($(#[$attribute:meta])* pub $kind:ident $name:ident $body:tt)*) => {
        $(
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            $(#[$attribute])*
            pub $kind $name $body
        )*

        #[test]
        fn the_typescript_declarations_are_up_to_date() {
            use ts_rs::TS;
            let config = ts_rs::Config::new().with_large_int("number");
            let source = file!().replace('\\', "/");
            let mut text = format!("// Generated from {source}, which says how. Do not edit.\n");
            $(text += &format!("\n{}export {}\n", $name::docs().unwrap_or_default(), $name::decl(&config));)*
            let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/", $file);
            if std::env::var_os("ANT_UPDATE").is_some() {
                std::fs::write(path, &text).unwrap();
            }
            let stored = std::fs::read_to_string(path).unwrap();
            assert!(stored.lines().eq(text.lines()), "{path} is out of date: run this test with ANT_UPDATE=1");
        }
    };
}
