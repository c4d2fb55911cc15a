//! The flags of `antsc run` that draw its match.

use std::path::PathBuf;

use ant_sim::debug::Listing;
use ant_sim::stats::Layer;
use ant_sim::{Colour, Drawing, Game, Position};
use ant_view::Settings;
use ant_view::picture::{self, OutsideWorld, Region};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::failure::{Failure, Result};
use crate::files;
use crate::match_args::Match;

/// The default reach of `--around`, which is enough to show a contest hill and a ring of cells around it.
const DEFAULT_REACH: usize = 6;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("shown").multiple(true).conflicts_with("dump"))]
pub struct PictureArgs {
    /// Draws the final world, and the score and the ants' roles over time
    #[arg(long, value_name = "OUT.svg", group = "shown", value_parser = svg_path)]
    picture: Option<PathBuf>,

    /// Shades the picture by how often one colony walked, was blocked or died on each cell
    #[arg(long, value_name = "MAP", requires = "picture", value_parser = heat_map())]
    heat: Option<(Colour, Layer)>,

    /// Prints the final world as text, with its markers and each ant's role and line
    #[arg(long, group = "shown", conflicts_with = "json")]
    draw: bool,

    /// Limits --draw to one character for each cell
    #[arg(long, requires = "draw")]
    compact: bool,

    /// Limits --picture and --draw to the cells within REACH columns and rows of the cell X,Y
    #[arg(long, value_name = "X,Y[,REACH]", requires = "shown", value_parser = parse_region)]
    around: Option<Region>,
}

impl PictureArgs {
    /// Plays the match for each drawing that was asked for.
    pub fn show(&self, game: &Match) -> Result {
        let Match { red, black, world, world_name, seed, rounds } = game;
        let region = self.around.unwrap_or(Region::ALL);
        let outside = |cause: OutsideWorld| Failure::new(cause.to_string());
        if let Some(path) = &self.picture {
            let colonies = [red, black].map(|colony| (colony.label.as_str(), &colony.loaded));
            let settings = Settings { world, world_name, seed: *seed, rounds: *rounds };
            let svg = picture::draw(colonies, settings, region, self.heat).map_err(outside)?;
            files::write(Some(path), &svg)?;
        }
        if self.draw {
            let (first, last) = region.corners(world).map_err(outside)?;
            let listings = [red, black].map(|colony| Listing(&colony.loaded));
            let mut end = Game::new(world, listings[0].brain(), listings[1].brain(), *seed);
            end.run(*rounds);
            let descriptions = Listing::describe_ants(listings, &end);
            let drawing = Drawing::new(&end).region(first, last).describing_ants(&descriptions);
            files::print(&format!("{}\n", if self.compact { drawing.compact() } else { drawing }))?;
        }
        Ok(())
    }
}

fn parse_region(text: &str) -> Result<Region, &'static str> {
    let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => Ok(Region::around(Position { x, y }, DEFAULT_REACH)),
        Some(&[x, y, reach]) => Ok(Region::around(Position { x, y }, reach)),
        _ => Err("write a column and a row, and how far to reach if you like, such as 40,25 or 40,25,3"),
    }
}

/// Accepts only a name that ends in `.svg`, so that a slip such as `--picture rival.ant` cannot destroy that file.
pub fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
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
