//! Supplies the compiler with the files and modules that one invocation uses.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;
use std::sync::Arc;

use ant_core::loader::{Disk, LoadError, Loader, Request, canonicalize};
use ant_core::{Options, Source, SourceKey, Sources};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::folder::Folder;
use crate::invocation::{Answer, Invocation};
use crate::text::{SpanMap, Text};

/// Everything that the compiler can read during one invocation.
pub struct Inputs<'a> {
    invocation: &'a Invocation,
    /// The invocation's own tokens: a program, or the settings of an `include_ant!`.
    pub text: Text,
    pub source: Source,
    pub loader: Arc<MacroLoader>,
}

/// The reason why an invocation cannot expand to its result.
pub enum Pending {
    /// A Rust path in a `use` is not resolved yet. The invocation must request it from the macro at `path`, by the
    /// protocol that [`crate::invocation`] describes.
    Module { path: TokenStream, path_text: String },
    /// The program uses a module that has errors. This never resolves, but the module's declaration already stops
    /// the build, so the invocation adds no error of its own.
    BrokenModule,
    /// The program uses a file, and the folder of the invocation's Rust file is unknown.
    Folder,
}

impl<'a> Inputs<'a> {
    /// Creates the inputs. `key` distinguishes the invocation's own text from every module and file.
    pub fn new(invocation: &'a Invocation, text: Text, key: u64) -> Self {
        let mut source =
            Source::new(text.origin.file(), &text.text).in_rust().with_key(SourceKey::Stored(key));
        if let Some(rust_file) = text.origin.local_file() {
            source = source.at(rust_file);
        }
        let loader = Arc::new(MacroLoader::new(invocation, Folder::of(text.origin)));
        Inputs { invocation, text, source, loader }
    }

    pub fn options(&self) -> Options {
        // A `max_states` in the macro's settings replaces the default limit on states.
        Options { loader: Some(self.loader.clone()), prefer_macro_limit: true, ..Options::default() }
    }

    pub fn is_own(&self, source: &Source) -> bool {
        source.key() == self.source.key()
    }

    /// Returns the token at which `span` starts, if that is in the invocation's own text.
    pub fn own_token(&self, sources: &Sources, span: ant_core::Span) -> Option<Span> {
        self.text.spans.at(span.range().start).filter(|_| self.is_own(&sources[span.file]))
    }

    /// Returns the spans of a source that was written as tokens, in this invocation or in a module.
    pub fn spans_of(&self, source: &Source) -> Option<&SpanMap> {
        if self.is_own(source) {
            return Some(&self.text.spans);
        }
        let found = self
            .invocation
            .bundled_sources()
            .find(|bundled| source.is_in_rust() && bundled.source.key() == source.key())?;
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
                let span_in_invocation = self.is_own(&sources[failure.span.file]).then_some(failure.span);
                Pending::Module {
                    path: self.rust_path(path, span_in_invocation),
                    path_text: path.to_string(),
                }
            }
        })
    }

    /// Makes the tokens of a Rust path. If the path is in the invocation's own text, each segment gets the span
    /// that it has there, so that rustc's errors point at it and a `$crate` keeps its meaning.
    fn rust_path(&self, path: &str, span_in_invocation: Option<ant_core::Span>) -> TokenStream {
        let bytes = span_in_invocation.map_or(0..0, ant_core::Span::range);
        let segments: Vec<_> = path.trim_start_matches("::").split("::").collect();
        let offsets = segment_offsets(&self.text.text[bytes.clone()], &segments);
        let names = segments.iter().zip(offsets).map(|(segment, offset)| {
            let offset = offset.map(|offset| bytes.start + offset);
            match offset.and_then(|offset| self.text.crate_root_at(offset)) {
                Some(root) => root.clone(),
                None => {
                    let span =
                        offset.and_then(|offset| self.text.spans.at(offset)).unwrap_or(self.text.origin);
                    rust_name(segment, span)
                }
            }
        });
        let root = path.starts_with("::").then(|| quote!(::));
        quote!(#root #(#names)::*)
    }
}

/// Finds the offset of each of a path's `segments` in `text`, which runs from the first segment to the last.
///
/// The text may hold other names too: for the path `nav::go`, it may be `nav::{stop, go`.
fn segment_offsets(text: &str, segments: &[&str]) -> Vec<Option<usize>> {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let mut offsets = Vec::new();
    let mut searched = 0;
    for (index, segment) in segments.iter().enumerate() {
        let mut whole_names = text.match_indices(segment).map(|(start, _)| start).filter(|&start| {
            start >= searched
                && !text[..start].ends_with(is_in_name)
                && !text[start + segment.len()..].starts_with(is_in_name)
        });
        let is_last = index + 1 == segments.len();
        let offset = if is_last { whole_names.last() } else { whole_names.next() };
        if let Some(start) = offset {
            searched = start + segment.len();
        }
        offsets.push(offset);
    }
    offsets
}

/// Returns the Rust identifier for a name of the ant language. It is raw, since the name may be a keyword of Rust's.
///
/// A name that cannot be a raw identifier, such as `Self` or `_`, is replaced by one made from its hash.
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

/// Loads files and modules for a macro. It holds only text, because a [`Loader`] must be `Send` and tokens are not.
pub struct MacroLoader {
    pub folder: Folder,
    /// The module, or the error, that each Rust path requested so far resolves to.
    modules: HashMap<String, Result<Source, LoadError>>,
    /// For each source in a module's [bundle](crate::bundle), the source that each of its `use`s resolved to when
    /// the module was declared.
    bundled_uses: HashMap<SourceKey, HashMap<Request, Source>>,
}

impl MacroLoader {
    fn new(invocation: &Invocation, folder: Folder) -> Self {
        let by_key: HashMap<_, _> =
            invocation.bundled_sources().map(|bundled| (bundled.key, &bundled.source)).collect();
        let bundled_uses = invocation.bundled_sources().map(|importer| {
            let uses = importer.uses.iter().map(|(request, used)| (request.clone(), by_key[used].clone()));
            (importer.source.key(), uses.collect())
        });
        let modules = invocation.answers.iter().map(|(path, answer)| {
            let module = match answer {
                Answer::Module(bundle) => Ok(bundle.root().source.clone()),
                // `Pending` is never shown, so the errors that the module has reported get no duplicate.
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
        let key = file_key(&canonicalize(path)?, source.text());
        Ok(source.at(path).with_key(SourceKey::Stored(key)))
    }

    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        if let Some(uses) = self.bundled_uses.get(&importer.key()) {
            return uses.get(request).cloned().ok_or(LoadError::NoSuchModule);
        }
        match request {
            // A module path resolves in the scope of the macro invocation, even if it is in an `.ant` file.
            Request::Module(path) => self.modules.get(&**path).cloned().unwrap_or(Err(LoadError::Pending)),
            Request::File(name) if importer.path().is_some() => self.read(&importer.path_of_use(name)),
            Request::File(name) => self.read(&self.folder.resolve(name).ok_or(LoadError::Pending)?),
        }
    }

    fn list(&self, importer: &Source, folder: &str) -> Vec<String> {
        match &self.folder {
            _ if self.bundled_uses.contains_key(&importer.key()) => Vec::new(),
            _ if importer.path().is_some() => Disk.list(importer, folder),
            Folder::Known { on_disk, .. } => Disk::names_in(&on_disk.join(folder)),
            Folder::InPackage(_) | Folder::Unknown => Vec::new(),
        }
    }
}

/// Identifies a file by its package, its path in that package and its text. A module stores the key, so it must be
/// the same for every crate that reads the file, and must not depend on where the package was built.
///
/// The contents of `Cargo.toml` therefore stand for the package: they include its name, and not its location. The
/// text separates two revisions of a package whose manifests are identical.
fn file_key(path: &Path, text: &str) -> u64 {
    let in_package = path.ancestors().skip(1).find_map(|folder| {
        let manifest = std::fs::read(folder.join("Cargo.toml")).ok()?;
        Some((manifest, path.strip_prefix(folder).ok()?))
    });
    fingerprint((in_package.unwrap_or((Vec::new(), path)), text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_revisions_of_a_file_have_different_keys() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("nav.ant");
        assert_eq!(file_key(&path, "move"), file_key(&path, "move"));
        assert_ne!(file_key(&path, "move"), file_key(&path, "drop"));
    }

    #[test]
    fn each_segment_of_a_path_is_found_at_its_own_token() {
        for (text, path, expected) in [
            ("nav::navigate", "nav::navigate", vec![0, 5]),
            ("nav::nav", "nav::nav", vec![0, 5]),
            ("crate::crates::go", "crate::crates::go", vec![0, 7, 15]),
            ("nav::{navigate, nav, go", "nav::go", vec![0, 21]),
            ("lib::{a as b, b", "lib::b", vec![0, 14]),
        ] {
            let segments: Vec<_> = path.split("::").collect();
            let expected: Vec<_> = expected.into_iter().map(Some).collect();
            assert_eq!(segment_offsets(text, &segments), expected, "{text}");
        }
        assert_eq!(segment_offsets("", &["nav", "go"]), [None, None]);
    }
}
