//! Files in memory. `@ name` starts one, `$0` is the cursor, and `«...»` is a range that the answer should have.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ant_core::Source;
use ant_ide::{Change, Location, Position, Range, Workspace, canonical_path};

pub struct Fixture {
    pub workspace: Workspace,
    /// The file with the cursor, or else the first. It alone is open.
    pub path: PathBuf,
    pub position: Position,
    pub marked: Vec<Location>,
    disk: Arc<Mutex<BTreeMap<PathBuf, String>>>,
}

pub fn path(name: &str) -> PathBuf {
    canonical_path(&Path::new("/in-memory").join(name))
}

pub fn end_of(text: &str) -> Position {
    let column = text.rsplit('\n').next().unwrap().encode_utf16().count() as u32;
    Position { line: text.matches('\n').count() as u32, column }
}

fn offset(text: &str, position: Position) -> usize {
    (0..=text.len()).find(|&at| text.is_char_boundary(at) && end_of(&text[..at]) == position).unwrap()
}

impl Fixture {
    pub fn new(marked_text: &str) -> Self {
        let named = if marked_text.trim_start().starts_with('@') { "" } else { "@ main.ant\n" }.to_owned();
        let (mut files, mut cursor, mut marked) = (Vec::new(), None, Vec::new());
        for section in (named + marked_text).split("@ ").skip(1) {
            let (name, marks) = section.split_once('\n').unwrap();
            let (path, mut text, mut start) = (path(name), String::new(), Position::default());
            for char in marks.replace("$0", "‸").chars() {
                match char {
                    '‸' => cursor = Some((path.clone(), end_of(&text))),
                    '«' => start = end_of(&text),
                    '»' => marked
                        .push(Location { path: path.clone(), range: Range { start, end: end_of(&text) } }),
                    _ => text.push(char),
                }
            }
            files.push((path, text));
        }
        marked.sort();
        let (path, position) = cursor.unwrap_or((files[0].0.clone(), Position::default()));
        let disk = Arc::new(Mutex::new(BTreeMap::from_iter(files.clone())));
        let shared = Arc::clone(&disk);
        let mut workspace = Workspace::new(Arc::new(move |path: &Path| {
            let text =
                shared.lock().unwrap().get(&canonical_path(path)).cloned().ok_or(ErrorKind::NotFound)?;
            Ok(Source::new(path.display().to_string(), &text).at(path))
        }));
        files.iter().for_each(|(path, _)| workspace.file_changed(path));
        let text = disk.lock().unwrap()[&path].clone();
        workspace.edit(&path, &text);
        Fixture { workspace, path, position, marked, disk }
    }

    pub fn compiled(self) -> Self {
        self.workspace.open_programs().iter().for_each(|program| program.compile());
        self
    }

    pub fn ask<T>(&self, query: impl FnOnce(&Workspace, &Path, Position) -> T) -> T {
        query(&self.workspace, &self.path, self.position)
    }

    /// Changes a file behind the editor's back, or removes it.
    pub fn save(&mut self, name: &str, text: Option<&str>) {
        match text {
            Some(text) => self.disk.lock().unwrap().insert(path(name), text.to_owned()),
            None => self.disk.lock().unwrap().remove(&path(name)),
        };
        self.workspace.file_changed(&path(name));
    }

    /// The file with the cursor, after these changes, which are in order.
    pub fn changed(&self, changes: &[Change]) -> String {
        let mut text = self.disk.lock().unwrap()[&self.path].clone();
        for Change { location: Location { path, range }, text: new } in changes.iter().rev() {
            assert_eq!(*path, self.path);
            text.replace_range(offset(&text, range.start)..offset(&text, range.end), new);
        }
        text
    }
}
