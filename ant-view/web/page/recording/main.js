// The page of `antsc view --export`: the viewer, fed by the recording that is in it.

import { start } from "../app.js";
import { showError } from "../messages.js";
import { feedOf } from "./feed.js";
import { readTape } from "./tape.js";

document.body.classList.add("recording");
readTape(document.getElementById("recording")?.textContent ?? "").then(
  (tape) => start(feedOf(tape)),
  (error) => showError("This recording is damaged, or was cut short. Get the file again.", String(error)),
);
