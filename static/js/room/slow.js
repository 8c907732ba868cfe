// For a game that its players leave and come back to.
import { replay } from "../board/glide.js";
import { facts } from "../board/paint.js";
import { turn } from "../board/turn.js";
import { byId } from "../site/line.js";
import { remember } from "../site/remembered.js";

let seenKey;

function showWhatWasMissed() {
  if (document.hidden) return;
  if (facts().key !== seenKey && facts().plan && !turn().stage && !("several" in byId("turn").dataset)) replay();
  seenKey = facts().key;
}

if (byId("confirm-moves")) remember(byId("confirm-moves"));
document.addEventListener("turn:new", () => document.hidden || (seenKey = facts().key));
document.addEventListener("visibilitychange", showWhatWasMissed);
showWhatWasMissed();
