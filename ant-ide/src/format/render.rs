//! Renders a document as lines of text, and aligns the comments at the ends of lines.

use ant_core::MAX_SOURCE_BYTES;
use pretty::{Arena, DocBuilder, Render, RenderAnnotated};
use unicode_width::UnicodeWidthStr;

/// The columns of one level of indentation.
pub const INDENT: isize = 4;

/// A document of the `pretty` crate: text, with the places at which lines may break.
pub type Doc<'a> = DocBuilder<'a, Arena<'a, LineAnnotation<'a>>, LineAnnotation<'a>>;

/// A fact about the current line that does not count towards its width.
#[derive(Clone, Copy)]
pub enum LineAnnotation<'a> {
    /// The line ends with this `//` comment.
    Comment(&'a str),
    /// The line is inside a comment or a quoted text, so its indentation must not change.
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

/// The error for a text that would be larger than [`MAX_SOURCE_BYTES`].
pub struct TooLarge;

/// Collects the output of the `pretty` crate line by line, and counts its bytes.
struct LineWriter {
    lines: Vec<Line>,
    margin_bytes: usize,
    bytes: usize,
}

impl LineWriter {
    fn line(&mut self) -> &mut Line {
        self.lines.last_mut().expect("the writer starts with one line")
    }
}

impl Render for LineWriter {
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

impl RenderAnnotated<'_, LineAnnotation<'_>> for LineWriter {
    fn push_annotation(&mut self, annotation: &LineAnnotation) -> Result<(), TooLarge> {
        match *annotation {
            LineAnnotation::Comment(text) => self.line().comment = Some(text.to_owned()),
            LineAnnotation::Verbatim => self.line().is_verbatim = true,
        }
        Ok(())
    }

    fn pop_annotation(&mut self) -> Result<(), TooLarge> {
        Ok(())
    }
}

/// Renders a document, with `margin` before every line but the first. The comments at the ends of neighbouring lines
/// with the same indentation are aligned.
pub fn render(doc: Doc, width: usize, margin: &str, uses_tabs: bool) -> Result<String, TooLarge> {
    let mut writer = LineWriter { lines: vec![Line::default()], margin_bytes: margin.len(), bytes: 0 };
    doc.render_raw(width, &mut writer)?;
    let align_together = |above: &Line, below: &Line| {
        above.comment.is_some() && below.comment.is_some() && above.indent() == below.indent()
    };
    let mut lines = Vec::new();
    for neighbours in writer.lines.chunk_by(align_together) {
        let widths = || neighbours.iter().map(|line| line.code.trim_end().width());
        // One very long line must not make all the others as long.
        let column = widths().filter(|&line_width| line_width <= width).max().unwrap_or(0);
        for (line, line_width) in neighbours.iter().zip(widths()) {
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
                    format!("{margin}{code}{}  {comment}", " ".repeat(column.saturating_sub(line_width)))
                }
                None => format!("{margin}{code}"),
            });
        }
    }
    Ok(lines.join("\n"))
}
