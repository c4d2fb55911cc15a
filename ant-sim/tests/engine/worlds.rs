//! Reading and writing world files.

use ant_core::{Report, Source};
use ant_sim::{InvalidWorld, MAX_WORLD_SIDE, Tile, World, WorldFormat};
use fastrand::Rng;

use crate::world;

fn parse(text: &str) -> Result<World, Report> {
    World::parse(&Source::new("w", text))
}

#[test]
fn spacing_line_ends_and_comments_change_nothing() {
    for text in [
        "3\n2\n# + 5 \n . - #\n",
        "3\n2\n#+5\n.-#",
        "2\n3\n2\n#  +  5  \n  .  -  #  \n",
        "1.5\n3\n2\n#+5\n0-#\n",
        "\u{feff}3\t \r\n2\r\n#\t+\t5\r\n\t.\t-\t#\r\n\r\n",
        "3\r2\r# + 5\r . - #\r",
        "; a map\n\n3 ; width\n2\n\n#\u{a0}+ 5 ; caf\u{fffd}\n; more\n . - #\n",
    ] {
        assert_eq!(parse(text).unwrap(), world(&["#+5", ".-#"]), "{text:?}");
    }
}

#[test]
fn a_first_row_of_digits_is_not_a_header() {
    for (text, width, height) in [
        ("3\n1\n123", 3, 1),
        ("2\n2\n12\n34", 2, 2),
        ("1\n2\n2\n3", 1, 2),
        ("1\n1\n2\n3\n4", 1, 2),
        ("1\n1\n1\n1", 1, 1),
    ] {
        let world = parse(text).unwrap();
        assert_eq!((world.width(), world.height()), (width, height), "{text:?}");
    }
}

#[test]
fn a_mistake_gets_its_place_and_cause() {
    for (text, expected) in [
        ("", "w:1:1: error: expected the world's width"),
        ("3\n", "w:1:2: error: expected the world's height"),
        ("3 2\n...\n...", "w:1:1: error: expected the world's width"),
        ("3\n-2\n...", "w:2:1: error: expected the world's height"),
        ("0\n0\n", "w:1:1: error: a world's width goes from 1 to 2000"),
        ("40000\n25000\n#", "w:1:1: error: a world's width goes from 1 to 2000"),
        ("1\n1\n99999999999999999999999\n#", "w:3:1: error: a world's height goes from 1 to 2000"),
        ("3\n2\n. . .\n . é .", "w:4:4: error: `é` is not a cell"),
        ("3\n2\n. . .\n . 10 .", "w:4:4: error: a cell starts with at most 9 food"),
        ("3\n2\n...\n.", "w:4:1: error: this row has 1 cell, but the width is 3"),
        ("3\n2\n..\n..\n..", "are they swapped?"),
        ("3\n2\n...\n", "w:2:1: error: the height is 2, but the world has 1 row"),
        ("3\n1\n...\n...", "w:4:1: error: the world has more rows than its height of 1"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?} gave {message}");
    }
}

#[test]
fn what_is_written_reads_back() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let width = rng.usize(1..6);
        let height = rng.usize(1..6);
        let tiles = (0..width * height).map(|_| Tile::from_symbol(rng.choice(b"#.+-1239").copied()?.into()));
        let world = World::from_tiles(width, height, tiles.flatten().collect()).unwrap();
        for format in [WorldFormat::Icfp, WorldFormat::Brain] {
            assert_eq!(parse(&world.write(format)).unwrap(), world);
        }
    }
}

#[test]
fn the_courses_format_has_a_zoom_and_two_characters_for_each_cell() {
    assert_eq!(world(&["#+5", ".-#"]).write(WorldFormat::Brain), "3\n3\n2\n# + 5 \n . - #\n");
}

#[test]
fn tiles_must_make_a_world_that_can_be_saved() {
    let side = MAX_WORLD_SIDE + 1;
    assert_eq!(World::from_tiles(side, 1, vec![Tile::Rock; side]), Err(InvalidWorld::Size));
    assert_eq!(World::from_tiles(0, 0, vec![]), Err(InvalidWorld::Size));
    assert_eq!(World::from_tiles(2, 2, vec![Tile::Rock]), Err(InvalidWorld::TileCount));
    assert_eq!(World::from_tiles(1, 1, vec![Tile::Clear { food: 10 }]), Err(InvalidWorld::Food));
}
