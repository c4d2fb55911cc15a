//! The page's files, which are inside the program.

macro_rules! files {
    ($($kind:literal: $($file:literal)+;)+) => {
        &[$($(($file, $kind, include_str!(concat!("../web/page/", $file))),)+)+]
    };
}

/// Each file's path, content type and text.
pub const FILES: &[(&str, &str, &str)] = files! {
    "text/html; charset=utf-8": "index.html";
    "text/css; charset=utf-8":
        "theme.css" "style.css" "presenter.css"
        "board/style.css" "debugger/style.css" "recording/style.css" "timeline/style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8":
        "address.js" "app.js" "canvas.js" "commands.js" "dom.js" "main.js" "messages.js" "panes.js" "player.js"
        "round-field.js" "scoreboard.js" "server.js" "storage.js"
        "board/board.js" "board/camera.js" "board/cell.js" "board/gestures.js" "board/heat.js" "board/hex.js"
        "board/markers.js" "board/paint.js"
        "debugger/breakpoints.js" "debugger/highlight.js" "debugger/inspector.js" "debugger/places.js"
        "debugger/source.js" "debugger/tabs.js" "debugger/warnings.js"
        "recording/feed.js" "recording/main.js" "recording/tape.js" "recording/track.js"
        "timeline/charts.js" "timeline/lane.js" "timeline/readout.js" "timeline/timeline.js";
};
