//! The language as its users meet it: what programs do, which mistakes are reported, and where the limits
//! are.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    reason = "tests read their samples from the disk"
)]

mod analysis;
mod behaviour;
mod costs;
mod diagnostics;
mod exports;
mod files;
mod fixes;
mod function_values;
mod identity;
mod limits;
mod manual;
mod memory;
mod modules;
mod mutation;
mod overrides;
mod params;
mod runaway;
mod spelling;
mod states;

use std::io;
use std::path::Path;
use std::sync::Arc;

use ant_core::{Brain, Compiled, Options, Report, Source, compile, compile_with};

/// Returns the first of `files`, and options whose loader finds the others by their paths.
fn in_files(files: &[(&str, &str)]) -> (Source, Options) {
    let sources: Vec<_> = files.iter().map(|(name, text)| Source::new(*name, text)).collect();
    let first = sources[0].clone().with_path(files[0].0, None);
    let loader = move |path: &Path| {
        sources
            .iter()
            .find(|source| path == Path::new(source.name()))
            .cloned()
            .ok_or(io::ErrorKind::NotFound.into())
    };
    (first, Options { loader: Some(Arc::new(loader)), ..Options::default() })
}

fn compile_files(files: &[(&str, &str)]) -> Result<Compiled, Report> {
    let (source, options) = in_files(files);
    compile_with(source, &options)
}

#[track_caller]
fn brain(program: &str) -> Brain {
    compile(program).unwrap_or_else(|report| panic!("{program}\n{report}"))
}

#[track_caller]
fn errors_of(program: &str) -> Report {
    compile(program).expect_err("the program compiled")
}
