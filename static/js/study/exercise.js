import "./navigation.js";
import "../board/sharing.js";
import { byId } from "../site/dom.js";

// Focus moves to the link to the next exercise, so that a keyboard user can go on with one key.
document.addEventListener("turn:answered", () => byId("board").matches(":focus-visible") && byId("onward")?.focus());
