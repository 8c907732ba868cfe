// Dragging a sphere onto a dot is the same as tapping the two.
import { byId } from "../site/http.js";
import { colourOf, drawn, facts } from "./render.js";
import { cellAt, press } from "./taps.js";
import { tap, turn } from "./turn.js";

const SLOP = 10;
let grip = null;
let wasDragged = false;

function letGo() {
  grip?.standIn?.remove();
  byId("surface").classList.remove("dragging");
  grip = null;
}

document.addEventListener("pointerdown", (event) => {
  const button = event.target.closest?.(":is([data-kit=lift], [data-kit=slide], [data-kit=put_down]) button:enabled");
  letGo();
  wasDragged = false;
  if (button && event.button === 0) grip = { cell: button.value, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!grip) return;
  if (!grip.standIn) {
    if (Math.hypot(clientX - grip.x, clientY - grip.y) < SLOP) return;
    grip.wasLifted = turn().source === grip.cell;
    if (!grip.wasLifted) tap(grip.cell);
    grip.standIn = byId("flying").appendChild(drawn("use", { href: `#ball-${colourOf(facts().mover)}` }));
    byId("surface").classList.add("dragging");
    wasDragged = true;
  }
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  grip.standIn.setAttribute("transform", `translate(${x} ${y})`);
});

document.addEventListener("pointerup", ({ clientX, clientY }) => {
  const { cell, standIn, wasLifted } = grip ?? {};
  letGo();
  if (!standIn) return;
  const onto = cellAt(clientX, clientY);
  if (turn().targets.get(onto) === "land") press(onto);
  // A drag that ends where it began was a tap with an unsteady finger.
  else if (onto !== cell || wasLifted) tap("cancel");
});

document.addEventListener("pointercancel", letGo);
document.addEventListener("turn:changed", ({ detail: taps }) => grip?.standIn && taps[0] !== grip.cell && letGo());
document.addEventListener("turn:new", letGo);
document.addEventListener("keydown", ({ key }) => key === "Escape" && letGo());
document.addEventListener(
  "click",
  (event) => {
    if (!wasDragged || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
