//! Checks the file that `antsc view --export` writes. The browser tests in `ant-view/web` play such files.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::{Value, json};

use crate::Folder;

const MATCH: &str = "still.ant --world trap.world --rounds 200";

/// Returns the header and the changes of the recording in a page.
fn unpack(page: &str) -> (Value, Vec<u8>) {
    let text = page.split_once(r#"id="recording">"#).unwrap().1.split_once('<').unwrap().0;
    let bytes = decompress_to_vec_zlib(&BASE64_STANDARD.decode(text).unwrap()).unwrap();
    let (header, changes) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    (serde_json::from_slice(header).unwrap(), changes.to_vec())
}

#[test]
fn colonies_that_change_the_world_alike_give_the_same_file() {
    let program = "param patience = 2 in 1..=3; # our secret #
        fun ambush() { repeat patience { turn Left }; repeat patience { turn Right }; mark 3; mark 3; move; loop { move } }
        fun unused() {}
        ambush()";
    let table = "Drop 1\nUnmark 0 2\nFlip 7 3 3\nPickUp 4 4\nMark 3 5\nSense Ahead 6 6 Foe\nMove 6 6";
    let folder = Folder::with(&[("team.ant", program)]);
    std::fs::create_dir(folder.path("private")).unwrap();
    folder.write("private/team.brain", table);
    let from_program = folder.output(&format!("view team.ant@patience=2 {MATCH} --export -"));
    let elsewhere = MATCH.replace("trap.world", &folder.path("private/../trap.world"));
    assert!(from_program == folder.output(&format!("view private/team.brain {elsewhere} --export -")));
    assert_eq!(unpack(&from_program).0["names"], json!(["team", "still"]));
}

#[test]
fn the_format_is_the_documented_one() {
    let folder = Folder::with(&[("red.ant", "mark 5; wait 150; move; move")]);
    let (mut header, changes) = unpack(&folder.output(&format!("view red.ant {MATCH} --export -")));
    assert_eq!(changes, [0xb0, 0x0f, 0x87, 0x01, 0x00]);
    let charts = header["charts"].take();
    assert_eq!(
        Vec::from_iter(charts.as_object().unwrap().keys()),
        ["alive", "carried", "food", "ledger", "loose", "roles", "rounds"]
    );
    assert_eq!(charts["roles"], json!([[], []]));
    assert_eq!(header["ants"].take()[2], json!({ "colour": 0, "x": 0, "y": 1, "bytes": 5, "remains": 3 }));
    let world = json!({ "name": "trap", "width": 5, "height": 3, "terrain": "..--.+..-...--." });
    let deaths = json!([{ "round": 167, "ant": 2, "colour": 0, "x": 2, "y": 1 }]);
    assert_eq!(
        header,
        json!({
            "format": 1, "names": ["red", "still"], "seed": 12345, "rounds": 200, "rest": 14,
            "world": world, "ants": null, "deaths": deaths, "charts": null,
        })
    );
}

#[test]
fn a_name_never_reaches_the_markup() {
    let folder = Folder::with(&[]);
    let page = folder.output(&format!("view still.ant {MATCH} --export - --names </script>zzz <!--zzz"));
    assert!(!page.contains(">zzz") && !page.contains("-zzz"));
    assert_eq!(unpack(&page).0["names"], json!(["</script>zzz", "<!--zzz"]));
}

#[test]
fn only_a_page_is_replaced() {
    let folder = Folder::with(&[("final.html", "old")]);
    folder.refuses("view still.ant --export still.ant", 1, "only a file that is named .html");
    assert_eq!(folder.read("still.ant"), "Drop 0");
    folder.output(&format!("view still.ant {MATCH} --export final.html"));
    assert_eq!(unpack(&folder.read("final.html")).0["rounds"], 200);
    folder.refuses("view still.ant --names a b", 2, "--export");
}
