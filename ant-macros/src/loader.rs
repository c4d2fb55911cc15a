//! Supplies the compiler with the files and modules that one call uses.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::sync::Arc;

use ant_core::loader::{LoadError, Loader, Request};
use ant_core::{Options, Source, SourceKey, Sources};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::call::{Answer, Call};
use crate::folder::Folder;
use crate::text::{SpanMap, Text};

/// Everything that the compiler can read during one call.
pub struct Inputs<'a> {
    call: &'a Call,
    /// The call's own tokens: a program, or the settings of an `include_ant!`.
    pub text: Text,
    pub source: Source,
    pub loader: Arc<MacroLoader>,
}

/// The reason why a call cannot give its result yet.
pub enum Pending {
    /// The call must ask what a Rust path leads to.
    Module { path: TokenStream, spelling: String },
    /// The call uses a module with errors, which stop the build by themselves.
    BrokenModule,
    /// The call uses a file, and the folder of its Rust file is unknown.
    Folder,
}

impl<'a> Inputs<'a> {
    /// `key` tells the call's own text from every module and file.
    pub fn new(call: &'a Call, text: Text, key: u64) -> Self {
        let mut source =
            Source::new(text.origin.file(), &text.text).in_rust().with_key(SourceKey::Stored(key));
        if let Some(rust_file) = text.origin.local_file() {
            source = source.at(rust_file);
        }
        let loader = Arc::new(MacroLoader::new(call, Folder::of(text.origin)));
        Inputs { call, text, source, loader }
    }

    pub fn options(&self) -> Options {
        Options { loader: Some(self.loader.clone()), prefer_macro_limit: true, ..Options::default() }
    }

    pub fn is_own(&self, source: &Source) -> bool {
        source.key() == self.source.key()
    }

    /// Returns the spans of a source that was written as tokens, in this call or in a module.
    pub fn spans_of(&self, source: &Source) -> Option<&SpanMap> {
        if self.is_own(source) {
            return Some(&self.text.spans);
        }
        let mut bundled = self.call.answers.iter().flat_map(|(_, answer)| answer.sources());
        let found = bundled.find(|bundled| source.is_in_rust() && bundled.source.key() == source.key())?;
        Some(&found.spans)
    }

    /// Returns the first request that the loader could not answer in a compilation that read `sources`.
    pub fn pending(&self, sources: &Sources) -> Option<Pending> {
        let failure =
            sources.failures().iter().find(|failure| matches!(failure.error, LoadError::Pending))?;
        Some(match &failure.request {
            Request::File(_) => Pending::Folder,
            Request::Module(path) if self.loader.modules.contains_key(&**path) => Pending::BrokenModule,
            Request::Module(path) => {
                let written = self.is_own(&sources[failure.span.file]).then_some(failure.span);
                Pending::Module { path: self.rust_path(path, written), spelling: path.to_string() }
            }
        })
    }

    /// Makes the tokens of a Rust path. If it is `written` in the call's own text, each name gets the span that it has
    /// there, so that rustc's errors point at it.
    fn rust_path(&self, path: &str, written: Option<ant_core::Span>) -> TokenStream {
        let bytes = written.map_or(0..0, ant_core::Span::range);
        let names = path.trim_start_matches("::").split("::").map(|name| {
            let offset = self.text.text[bytes.clone()].rfind(name).map(|found| bytes.start + found);
            match offset.and_then(|offset| self.text.crate_root_at(offset)) {
                Some(root) => root.clone(),
                None => {
                    let span =
                        offset.and_then(|offset| self.text.spans.at(offset)).unwrap_or(self.text.origin);
                    rust_name(name, span)
                }
            }
        });
        let root = path.starts_with("::").then(|| quote!(::));
        quote!(#root #(#names)::*)
    }
}

/// Returns the Rust identifier for a name of the ant language. It is raw, since the name may be a keyword of Rust's.
pub fn rust_name(name: &str, span: Span) -> Ident {
    if matches!(name, "crate" | "self" | "super") {
        return Ident::new(name, span);
    }
    match syn::parse_str::<Ident>(&format!("r#{name}")) {
        Ok(_) => Ident::new_raw(name, span),
        Err(_) => Ident::new(&format!("__name_{:x}", fingerprint(name)), span),
    }
}

/// Returns a hash that is the same in every crate of a build.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A loader must be able to cross threads, and tokens cannot, so this holds only texts.
pub struct MacroLoader {
    pub folder: Folder,
    /// What each Rust path that the call has asked about leads to.
    modules: HashMap<String, Result<Source, LoadError>>,
    /// Where each request of a module's sources led when the module was declared.
    bundled_uses: HashMap<SourceKey, HashMap<Request, Source>>,
}

impl MacroLoader {
    fn new(call: &Call, folder: Folder) -> Self {
        let bundled = || call.answers.iter().flat_map(|(_, answer)| answer.sources());
        let by_key: HashMap<_, _> = bundled().map(|bundled| (bundled.key, &bundled.source)).collect();
        let bundled_uses = bundled().map(|importer| {
            let uses = importer.uses.iter().map(|(request, used)| (request.clone(), by_key[used].clone()));
            (importer.source.key(), uses.collect())
        });
        let modules = call.answers.iter().map(|(path, answer)| {
            let module = match answer {
                Answer::Module(bundle) => Ok(bundle.0[0].source.clone()),
                Answer::BrokenModule => Err(LoadError::Pending),
                Answer::Item => Err(LoadError::NoSuchModule),
            };
            (path.clone(), module)
        });
        MacroLoader { folder, modules: modules.collect(), bundled_uses: bundled_uses.collect() }
    }
}

impl Loader for MacroLoader {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        let source = Source::new(self.folder.display(path), Source::read(path)?.text());
        Ok(source.at(path).with_key(SourceKey::Stored(file_key(&path.canonicalize()?))))
    }

    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        if let Some(uses) = self.bundled_uses.get(&importer.key()) {
            return uses.get(request).cloned().ok_or(LoadError::NoSuchModule);
        }
        match request {
            // A file on the disk has the Rust paths of the call that uses it.
            Request::Module(path) => self.modules.get(&**path).cloned().unwrap_or(Err(LoadError::Pending)),
            Request::File(name) if importer.path().is_some() => self.read(&importer.path_of_use(name)),
            Request::File(name) => self.read(&self.folder.resolve(name).ok_or(LoadError::Pending)?),
        }
    }
}

/// Identifies a file by its package and its place there. A module stores the key, so it must be the same for every
/// crate that reads the file, and must not depend on where the package was built.
fn file_key(path: &Path) -> u64 {
    let in_package = path.ancestors().skip(1).find_map(|folder| {
        let manifest = std::fs::read(folder.join("Cargo.toml")).ok()?;
        Some((manifest, path.strip_prefix(folder).ok()?))
    });
    fingerprint(in_package.unwrap_or((Vec::new(), path)))
}
