//! From bytes to texts, from texts to a brain, and from that to a table.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ant_core::loader::Overlay;
use ant_core::table::{self, Layout};
use ant_core::{
    FileKind, Loaded, Loader, MAX_SOURCE_BYTES, MAX_STATES, Options, Origin, Outline, Source, minimise,
};
use ant_sim::World;

use crate::Result;
use crate::protocol::{Colony, File, Kind, Opened, Table, TableRequest, Upload};

/// What lies under the user's files.
pub fn no_disk() -> Arc<dyn Loader> {
    Arc::new(|_: &Path| Err(io::Error::new(io::ErrorKind::NotFound, "this colony has no such file")))
}

/// A world must be sound. A program or a table may have mistakes, since the editor shows those.
pub fn read(Upload { name, bytes }: Upload) -> Result<Opened> {
    let source =
        Source::from_reader(&name, &bytes[..]).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let source = source.placed(&name, None);
    let (kind, uses) = match World::parse(&source) {
        Ok(_) => (Kind::World, vec![]),
        Err(errors) if name.to_ascii_lowercase().ends_with(".world") => return Err(errors.to_string()),
        Err(_) if source.text().contains('\0') => return Err(format!("{name} is not a text file")),
        Err(_) => {
            let outline = Outline::of(&source);
            let kind = match outline.kind {
                FileKind::Program => Kind::Program,
                FileKind::Module => Kind::Module,
                FileKind::Table => Kind::Table,
            };
            (kind, outline.uses.iter().map(|path| path.display().to_string()).collect())
        }
    };
    Ok(Opened { file: File { name, text: source.text().to_owned() }, kind, uses })
}

pub fn load(Colony { name, files }: &Colony) -> Result<Loaded> {
    let first = files.first().ok_or_else(|| format!("{name} has no file"))?;
    let texts = files.iter().map(|file| (file.name.clone().into(), file.text.as_str().into()));
    let loader = Arc::new(Overlay::new(texts, no_disk()));
    let source = loader.read(first.name.as_ref()).map_err(|cause| cause.to_string())?;
    ant_core::load(source, &Options { loader: Some(loader), ..Options::default() })
        .map_err(|errors| format!("{name} has errors:\n{errors}"))
}

/// As `antsc build` writes it.
pub fn table(TableRequest { colony, labelled }: TableRequest) -> Result<Table> {
    let Loaded { brain, origin, .. } = load(&colony)?;
    // The compiler has merged a program's states already.
    let brain = if matches!(origin, Origin::Table { .. }) { minimise(&brain).brain } else { brain };
    let states = brain.states().len();
    let table = if labelled {
        let written = table::write_labelled(&brain, Layout::Copied);
        Table { text: written.text, gotos: written.gotos.len() }
    } else if states > MAX_STATES {
        return Err(format!("it has {states} states, over the limit of {MAX_STATES} for a numbered table"));
    } else {
        Table { text: table::write_numbered(&brain), gotos: 0 }
    };
    if table.text.len() > MAX_SOURCE_BYTES {
        return Err(format!(
            "its table is larger than the {} MiB that can be read back",
            MAX_SOURCE_BYTES >> 20
        ));
    }
    Ok(table)
}
