//! From a name on the command line to a brain.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;

use ant_core::{Loaded, MAX_STATES, Options, Origin, Param, Source};
use ant_sim::{World, label};
use rayon::prelude::*;

use crate::failure::{Failure, Result};
use crate::{files, rust_file};

/// A brain's file, and values for its `param`s: `colony.ant` or `colony.ant@odds=3,patience=12`.
///
/// Results files name entrants this way, so that `antsc run` can replay a match with the same values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrainName {
    pub path: PathBuf,
    pub params: BTreeMap<String, i64>,
}

impl BrainName {
    /// What all the spellings of one name have in common.
    pub fn identity(&self) -> (PathBuf, BTreeMap<String, i64>) {
        (files::identity(&self.path), self.params.clone())
    }

    /// The name with its whole path, so that a label does not depend on where the command was given.
    pub fn in_full(&self) -> String {
        let path = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        BrainName { path, params: self.params.clone() }.to_string()
    }
}

impl From<OsString> for BrainName {
    fn from(text: OsString) -> Self {
        let path = PathBuf::from(text);
        let with_params = || {
            let (file, params) = path.to_str()?.rsplit_once('@')?;
            let params = params.split(',').map(|it| parse_define(it).ok()).collect::<Option<_>>()?;
            (!path.exists()).then(|| BrainName { path: file.into(), params })
        };
        let name = with_params().unwrap_or(BrainName { path, params: BTreeMap::new() });
        BrainName { path: files::unescaped(name.path), ..name }
    }
}

impl fmt::Display for BrainName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&label::name_of(&self.path))?;
        for (index, (name, value)) in self.params.iter().enumerate() {
            write!(f, "{}{name}={value}", if index == 0 { '@' } else { ',' })?;
        }
        Ok(())
    }
}

/// A loaded brain. Its warnings have not been shown yet.
#[derive(Clone)]
pub struct Colony {
    /// The name that it was given, with the `-D` values that applied to it.
    pub name: BrainName,
    /// A short name, which tells it from the colonies that were loaded with it.
    pub label: String,
    pub loaded: Loaded,
}

impl Colony {
    /// Its `param`s. A table has none.
    pub fn params(&self) -> &[Param] {
        match &self.loaded.origin {
            Origin::Program { params, .. } => params,
            Origin::Table { .. } => &[],
        }
    }

    /// Every file that was read for it, its own first.
    pub fn sources(&self) -> &[Source] {
        self.loaded.warnings.sources.files()
    }

    fn declares(&self, name: &str) -> bool {
        self.params().iter().any(|param| param.name == name)
    }
}

/// The flags of every command that accepts a program.
#[derive(Clone, clap::Args)]
pub struct CompileArgs {
    /// Sets a param, in each program that declares it
    #[arg(short = 'D', value_name = "NAME=VALUE", value_parser = parse_define)]
    defines: Vec<(String, i64)>,

    /// The most states that a brain may have
    #[arg(long, value_name = "N", default_value_t = MAX_STATES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    max_states: u32,

    #[arg(skip = true)]
    pub merge: bool,
}

fn parse_define(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').ok_or("write a name and a value, such as patience=12")?;
    let value = value.trim().parse().map_err(|_| format!("`{value}` is not a whole number of 64 bits"))?;
    Ok((name.trim().to_owned(), value))
}

impl CompileArgs {
    /// The same flags without `-D`, for opponents.
    pub fn without_defines(&self) -> Self {
        CompileArgs { defines: Vec::new(), ..*self }
    }

    /// The compiler's options for one program. Values in its name win over `-D`.
    pub fn options(&self, name: &BrainName) -> Options {
        let params = self.defines.iter().cloned().chain(name.params.clone()).collect();
        Options { max_states: self.max_states as usize, merge: self.merge, params, ..Options::default() }
    }

    /// Loads the only brain of a command, which must declare every `-D`.
    pub fn load(&self, name: &BrainName) -> Result<Colony> {
        self.compile(name, rust_file::read_brain(&name.path)?)
    }

    /// Loads several brains on all cores. Each takes the `-D`s that it declares; one that none declares is
    /// an error.
    pub fn load_each(&self, names: &[BrainName]) -> Result<Vec<Result<Colony>>> {
        if let [name] = names {
            return Ok(vec![self.load(name)]);
        }
        let mut colonies: Vec<_> = names.par_iter().map(|name| self.load_among_others(name)).collect();
        let in_full: Vec<_> = colonies.iter().flatten().map(|colony| colony.name.in_full()).collect();
        for (colony, label) in colonies.iter_mut().flatten().zip(label::distinct(&in_full)) {
            colony.label = label;
        }
        let is_declared = |name: &str| colonies.iter().flatten().any(|colony| colony.declares(name));
        let Some((stray, _)) = self.defines.iter().find(|(name, _)| !is_declared(name)) else {
            return Ok(colonies);
        };
        // The program that declares it may be one that failed.
        colonies.iter().filter_map(|it| it.as_ref().err()).for_each(Failure::show);
        Err(Failure::new(format!("-D {stray}: none of the programs that loaded has a `param` of that name")))
    }

    fn load_among_others(&self, name: &BrainName) -> Result<Colony> {
        let source = rust_file::read_brain(&name.path)?;
        // Only compiling tells which params a program has.
        let plain = self.without_defines().compile(name, source.clone());
        let mut own = self.clone();
        if let Ok(colony) = &plain {
            own.defines.retain(|(name, _)| colony.declares(name));
        }
        match plain {
            _ if own.defines.is_empty() => plain,
            Ok(_) => own.compile(name, source),
            Err(failure) => own.compile(name, source).or(Err(failure)),
        }
    }

    fn compile(&self, name: &BrainName, source: Source) -> Result<Colony> {
        let options = self.options(name);
        let loaded =
            ant_core::load(source.clone(), &options).map_err(|report| match World::parse(&source) {
                Ok(_) => {
                    Failure::new(format!("{name} is a world, not a brain; each world needs its own --world"))
                }
                Err(_) => report.into(),
            })?;
        if let (Origin::Table { .. }, Some(param)) = (&loaded.origin, options.params.keys().next()) {
            return Err(Failure::new(format!(
                "{} is a table, so it has no `param` {param}",
                name.path.display()
            )));
        }
        let name = BrainName { path: name.path.clone(), params: options.params };
        Ok(Colony { label: label::of(&name.in_full()), name, loaded })
    }
}
