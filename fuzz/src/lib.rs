//! What the fuzz targets share.

use ant_core::table::{
    Layout, Table, drop_gotos, read_labelled, read_numbered, write_labelled, write_numbered,
};
use ant_core::{Brain, Loaded, Op, Options, Report, Source, load, minimise};

/// The input, decoded as a file would be.
pub fn source(bytes: &[u8]) -> Source {
    Source::from_reader("input", bytes).unwrap()
}

/// The value, if there is one. Printing a report checks that its spans lie in its files.
pub fn accepted<T>(result: Result<T, Report>) -> Option<T> {
    result.map_err(|report| assert!(report.has_errors() && !report.to_string().is_empty())).ok()
}

/// A brain of any format. The compiler's limits scale with `max_states`, so a low one keeps runs short.
pub fn loaded(bytes: &[u8]) -> Option<Loaded> {
    let loaded = accepted(load(source(bytes), &Options { max_states: 200, ..Options::default() }))?;
    assert_eq!(loaded.warnings.to_string().is_empty(), loaded.warnings.diagnostics.is_empty());
    Some(loaded)
}

/// Checks that both formats give back what was written.
pub fn write_and_read(brain: &Brain) {
    let Table { brain: labelled, .. } =
        read_labelled(Source::new("written", &write_labelled(brain, Layout::Copied).text)).unwrap();
    assert_eq!(minimise(&drop_gotos(&labelled)).brain, minimise(&drop_gotos(brain)).brain);

    let numbered = read_numbered(Source::new("written", &write_numbered(brain)), usize::MAX).unwrap().brain;
    assert!(numbered == *brain || brain.states().iter().any(|it| it.op == Op::Goto));
}
