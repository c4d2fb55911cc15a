//! Puts tuned values into a program's files.

use std::collections::BTreeMap;
use std::ops::Range;
use std::{fmt, io};

use ant_core::{
    Analysis, FileId, Options, Param, ParamValues, Report, Source, Sources, analyse, compile_with,
};

use super::source_file::SourceFile;

/// The reason why values cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RewriteError {
    /// The program does not compile, as it is or with the new values.
    #[error(transparent)]
    Compile(#[from] Report),
    /// A value is for a `param` that was not named to [`Rewriter::new`].
    #[error("`{0}` is not among the `param`s that were to be written")]
    NotPrepared(String),
    /// A value has a variant for which the file that declares its `param` has no name.
    #[error(
        "cannot write the value of `{0}`, since the file that declares it has no name for a part of that value"
    )]
    OutOfScope(String),
    /// A file is read-only, or has changed since it was read.
    #[error("cannot write {file}: {cause}")]
    Write {
        /// The file's name.
        file: String,
        /// What went wrong.
        cause: io::Error,
    },
}

/// Writes new values of `param`s into a program's files, and changes no other byte.
///
/// A value is normally replaced in the declaration of its `param`. If the settings at the start of an `ant!` override
/// it, as in `#![params(odds = 31)]`, it is replaced there instead.
///
/// Create the rewriter before searching for values, so that an unwritable file is reported before the search.
///
/// ```no_run
/// use ant_core::{Options, Source};
/// use ant_ide::disk::Rewriter;
///
/// let rewriter = Rewriter::new(&Source::read("colony.ant")?, &Options::default(), &["odds"])?;
/// rewriter.write(&[("odds".to_owned(), 16)].into())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rewriter {
    options: Options,
    sources: Sources,
    /// All the program's `param`s, among which names are looked up.
    all_params: Vec<Param>,
    /// The `param`s that may be written, each with the span to replace.
    writable_params: Vec<Param>,
    files: BTreeMap<FileId, SourceFile>,
}

/// A value that [`Rewriter::write`] has replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewritten {
    /// The name of the `param`.
    pub name: String,
    /// The name of the file that was changed.
    pub file: String,
    /// The text that was replaced.
    pub old: String,
    /// The text that replaced it.
    pub new: String,
}

impl Rewriter {
    /// Prepares to write the `param`s with these names, and those that the options set. Of these, only the ones that
    /// are given to [`write`](Self::write) are written.
    ///
    /// A name that is no `param` of the program is ignored here, and `write` refuses a value for it.
    ///
    /// # Errors
    ///
    /// Fails if the program does not compile, or one of those `param`s is in a file that is unwritable or has changed.
    pub fn new(source: &Source, options: &Options, names: &[&str]) -> Result<Self, RewriteError> {
        let compiled = compile_with(source.clone(), options)?;
        let sources = compiled.source_map.sources().clone();
        let requested: Vec<_> = names.iter().filter_map(|name| Param::find(&compiled.params, name)).collect();
        let set_by_options = Param::qualify_names(&compiled.params, options.params.clone());
        let mut writable_params = compiled.params.clone();
        writable_params
            .retain(|param| requested.contains(&param) || set_by_options.contains_key(&param.name));
        for param in &mut writable_params {
            // `setting` is the span of the value that overrides the declared one.
            param.span = param.setting.unwrap_or(param.span);
        }
        writable_params.sort_by_key(|param| param.span);

        let mut files = BTreeMap::new();
        for same_file in writable_params.chunk_by(|a, b| a.span.file == b.span.file) {
            let file = same_file[0].span.file;
            files.insert(file, SourceFile::open(&sources[file]).map_err(cannot_write(&sources[file]))?);
        }
        let options = Options { loader: Some(sources.snapshot()), ..options.clone() };
        Ok(Rewriter { options, sources, all_params: compiled.params, writable_params, files })
    }

    /// Writes the values that differ from the program's own.
    ///
    /// # Errors
    ///
    /// Fails if the values do not compile, if one cannot be spelled in its declaration, or if a file to be written has
    /// changed since [`Rewriter::new`]. In these cases no file is written.
    ///
    /// Every new file is written to a temporary file before the first one is replaced. If the disk fails after that,
    /// the files that were already replaced keep their new values.
    pub fn write(self, values: &ParamValues) -> Result<Vec<Rewritten>, RewriteError> {
        let qualified = Param::qualify_names(&self.all_params, values.clone());
        if let Some(name) =
            qualified.keys().find(|name| self.writable_params.iter().all(|param| param.name != **name))
        {
            return Err(RewriteError::NotPrepared(name.clone()));
        }
        // Check that the values compile. This uses the names as they were given, so that it is an error to give both
        // the short and the qualified name of one `param`, such as `odds` and `nav::odds`.
        let qualified = &Param::as_read(&self.params_with(values.clone())?, qualified);
        let analysis =
            analyse(self.sources[0].clone(), &Options { params: values.clone(), ..self.options.clone() });
        let mut edits = BTreeMap::<FileId, Vec<_>>::new();
        let mut rewritten = Vec::new();
        for param in self.writable_params.iter().filter(|param| self.needs_writing(param, qualified)) {
            let file = param.span.file;
            let new = match param.setting {
                Some(_) => qualified[&param.name].to_string(),
                None => analysis
                    .param_source_text(&param.name)
                    .ok_or_else(|| RewriteError::OutOfScope(param.name.clone()))?,
            };
            edits.entry(file).or_default().extend(self.edits(param, &new, &analysis));
            rewritten.push(Rewritten {
                name: param.name.clone(),
                file: self.sources[file].name().to_owned(),
                old: self.sources.text(param.span).to_owned(),
                new,
            });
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

    /// Returns whether a `param`'s text must be replaced. The text may be an expression such as `2 * other`, which is
    /// kept if it gives the right value once the other `param`s have their new values.
    fn needs_writing(&self, param: &Param, values: &ParamValues) -> bool {
        let mut others = values.clone();
        let Some(value) = others.remove(&param.name) else { return false };
        // If the program does not compile with the old text and the other new values, the text cannot stay.
        let Ok(params) = self.params_with(others) else { return true };
        let already_has_value = params.iter().any(|found| found.name == param.name && found.value == value);
        !already_has_value
    }

    /// Compiles the program with these values in place of those of the options, and returns all its `param`s.
    fn params_with(&self, params: ParamValues) -> Result<Vec<Param>, RewriteError> {
        let root_file = self.sources[0].clone();
        Ok(compile_with(root_file, &Options { params, ..self.options.clone() })?.params)
    }

    /// Returns the edits that replace the value of a `param`, and keep any comments inside it.
    fn edits(&self, param: &Param, new: &str, analysis: &Analysis) -> Vec<(Range<usize>, String)> {
        let text = self.sources[param.span.file].text();
        let whole = param.span.range();
        let comments = analysis.syntax(param.span.file).comments.iter().map(|comment| comment.span);
        let gaps = comments.filter(|&comment| param.span.contains(comment)).map(|comment| comment.range());
        let mut edits = Vec::new();
        let mut start = whole.start;
        for gap in gaps.chain(std::iter::once(whole.end..whole.end)) {
            let code = text[start..gap.start].trim_end();
            let end = start + code.len();
            if !code.is_empty() {
                edits.push((end - code.trim_start().len()..end, String::new()));
            }
            start = gap.end;
        }
        // Replacing `(1 + 2)` in `param x = (1 + 2)in 1..=9` would give `3in`, so a space is added. No other word can
        // touch a value: it comes after a `=`, and before `in`, punctuation or the end of its line.
        let (first, replacement) = &mut edits[0];
        let touches_word = text[first.end..].starts_with(char::is_alphanumeric);
        *replacement = if touches_word { format!("{new} ") } else { new.to_owned() };
        edits
    }
}

impl fmt::Debug for Rewriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter").field("writable_params", &self.writable_params).finish_non_exhaustive()
    }
}

fn cannot_write(source: &Source) -> impl Fn(io::Error) -> RewriteError {
    move |cause| RewriteError::Write { file: source.name().to_owned(), cause }
}
