//! The hand-ins of one folder.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use ant_core::{FileKind, Loader};
use rayon::prelude::*;

use super::access::Access;
use super::files::{Candidate, Uses, has_extension, is_archive, is_brain, is_litter};
use super::moodle::MoodleName;
use super::no_entry::NoEntry;
use super::team;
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
    /// Moodle's folders of online text whose owners uploaded no file, and so have no hand-in.
    pub only_online_text: Vec<PathBuf>,
}

/// A subfolder or a loose file.
#[non_exhaustive]
pub struct HandIn {
    /// Its name within the class.
    pub label: String,
    /// Where it is.
    pub path: PathBuf,
    /// The program or table to play.
    pub entry: Result<PathBuf, NoEntry>,
    /// The programs that lost to a `main.ant`, such as `main (1).ant`. The team may have meant one of these.
    pub other_programs: Vec<PathBuf>,
    /// Reads its own regular files and the included ones, and never another hand-in's. A loose file also gets the
    /// loose modules. Read the entry itself with it too, since that may be a link.
    pub loader: Arc<dyn Loader>,
}

impl fmt::Debug for HandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HandIn").field("path", &self.path).field("entry", &self.entry).finish_non_exhaustive()
    }
}

impl Class {
    /// Finds the hand-ins of `folder`. Each may also read the files in the `included` folders, which are no
    /// hand-ins themselves.
    pub fn read(folder: &Path, included: &[PathBuf]) -> io::Result<Class> {
        let included = included.iter().map(fs::canonicalize).collect::<io::Result<_>>()?;
        let mut access = Access {
            class: folder.canonicalize()?,
            included,
            hand_ins: HashSet::new(),
            modules: HashSet::new(),
        };
        let mut paths =
            fs::read_dir(folder)?.map(|found| Ok(found?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| {
            !is_litter(name(path)) && !access.included.contains(&access.class.join(name(path)))
        });
        paths.sort();
        let (teams, loose): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
        let (brains, others): (Vec<_>, Vec<_>) = loose.into_iter().partition(|path| is_brain(path));
        let (archives, mut strays): (Vec<_>, Vec<_>) = others.into_iter().partition(|path| is_archive(path));
        strays.retain(|path| !has_extension(path, &["world", "jsonl"]));

        let first_look = Arc::new(access.clone());
        let outline = |path: PathBuf| {
            let source = first_look.loader(name(&path), true).read(&path);
            Candidate::new(path, source.as_ref().ok())
        };
        let brains: Vec<_> = brains.into_par_iter().map(outline).collect();
        let uses = Uses::among(&brains);
        // Being used is not enough to make a module, or one entry could remove another.
        let is_shared = access.is_included(&access.class);
        let (modules, entries): (Vec<_>, Vec<_>) = brains.iter().partition(|file| {
            file.kind == FileKind::Module && (uses.is_used(file) || (is_shared && !uses.has_commands(file)))
        });
        let modules: Vec<_> = modules.iter().map(|file| file.path.clone()).collect();
        access.modules = names(&modules);
        access.hand_ins = names(teams.iter().chain(entries.iter().map(|file| &file.path)));

        let access = Arc::new(access);
        let mut hand_ins: Vec<_> = teams.into_par_iter().map(|path| HandIn::of_team(path, &access)).collect();
        hand_ins.extend(entries.into_iter().map(|file| {
            let only_modules = || NoEntry::OnlyModules(vec![file_name(&file.path)]);
            let entry = uses.has_commands(file).then(|| file.path.clone()).ok_or_else(only_modules);
            HandIn::loose(&file.path, entry, &access)
        }));
        hand_ins.extend(
            archives.iter().map(|path| HandIn::loose(path, Err(NoEntry::Archive(file_name(path))), &access)),
        );
        hand_ins.sort_by(|a, b| a.path.cmp(&b.path));
        let only_online_text = remove_online_text(&mut hand_ins);
        Ok(Class { hand_ins, modules, strays, only_online_text })
    }
}

/// Removes Moodle's folders of online text that hold no program. Returns those whose owners have nothing else.
fn remove_online_text(hand_ins: &mut Vec<HandIn>) -> Vec<PathBuf> {
    let is_text = |hand_in: &mut HandIn| {
        MoodleName::parse(&hand_in.label).is_some_and(|name| name.is_online_text)
            && matches!(hand_in.entry, Err(NoEntry::Empty | NoEntry::NoProgram(_)))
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
    fn of_team(path: PathBuf, access: &Arc<Access>) -> HandIn {
        let loader = access.loader(name(&path), false);
        let entry = match path.canonicalize().map(|real| access.allows(name(&path), false, &real)) {
            Ok(Ok(())) => team::entry(&path, &*loader),
            Ok(Err(_)) => Err(NoEntry::Link),
            Err(cause) => Err(cause.into()),
        };
        let other_programs = match &entry {
            Ok(entry) => team::other_programs(&path, entry, &*loader),
            Err(_) => Vec::new(),
        };
        HandIn { label: file_name(&path), path, entry, other_programs, loader }
    }

    fn loose(path: &Path, entry: Result<PathBuf, NoEntry>, access: &Arc<Access>) -> HandIn {
        let label = label::of(&label::name_of(&access.class.join(name(path))));
        HandIn {
            label,
            path: path.to_owned(),
            entry,
            other_programs: Vec::new(),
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
