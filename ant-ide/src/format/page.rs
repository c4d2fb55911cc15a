//! From a layout to lines of text.

use std::convert::Infallible;

use pretty::{Arena, DocBuilder, Render, RenderAnnotated};
use unicode_width::UnicodeWidthStr;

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

struct Page(Vec<Line>);

impl Page {
    fn line(&mut self) -> &mut Line {
        self.0.last_mut().expect("a page starts with a line")
    }
}

impl Render for Page {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<usize, Infallible> {
        match text {
            "\n" => self.0.push(Line::default()),
            _ => self.line().code += text,
        }
        Ok(text.len())
    }

    fn fail_doc(&self) -> Infallible {
        unreachable!("no layout has a part that fails")
    }
}

impl RenderAnnotated<'_, Note<'_>> for Page {
    fn push_annotation(&mut self, note: &Note) -> Result<(), Infallible> {
        match *note {
            Note::Comment(text) => self.line().comment = Some(text.to_owned()),
            Note::Verbatim => self.line().is_verbatim = true,
        }
        Ok(())
    }

    fn pop_annotation(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// The text, with `margin` before every line but the first. The comments that end neighbouring lines line up.
pub fn render(doc: Doc, width: usize, margin: &str) -> String {
    let mut page = Page(vec![Line::default()]);
    let Ok(()) = doc.render_raw(width, &mut page);
    let line_up = |above: &Line, below: &Line| {
        above.comment.is_some() && below.comment.is_some() && above.indent() == below.indent()
    };
    let mut lines = Vec::new();
    for neighbours in page.0.chunk_by(line_up) {
        let widths = || neighbours.iter().map(|line| line.code.trim_end().width());
        // One very long line must not make all the others as long.
        let column = widths().filter(|&own| own <= width).max().unwrap_or(0);
        for (line, own) in neighbours.iter().zip(widths()) {
            let code = line.code.trim_end();
            let margin = if lines.is_empty() || code.is_empty() || line.is_verbatim { "" } else { margin };
            lines.push(match &line.comment {
                Some(comment) => {
                    format!("{margin}{code}{}  {comment}", " ".repeat(column.saturating_sub(own)))
                }
                None => format!("{margin}{code}"),
            });
        }
    }
    lines.join("\n")
}
