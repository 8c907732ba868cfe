import "./connection.js";
import "./sync.js";
import "./glide.js";
import "./taps.js";
import "./share.js";
