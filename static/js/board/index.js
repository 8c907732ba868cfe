import "./taps.js";
import "./drag.js";
import "./keyboard.js";
