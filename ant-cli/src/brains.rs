//! Loads the brains that are named on the command line.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::loader::Disk;
use ant_core::table::{self, Format};
use ant_core::{
    Loaded, Loader, MAX_STATES, Options, Origin, Param, ParamValue, ParamValues, Source, analyse, minimise,
};
use ant_ide::cargo;
use ant_lang::Builtin;
use ant_sim::{World, label};
use rayon::prelude::*;

use crate::failure::{Failure, Result};
use crate::wording::assignment;
use crate::{files, rust_file};

/// A brain's file, and values for its `param`s: `colony.ant` or `colony.ant@odds=3,patience=12`.
///
/// Results files name entrants this way, so that `antsc run` can replay a match with the same values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrainName {
    pub path: PathBuf,
    pub params: ParamValues,
}

impl BrainName {
    /// Reads the text of the brain, from a file of any kind or from the built-in colonies.
    pub fn read(&self) -> Result<Source> {
        self.check_values()?;
        match self.builtin() {
            None => rust_file::read_brain(&self.path),
            Some(Some(builtin)) => Ok(builtin.source()),
            Some(None) => {
                let all = Builtin::ALL.iter().map(Builtin::to_string).collect::<Vec<_>>().join(", ");
                Err(Failure::new(format!(
                    "there is no {}; weakest first, there are {all}",
                    self.path.display()
                )))
            }
        }
    }

    /// Fails if the path is that of no file because it ends with a mistyped value, as in `colony.ant@route=[Left`.
    fn check_values(&self) -> Result {
        let Some((file, params)) = self.path.to_str().and_then(|path| path.rsplit_once('@')) else {
            return Ok(());
        };
        let is_brain = file.starts_with("builtin:") || rust_file::split(Path::new(file)).0.exists();
        if is_brain && params.contains('=') && !rust_file::split(&self.path).0.exists() {
            label::parse_params(params)
                .map_err(|message| Failure::new(format!("{file}@{params}: {message}")))?;
        }
        Ok(())
    }

    /// Returns `Some(None)` for a name that starts with `builtin:` but is unknown, and `None` for a file's name. A file
    /// that really is called `builtin:NAME` counts as a file.
    fn builtin(&self) -> Option<Option<Builtin>> {
        self.path.to_str()?.strip_prefix("builtin:").filter(|_| !self.path.exists()).map(Builtin::named)
    }

    /// Returns the name with an absolute path, so that a label does not depend on where the command was given.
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
            let params = label::parse_params(params).ok()?;
            (!path.exists()).then(|| BrainName { path: file.into(), params })
        };
        let name = with_params().unwrap_or(BrainName { path, params: ParamValues::new() });
        BrainName { path: files::unescaped(name.path), ..name }
    }
}

impl fmt::Display for BrainName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", label::name_of(&self.path), label::params_suffix(&self.params))
    }
}

/// A loaded brain. Its warnings have not been shown yet.
#[derive(Clone)]
pub struct Colony {
    /// The name that it was given, with the `-D` values that applied to it. Each `param` keeps the user's spelling,
    /// because results files know an entrant by this name.
    pub name: BrainName,
    /// A short name, which tells it from the colonies that were loaded with it.
    pub label: String,
    pub loaded: Loaded,
}

impl Colony {
    /// Returns every file that was read for the colony, starting with the one that was named.
    pub fn sources(&self) -> &[Source] {
        self.loaded.warnings.sources.files()
    }
}

/// The flags of every command that accepts a program.
#[derive(Clone, clap::Args)]
pub struct CompileArgs {
    /// Sets a param, in each program that declares it, except a builtin: opponent. The value is written as in the language: 12, true, Left or '[Paint(1), Halt]'
    #[arg(short = 'D', value_name = "NAME=VALUE", value_parser = parse_define)]
    defines: Vec<(String, ParamValue)>,

    /// The most states that a brain may have [default: 10000, a macro's own limit, or 1000000 for a .brain]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub max_states: Option<u32>,

    #[arg(skip = true)]
    pub merge: bool,

    /// The loader of a hand-in, which limits the files that it may read.
    #[arg(skip)]
    confinement: Option<Arc<dyn Loader>>,
}

/// A brain to load, and the loader that it is confined to, if any.
type Input = (BrainName, Option<Arc<dyn Loader>>);

/// Which brains the `-D`s of a command are meant for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DefineScope {
    /// The only brain, which must declare them all.
    Alone,
    /// Several brains. Each takes those that it declares, and a built-in colony takes none.
    Shared,
}

fn parse_define(text: &str) -> Result<(String, ParamValue), String> {
    // The quotes that `antsc tune` prints are still there after `$(...)`. The Windows command prompt keeps them too.
    let unquoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    label::parse_param(unquoted.unwrap_or(text))
}

impl CompileArgs {
    /// Returns these flags without `-D`, for opponents.
    pub fn without_defines(&self) -> Self {
        CompileArgs { defines: Vec::new(), ..self.clone() }
    }

    /// Returns the compiler's options for the only brain of a command.
    pub fn options(&self, name: &BrainName, source: &Source) -> Options {
        self.options_for(&self.with_defines(name, source, DefineScope::Alone).0)
    }

    /// Returns the most states that a numbered table may have.
    pub fn state_limit(&self) -> usize {
        self.max_states.map_or(MAX_STATES, |limit| limit as usize)
    }

    /// Returns the compiler's options for a name that holds all its values.
    fn options_for(&self, name: &BrainName) -> Options {
        let loader = self.confinement.clone().or_else(|| name.builtin()?.map(Builtin::loader));
        // Standard input is in no folder, so it can use no file.
        let loader =
            loader.or_else(|| (name.path.as_os_str() != "-").then(|| cargo::with_modules(Arc::new(Disk))));
        Options {
            max_states: self.state_limit(),
            prefer_macro_limit: self.max_states.is_none(),
            merge: self.merge,
            params: name.params.clone(),
            loader,
            ..Options::default()
        }
    }

    /// Loads the only brain of a command, which must declare every `-D`.
    pub fn load(&self, name: &BrainName) -> Result<Colony> {
        let source = self.read(name)?;
        let (name, _) = self.with_defines(name, &source, DefineScope::Alone);
        self.compile(name, source)
    }

    /// Reads programs without compiling them, each with its options. A `-D` that none of them declares is left in the
    /// options of the first, so that the compiler reports it.
    pub fn read_programs(&self, names: &[&BrainName]) -> Result<Vec<(Source, Options)>> {
        let mut programs = Vec::new();
        let mut undeclared = self.defines.clone();
        for name in names {
            let source = self.read(name)?;
            if table::detect(&source).is_some() {
                return Err(Failure::new(format!("{name} is a table, so it has no variables or functions")));
            }
            let (name, taken) = self.with_defines(name, &source, DefineScope::Shared);
            undeclared.retain(|(define, _)| !taken.contains(define));
            programs.push((source, self.options_for(&name)));
        }
        if let Some((_, options)) = programs.first_mut() {
            for (define, value) in undeclared {
                options.params.entry(define).or_insert(value);
            }
        }
        Ok(programs)
    }

    /// Loads several brains. Each takes the `-D`s that it declares; one that none declares is
    /// an error.
    pub fn load_each(&self, names: &[BrainName]) -> Result<Vec<Result<Colony>>> {
        let inputs: Vec<_> = names.iter().map(|name| (name.clone(), None)).collect();
        let mut colonies = self.load_and_keep(&inputs, |_, colony| colony)?;
        let in_full: Vec<_> = colonies.iter().flatten().map(|colony| colony.name.in_full()).collect();
        for (colony, label) in colonies.iter_mut().flatten().zip(label::distinct(&in_full)) {
            colony.label = label;
        }
        Ok(colonies)
    }

    /// Loads several brains, each confined to its loader if it has one. Only what `keep` makes of each colony,
    /// given its place in `inputs`, stays in memory.
    pub fn load_and_keep<T: Send>(
        &self,
        inputs: &[Input],
        keep: impl Fn(usize, Colony) -> T + Sync,
    ) -> Result<Vec<Result<T>>> {
        let scope = if inputs.len() > 1 { DefineScope::Shared } else { DefineScope::Alone };
        let load = |(at, (name, confinement)): (usize, &Input)| {
            let own = CompileArgs { confinement: confinement.clone(), ..self.clone() };
            let source = match own.read(name) {
                Ok(source) => source,
                Err(failure) => return (Err(failure), Vec::new()),
            };
            let (name, taken) = own.with_defines(name, &source, scope);
            (own.compile(name, source).map(|colony| keep(at, colony)), taken)
        };
        // For the two brains of a match, starting a pool of threads mostly costs more than it saves.
        let (kept, taken): (Vec<_>, Vec<_>) = match inputs.len() {
            ..=2 => inputs.iter().enumerate().map(load).unzip(),
            _ => inputs.par_iter().enumerate().map(load).unzip(),
        };
        let is_taken = |define: &str| taken.iter().flatten().any(|name| name == define);
        let unused =
            self.defines.iter().find(|(define, _)| scope == DefineScope::Shared && !is_taken(define));
        let Some((unused, value)) = unused else { return Ok(kept) };
        let message = match inputs.iter().find(|(name, _)| name.builtin().is_some()) {
            None => format!("-D {unused}: none of the programs has a `param` of that name"),
            Some((builtin, _)) => format!(
                "-D {unused}: none of your programs has a `param` of that name; \
                 a built-in opponent takes values only after @, as in {}",
                assignment(&format!("{}@{unused}", builtin.path.display()), value)
            ),
        };
        // The program that declares the `param` may be one that failed, so its errors come first.
        let mut failures: Vec<Failure> = kept.into_iter().filter_map(Result::err).collect();
        failures.push(Failure::new(message));
        Err(Failure::Several(failures))
    }

    fn read(&self, name: &BrainName) -> Result<Source> {
        let Some(confined) = &self.confinement else { return name.read() };
        let verb = if name.path.is_symlink() { "follow the link" } else { "read" };
        confined.read(&name.path).map_err(|cause| Failure::cannot(verb, &name.path, cause))
    }

    /// Adds the `-D` values that apply to a brain's name, and lists the names of the `-D`s that were meant for it.
    ///
    /// A `param` takes its value from `@`, or else from its last `-D`, whichever of its names they use.
    fn with_defines(
        &self,
        name: &BrainName,
        source: &Source,
        scope: DefineScope,
    ) -> (BrainName, Vec<String>) {
        if self.defines.is_empty() || (scope == DefineScope::Shared && name.builtin().is_some()) {
            return (name.clone(), Vec::new());
        }
        // Analysis finds the `param`s whether or not the program compiles.
        let params = match table::detect(source) {
            Some(_) => Vec::new(),
            None => analyse(source.clone(), &self.options_for(name)).params().to_vec(),
        };
        let mut name = name.clone();
        let mut taken = Vec::new();
        for (define, value) in self.defines.iter().rev() {
            if scope == DefineScope::Shared && Param::candidates(&params, define).is_empty() {
                continue;
            }
            taken.push(define.clone());
            let param = Param::find(&params, define);
            let is_set = param.is_some() && name.params.keys().any(|set| Param::find(&params, set) == param);
            if !is_set {
                // A name that means no single `param` is passed on too, and the compiler reports it.
                name.params.entry(define.clone()).or_insert_with(|| value.clone());
            }
        }
        (name, taken)
    }

    /// Compiles a program or reads a table. `name` must already hold the values of `-D`.
    fn compile(&self, name: BrainName, source: Source) -> Result<Colony> {
        let options = self.options_for(&name);
        let loaded =
            ant_core::load(source.clone(), &options).map_err(|report| match World::parse(&source) {
                Ok(_) => {
                    Failure::new(format!("{name} is a world, not a brain; each world needs its own --world, or for `check` a name that ends in .world"))
                }
                Err(_) => report.into(),
            })?;
        if let (Origin::Table { .. }, Some(param)) = (&loaded.origin, options.params.keys().next()) {
            return Err(Failure::new(format!(
                "{} is a table, so it has no `param` {param}",
                name.path.display()
            )));
        }
        if let (Origin::Table { format: Format::Labelled, .. }, Some(limit)) =
            (&loaded.origin, self.max_states)
        {
            // As for a program, it is the states after merging that count: a .brain repeats blocks to avoid Gotos.
            let states = minimise(&loaded.brain).brain.states().len();
            if states > limit as usize {
                return Err(Failure::new(format!("{name} has {states} states, and --max-states is {limit}")));
            }
        }
        let name = BrainName { params: Param::as_read(loaded.params(), name.params), ..name };
        Ok(Colony { label: label::of(&name.in_full()), name, loaded })
    }
}
