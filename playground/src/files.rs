//! Decodes the files that the user opens, compiles a colony's files, and writes a colony as a table.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ant_core::loader::Overlay;
use ant_core::table::{self, Layout};
use ant_core::{
    Brain, FileKind, Loaded, Loader, MAX_STATES, Options, Origin, Outline, Source, StateId, minimise,
};
use ant_sim::World;

use crate::protocol::{
    Colony, OpenedFile, OpenedKind, Problem, TableRequest, TextFile, Upload, WrittenTable,
};
use crate::{Result, problems};

/// Returns a loader that finds no file. A browser has no disk, so only the colony's own files can be used.
pub fn empty_loader() -> Arc<dyn Loader> {
    Arc::new(|_: &Path| Err(io::Error::new(io::ErrorKind::NotFound, "this colony has no such file")))
}

/// Decodes a file as `antsc` does, and finds out which kind of file it is.
///
/// Fails for a binary file, and for a `.world` file with errors. A program or a table may have errors, because the
/// editor shows them.
pub fn read(Upload { name, bytes }: Upload) -> Result<OpenedFile> {
    let source =
        Source::from_reader(&name, &bytes[..]).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    // The path lets the outline resolve each `use` relative to the folder of this file.
    let source = source.with_path(&name, None);
    let (kind, uses) = match World::parse(&source) {
        Ok(_) => (OpenedKind::World, vec![]),
        Err(errors) if name.to_ascii_lowercase().ends_with(".world") => return Err(errors.to_string()),
        Err(_) if source.text().contains('\0') => return Err(format!("{name} is not a text file")),
        Err(_) => {
            let outline = Outline::of(&source);
            let kind = match outline.kind {
                FileKind::Program => OpenedKind::Program,
                FileKind::Module if outline.is_variant => OpenedKind::Program,
                FileKind::Module => OpenedKind::Module,
                FileKind::Table => OpenedKind::Table,
            };
            (kind, outline.uses.iter().map(|path| path.display().to_string()).collect())
        }
    };
    Ok(OpenedFile { file: TextFile { name, text: source.text().to_owned() }, kind, uses })
}

/// Compiles a colony, or parses it if it is a table. Fails with the text of all its errors.
pub fn compile(Colony { name, files }: &Colony) -> Result<Loaded> {
    let (source, options) = entry_source(files)?;
    ant_core::load(source, &options).map_err(|errors| format!("{name} has errors:\n{errors}"))
}

fn entry_source(files: &[TextFile]) -> Result<(Source, Options)> {
    source_of(files, &files.first().ok_or("the colony has no file")?.name)
}

/// Returns the source of one of a colony's files, and the options with which it finds the other files.
pub fn source_of(files: &[TextFile], name: &str) -> Result<(Source, Options)> {
    let texts = files.iter().map(|file| (file.name.clone().into(), file.text.as_str().into()));
    let loader = Arc::new(Overlay::new(texts, empty_loader()));
    let source = loader.read(name.as_ref()).map_err(|cause| cause.to_string())?;
    Ok((source, Options { loader: Some(loader), ..Options::default() }))
}

/// Returns a colony's table, byte for byte as `antsc build` writes it.
///
/// Fails if the colony has errors, or if the table would be too large to read back.
pub fn write_table(TableRequest { colony, labelled }: TableRequest) -> Result<WrittenTable> {
    let (brain, _) = merge_states(&compile(&colony)?);
    let written = if labelled {
        table::try_write_labelled(&brain, Layout::Copied)
    } else {
        table::try_write_numbered(&brain, MAX_STATES)
    };
    let written = written.map_err(|cause| format!("its table {cause}"))?;
    Ok(WrittenTable { text: written.text, gotos: written.gotos.len() })
}

/// Returns a warning for each `Goto` that a colony's `.brain` needs. A colony with errors has no such warnings.
pub fn goto_warnings(files: &[TextFile]) -> Vec<Problem> {
    let Ok((source, options)) = entry_source(files) else { return vec![] };
    let Ok(loaded) = ant_core::load(source, &options) else { return vec![] };
    let (brain, merged) = merge_states(&loaded);
    let gotos = table::write_labelled(&brain, Layout::Copied).gotos;
    problems::from_report(&loaded.goto_warnings(&merged, &gotos))
}

/// Returns the brain with its equivalent states merged, and the new number of each loaded state.
fn merge_states(Loaded { brain, origin, .. }: &Loaded) -> (Brain, Vec<Option<StateId>>) {
    if matches!(origin, Origin::Table { .. }) {
        let minimised = minimise(brain);
        return (minimised.brain, minimised.merged);
    }
    // The compiler has merged a program's states already.
    (brain.clone(), (0..brain.states().len() as StateId).map(Some).collect())
}
