//! A line of help for each keyword and each built-in name.

/// Each entry has a word, its syntax, and what it does.
const ENTRIES: &[(&str, &str, &str)] = &[
    ("turn", "turn side", "Turns `Left` or `Right`, by a sixth of a circle. It takes one round."),
    ("mark", "mark n", "Sets the colony's marker `n`, 0 to 5, on this cell. It takes one round."),
    ("unmark", "unmark n", "Clears the colony's marker `n`, 0 to 5, on this cell. It takes one round."),
    ("drop", "drop", "Puts down what the ant carries. It takes one round."),
    ("wait", "wait n", "Does nothing for `n` rounds, or for one if there is no `n`."),
    ("move", "move", "Steps ahead, and is true if it could. It takes 15 rounds if so, and one if not."),
    (
        "pickup",
        "pickup",
        "Takes food, and is false if the cell has none or the ant has some. It takes one round.",
    ),
    ("sense", "sense place cond", "True if `cond` holds at `place`. It takes one round."),
    ("flip", "flip n", "True one time in `n`, for `n` from 1 to 16,384. It takes one round."),
    (
        "test",
        "test \"title\" { ... }",
        "Plays a small game and checks it. A `test fun` is a function with steps.",
    ),
    ("world", "world \"+ . r3\"", "Draws the world of a test, and starts a new game."),
    ("red", "red { ... }", "Gives the red ants of a test these commands. Without it they run the program."),
    ("black", "black { ... }", "Gives the black ants of a test these commands. Without it they stand still."),
    ("program", "black program", "Gives the ants of a colour the whole program."),
    ("seed", "seed n", "Sets the seed of `flip` in a test, and starts a new game."),
    ("run", "run n", "Plays `n` rounds of a test."),
    ("expect", "expect claim", "Fails the test unless a drawing in quotes, or a condition, holds."),
    (
        "within",
        "expect claim within n",
        "Plays until the claim holds, and fails if that takes more than `n` rounds.",
    ),
    ("moven", "moven", "An older spelling of `move` as a command."),
    ("pickupn", "pickupn", "An older spelling of `pickup` as a command."),
    ("movif", "movif { ... } else { ... }", "An older spelling of `if move`."),
    ("pickupif", "pickupif { ... } else { ... }", "An older spelling of `if pickup`."),
    ("ifn", "ifn condition then { ... }", "An older spelling of an `if` with no `else`."),
    (
        "if",
        "if condition { ... } else { ... }",
        "Runs the first block if the condition is true. It can give a value.",
    ),
    ("then", "if condition then { ... }", "May stand before the block of an `if`, and changes nothing."),
    (
        "else",
        "else { ... }",
        "Runs if the condition of the `if` is false, or if the `move` or `pickup` fails.",
    ),
    (
        "match",
        "match value { pattern => ... }",
        "Runs the first arm that fits. The arms must cover every value.",
    ),
    ("loop", "loop { ... }", "Runs the block again and again, until something leaves it."),
    ("while", "while condition { ... }", "Runs the block for as long as the condition is true."),
    ("repeat", "repeat n { ... }", "Runs the block `n` times. It reads `n` once."),
    ("for", "for x in a..b { ... }", "Runs the block for each number of a range, or each element of a list."),
    ("in", "in a..=b", "Gives a `for` its range or its list, and a `param` the values that it may take."),
    ("break", "break 'label", "Leaves the innermost loop, or the one with this label."),
    (
        "continue",
        "continue 'label",
        "Starts the next turn of the innermost loop, or of the one with this label.",
    ),
    ("do", "do ... done", "Starts a block, as `{` does."),
    ("done", "do ... done", "Ends a block that `do` started."),
    (
        "exactly",
        "exactly n { ... }",
        "Pads every path through the block with waits, so that it takes `n` rounds.",
    ),
    (
        "assert",
        "assert condition",
        "An error at compile time if the condition is false on any path. It takes no time.",
    ),
    (
        "fun",
        "fun name(a, b) { ... }",
        "Declares a function. A call takes no rounds, and is a copy of its states.",
    ),
    ("return", "return value", "Leaves the function, and gives the call this value if there is one."),
    (
        "become",
        "become role()",
        "Leaves every loop and call for good, and runs the function. Its states are shared.",
    ),
    (
        "let",
        "let name = value",
        "Computes a value now, and the ant remembers it. Memory costs states, and no rounds.",
    ),
    ("def", "def name = value", "Declares a global that is read as `!name`. A test in it runs at each read."),
    (
        "const",
        "const name = value",
        "Declares a value that is known before any ant runs. It costs no states.",
    ),
    (
        "param",
        "param name = value in a..=b",
        "Declares a constant of any type that `-D` overrides. The tuner searches its range, or its choices: `in [A, B]`.",
    ),
    ("enum", "enum Name { A, B(int) }", "Declares a type whose values are one of these variants."),
    (
        "struct",
        "struct Name { x: int }",
        "Declares a type with fields. `Name(1)` makes a value, and `.x` reads one.",
    ),
    ("type", "type Name = 0..3", "Gives a name to a type, such as a range of `int`s."),
    ("use", "use std::walk", "Loads a module, or with `use \"file.ant\"` another file of this program."),
    ("as", "use \"nav.ant\" as nav", "Gives a module, or a name from one, the name that it has here."),
    (
        "pub",
        "pub fun name() { ... }",
        "Exports a name. A module that marks anything `pub` exports only that.",
    ),
    (
        "override",
        "override fun name() { ... }",
        "Replaces a function of a used file or module, for all its callers.",
    ),
    ("and", "a and b", "True if both are. `b` is not run if `a` is false."),
    ("or", "a or b", "True if either is. `b` is not run if `a` is true."),
    ("not", "not a", "True if `a` is false."),
    ("mod", "a mod b", "The remainder of a division, which is never negative: `-1 mod 6` is 5."),
    ("true", "true", "The `bool` of a condition that holds."),
    ("false", "false", "The `bool` of a condition that does not hold."),
    (
        "heading",
        "heading",
        "The way that the ant faces, 0 to 5, clockwise from east. Reading it costs states.",
    ),
    ("carrying", "carrying", "Whether the ant holds food. Reading it takes no round, and costs states."),
    ("len", "len(list)", "The number of elements of a list."),
    ("int", "int", "A whole number of 64 bits."),
    ("bool", "bool", "`true` or `false`."),
    ("Side", "Side", "A way to `turn`."),
    ("Left", "Left", "Anticlockwise."),
    ("Right", "Right", "Clockwise."),
    ("Place", "Place", "A cell that an ant can `sense`."),
    ("Here", "Here", "The cell that the ant stands on."),
    ("Ahead", "Ahead", "The cell that the ant faces."),
    ("LeftAhead", "LeftAhead", "The cell that the ant would face after `turn Left`."),
    ("RightAhead", "RightAhead", "The cell that the ant would face after `turn Right`."),
    ("Cond", "Cond", "Something that an ant can `sense` in a cell."),
    ("Friend", "Friend", "The cell has an ant of this colony."),
    ("Foe", "Foe", "The cell has an ant of the other colony."),
    ("FriendWithFood", "FriendWithFood", "The cell has an ant of this colony that carries food."),
    ("FoeWithFood", "FoeWithFood", "The cell has an ant of the other colony that carries food."),
    ("Food", "Food", "Food lies on the cell. What an ant carries does not count."),
    ("Rock", "Rock", "The cell is rock."),
    ("Marker", "Marker n", "This colony's marker `n`, 0 to 5, is set on the cell."),
    ("FoeMarker", "FoeMarker", "Some marker of the other colony is set on the cell."),
    ("Home", "Home", "The cell is part of this colony's hill."),
    ("FoeHome", "FoeHome", "The cell is part of the other colony's hill."),
];

/// Returns the syntax and the description of a keyword or a built-in name.
pub fn help(word: &str) -> Option<(&'static str, &'static str)> {
    ENTRIES.iter().find(|(known, ..)| *known == word).map(|&(_, form, help)| (form, help))
}

/// Returns the `///` comment of a declaration, or the description of a built-in name.
pub fn documentation(analysis: &ant_core::Analysis, id: ant_core::analysis::DefinitionId) -> Option<String> {
    match analysis.definition(id) {
        definition if definition.span.is_none() => help(&definition.name).map(|(_, help)| help.to_owned()),
        _ => analysis.documentation(id),
    }
}
