//! `antsc view`, which serves a match to the browser or exports it as a recording.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use ant_view::Settings;
use ant_view::recording::record;

use crate::brains::BrainName;
use crate::failure::{Failure, Result};
use crate::match_args::{Match, MatchArgs};
use crate::viewer::{Subject, TestSubject};
use crate::{diagnostics, files, viewer};

/// Shows a match in the browser, with a debugger. Saving a source reloads it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc view colony.ant
  antsc view colony.ant rival.brain --world maze.world --seed 7
  antsc view src/main.rs:FORAGER --port 8004 --no-open
  antsc view colony.ant --test \"a loaded ant delivers\"
  antsc view ours.ant theirs.ant --export final.html --names Leafcutters Weavers")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,

    /// Shows the last game of the test of RED that has this title, or this text in its title
    #[arg(long, value_name = "TITLE", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["black", "world", "kind", "seed", "rounds", "export"])]
    test: Option<String>,

    /// Plays this colony in that test, in place of the test's own program
    #[arg(long, value_name = "BRAIN", requires = "test", value_hint = clap::ValueHint::FilePath)]
    on: Option<BrainName>,

    /// The port to serve on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,

    /// Prints the page's address without opening a browser
    #[arg(long)]
    no_open: bool,

    /// Writes a recording instead: one page that plays from the disk, and holds no source, table or path
    #[arg(long, value_name = "FILE.html", conflicts_with = "port", value_hint = clap::ValueHint::FilePath)]
    export: Option<PathBuf>,

    /// The names of the two colonies in the recording [default: their file names, without the extension]
    #[arg(long, num_args = 2, value_names = ["RED", "BLACK"], requires = "export", action = clap::ArgAction::Set)]
    names: Vec<String>,
}

pub fn run(args: Args) -> Result {
    match &args.export {
        Some(path) => write_recording(&args, path),
        None => serve(args),
    }
}

fn write_recording(args: &Args, path: &Path) -> Result {
    // A slip such as `antsc view red.ant --export black.brain` must not destroy that file.
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && !files::has_extension(path, &["html", "htm"])
    {
        return Err(Failure::cannot("write", path, "a recording replaces only a file that is named .html"));
    }
    let Match { red, black, world, world_name, seed, rounds } = args.game.load()?;
    let names = match &args.names[..] {
        [red, black] => [red.clone(), black.clone()],
        _ => [&red, &black].map(|colony| ant_course::short_name(&colony.name.in_full())),
    };
    let settings = Settings { world: &world, world_name: &ant_course::short_name(&world_name), seed, rounds };
    let recording = record([(&names[0], &red.loaded.brain), (&names[1], &black.loaded.brain)], settings)
        .map_err(|cause| Failure::new(format!("cannot record the match: {cause}; choose fewer --rounds")))?;
    let page = ant_view::export::page("<!doctype html>\n", &recording);
    files::write(Some(path), &page)?;
    let [red, black] = names;
    diagnostics::status(format!("Recorded {red} against {black}, in {} kB", page.len().div_ceil(1000)));
    Ok(())
}

fn serve(args: Args) -> Result {
    let cannot_serve = |cause| Failure::new(format!("cannot serve on port {}: {cause}", args.port));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(cannot_serve)?;
    let address = listener.local_addr().map_err(cannot_serve)?;
    let subject = match args.test {
        Some(title) => {
            Subject::Test(TestSubject { file: args.game.red, title, on: args.on, compile: args.game.compile })
        }
        None => Subject::Match(args.game),
    };
    let live = viewer::LiveMatch::start(subject)?;
    let secret = viewer::Secret::for_port(address.port()).map_err(cannot_serve)?;
    let url = format!("http://{address}/{}/", secret.as_str());

    files::print(&format!("{url}\n"))?;
    if !args.no_open
        && let Err(cause) = viewer::open_in_browser(&url)
    {
        diagnostics::warn(format!("cannot open a browser, so open that address yourself: {cause}"));
    }
    diagnostics::status("Whoever has that address can read both colonies. Press Ctrl-C to stop.");
    viewer::serve(listener, secret, live).map_err(cannot_serve)
}
