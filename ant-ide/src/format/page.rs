//! From a layout to lines of text.

use ant_core::MAX_SOURCE_BYTES;
use pretty::{Arena, DocBuilder, Render, RenderAnnotated};
use unicode_width::UnicodeWidthStr;

/// The columns of one level of indentation.
pub const INDENT: isize = 4;

/// Text, with the places at which it may be broken.
pub type Doc<'a> = DocBuilder<'a, Arena<'a, Note<'a>>, Note<'a>>;

/// Something about the current line, which takes no room on it.
#[derive(Clone, Copy)]
pub enum Note<'a> {
    /// The `//` comment that ends it.
    Comment(&'a str),
    /// It is inside a comment or a quotation, so it gets no margin.
    Verbatim,
}

#[derive(Default)]
struct Line {
    code: String,
    comment: Option<String>,
    is_verbatim: bool,
}

impl Line {
    fn indent(&self) -> usize {
        self.code.len() - self.code.trim_start().len()
    }
}

/// The text would have more than [`MAX_SOURCE_BYTES`].
pub struct TooLarge;

struct Page {
    lines: Vec<Line>,
    margin_bytes: usize,
    bytes: usize,
}

impl Page {
    fn line(&mut self) -> &mut Line {
        self.lines.last_mut().expect("a page starts with a line")
    }
}

impl Render for Page {
    type Error = TooLarge;

    fn write_str(&mut self, text: &str) -> Result<usize, TooLarge> {
        match text {
            "\n" => self.lines.push(Line::default()),
            _ => self.line().code += text,
        }
        self.bytes += text.len() + if text == "\n" { self.margin_bytes } else { 0 };
        if self.bytes > MAX_SOURCE_BYTES { Err(TooLarge) } else { Ok(text.len()) }
    }

    fn fail_doc(&self) -> TooLarge {
        unreachable!("no layout has a part that fails")
    }
}

impl RenderAnnotated<'_, Note<'_>> for Page {
    fn push_annotation(&mut self, note: &Note) -> Result<(), TooLarge> {
        match *note {
            Note::Comment(text) => self.line().comment = Some(text.to_owned()),
            Note::Verbatim => self.line().is_verbatim = true,
        }
        Ok(())
    }

    fn pop_annotation(&mut self) -> Result<(), TooLarge> {
        Ok(())
    }
}

/// The text, with `margin` before every line but the first. The comments that end neighbouring lines line up.
pub fn render(doc: Doc, width: usize, margin: &str, uses_tabs: bool) -> Result<String, TooLarge> {
    let mut page = Page { lines: vec![Line::default()], margin_bytes: margin.len(), bytes: 0 };
    doc.render_raw(width, &mut page)?;
    let line_up = |above: &Line, below: &Line| {
        above.comment.is_some() && below.comment.is_some() && above.indent() == below.indent()
    };
    let mut lines = Vec::new();
    for neighbours in page.lines.chunk_by(line_up) {
        let widths = || neighbours.iter().map(|line| line.code.trim_end().width());
        // One very long line must not make all the others as long.
        let column = widths().filter(|&own| own <= width).max().unwrap_or(0);
        for (line, own) in neighbours.iter().zip(widths()) {
            let code = line.code.trim_end();
            let margin = if lines.is_empty() || code.is_empty() || line.is_verbatim { "" } else { margin };
            let tabs = if uses_tabs && !line.is_verbatim {
                line.indent().min(code.len()) / INDENT as usize
            } else {
                0
            };
            let code = "\t".repeat(tabs) + &code[tabs * INDENT as usize..];
            lines.push(match &line.comment {
                Some(comment) => {
                    format!("{margin}{code}{}  {comment}", " ".repeat(column.saturating_sub(own)))
                }
                None => format!("{margin}{code}"),
            });
        }
    }
    Ok(lines.join("\n"))
}
