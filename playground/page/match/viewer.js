// The viewer in its frame, fed by the playground around it.

import { start } from "antsc-viewer/app";
import { checkbox } from "antsc-viewer/dom";

/** Beside the editor, a narrower frame has no room for the debugger until it is wanted. */
const ROOMY_PIXELS = 1100;

const showsDebugger = checkbox("show-debugger");
showsDebugger.checked = innerWidth >= ROOMY_PIXELS;

start(Reflect.get(frameElement ?? {}, "feed"), {
  // With an ant selected the user is debugging, and stays at the same round.
  loaded(player) {
    if (player.ant !== null) return;
    player.seek(0);
    if (!matchMedia("(prefers-reduced-motion)").matches) player.togglePlay();
  },
  picked: () => showsDebugger.checked || showsDebugger.click(),
});
