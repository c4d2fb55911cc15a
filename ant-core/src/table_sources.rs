//! Reads the files that a table was compiled from, which its `; @ FILE:LINE` comments name.

use std::path::{Path, PathBuf};

use crate::base::loader::confined;
use crate::base::{
    Code, Diagnostic, FileId, MAX_DIAGNOSTICS, MAX_SOURCE_BYTES, Map, Report, Set, Source, Span,
};
use crate::brain::table::SourceReference;
use crate::load::{Loaded, Origin};

/// The most files that the comments of one table can name.
const MAX_FILES: usize = 1000;

impl Loaded {
    /// Reads the files that a table names in comments such as `; @ strategy.fml:12`, so that the debugger and the
    /// profiler show those lines. A program is left unchanged.
    ///
    /// A table may come from a stranger, so only regular files in or below its own folder are read, and no hidden
    /// ones. A comment that names any other file, or a line that does not exist, adds a warning.
    ///
    /// ```no_run
    /// # use ant_core as ant_lang;
    /// use ant_lang::{Options, Source, load};
    ///
    /// let mut colony = load(Source::read("strategy.brain")?, &Options::default())?;
    /// colony.read_table_sources();
    /// assert_eq!(colony.warnings.sources[1].name(), "strategy.fml");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_table_sources(&mut self) {
        let Origin::Table { spans, source_lines, .. } = &mut self.origin else { return };
        if source_lines.iter().any(Option::is_some) {
            return;
        }
        let mut reader = SourceReader::new(&mut self.warnings);
        for (state, comment) in self.brain.comments() {
            let state = *state as usize;
            if let Some(reference) = SourceReference::parse(comment) {
                source_lines.resize(spans.len(), None);
                source_lines[state] = source_lines[state].or_else(|| reader.find(reference, spans[state]));
            }
        }
    }
}

/// Adds the files that a table names to the sources of its warnings.
struct SourceReader<'a> {
    warnings: &'a mut Report,
    /// The result of reading each name that the comments have used so far.
    by_name: Map<&'a str, Option<FileId>>,
    /// The span of each line of each file that was read, without its indentation.
    lines: Map<FileId, Vec<Span>>,
    /// The files that have been reported as too short.
    too_short: Set<FileId>,
    bytes_read: usize,
}

impl<'a> SourceReader<'a> {
    fn new(warnings: &'a mut Report) -> Self {
        SourceReader {
            warnings,
            by_name: Map::default(),
            lines: Map::default(),
            too_short: Set::default(),
            bytes_read: 0,
        }
    }

    /// Returns the span of the line that `reference` names. A problem is reported at `instruction`, once a file.
    fn find(
        &mut self,
        SourceReference { file: name, line }: SourceReference<'a>,
        instruction: Span,
    ) -> Option<Span> {
        let shown = name.escape_debug();
        if !self.by_name.contains_key(name) {
            let file = self.read(name);
            if let Err(cause) = &file {
                self.warn(
                    instruction,
                    format!("cannot read `{shown}`, the source of this instruction: {cause}"),
                );
            }
            self.by_name.insert(name, file.ok());
        }
        let file = self.by_name[name]?;
        let span = line.checked_sub(1).and_then(|index| self.lines[&file].get(index)).copied();
        if span.is_none() && self.too_short.insert(file) {
            self.warn(instruction, format!("`{shown}`, the source of this instruction, has no line {line}"));
        }
        span
    }

    fn warn(&mut self, instruction: Span, message: String) {
        if self.warnings.diagnostics.len() < MAX_DIAGNOSTICS {
            let warning = Diagnostic::warning(Code::Table, instruction, message)
                .note("`; @ FILE:LINE` names a file from the table's folder, and counts its lines from 1");
            self.warnings.diagnostics.push(warning);
        }
    }

    /// Reads a file, unless it has been read under another name. The error is the cause, for a message.
    fn read(&mut self, name: &str) -> Result<FileId, String> {
        if self.by_name.len() >= MAX_FILES || self.bytes_read > MAX_SOURCE_BYTES {
            return Err("a table can name at most 1,000 files, of 16 MiB in all".to_owned());
        }
        if confined::is_network_path(name) {
            return Err(confined::ON_THE_NETWORK.to_owned());
        }
        let table = &self.warnings.sources[0];
        let folder = table.identity().and_then(Path::parent).ok_or("the table is in no folder")?.to_owned();
        let loader = confined::by(move |real_path| check_within(&folder, real_path));
        // A compiler on Windows writes its paths with `\`.
        let path = table.path_of_use(&name.replace('\\', "/"));
        // Collecting the parts drops each `.` among them.
        let path: PathBuf = path.components().filter(|part| part.as_os_str() != ".").collect();
        let source = loader.read(&path).map_err(|cause| cause.to_string())?;
        self.bytes_read += source.text().len();

        let sources = &mut self.warnings.sources;
        let known = sources.files().iter().position(|known| known.key() == source.key());
        let file = known.map_or_else(|| sources.add(source), |index| index as FileId);
        self.lines.entry(file).or_insert_with(|| line_spans(file, &sources[file]));
        Ok(file)
    }
}

/// Checks that a table in `folder` may name the file at `real_path`. Both paths have their links resolved.
fn check_within(folder: &Path, real_path: &Path) -> Result<(), &'static str> {
    let inside = real_path.strip_prefix(folder).map_err(|_| "it lies outside the table's folder")?;
    if inside.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
        return Err("it is hidden");
    }
    Ok(())
}

/// Returns the span of each line, without the white space at its ends.
fn line_spans(file: FileId, source: &Source) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut line_start = 0;
    for line in source.text().split_inclusive('\n') {
        let code = line.trim_end();
        let end = line_start + code.len();
        spans.push(Span::new(file, end - code.trim_start().len()..end));
        line_start += line.len();
    }
    spans
}
