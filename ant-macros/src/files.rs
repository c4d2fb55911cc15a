//! Gives the compiler the texts of one call: from the disk, and from tokens.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ant_core::loader::rust_module;
use ant_core::{Cancel, Options, Source};
use proc_macro::{Span, TokenStream};

use crate::answers::{Links, Modules};
use crate::flatten::{Flattened, flatten};

/// The folder of a Rust file that the macro is not told of, as in rust-analyzer.
const UNKNOWN_FOLDER: &str = "<unknown>";

/// Why a job cannot be done in this call.
#[derive(Clone)]
pub enum Lack {
    /// The module at this Rust path has to be asked for.
    Module(String),
    /// A path is relative to a file that is not known.
    Folder,
    /// A module has errors of its own.
    SoundModule,
}

/// Where a file beside the Rust file of `token` would be.
pub fn beside(token: Span, name: &str) -> Result<PathBuf, Lack> {
    let folder = token.local_file().and_then(|file| Some(file.parent()?.to_owned()));
    folder
        .or(Path::new(name).is_absolute().then(PathBuf::new))
        .map(|folder| folder.join(name))
        .ok_or(Lack::Folder)
}

/// A text that came as tokens.
pub struct Text {
    pub flattened: Flattened,
    pub source: Source,
    pub is_module: bool,
}

impl Text {
    /// `id` tells it from the other texts of its Rust file.
    pub fn new(tokens: TokenStream, id: &str, is_module: bool) -> Self {
        let flattened = flatten(tokens);
        let name = format!("#{id}");
        let path = beside(flattened.home, &name).unwrap_or_else(|_| Path::new(UNKNOWN_FOLDER).join(name));
        let source =
            Source::new(flattened.home.file(), &flattened.text).placed(&path, Some(path.clone())).in_rust();
        Text { flattened, source, is_module }
    }
}

pub struct Files {
    pub texts: Vec<Text>,
    pub options: Options,
    lack: Arc<OnceLock<Lack>>,
}

/// What the loader knows of a module. Tokens cannot leave their thread, so it has none.
struct Known {
    id: String,
    source: Option<Source>,
    links: Links,
}

impl Files {
    /// The call's own text comes first.
    pub fn new(own: Text, modules: &Modules) -> Self {
        let (mut texts, mut known) = (vec![own], Vec::new());
        for module in &modules.all {
            let text = module.program.clone().map(|tokens| Text::new(tokens, &module.id, true));
            known.push(Known {
                id: module.id.clone(),
                source: text.as_ref().map(|text| text.source.clone()),
                links: module.links.clone(),
            });
            texts.extend(text);
        }
        let (lack, cancel, links) = (Arc::new(OnceLock::new()), Cancel::default(), modules.links.clone());
        let (noted, stop) = (Arc::clone(&lack), cancel.clone());
        let loader = move |path: &Path| {
            let lack = match rust_module(path).map(|(user, name)| module(&known, &links, user, name)) {
                Some(Ok(source)) => return Ok(source),
                Some(Err(lack)) => lack,
                None if path.starts_with(UNKNOWN_FOLDER) => Lack::Folder,
                None => return Source::read(path),
            };
            noted.get_or_init(|| lack);
            stop.cancel();
            Err(ErrorKind::NotFound.into())
        };
        Files {
            texts,
            options: Options { loader: Some(Arc::new(loader)), cancel, ..Options::default() },
            lack,
        }
    }

    pub fn own(&self) -> &Text {
        &self.texts[0]
    }

    /// What stopped the job that had these options, if anything.
    pub fn lack(&self) -> Option<Lack> {
        self.lack.get().cloned()
    }

    pub fn text_of(&self, source: &Source) -> Option<&Text> {
        self.texts.iter().find(|text| text.source.path() == source.path())
    }
}

fn module(known: &[Known], own_links: &Links, user: &Path, name: &str) -> Result<Source, Lack> {
    let is_user = |module: &&Known| module.source.as_ref().is_some_and(|source| source.path() == Some(user));
    let is_own_text = user.file_name().is_some_and(|name| name == "#");
    // A file on the disk has the paths of the Rust code that takes it in.
    let links: Vec<_> = match known.iter().find(is_user) {
        Some(module) => module.links.iter().collect(),
        None if is_own_text => own_links.iter().collect(),
        None => own_links.iter().chain(known.iter().flat_map(|module| &module.links)).collect(),
    };
    let (_, id) =
        links.into_iter().find(|(path, _)| path == name).ok_or_else(|| Lack::Module(name.to_owned()))?;
    known
        .iter()
        .find(|module| module.id == *id)
        .and_then(|module| module.source.clone())
        .ok_or(Lack::SoundModule)
}
