//! The program that a brain was compiled from, as text that needs no disk.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::loader::Request;
use crate::base::{Options, ParamValue, Snapshot, Source, SourceKey};

/// The program that a [`Brain`](crate::Brain) was compiled from: the text of each file, and the options.
///
/// A program holds no absolute path. Pass its [source](Self::source) and [options](Self::options) to any
/// function that compiles or analyses a program.
///
/// ```
/// # use ant_core as ant_lang;
/// let brain = ant_lang::compile("loop { move }")?;
/// let program = brain.program().unwrap();
/// assert_eq!(ant_lang::emit::ast(program.source(), &program.options())?, "loop\n  run (move)\n");
/// # Ok::<(), ant_lang::Report>(())
/// ```
// The fields are public for the macros' expansions alone.
#[derive(Clone, Debug)]
pub struct Program {
    #[doc(hidden)]
    pub files: Cow<'static, [ProgramFile]>,
    /// The name of each `param` that was given a value, and the text of that value.
    #[doc(hidden)]
    pub params: Cow<'static, [(Cow<'static, str>, Cow<'static, str>)]>,
    #[doc(hidden)]
    pub entry: Option<Cow<'static, str>>,
    #[doc(hidden)]
    pub max_states: usize,
}

#[doc(hidden)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ProgramFile {
    pub name: Cow<'static, str>,
    pub text: Cow<'static, str>,
    pub in_rust: bool,
    /// Each request that the file makes, with the index of the file that it leads to.
    pub uses: Cow<'static, [(Request, usize)]>,
}

impl Program {
    /// Returns the main file.
    pub fn source(&self) -> Source {
        self.file(0)
    }

    /// Returns the options that the program was compiled with. Their loader supplies the program's other
    /// files.
    pub fn options(&self) -> Options {
        let sources: Vec<_> = (0..self.files.len()).map(|index| self.file(index)).collect();
        let mut loader = Snapshot::default();
        for (file, importer) in self.files.iter().zip(&sources) {
            for (request, used) in file.uses.iter() {
                loader.insert(importer, request.clone(), sources[*used].clone());
            }
        }
        Options {
            max_states: self.max_states,
            params: self.params.iter().map(|(name, value)| (name.to_string(), stored_value(value))).collect(),
            loader: Some(Arc::new(loader)),
            entry: self.entry.as_ref().map(Cow::to_string),
            ..Options::default()
        }
    }

    fn file(&self, index: usize) -> Source {
        let file = &self.files[index];
        let source = Source::new(&*file.name, &file.text).with_key(SourceKey::Stored(index as u64));
        if file.in_rust { source.in_rust() } else { source }
    }
}

/// Reads the text of a `param`'s value. Only a damaged serialised brain has a text that is no value. That text is kept
/// as a name, so that compiling the program reports it.
fn stored_value(text: &str) -> ParamValue {
    text.parse().unwrap_or_else(|_| ParamValue::Named(text.to_owned(), vec![]))
}
