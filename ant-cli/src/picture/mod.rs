//! The flags of `antsc run` that draw its match.

mod charts;
mod map;
mod region;
mod sheet;
mod svg;

use std::path::PathBuf;

use ant_sim::stats::Layer;
use ant_sim::{Colour, Drawing, Game};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::Result;
use crate::files;
use crate::match_args::Match;
use region::Region;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("shown").multiple(true).conflicts_with("dump"))]
pub struct PictureArgs {
    /// Draws the final world, and the score and the ants' roles over time
    #[arg(long, value_name = "OUT.svg", group = "shown", value_parser = svg_path)]
    picture: Option<PathBuf>,

    /// Shades the picture by how often one colony walked, was blocked or died on each cell
    #[arg(long, value_name = "MAP", requires = "picture", value_parser = heat_map())]
    heat: Option<(Colour, Layer)>,

    /// Prints the final world as text, with its ants and markers
    #[arg(long, group = "shown", conflicts_with = "json")]
    draw: bool,

    /// Keeps --draw to one character for each cell
    #[arg(long, requires = "draw")]
    compact: bool,

    /// Keeps --picture and --draw to the cells near one
    #[arg(long, value_name = "X,Y[,REACH]", requires = "shown")]
    around: Option<Region>,
}

impl PictureArgs {
    /// Plays the match for each drawing that was asked for.
    pub fn show(&self, game: &Match) -> Result {
        let (first, last) = self.around.unwrap_or(Region::ALL).corners(&game.world)?;
        if let Some(path) = &self.picture {
            files::write(Some(path), &sheet::draw(game, (first, last), self.heat))?;
        }
        if self.draw {
            let mut end = Game::new(&game.world, &game.red.loaded.brain, &game.black.loaded.brain, game.seed);
            end.run(game.rounds);
            let drawing = Drawing::new(&end).region(first, last);
            files::print(&format!("{}\n", if self.compact { drawing.compact() } else { drawing }))?;
        }
        Ok(())
    }
}

/// A slip such as `--picture rival.ant` must not destroy that file.
fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if files::has_extension(&path, &["svg"]) { Ok(path) } else { Err("its name must end in .svg") }
}

fn heat_map() -> impl TypedValueParser<Value = (Colour, Layer)> {
    let names = ["red-walks", "red-blocked", "red-deaths", "black-walks", "black-blocked", "black-deaths"];
    PossibleValuesParser::new(names).try_map(|name| {
        let mut maps = Colour::ALL.into_iter().flat_map(|colour| Layer::ALL.map(|layer| (colour, layer)));
        maps.find(|(colour, layer)| name == format!("{colour}-{layer}")).ok_or("there is no such heat map")
    })
}
