//! Rosters, as teachers and course sites save them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::marks::{PLAY, ROSTER, class};
use crate::sandbox::{GATHERER, Ran, Sandbox, WALKER};

/// Returns each label in the JSON standings, with the cause if the team is left out.
fn labels(ran: &Ran) -> BTreeMap<String, Option<String>> {
    let outcome = ran.json();
    let all = ["entrants", "left_out"].into_iter().flat_map(|list| outcome[list].as_array().unwrap());
    all.map(|entry| (entry["label"].as_str().unwrap().into(), entry["cause"].as_str().map(String::from)))
        .collect()
}

/// Returns a class in which the hand-in at index `n` has the file `n.ant`, so that a verdict shows whose it is.
fn class_of(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (index, folder) in folders.iter().enumerate() {
        sandbox.write(format!("class/{folder}/{index}.ant"), GATHERER);
    }
    sandbox
}

/// Checks the class, and returns each display name with its file, as `NAME=0.ant` or `NAME=nothing`.
#[track_caller]
fn owners(sandbox: &Sandbox, roster: impl AsRef<[u8]>, flags: &str) -> Vec<String> {
    sandbox.write("roster", roster);
    let table = sandbox.ok(&format!("check class --roster roster {flags}"));
    let owner = |line: &str| {
        let mut cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        format!("{}={}", cells.next().unwrap(), cells.next().unwrap().trim_start_matches("handed in "))
    };
    table.lines().skip(1).map(owner).collect()
}

#[track_caller]
fn refuses(sandbox: &Sandbox, roster: impl AsRef<[u8]>, flags: &str, words: &str) {
    sandbox.write("roster", roster);
    sandbox.refuses(&format!("check class --roster roster {flags}"), words);
}

fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Builds an `.xlsx` file. Each sheet is a name, its cells as `A1=text` with spaces between, and its merged ranges.
/// A text that starts with `=` is a formula without a result. `hide-row:2` and `hide-column:3` may stand among the cells.
fn xlsx(sheets: &[(&str, &str, &str)]) -> Vec<u8> {
    const TYPE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut files = Vec::new();
    let mut list = String::new();
    let mut links = String::new();
    for (id, (name, cells, merged)) in sheets.iter().enumerate() {
        list += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links +=
            &format!(r#"<Relationship Id="r{id}" Type="{TYPE}/worksheet" Target="worksheets/{id}.xml"/>"#);
        let mut xml = String::from("<worksheet><cols>");
        for column in cells.split(' ').filter_map(|word| word.strip_prefix("hide-column:")) {
            xml += &format!(r#"<col min="{column}" max="{column}" hidden="1"/>"#);
        }
        xml += "</cols><sheetData>";
        for (place, value) in cells.split(' ').filter_map(|cell| cell.split_once('=')) {
            let row = place.trim_start_matches(char::is_alphabetic);
            let is_hidden = cells.split(' ').any(|word| word == format!("hide-row:{row}"));
            let cell = if let Some(formula) = value.strip_prefix('=') {
                format!(r#"<c r="{place}"><f>{formula}</f><v></v></c>"#)
            } else if value.parse::<f64>().is_ok() {
                format!(r#"<c r="{place}"><v>{value}</v></c>"#)
            } else {
                format!(r#"<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>"#)
            };
            xml += &format!(r#"<row r="{row}" hidden="{is_hidden}">{cell}</row>"#);
        }
        xml += "</sheetData><mergeCells>";
        for range in merged.split_whitespace() {
            xml += &format!(r#"<mergeCell ref="{range}"/>"#);
        }
        xml += "</mergeCells>";
        files.push((format!("xl/worksheets/{id}.xml"), xml + "</worksheet>"));
    }
    let root = format!(r#"<Relationship Id="r" Type="{TYPE}/officeDocument" Target="xl/workbook.xml"/>"#);
    files.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="{TYPE}"><sheets>{list}</sheets></workbook>"#),
    ));
    zipped(&files)
}

/// Builds an `.ods` file with one sheet. Each row is its attributes and its cells.
fn ods(rows: &[(&str, String)]) -> Vec<u8> {
    ods_with_columns("", rows)
}

fn ods_with_columns(columns: &str, rows: &[(&str, String)]) -> Vec<u8> {
    let mut xml = format!(r#"<office:document-content><table:table table:name="Class">{columns}"#);
    for (attributes, cells) in rows {
        xml += &format!("<table:table-row {attributes}>{cells}</table:table-row>");
    }
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), xml + "</table:table></office:document-content>"),
    ])
}

fn ods_cell(attributes: &str, text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>"#
    )
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let sandbox = class();
    let read = || sandbox.refuses(&format!("{PLAY} --roster roster.csv --json"), "1 broken entry");
    let clean = labels(&read());
    assert_eq!(Vec::from_iter(clean.keys()), ["Bad", "Dos, Two", "Late", "Solo", "Élan"]);
    assert_eq!(clean["Late"].as_deref(), Some("handed in nothing"));

    let with = |separator: &str| {
        ROSTER.replace(", ", "|").replace(',', separator).replace('|', ", ").replace('"', "")
    };
    let utf16 = format!("\u{feff}{}", with("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 8] = [
        format!("\u{feff}{}", ROSTER.replace('\n', "\r\n")).into(),
        format!("sep=;\n{}", with(";").replace("folder;name", "Dossier ; Nom")).into(),
        utf16,
        format!("Class of spring,\n,\n{}", ROSTER.replace('\n', "\n,\n\n")).into(),
        encoding_rs::WINDOWS_1252.encode(&ROSTER.replace('\n', "\r")).0.into(),
        ROSTER.replace("02", "2").replace("Équipe 1", "équipe\u{a0}1 ").replace("bad", "class/bad/").into(),
        "Mail;Name;Folder\na;Late;late\nb;Élan;Équipe 1\nc;Dos;02\nd;Two;02\ne;Bad;bad\nf;Solo;solo.brain"
            .into(),
        "Group,First name,Last name\nÉquipe 1,Élan\n02,\"Dos,\",Two\nlate,,Late\nbad,Bad\nsolo,Solo".into(),
    ];
    for bytes in saved {
        sandbox.write("roster.csv", &bytes);
        let ran = read();
        assert!(labels(&ran) == clean && !ran.stderr.contains("warning"), "{ran:#?}");
    }
}

#[test]
fn a_doubtful_roster_is_refused_before_any_match() {
    let sandbox = class();
    sandbox.write("class/Solo/main.ant", WALKER);
    for (bytes, words) in [
        (&b"folder,name\n\xef\xbf\xbdquipe 1,x"[..], "roster.csv:2: a character here is damaged"),
        (b"", "it is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "neither text nor an .xlsx"),
        (b"PK\x03\x04", "the workbook cannot be read"),
        (b"bad,Bad\n02,Two", "the columns are `bad`, `Bad`; choose one with --roster-folder"),
        (b"folder,name\nc,d", "no cell under `folder` has the name of a hand-in"),
        (b"ID,Team,Name\n2,bad,Bad", "any of `ID`, `Team` could be meant"),
        (b"folder,name,Name\nbad,Bad,Worse", "choose one with --roster-name"),
        (
            b"folder,email\nbad,private",
            "the columns are `folder`, `email`; choose one to publish with --roster-name",
        ),
        (b"Dossier;Note\nbad;12", "--roster-name"),
        (b"Name,Email\nbad,private", "--roster-folder"),
        (b"folder,name\nbad,bad@example.org", "roster.csv:2: `bad@example.org` is an email address"),
        (b"folder,name\nbad,#N/A", "roster.csv:2: the cell under `name` holds"),
        (b"Dossier;Nom\nbad;Un\n;Deux", "roster.csv:3: `Deux` has nothing under `Dossier`"),
        (b"folder,name\n02,Dos, Two", "roster.csv:2: this line has more cells"),
        (b"folder,name\n\n02,\"Two\nlate,Late\n", "roster.csv:3: a quotation mark"),
        (b"folder,name\n02,\"Two\nlate,\"Late\"\n", "roster.csv:2: a quotation mark"),
        (b"folder,name\nbad,Bad\nSOLO,One", "roster.csv:3: `SOLO` fits several"),
    ] {
        sandbox.write("roster.csv", bytes);
        sandbox.refuses(&format!("{PLAY} --roster roster.csv --out r.jsonl"), words);
        assert!(!sandbox.path("r.jsonl").exists());
    }
}

#[test]
fn a_column_of_numbers_does_not_pass_for_the_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("class/1/main.ant", GATHERER);
    sandbox.write("class/2/main.ant", WALKER);
    sandbox.write("roster.csv", "No,Folder,Name\n1,2,Walkers\n2,1,Gatherers\n");
    let verdicts = sandbox.ok("check class --roster roster.csv");
    assert!(verdicts.contains("Gatherers  main.ant  plays, with 6 states"), "{verdicts}");
}

#[test]
fn a_roster_loses_nobody() {
    let sandbox = class();
    sandbox.write("roster.csv", "folder,name\n02,Twin\nsolo,Twin\nlate,Late");
    let ran = sandbox.refuses(&format!("{PLAY} --roster roster.csv --json --out r.jsonl"), "has no line for");
    let names = labels(&ran);
    assert!(names.len() == 5 && names.contains_key("Twin (1)") && names.contains_key("bad"), "{names:?}");
    let merged = labels(&sandbox.antsc("standings r.jsonl --roster roster.csv --json").success());
    assert!(merged["Late"].is_some() && merged["Twin (2)"].is_none(), "{merged:?}");
    assert!(sandbox.antsc("check class --roster roster.csv").stdout.contains("handed in nothing"));
}

#[test]
fn columns_are_used_by_their_headings_or_by_flags() {
    let sandbox = class_of(&["1", "2"]);
    assert_eq!(owners(&sandbox, "No,Team,Name\n11,2,Red\n12,1,Green", ""), ["Green=0.ant", "Red=1.ant"]);
    let german = "Ordner;Name;Vorname;Note\n1;Muster;Eins;1,3\n2;Muster;Zwei;2,0\nSumme;;;3,3";
    assert_eq!(owners(&sandbox, german, ""), ["Eins Muster=0.ant", "Zwei Muster=1.ant"]);
    assert_eq!(owners(&sandbox, "folder\n1\n2\n3", ""), ["1=0.ant", "2=1.ant", "3=nothing"]);

    let spanish = "Curso\nN,Carpeta,Apellido,Nombre\n1,2,B,Dos\n2,1,A,Uno";
    let flags = "--roster-folder carpeta --roster-name Nombre --roster-name Apellido";
    assert_eq!(owners(&sandbox, spanish, flags), ["Uno A=0.ant", "Dos B=1.ant"]);
    let listed = "roster:2: no column is headed `X`; the columns are `N`, `Carpeta`, `Apellido`, `Nombre`";
    refuses(&sandbox, spanish, "--roster-folder X", listed);
}

#[test]
fn an_xlsx_file_has_numbers_merged_cells_and_several_sheets() {
    let sandbox = class_of(&["01", "02"]);
    let cells = "B2=Team C2=Name B3=1 C3=One C4=Two B5=2.0 C5=Three XFD1048576=far";
    let expected = ["One, Two=0.ant", "Three=1.ant"];
    assert_eq!(
        owners(&sandbox, xlsx(&[("Notes", "A1=Remember", ""), ("Class", cells, "B3:B4")]), ""),
        expected
    );
    refuses(&sandbox, xlsx(&[("Class", cells, "")]), "", "roster:4: `Two` has nothing under `Team`");

    let years = xlsx(&[("Old", "A1=Team B1=Name A2=1 B2=Gone", ""), ("New", cells, "B3:B4")]);
    refuses(&sandbox, &years, "", "`Old`, `New`; choose one with --roster-sheet");
    refuses(&sandbox, &years, "--roster-sheet Next", "no sheet is called `Next`");
    assert_eq!(owners(&sandbox, &years, "--roster-sheet new"), expected);
}

#[test]
fn an_ods_file_has_numbers_merged_cells_and_repeated_blanks() {
    let sandbox = class_of(&["a", "02"]);
    let blanks = r#"<table:table-cell table:number-columns-repeated="16384"/>"#;
    let number = r#"<table:table-cell office:value-type="float" office:value="2"/>"#;
    let file = ods(&[
        (r#"table:number-rows-repeated="2""#, blanks.into()),
        ("", ods_cell("", "Dossier") + &ods_cell("", "Nom")),
        ("", ods_cell(r#"table:number-rows-spanned="2""#, "a") + &ods_cell("", "Un")),
        ("", format!("<table:covered-table-cell/>{}", ods_cell("", "Deux"))),
        ("", format!("{number}{}", ods_cell("", "Trois"))),
        (r#"table:number-rows-repeated="1048570""#, blanks.into()),
    ]);
    assert_eq!(owners(&sandbox, file, ""), ["Trois=1.ant", "Un, Deux=0.ant"]);
}

#[test]
fn a_roster_past_the_limits_is_refused_however_small_its_file() {
    let sandbox = class_of(&["a"]);
    let spaces = " ".repeat((16 << 20) + 1);
    refuses(&sandbox, &spaces, "", "limit of 16 MiB");
    refuses(&sandbox, zipped(&[("xl/workbook.xml".into(), spaces)]), "", "limit of 16 MiB");
    let wide = ods_cell(r#"table:number-columns-repeated="16384""#, "x");
    refuses(&sandbox, ods(&[(r#"table:number-rows-repeated="6000""#, wide)]), "", "limit of 1,000,000 cells");
    let long = ods_cell("", &"x".repeat(10_000));
    refuses(&sandbox, ods(&[(r#"table:number-rows-repeated="900000""#, long)]), "", "limit of 16 MiB");
}

#[test]
fn moodles_worksheet_names_folders_by_number_in_each_language() {
    let sandbox = class_of(&["Student A_101_assignsubmission_file", "Student A_102_assignsubmission_file_"]);
    sandbox.write("class/Student A_101_assignsubmission_onlinetext/onlinetext.html", "<p>notes</p>");
    sandbox.write("class/Student C_103_assignsubmission_onlinetext_/onlinetext.html", "<p>notes</p>");
    for (headings, word) in [
        ("Identifier,\"Full name\",\"Email address\"", "Participant "),
        ("Identifiant,\"Nom complet\",\"Adresse de courriel\"", "Participant"),
        ("ID,\"Vollständiger Name\",E-Mail-Adresse", "Teilnehmer/in"),
    ] {
        let sheet = format!(
            "\u{feff}{headings}\n{word}102,Student A,a\n{word}101,Student A,b\n{word}103,Student C,c"
        );
        assert_eq!(
            owners(&sandbox, sheet, ""),
            ["Student A (2)=0.ant", "Student A (1)=1.ant", "Student C=nothing"]
        );
    }
    let warnings = sandbox.antsc("check class").success().stderr;
    assert!(warnings.contains("103_assignsubmission_onlinetext_ does not play") && !warnings.contains("101"));

    let anonymous = "Identifier,Status,Grade\nParticipant 101,Submitted,12\nParticipant 102,Submitted,";
    assert_eq!(owners(&sandbox, anonymous, ""), ["Participant 101=0.ant", "Participant 102=1.ant"]);
    refuses(&sandbox, "Identifier,Full name\nParticipant 101,Someone Else", "", "its number is that of");
}

#[test]
fn moodles_groups_play_once_each() {
    let sheet = "Identifier,Full name,Status,Group\n\
        Participant 1,Student A,,Red\nParticipant 2,Student B,,Red\nParticipant 3,Student C,,Blue";
    let expected = ["Student A, Student B=0.ant", "Student C=nothing"];
    // The number of the group is also that of a participant in another group.
    assert_eq!(owners(&class_of(&["Red_3_assignsubmission_file"]), sheet, ""), expected);
    let copies = ["Red-Student A_1_assignsubmission_file_", "Red-Student B_2_assignsubmission_file_"];
    assert_eq!(owners(&class_of(&copies[1..]), sheet, "--roster-name Group"), ["Red=0.ant", "Blue=nothing"]);

    let sandbox = class_of(&copies);
    refuses(&sandbox, sheet, "", "the group `Red` has several hand-ins");
    let members = ["Student A=0.ant", "Student B=1.ant", "Student C=nothing"];
    assert_eq!(owners(&sandbox, sheet, "--roster-folder Identifier"), members);
}

#[test]
fn two_hand_ins_that_fit_one_line_are_refused_until_each_has_its_own() {
    let sandbox = class_of(&["red", "red_7_assignsubmission_file_"]);
    refuses(
        &sandbox,
        "folder,name\nred,Red",
        "",
        "fits several hand-ins: `red`, `red_7_assignsubmission_file_`",
    );
    let both = "folder,name\nred,First\nred_7_assignsubmission_file_,Second";
    assert_eq!(owners(&sandbox, both, ""), ["First=0.ant", "Second=1.ant"]);

    let sandbox = class_of(&["blue", "red"]);
    sandbox.write("late/red/late.ant", WALKER);
    refuses(&sandbox, "folder,name\nblue,Blue\nred,Red", "late", "roster:3: `red` fits several");
    let both = "folder,name\nblue,Blue\nclass/red,First\nlate/red,Second";
    assert_eq!(owners(&sandbox, both, "late"), ["Blue=0.ant", "First=1.ant", "Second=late.ant"]);
}

/// Returns what `check` says on standard error about the roster that was written last.
fn remarks(sandbox: &Sandbox) -> String {
    sandbox.antsc("check class --roster roster").success().stderr
}

#[test]
fn a_column_of_folders_is_refused_if_another_fits_too_or_if_it_only_counts() {
    let sandbox = class_of(&["1", "2", "3"]);
    let rows = "\n1,A,3\n2,B,1\n3,C,2";
    for headings in ["ID,Name,Team number", "ID,Name,Squad", "No,Name,Team", "Team,Name,Repository"] {
        refuses(&sandbox, format!("{headings}{rows}"), "", "--roster-folder");
    }
    refuses(&sandbox, format!("Team,Name,Squad{rows}"), "", "`Team` and `Squad` both fit");
    let chosen = owners(&sandbox, format!("ID,Name,Squad{rows}"), "--roster-folder Squad");
    assert_eq!(chosen, ["B=0.ant", "C=1.ant", "A=2.ant"]);
    refuses(&sandbox, "ID,Name\n1,A\n2,B\n3,C", "", "may only number the rows");

    for heading in ["Team number", "Group no", "N° de groupe", "Numéro d'équipe", "Gruppennummer", "ID"] {
        assert_eq!(owners(&sandbox, format!("{heading},Name,Mark\n3,A,1\n1,B,14\n2,C,9"), ""), chosen);
    }
}

#[test]
fn aliases_never_lose_to_real_names_and_the_columns_used_are_named() {
    let sandbox = class_of(&["a"]);
    let roster = |heading: &str| format!("Team,Name,{heading}\na,Real,Ants");
    for heading in
        ["Team alias", "Aliases", "Alias (public)", "Public name", "Surnom", "Spitzname", "Pseudo (public)"]
    {
        assert_eq!(owners(&sandbox, roster(heading), ""), ["Ants=0.ant"]);
        let said = format!("names the hand-ins under `Team`, and has the names to show under `{heading}`");
        assert!(remarks(&sandbox).contains(&said));
    }
    for heading in ["Email alias", "Chosen nickname", "Pseudo choisi"] {
        refuses(
            &sandbox,
            roster(heading),
            "",
            "may hold aliases; choose the column to publish with --roster-name",
        );
        assert_eq!(owners(&sandbox, roster(heading), "--roster-name Name"), ["Real=0.ant"]);
    }
}

#[test]
fn hidden_rows_and_columns_are_skipped() {
    let sandbox = class_of(&["a"]);
    let cells =
        "A1=Team B1=Name C1=Fullname A2=gone B2=Dropped A3=a B3=Ants C3=Secret hide-row:2 hide-column:3";
    let row = |texts: [&str; 3]| texts.map(|text| ods_cell("", text)).concat();
    let columns = r#"<table:table-column table:number-columns-repeated="2"/><table:table-column table:visibility="collapse"/>"#;
    let rows = [
        ("", row(["Team", "Name", "Fullname"])),
        (r#"table:visibility="filter""#, row(["gone", "Dropped", "Secret"])),
        ("", row(["a", "Ants", "Secret"])),
    ];
    for file in
        [xlsx(&[("Notes", "A1=Remember", ""), ("Class", cells, "")]), ods_with_columns(columns, &rows)]
    {
        assert_eq!(owners(&sandbox, file, ""), ["Ants=0.ant"]);
        let remarks = remarks(&sandbox);
        assert!(remarks.contains("skipped: `2`") && remarks.contains("skipped: `Fullname`"), "{remarks}");
    }
    let hidden_alias = xlsx(&[("Class", &cells.replace("Fullname", "Alias"), "")]);
    refuses(&sandbox, hidden_alias, "", "the hidden column `Alias`");
}

#[test]
fn zeros_before_any_number_may_be_left_out() {
    let sandbox = class_of(&["Team 01", "Team 10", "team02"]);
    let found = owners(&sandbox, "folder,name\nTeam 1,A\nTeam 010,B\nteam2,C\nTeam 100,D", "");
    assert_eq!(found, ["A=0.ant", "B=1.ant", "C=2.ant", "D=nothing"]);
    let logins = "folder,name\nab1,A\nab01,B";
    refuses(&class_of(&["ab1"]), logins, "", "`ab01` differs from `ab1` only in its zeros");
    assert_eq!(owners(&class_of(&["ab01", "ab1"]), logins, ""), ["B=0.ant", "A=1.ant"]);
}

#[test]
fn the_macintosh_and_ms_dos_encodings_get_a_warning() {
    let sandbox = class_of(&["a"]);
    for bytes in
        [&b"Dossier;Nom;Pr\x8enom\na;Dupr\x8e;Zo\x8e"[..], b"Dossier;Nom;Pr\x82nom\na;Dupr\x82;Zo\x82"]
    {
        sandbox.write("roster", bytes);
        assert!(remarks(&sandbox).contains("which gives `Pr"));
    }
}

#[test]
fn second_headings_remarks_and_formulas_without_results_are_not_names() {
    let sandbox = class_of(&["a"]);
    let sheet = |cells, merged| xlsx(&[("Class", cells, merged)]);
    let two_lines = sheet("A1=Team B1=Name B2=First C2=Last A3=a B3=One C3=Two", "A1:A2 B1:C1");
    refuses(&sandbox, two_lines, "", "roster:2: this line continues or repeats the heading `Team`");
    let remark = sheet("A1=Team B1=Name C1=Mark A2=a B2=sick", "B2:C2");
    refuses(&sandbox, remark, "", "roster:2: the cell under `Name` is merged");
    let widened = sheet("A1=Team B1=Name D1=Mark A2=a B2=One A3=Total", "B1:C1 B2:C2 A3:C3");
    assert_eq!(owners(&sandbox, widened, ""), ["One=0.ant"]);
    refuses(&sandbox, sheet("A1=Team B1=Name A2=a B2==ROW()", ""), "", "no saved result");

    let headings = ["Team", "Name", "Mark"].map(|text| ods_cell("", text)).concat();
    for (cell, words) in [
        (ods_cell(r#"table:number-columns-spanned="2""#, "sick"), "is merged"),
        (r#"<table:table-cell table:formula="of:=ROW()"/>"#.to_owned(), "no saved result"),
    ] {
        refuses(&sandbox, ods(&[("", headings.clone()), ("", ods_cell("", "a") + &cell)]), "", words);
    }
}
