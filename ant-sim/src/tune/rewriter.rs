//! Puts tuned values into a program's files.

use std::collections::BTreeMap;
use std::ops::Range;
use std::{fmt, io};

use ant_core::{FileId, Options, Param, Source, Sources, compile_with};

use super::settings::{Settings, Values};
use super::source_file::SourceFile;
use crate::tournament::Error;

/// Writes values of `param`s where a macro's settings give them or else where they are declared, and changes no other byte.
///
/// Make it before the search, so that a file that cannot be written costs no time.
///
/// ```no_run
/// use ant_core::{Options, Source};
/// use ant_sim::tune::{Rewriter, Settings, Verdict, tune};
///
/// let (source, options, settings) = (Source::read("colony.ant")?, Options::default(), Settings::default());
/// let field = [ant_core::load(Source::read("rival.ant")?, &options)?.brain];
/// let rewriter = Rewriter::new(&source, &options, &settings)?;
/// let tuned = tune(&source, rewriter.options(), &field, &settings, |_| {})?;
/// if tuned.verdict() == Verdict::Better {
///     rewriter.write(&tuned.values)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rewriter {
    options: Options,
    sources: Sources,
    /// All the program's `param`s, among which names are looked up.
    declared: Vec<Param>,
    /// The `param`s that may be written, each with the span to replace.
    params: Vec<Param>,
    files: BTreeMap<FileId, SourceFile>,
}

/// A value that [`Rewriter::write`] has replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewritten {
    /// The `param`.
    pub name: String,
    /// The name of its file.
    pub file: String,
    /// What was written there.
    pub old: String,
    /// What is written now.
    pub new: String,
}

impl Rewriter {
    /// Prepares to write what [`tune`](super::tune) gives for these arguments: the searched `param`s, and
    /// those that the options set. It fails if any is in a file that cannot be written, or has changed.
    pub fn new(source: &Source, options: &Options, settings: &Settings) -> Result<Self, Error> {
        let compiled = compile_with(source.clone(), options)?;
        let sources = compiled.source_map.sources().clone();
        let searched = settings.searched(&compiled.params, source.name())?;
        let given = Param::by_full_name(&compiled.params, options.params.clone());
        let mut params = compiled.params.clone();
        params.retain(|param| searched.contains(param) || given.contains_key(&param.name));
        params.iter_mut().for_each(|param| param.span = param.setting.unwrap_or(param.span));
        params.sort_by_key(|param| param.span);

        let open = |params: &[Param]| {
            let file = params[0].span.file;
            Ok((file, SourceFile::open(&sources[file]).map_err(cannot_write(&sources[file]))?))
        };
        let files =
            params.chunk_by(|a, b| a.span.file == b.span.file).map(open).collect::<Result<_, Error>>()?;
        let options = Options { loader: Some(sources.snapshot()), ..options.clone() };
        Ok(Rewriter { options, sources, declared: compiled.params, params, files })
    }

    /// The options that it was given, with used files as it found them. Tune with these.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Writes the values that differ from the program's own. Each file is replaced in one step, and none is
    /// if any that is to be written has changed since [`Rewriter::new`], or if the values do not compile.
    pub fn write(self, values: &Values) -> Result<Vec<Rewritten>, Error> {
        let resolved = &Param::by_full_name(&self.declared, values.clone());
        if let Some(name) = resolved.keys().find(|name| self.params.iter().all(|param| param.name != **name))
        {
            return Err(Error::Setup(format!("`{name}` is not among the `param`s that were to be written")));
        }
        // The compiler gets the names as they were given, so that it refuses two values for one `param`.
        self.params_with(values.clone())?;
        let mut edits = BTreeMap::<FileId, Vec<_>>::new();
        let mut rewritten = Vec::new();
        for param in self.params.iter().filter(|param| self.needs_writing(param, resolved)) {
            let (file, new) = (param.span.file, param.spell(resolved[&param.name]));
            edits.entry(file).or_default().push(self.edit(param, &new));
            let (file, old) =
                (self.sources[file].name().to_owned(), self.sources.text(param.span).to_owned());
            rewritten.push(Rewritten { name: param.name.clone(), file, old, new });
        }

        let mut staged = Vec::new();
        for (&file, edits) in &edits {
            staged.push((file, self.files[&file].stage(edits).map_err(cannot_write(&self.sources[file]))?));
        }
        for (file, new) in staged {
            new.commit().map_err(cannot_write(&self.sources[file]))?;
        }
        Ok(rewritten)
    }

    /// What is written may be `2 * other`. It stays if it gives the value once the others are written.
    fn needs_writing(&self, param: &Param, values: &Values) -> bool {
        let mut others = values.clone();
        let Some(value) = others.remove(&param.name) else { return false };
        let is_right = |found: &Param| found.name == param.name && found.value == value;
        !self.params_with(others).is_ok_and(|params| params.iter().any(is_right))
    }

    fn params_with(&self, params: Values) -> Result<Vec<Param>, Error> {
        Ok(compile_with(self.sources[0].clone(), &Options { params, ..self.options.clone() })?.params)
    }

    fn edit(&self, param: &Param, new: &str) -> (Range<usize>, String) {
        let range = param.span.range();
        // In `(1 + 2)in 1..=9`, only the bracket keeps the value and the next word apart.
        let touches_word =
            self.sources[param.span.file].text()[range.end..].starts_with(char::is_alphanumeric);
        (range, if touches_word { format!("{new} ") } else { new.to_owned() })
    }
}

impl fmt::Debug for Rewriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter").field("params", &self.params).finish_non_exhaustive()
    }
}

fn cannot_write(source: &Source) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Setup(format!("cannot write {}: {cause}", source.name()))
}
