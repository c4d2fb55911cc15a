//! Results files: resuming, shards and merging.

use std::process::Stdio;
use std::time::Duration;

use crate::sandbox::{GATHERER, MEADOW, Ran, Sandbox, WALKER, ranking};

const PLAY: &str = "tournament gatherer.ant spinner.brain --world meadow.world --seeds 5 --rounds 600";

/// Results as the first release wrote them. They must be read, and found to be current, for ever.
const FORMAT_1: &str = include_str!("format-1.jsonl");

/// Returns a sandbox with the results of a whole tournament in the file `whole`, and its standings.
fn played() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let standings = sandbox.ok(&format!("{PLAY} --jobs 1 --out whole"));
    (sandbox, standings)
}

#[test]
fn a_file_of_the_first_format_still_resumes() {
    let sandbox = Sandbox::new();
    sandbox.write("old", FORMAT_1);
    let command =
        "tournament gatherer.ant spinner.brain --world meadow.world --worlds 1 --rounds 600 --jobs 1";
    assert!(sandbox.antsc(&format!("{command} --out old")).success().stderr.contains("0 to go"));
    sandbox.ok(&format!("{command} --out new"));
    assert_eq!(sandbox.ok("standings old"), sandbox.ok("standings new"));
    for (old, new) in sandbox.records("old").iter().zip(sandbox.records("new")) {
        let kept =
            old.as_object().unwrap().iter().filter(|(key, _)| !["antsc", "fingerprints"].contains(&&***key));
        kept.for_each(|(key, value)| assert_eq!(&new[key], value));
    }
}

#[test]
fn half_a_file_of_the_first_format_is_finished_under_other_paths() {
    let sandbox = Sandbox::new();
    sandbox.write("half", FORMAT_1.split_inclusive('\n').step_by(2).collect::<String>());
    sandbox.write("old", FORMAT_1);
    sandbox.refuses("standings half", "2 matches are missing");
    let folder = sandbox.path("").display().to_string();
    let command = format!("tournament ./gatherer.ant {folder}spinner.brain --world {folder}meadow.world");
    let ran = sandbox.antsc(&format!("{command} --worlds 1 --rounds 600 --out half")).success();
    assert!(ran.stderr.contains("2 to go"), "{ran:#?}");
    assert_eq!(sandbox.ok("standings half"), sandbox.ok("standings old"));
}

/// The first of two shards in the second format, which names the values of a `bool` 0 and 1.
const NUMERIC_BOOLS: &str = include_str!("format-2-numeric-bools.jsonl");

#[test]
fn a_file_with_numbers_for_bools_resumes_and_merges() {
    let sandbox = Sandbox::new();
    sandbox.write("p.ant", "param keen = false; param n = 0 in 0..=5; mark n; if keen { loop { move } }");
    sandbox.write("old", NUMERIC_BOOLS);
    sandbox.write("resumed", NUMERIC_BOOLS);
    let command = "tournament p.ant@keen=true p.ant@keen=0 p.ant@keen=true,n=2 --worlds 1 --rounds 9";
    let standings = sandbox.ok(&format!("{command} --out whole"));

    let ran = sandbox.antsc(&format!("{command} --out resumed")).success();
    assert!(ran.stderr.contains("3 matches are played already, with 3 to go"), "{ran:#?}");
    assert_eq!(ran.stdout, standings);
    assert_eq!(sandbox.ok("standings resumed"), standings);

    sandbox.ok(&format!("{command} --shard 2/2 --out new"));
    assert_eq!(sandbox.ok("standings old new"), standings);
    let tournament = |file| sandbox.records(file)[0]["fingerprints"]["tournament"].clone();
    assert_eq!(tournament("old"), tournament("new"));
}

#[test]
fn twins_of_one_name_stay_apart_in_both_formats() {
    let sandbox = Sandbox::new();
    for name in ["a/ant.ant", "b/ant.ant"] {
        sandbox.write(name, GATHERER);
    }
    let standings = sandbox.json("tournament a/ant.ant b/ant.ant --worlds 1 --rounds 9 --out new");
    assert_eq!(
        (ranking(&standings), &standings),
        (vec!["a/ant.ant", "b/ant.ant"], &sandbox.json("standings new"))
    );
    let old = FORMAT_1.replace("gatherer.ant", "a/ant.ant").replace("spinner.brain", "b/ant.ant");
    sandbox.write("old", old.replace("8f4b449802bd7f66", "49c7a90888238963"));
    assert_eq!(ranking(&sandbox.json("standings old")), ["a/ant.ant", "b/ant.ant"]);
}

#[cfg(target_os = "linux")] // Only Linux allows a file name that is not Unicode.
#[test]
fn a_name_that_the_first_format_garbled_still_resumes() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    sandbox.write(std::ffi::OsStr::from_bytes(b"sub/caf\xe9.ant"), GATHERER);
    sandbox.write("old", FORMAT_1.lines().next().unwrap().replace("gatherer.ant", "sub/caf\u{fffd}.ant"));
    sandbox.ok("tournament sub spinner.brain --world meadow.world --worlds 1 --rounds 600 --out old");
    assert_eq!(ranking(&sandbox.json("standings old")), [r"sub/caf\xE9.ant", "spinner.brain"]);
}

#[test]
fn how_a_path_is_spelled_makes_no_difference() {
    let sandbox = Sandbox::new();
    for (name, text) in [("sub/a.ant", GATHERER), ("sub/b/main.ant", WALKER), ("sub/c/main.ant", WALKER)] {
        sandbox.write(name, text);
    }
    let whole_path = sandbox.path("sub").display().to_string();
    let play = |folder: &str, flags: &str| {
        let command = format!("tournament {folder} --world {folder}/../meadow.world --rounds 600 {flags}");
        sandbox.antsc(&command).success()
    };
    let standings = play("sub", "--out whole").stdout;
    for (shard, folder) in (1..).zip(["sub", "./sub", &whole_path]) {
        assert!(play(folder, "--out whole").stderr.contains("6 matches are played already, with 0 to go"));
        assert!(play(folder, "--reuse whole").stderr.contains("6 matches are kept from whole"));
        play(folder, &format!("--shard {shard}/3 --out {shard}"));
    }
    let merged = sandbox.antsc("standings 1 2 3").success();
    assert_eq!((merged.stdout, merged.stderr), (standings, String::new()));
    sandbox.refuses("standings 2 3", "2 matches are missing");
}

#[test]
fn two_versions_with_one_label_are_two_entrants() {
    let sandbox = Sandbox::new();
    for (version, text) in [("v1", GATHERER), ("v2", WALKER)] {
        sandbox.write(format!("{version}/ant.ant"), text);
        sandbox.ok(&format!("tournament {version}/ant.ant spinner.brain --rounds 9 --out {version}.jsonl"));
    }
    let standings = sandbox.ok("standings v1.jsonl v2.jsonl");
    assert!(standings.contains("  v1/ant.ant  ") && standings.contains("  v2/ant.ant  "), "{standings}");
}

#[test]
fn joining_files_hides_no_gap() {
    let sandbox = Sandbox::new();
    let pair = "tournament gatherer.ant spinner.brain --rounds 9 --jobs 1";
    sandbox.ok(&format!("{pair} --worlds 4 --shard 1/2 --out shard"));
    sandbox.ok(&format!("{pair} --worlds 4 --out whole"));
    sandbox.write("killed", sandbox.read("whole").split_inclusive('\n').take(4).collect::<String>());
    // The second has just the shape of the gap in `killed`.
    for trial in [
        "--worlds 2 --world meadow.world",
        "--world meadow.world --world generated:1",
        "--worlds 3 --seed 1",
        "--worlds 5",
    ] {
        sandbox.write("trial", "");
        sandbox.ok(&format!("{pair} {trial} --out trial"));
        for part in ["shard", "killed"] {
            let joined = sandbox.read("trial") + &sandbox.read(part);
            let piped = Ran::of(sandbox.command("standings -").write_stdin(joined));
            let apart = sandbox.refuses(&format!("standings trial {part}"), "missing");
            assert_eq!((piped.status, piped.stderr), (apart.status, apart.stderr));
        }
    }
}

#[test]
fn shards_can_grow() {
    let sandbox = Sandbox::new();
    sandbox.write("late.ant", "Move 0 0");
    let play = |more: &str, shard| sandbox.ok(&format!("{PLAY} {more} --shard {shard}/2 --out {shard}"));
    play("", 1);
    for more in ["late.ant", "late.ant --worlds 1"] {
        play(more, 1);
        sandbox.refuses("standings 1", "missing");
    }
    assert!(play("late.ant --worlds 1", 2).starts_with("30 matches of 60"));
    assert_eq!(sandbox.ok("standings 2 1"), sandbox.ok(&format!("{PLAY} late.ant --worlds 1")));
}

#[test]
fn three_shards_equal_the_whole() {
    let (sandbox, standings) = played();
    for shard in 1..=3 {
        sandbox.ok(&format!("{PLAY} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(sandbox.ok("standings 3 1 2"), standings);
    sandbox.write("joined", ["1", "2", "3"].map(|name| sandbox.read(name)).concat());
    assert_eq!(sandbox.sorted_lines("joined"), sandbox.sorted_lines("whole"));

    assert!(sandbox.refuses("standings 1 3", "3 matches are missing").stdout.starts_with("7 matches"));
    let twice = sandbox.antsc("standings 1 2 3 2").success();
    assert!(twice.stdout == standings && twice.stderr.contains("3 duplicate results"), "{twice:#?}");
}

#[test]
fn part_of_a_tournament_gives_no_marks() {
    let sandbox = Sandbox::new();
    for flags in ["--out part --csv", "--out part --json", "--out part --html site", ""] {
        let ran = sandbox.antsc(&format!("{PLAY} --shard 1/3 {flags}"));
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{flags}");
    }
    let printed = sandbox.ok(&format!("{PLAY} --shard 1/3 --out part"));
    assert_eq!(printed, "4 matches of 10: `antsc standings` merges the shards\n");

    assert_eq!(sandbox.refuses("standings part --csv", "no marks yet").stdout, "");
    assert_eq!(sandbox.refuses("standings part --json", "missing").json()["missing"], 6);
    assert!(sandbox.refuses("standings part", "missing").stdout.contains("not final: 6 matches are missing"));
}

#[test]
fn a_shard_of_another_tournament_fills_no_gap() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{PLAY} --shard 1/2 --out a"));
    sandbox.ok(&format!("{PLAY} --shard 2/2 --out b --seed 1"));
    sandbox.refuses("standings a b", "10 matches are missing");
}

#[test]
fn more_shards_than_matches_leave_empty_files() {
    let (sandbox, standings) = played();
    sandbox.ok(&format!("{PLAY} --shard 11/11 --out empty"));
    assert_eq!(sandbox.ok("standings empty whole"), standings);
    sandbox.refuses("standings empty", "no results");
}

#[test]
fn it_resumes_from_wherever_the_file_was_cut() {
    let (sandbox, standings) = played();
    let whole = sandbox.read("whole");
    let line = whole.find('\n').unwrap();
    for cut in [0, 1, 5, 40, line - 1, line, line + 1, line + 2, line + 90, whole.len() - 1, whole.len()] {
        sandbox.write("cut", &whole[..cut]);
        assert_eq!(sandbox.ok(&format!("{PLAY} --jobs 1 --out cut")), standings);
        assert_eq!(sandbox.read("cut"), whole, "cut at {cut}");
    }
    sandbox.write("cut", format!("{}\0\0\0\0", &whole[..line + 30]));
    assert!(sandbox.refuses("standings cut", "9 matches are missing").stderr.contains("cut short"));
    sandbox.ok(&format!("{PLAY} --jobs 1 --out cut"));
    assert_eq!(sandbox.read("cut"), whole);
}

/// Starts a tournament with the results file `killed`. Once that has a result, calls `meanwhile` and kills the run.
fn start_and_kill<T>(sandbox: &Sandbox, play: &str, meanwhile: impl FnOnce() -> T) -> T {
    sandbox.write("killed", "");
    let mut child = sandbox.process(&format!("{play} -j 1 -o killed")).stdout(Stdio::null()).spawn().unwrap();
    while sandbox.read("killed").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    let result = meanwhile();
    child.kill().unwrap();
    child.wait().unwrap();
    result
}

#[test]
fn a_second_run_is_kept_out_and_readers_are_not() {
    let sandbox = Sandbox::new();
    let endless = "tournament gatherer.ant spinner.brain --world meadow.world --seeds 1000000";
    let [second, reader] = start_and_kill(&sandbox, endless, || {
        [sandbox.antsc(&format!("{PLAY} -o killed")), sandbox.antsc("standings killed")]
    });
    assert!(
        second.status == Some(1) && second.stderr.contains("another tournament is writing"),
        "{second:#?}"
    );
    assert!(reader.stdout.contains("not final"), "{reader:#?}");
}

#[test]
fn a_killed_run_resumes() {
    let sandbox = Sandbox::new();
    let play = "tournament gatherer.ant spinner.brain --world meadow.world --seeds 300 --rounds 20000";
    start_and_kill(&sandbox, play, || {});
    assert_eq!(sandbox.ok(&format!("{play} -o killed")), sandbox.ok(&format!("{play} -o unbroken")));
    assert_eq!(sandbox.sorted_lines("killed"), sandbox.sorted_lines("unbroken"));
}

#[test]
fn results_of_something_that_changed_are_not_mixed_in() {
    let changes = [
        ("gatherer.ant", GATHERER.replace("Flip 4", "Flip 5"), "gatherer.ant has changed"),
        ("meadow.world", MEADOW.replacen('9', "8", 1), "meadow.world has changed"),
    ];
    for (file, text, words) in changes {
        let (sandbox, _) = played();
        let before = sandbox.read("whole");
        sandbox.write(file, text);
        sandbox.refuses(&format!("{PLAY} --out whole"), &format!("whole:1: {words}"));
        assert_eq!(sandbox.read("whole"), before);
        sandbox.ok(&format!("{PLAY} --out later"));
        sandbox.refuses("standings whole later", &format!("later:1: {file} changed"));
    }
    let (sandbox, _) = played();
    sandbox.refuses(&format!("{PLAY} --seed 1 --out whole"), "seed 12345");
    sandbox.refuses(&format!("{PLAY}0 --out whole"), "600 rounds");
}

#[test]
fn a_new_comment_is_no_change() {
    let (sandbox, standings) = played();
    sandbox.write("gatherer.ant", format!("; mine\r\n{GATHERER}"));
    assert_eq!(sandbox.ok(&format!("{PLAY} --out whole")), standings);
}

#[test]
fn a_tournament_can_grow_and_reuse_what_still_holds() {
    let (sandbox, _) = played();
    sandbox.write("late.ant", "Move 0 0");
    let grown = sandbox.antsc(&format!("{PLAY} late.ant --out whole")).success();
    assert!(grown.stderr.contains("10 matches are played already, with 20 to go"), "{grown:#?}");
    assert_eq!(sandbox.ok("standings whole"), grown.stdout);

    sandbox.write("late.ant", GATHERER);
    let reused = sandbox.antsc(&format!("{PLAY} late.ant --out second --reuse whole")).success();
    assert!(reused.stderr.contains("10 matches are kept from whole, and 20 are out of date"), "{reused:#?}");
    sandbox.ok(&format!("{PLAY} late.ant --out fresh"));
    assert_eq!(sandbox.sorted_lines("second"), sandbox.sorted_lines("fresh"));
}

#[test]
fn a_foreign_file_is_left_alone() {
    let sandbox = Sandbox::new();
    for text in [GATHERER, "notes", "{\"red\": 1}\n", "{\"red\": 1}", "{\"unfinished\": ", "\0\0\0", "[1, 2"]
    {
        sandbox.write("theirs", text);
        sandbox.refuses(&format!("{PLAY} --out theirs"), "theirs:1:");
        assert_eq!(sandbox.read("theirs"), text);
    }
}

#[test]
fn a_bad_line_is_named() {
    let (sandbox, _) = played();
    let whole = sandbox.read("whole");
    let first = whole.lines().next().unwrap();
    for (line, words) in [
        ("{\"antsc\":3}".to_owned(), "bad:11:1: this result is in format 3"),
        (first.replace("\"seed\":", "\"seed\":-"), "bad:11:"),
        (first.replace("\"red_food\":", "\"red_food\":10"), "another result"),
        ("x".repeat(2 << 20), "1 MiB"),
    ] {
        sandbox.write("bad", format!("{whole}{line}\n"));
        sandbox.refuses("standings bad", words);
    }
}

#[test]
fn standings_read_a_file_that_an_editor_saved() {
    let (sandbox, standings) = played();
    let text = format!("\u{feff}{}", sandbox.read("whole").replace('\n', " \r\n\r\n"));
    sandbox.write("utf8", &text);
    sandbox.write("utf16", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!([sandbox.ok("standings utf8"), sandbox.ok("standings utf16")], [&*standings; 2]);
    assert_eq!(sandbox.ok(&format!("{PLAY} --out utf8")), standings);
}

#[test]
fn standard_output_is_refused_as_a_results_file_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tournament builtin:idle builtin:forager --out - --html site", "--out needs a file");
    assert!(!sandbox.path("site").exists() && !sandbox.path("site-messages").exists());
}

#[test]
fn a_file_in_utf16_resumes_from_wherever_it_was_cut() {
    let (sandbox, standings) = played();
    let whole = format!("\u{feff}{}", sandbox.read("whole"));
    let line = 2 * whole.chars().position(|character| character == '\n').unwrap();
    for unit_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let whole: Vec<u8> = whole.encode_utf16().flat_map(unit_bytes).collect();
        for cut in [2, 41, line, line + 1, line + 2, line + 3, line + 90, whole.len()] {
            sandbox.write("cut", &whole[..cut]);
            assert_eq!(sandbox.ok(&format!("{PLAY} --jobs 1 --out cut")), standings);
            assert!(std::fs::read(sandbox.path("cut")).unwrap() == whole, "cut at {cut}");
        }
    }
}

#[test]
fn what_windows_appends_to_a_file_is_read_or_explained() {
    let (sandbox, standings) = played();
    let whole = sandbox.read("whole");
    let first_line = &whole[..=whole.find('\n').unwrap()];
    sandbox.write("copied", format!("{first_line}\u{1a}"));
    assert_eq!(
        [sandbox.ok(&format!("{PLAY} --out copied")), sandbox.ok("standings copied")],
        [&*standings; 2]
    );

    let utf16 = first_line.encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("mixed", whole.bytes().chain(utf16).collect::<Vec<_>>());
    sandbox.refuses("standings mixed", "UTF-16 follows UTF-8");
}

#[test]
fn shards_that_windows_powershell_has_joined_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("zoë-🐜.ant", WALKER);
    let play = format!("{PLAY} zoë-🐜.ant");
    for shard in 1..=2 {
        sandbox.ok(&format!("{play} --shard {shard}/3 --out {shard}"));
    }
    // `cat 1, 2 > joined` reads in the system's code page, and writes UTF-16 with CRLF.
    let shards = sandbox.read("1") + &sandbox.read("2");
    let text =
        format!("\u{feff}{}", encoding_rs::WINDOWS_1252.decode(shards.as_bytes()).0.replace('\n', "\r\n"));
    sandbox.write("joined", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let ran = sandbox.antsc(&format!("{play} --out joined")).success();
    assert!(ran.stderr.contains("20 matches are played already, with 10 to go"), "{ran:#?}");
    assert_eq!([ran.stdout, sandbox.ok("standings joined")], [sandbox.ok(&play), sandbox.ok(&play)]);
}

/// Returns a sandbox with the class `class`. The team `Éva` sorts before `Fay` only if its accent is a character of its
/// own.
fn class_with(accented: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (team, text) in [(accented, WALKER), ("Fay", GATHERER), ("Gus", "Move 0 0")] {
        sandbox.write(format!("class/{team}/main.ant"), text);
    }
    sandbox
}

const CLASS: &str = "tournament class --world meadow.world --rounds 600";
const COMPOSED: &str = "\u{c9}va";
const DECOMPOSED: &str = "E\u{301}va";

#[test]
fn how_an_accent_is_encoded_makes_no_difference() {
    for [first, second] in [[COMPOSED, DECOMPOSED], [DECOMPOSED, COMPOSED]].map(|teams| teams.map(class_with))
    {
        first.ok(&format!("{CLASS} --shard 1/2 --out 1"));
        second.write("1", first.read("1"));
        second.ok(&format!("{CLASS} --shard 2/2 --out 2"));
        let merged = second.antsc("standings 1 2 --json").success();
        assert_eq!((ranking(&merged.json()).len(), &*merged.stderr), (3, ""));

        let resumed = second.antsc(&format!("{CLASS} --out 1")).success();
        assert!(resumed.stderr.contains("3 matches are played already, with 3 to go"), "{resumed:#?}");
        assert_eq!(second.json("standings 1")["missing"], 0);
    }
}

/// A tournament of [`DECOMPOSED`]'s class that release 0.2.0 played with one seed, and then resumed with two.
const DECOMPOSED_LABELS: &str = include_str!("format-2-decomposed-labels.jsonl");

#[test]
fn a_file_whose_fingerprints_have_a_decomposed_accent_is_still_complete() {
    let sandbox = class_with(COMPOSED);
    sandbox.write("old", DECOMPOSED_LABELS);
    assert_eq!(sandbox.json("standings old")["missing"], 0);
    sandbox.write("half", DECOMPOSED_LABELS.split_inclusive('\n').take(3).collect::<String>());
    sandbox.write("both", sandbox.read("half"));
    sandbox.ok(&format!("{CLASS} --out both"));
    sandbox.write("rest", sandbox.read("both").split_inclusive('\n').skip(3).collect::<String>());
    assert_eq!(sandbox.json("standings rest half")["missing"], 0);

    let resumed = sandbox.antsc(&format!("{CLASS} --seeds 3 --out old")).success();
    assert!(resumed.stderr.contains("12 matches are played already, with 6 to go"), "{resumed:#?}");
    assert_eq!(sandbox.json("standings old")["missing"], 0);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "the two folders would be one")]
fn a_hand_in_that_is_there_under_both_encodings_plays_once() {
    let sandbox = class_with(COMPOSED);
    sandbox.write(format!("class/{DECOMPOSED}/main.ant"), WALKER);
    assert_eq!(sandbox.ok(&format!("{CLASS} --out all")), sandbox.ok("standings all"));
    assert_eq!(sandbox.records("all").len(), 6);
}
