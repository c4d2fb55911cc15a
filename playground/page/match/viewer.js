// The script of the viewer's frame. It starts the viewer on the feed that `pane.js` has put on the frame's element.

import { start } from "antsc-viewer/app";
import { checkbox } from "antsc-viewer/dom";

/** In a narrower frame, the debugger stays hidden until the user selects an ant. */
const MIN_WIDTH_FOR_DEBUGGER = 1100;

const debuggerCheckbox = checkbox("show-debugger");
debuggerCheckbox.checked = innerWidth >= MIN_WIDTH_FOR_DEBUGGER;

start(Reflect.get(frameElement ?? {}, "feed"), {
  loaded(player) {
    // A user who has selected an ant is debugging, and wants to stay at the same round.
    if (player.ant !== null) return;
    player.seek(0);
    if (!matchMedia("(prefers-reduced-motion)").matches) player.togglePlay();
  },
  picked() {
    if (!debuggerCheckbox.checked) debuggerCheckbox.click();
  },
});
