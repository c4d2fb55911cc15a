//! Follows lines through an edit, so that breakpoints stay on the code that they were set on.
//!
//! Only the words of the code count. `phrases` groups them, and `alignment` pairs the groups of two versions.

mod alignment;
mod phrases;

use std::cell::OnceCell;

use ant_core::{FileId, Source};
use ant_sim::Colour;
use ant_sim::debug::{Line, Listing};

use crate::overview::{file_id, language};
use crate::playthrough::Playthrough;
use crate::wire::{FollowRequest, Followed, LineBreakpoint, SourceFile};
use alignment::Alignment;
use phrases::{Phrase, phrases};

pub fn follow(played: &Playthrough, FollowRequest { colour, before, lines }: &FollowRequest) -> Followed {
    let colour = if *colour == 0 { Colour::Red } else { Colour::Black };
    let files = CurrentFiles::new(played.debugger.listing(colour));
    let old = old_phrases(before);
    let same_file = files.later_version(before, &old);
    // A formatter may have split the line. The breakpoint then goes to the first part that runs something.
    let first_stop = |(file, alignment): &(FileId, Alignment), line: usize| -> Option<Line> {
        let stops: Vec<_> = played.debugger.stops(colour, *file).collect();
        let mut lines = alignment.new_lines(line).into_iter();
        Some((*file, lines.find(|line| stops.binary_search(line).is_ok())?))
    };
    let lines = lines.iter().map(|&line| {
        let in_same_file = same_file.as_ref().and_then(|found| first_stop(found, line));
        let (file, line) =
            in_same_file.or_else(|| first_stop(&files.moved_function(before, &old, line)?, line))?;
        Some(LineBreakpoint { colour: colour as u8, file, line })
    });
    Followed { version: played.version(), lines: lines.collect() }
}

fn old_phrases(SourceFile { name, text, language, macro_bytes, .. }: &SourceFile) -> Vec<Phrase> {
    let file = Source::new(name, text);
    match *macro_bytes {
        None => phrases(&file, *language),
        Some((start, end)) if file.text().get(start..end).is_some() => {
            phrases(&file.excerpt(start..end).in_rust(), *language)
        }
        Some(_) => vec![],
    }
}

/// The files that a colony has now. Each is split into phrases when it is first searched.
struct CurrentFiles<'a> {
    listing: Listing<'a>,
    phrases: Vec<OnceCell<Vec<Phrase>>>,
}

impl<'a> CurrentFiles<'a> {
    fn new(listing: Listing<'a>) -> Self {
        CurrentFiles { listing, phrases: listing.sources().files().iter().map(|_| OnceCell::new()).collect() }
    }

    fn all(&self) -> impl Iterator<Item = FileId> + use<> {
        0..self.phrases.len() as FileId
    }

    fn is_version_of(&self, file: FileId, before: &SourceFile) -> bool {
        file_id(&self.listing.sources()[file]) == before.id
    }

    fn phrases(&self, file: FileId) -> &[Phrase] {
        let split = || phrases(&self.listing.sources()[file], language(self.listing, file));
        self.phrases[file as usize].get_or_init(split)
    }

    /// Finds the file that `before` has become. If no file has its path, that is a file with the same code.
    fn later_version<'b>(
        &'b self,
        before: &SourceFile,
        old: &'b [Phrase],
    ) -> Option<(FileId, Alignment<'b>)> {
        let align = |file| (file, Alignment::new(old, self.phrases(file)));
        let has_same_code = |&file: &FileId| {
            self.phrases(file).iter().map(|phrase| &phrase.words).eq(old.iter().map(|phrase| &phrase.words))
        };
        // The macros of one Rust file all have its path.
        let same_path = self.all().filter(|&file| self.is_version_of(file, before)).map(align);
        same_path
            .max_by_key(|(_, alignment)| alignment.pairs())
            .or_else(|| self.all().find(has_same_code).map(align))
    }

    /// Finds the function that an old line was in, if exactly one of the user's files now declares it.
    fn moved_function<'b>(
        &'b self,
        before: &SourceFile,
        old: &'b [Phrase],
        line: usize,
    ) -> Option<(FileId, Alignment<'b>)> {
        let name = old.iter().find(|phrase| phrase.lines.contains(&line))?.function.as_ref()?;
        let is_inside = |phrase: &&Phrase| phrase.function.as_ref() == Some(name);
        let own = self.all().filter(|&file| self.listing.is_own(file) && !before.library);
        let declaring: Vec<_> =
            own.filter(|&file| self.phrases(file).iter().any(|phrase| is_inside(&phrase))).collect();
        let [file] = declaring[..] else { return None };
        Some((
            file,
            Alignment::new(old.iter().filter(is_inside), self.phrases(file).iter().filter(is_inside)),
        ))
    }
}
