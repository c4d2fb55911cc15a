// The page of `antsc view`: the viewer, fed by the server.

import { start } from "./app.js";
import { server } from "./server.js";

start(server);
