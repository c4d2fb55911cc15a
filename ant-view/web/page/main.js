// The entry point for `antsc view`, in which the match comes from the server.

import { start } from "./app.js";
import { server } from "./server.js";

start(server);
