// Animates a board that is only watched, and runs its clocks.
import { animateNewPosition } from "../board/animation.js";
import { byId } from "../site/dom.js";
import { runClocks } from "./clocks.js";

let room = byId("stage").dataset.room;

document.addEventListener("htmx:after:swap", () => {
  if (!byId("board")) return;
  byId("board").dataset.ply = byId("position").dataset.at;
  animateNewPosition(room !== byId("stage").dataset.room);
  room = byId("stage").dataset.room;
});
runClocks();
