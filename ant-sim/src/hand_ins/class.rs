//! The hand-ins of one folder.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use ant_core::loader::canonicalize;
use ant_core::{FileKind, Loader};
use rayon::prelude::*;

use super::access::Access;
use super::files::{Candidate, UseGraph, has_extension, is_archive, is_brain, is_ignored};
use super::moodle::MoodleName;
use super::no_entry::NoEntry;
use super::pick::Pick;
use super::team::{self, Alternatives};
use crate::label;

/// What a folder of hand-ins holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Class {
    /// The hand-ins, in the order of their paths.
    pub hand_ins: Vec<HandIn>,
    /// The loose files that are modules.
    pub modules: Vec<PathBuf>,
    /// The other loose files, apart from hidden ones, worlds and results.
    pub strays: Vec<PathBuf>,
    /// The loose programs and tables that are not hand-ins, because other loose files match the [`Pick`].
    pub not_picked: Vec<PathBuf>,
    /// Moodle's folders of online text whose owners uploaded no file, and so have no hand-in.
    pub only_online_text: Vec<PathBuf>,
}

/// How to read a folder of hand-ins.
#[derive(Clone, Debug, Default)]
pub struct ClassOptions {
    /// The folders whose files every hand-in may read. They are not hand-ins themselves.
    pub included: Vec<PathBuf>,
    /// The patterns for the file that plays in each hand-in, in order of preference. With none, the usual rules apply.
    pub picks: Vec<Pick>,
}

/// What one team handed in: a subfolder of the class, or a loose file, which lies directly in the class's folder.
#[non_exhaustive]
pub struct HandIn {
    /// The name of the subfolder or the file.
    pub label: String,
    /// The path of the subfolder or the file.
    pub path: PathBuf,
    /// The program or table to play.
    pub entry: Result<PathBuf, NoEntry>,
    /// The files that lost to a `main.ant` or `main.brain`, such as `main (1).ant`. The team may have meant one.
    pub other_programs: Vec<PathBuf>,
    /// The tables that do not play. If the entry is in the team's own language, the team meant one of these.
    pub other_tables: Vec<PathBuf>,
    /// A loader that reads the hand-in's own regular files and the included ones, and never another hand-in's. A loose
    /// file may also use the loose modules. Read the entry itself through this loader, since the entry may be a link.
    pub loader: Arc<dyn Loader>,
}

impl fmt::Debug for HandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HandIn").field("path", &self.path).field("entry", &self.entry).finish_non_exhaustive()
    }
}

impl Class {
    /// Finds the hand-ins of `folder`. Each may also read the files in the `included` folders, which are not
    /// hand-ins themselves.
    ///
    /// # Errors
    ///
    /// If `folder` cannot be listed, or an included folder does not exist. A hand-in that cannot be read is not an
    /// error, and has a [`NoEntry`] instead.
    pub fn read(folder: &Path, included: &[PathBuf]) -> io::Result<Class> {
        Class::read_with(folder, &ClassOptions { included: included.to_vec(), ..ClassOptions::default() })
    }

    /// Finds the hand-ins of `folder`, with a choice of the file that plays in each.
    ///
    /// # Errors
    ///
    /// As for [`Class::read`].
    pub fn read_with(folder: &Path, ClassOptions { included, picks }: &ClassOptions) -> io::Result<Class> {
        let included = included.iter().map(canonicalize).collect::<io::Result<_>>()?;
        let mut access = Access {
            class: canonicalize(folder)?,
            included,
            hand_ins: HashSet::new(),
            modules: HashSet::new(),
        };
        let mut paths =
            fs::read_dir(folder)?.map(|found| Ok(found?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            !is_ignored(name(path)) && !access.included.contains(&access.class.join(name(path)))
        });
        paths.sort();
        let (teams, loose): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
        let is_picked = |path: &Path| picks.iter().any(|pick| pick.matches(name(path).as_ref()));
        let (brains, others): (Vec<_>, Vec<_>) =
            loose.into_iter().partition(|path| is_brain(path) || is_picked(path));
        let (archives, mut strays): (Vec<_>, Vec<_>) = others.into_iter().partition(|path| is_archive(path));
        strays.retain(|path| !has_extension(path, &["world", "jsonl"]));

        // The loose files must be read to tell which are modules. Until then, each may read only itself.
        let initial_access = Arc::new(access.clone());
        let outline = |path: PathBuf| {
            let source = initial_access.loader(name(&path), true).read(&path);
            Candidate::new(path, source.as_ref().ok())
        };
        let brains: Vec<_> = brains.into_par_iter().map(outline).collect();
        let graph = UseGraph::new(&brains);
        let class_is_included = access.is_included(&access.class);
        let is_module = |file: &&Candidate| {
            let is_library = class_is_included && !graph.has_commands(file);
            // A file with commands of its own is never a module, or one entry could remove another by using it.
            file.kind == FileKind::Module && (graph.is_used(file) || is_library)
        };
        let (modules, mut entries): (Vec<_>, Vec<_>) = brains.iter().partition(is_module);
        let modules: Vec<_> = modules.iter().map(|file| file.path.clone()).collect();
        access.modules = names(&modules);
        access.hand_ins = names(teams.iter().chain(entries.iter().map(|file| &file.path)));

        // A pattern that matches no loose file is meant for subfolders, and must not empty a folder of opponents.
        let mut not_picked = Vec::new();
        if entries.iter().any(|file| is_picked(&file.path)) {
            let others = entries.extract_if(.., |file| !is_picked(&file.path));
            not_picked.extend(others.map(|file| file.path.clone()));
        }

        let access = Arc::new(access);
        let mut hand_ins: Vec<_> =
            teams.into_par_iter().map(|path| HandIn::of_subfolder(path, &access, picks)).collect();
        for file in entries {
            let entry = if graph.has_commands(file) {
                Ok(file.path.clone())
            } else {
                Err(NoEntry::OnlyModules(vec![file_name(&file.path)]))
            };
            hand_ins.push(HandIn::of_loose_file(&file.path, entry, &access));
        }
        for archive in &archives {
            hand_ins.push(HandIn::of_loose_file(archive, Err(NoEntry::Archive(file_name(archive))), &access));
        }
        hand_ins.sort_by(|a, b| a.path.cmp(&b.path));
        let only_online_text = remove_online_text(&mut hand_ins);
        Ok(Class { hand_ins, modules, strays, not_picked, only_online_text })
    }
}

/// Removes Moodle's folders of online text that hold no program. Returns those whose owners uploaded nothing else.
fn remove_online_text(hand_ins: &mut Vec<HandIn>) -> Vec<PathBuf> {
    let is_text = |hand_in: &mut HandIn| {
        MoodleName::parse(&hand_in.label).is_some_and(|name| name.is_online_text)
            && matches!(hand_in.entry, Err(NoEntry::Empty | NoEntry::NoProgram(_) | NoEntry::NoMatch(_)))
    };
    let texts: Vec<HandIn> = hand_ins.extract_if(.., is_text).collect();
    let owners: HashSet<_> = hand_ins.iter().filter_map(moodle_owner).collect();
    let alone = texts.iter().filter(|text| moodle_owner(text).is_some_and(|owner| !owners.contains(&owner)));
    alone.map(|text| text.path.clone()).collect()
}

fn moodle_owner(hand_in: &HandIn) -> Option<(&str, Option<u64>)> {
    MoodleName::parse(&hand_in.label).map(|name| (name.owner, name.number))
}

impl HandIn {
    fn of_subfolder(path: PathBuf, access: &Arc<Access>, picks: &[Pick]) -> HandIn {
        let loader = access.loader(name(&path), false);
        let entry = match canonicalize(&path).map(|real| access.check(name(&path), false, &real)) {
            Ok(Ok(())) if picks.is_empty() => team::entry(&path, &*loader),
            Ok(Ok(())) => team::picked_entry(&path, picks),
            Ok(Err(_)) => Err(NoEntry::Link),
            Err(cause) => Err(cause.into()),
        };
        let Alternatives { programs, tables } = match &entry {
            Ok(entry) => team::alternatives(&path, entry, !picks.is_empty(), &*loader),
            Err(_) => Alternatives::default(),
        };
        HandIn {
            label: file_name(&path),
            path,
            entry,
            other_programs: programs,
            other_tables: tables,
            loader,
        }
    }

    fn of_loose_file(path: &Path, entry: Result<PathBuf, NoEntry>, access: &Arc<Access>) -> HandIn {
        let label = label::of(&label::name_of(&access.class.join(name(path))));
        HandIn {
            label,
            path: path.to_owned(),
            entry,
            other_programs: Vec::new(),
            other_tables: Vec::new(),
            loader: access.loader(name(path), true),
        }
    }
}

fn name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

fn file_name(path: &Path) -> String {
    label::name_of(name(path).as_ref())
}

fn names<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> HashSet<OsString> {
    paths.into_iter().map(|path| name(path).to_owned()).collect()
}
