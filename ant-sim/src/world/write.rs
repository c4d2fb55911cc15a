//! Writing world files.

use super::World;

/// The two formats of a world file. [`World::parse`] reads both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WorldFormat {
    /// The 2004 contest's: width, height, rows.
    Icfp,
    /// The one that goes with `.brain` files: a zoom factor comes first.
    Brain,
}

impl World {
    /// The text of a world file.
    pub fn write(&self, format: WorldFormat) -> String {
        let (width, height) = (self.width(), self.height());
        let mut text = match format {
            WorldFormat::Icfp => format!("{width}\n{height}\n"),
            WorldFormat::Brain => format!("{}\n{width}\n{height}\n", (100 / width.max(height)).clamp(1, 3)),
        };
        // The course's simulator needs two characters for each cell, even the last.
        for (y, row) in self.tiles.chunks(width).enumerate() {
            for tile in row {
                text.extend(if y % 2 == 0 { [tile.symbol(), ' '] } else { [' ', tile.symbol()] });
            }
            text.push('\n');
        }
        text
    }
}
