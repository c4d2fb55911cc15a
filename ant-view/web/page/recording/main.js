// The entry point for `antsc view --export`, in which the match comes from a recording inside the page.

import { start } from "../app.js";
import { showError } from "../messages.js";
import { recordingFeed } from "./feed.js";
import { readRecording } from "./recording.js";

document.body.classList.add("recording");
readRecording(document.getElementById("recording")?.textContent ?? "").then(
  (recording) => start(recordingFeed(recording)),
  (error) => showError("This recording is damaged, or was cut short. Get the file again.", String(error)),
);
