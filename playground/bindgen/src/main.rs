//! Generates the JavaScript bindings of the playground's WebAssembly. `playground/build.js` runs this program.
//!
//! It takes the place of the `wasm-bindgen` command, which must be installed separately and must have exactly the
//! version of the `wasm-bindgen` crate. Here `Cargo.lock` gives the generator and the crate the same version.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

/// Reads the module that rustc built, and writes `engine.js` and `engine_bg.wasm` into a folder.
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: ant-playground-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
