import "./taps.js";
import "./drag.js";
import "./keys.js";
