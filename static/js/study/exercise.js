import "./navigation.js";
import "../site/share.js";
import { byId } from "../site/http.js";

// Whoever solved it by keyboard goes on with one key.
document.addEventListener("turn:answered", () => byId("board").matches(":focus-visible") && byId("onward")?.focus());
