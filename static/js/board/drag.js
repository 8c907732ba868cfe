// Dragging a sphere with a mouse has the same effect as tapping it and then the target. A finger's swipe never plays.
import { byId } from "../site/dom.js";
import { colourOf, createSvg, position } from "./render.js";
import { cellAt, isASphereToDrag } from "./aim.js";
import { press } from "./taps.js";
import { currentTurn, tap } from "./turn.js";

const DRAG_THRESHOLD = 10;
let drag = null;
let wasDragged = false;

function endDrag() {
  drag?.clone?.remove();
  byId("surface").classList.remove("dragging");
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  const cell = event.pointerType === "mouse" && event.target.matches?.("#targets button:enabled") && cellAt(event.clientX, event.clientY);
  endDrag();
  wasDragged = false;
  if (isASphereToDrag(cell) && event.button === 0) drag = { cell, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  if (!drag.clone) {
    if (Math.hypot(clientX - drag.x, clientY - drag.y) < DRAG_THRESHOLD) return;
    drag.wasLifted = currentTurn().source === drag.cell;
    if (!drag.wasLifted) tap(drag.cell);
    drag.clone = byId("flying").appendChild(createSvg("use", { href: `#ball-${colourOf(position().mover)}` }));
    byId("surface").classList.add("dragging");
    wasDragged = true;
  }
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  drag.clone.setAttribute("transform", `translate(${x} ${y})`);
});

document.addEventListener("pointerup", ({ clientX, clientY }) => {
  const { cell, clone, wasLifted } = drag ?? {};
  endDrag();
  if (!clone) return;
  const onto = cellAt(clientX, clientY);
  if (currentTurn().targets.get(onto) === "land") press(onto);
  // A drag that ends where it began counts as a tap, so the sphere stays lifted.
  else if (onto !== cell || wasLifted) tap("cancel");
});

document.addEventListener("pointercancel", endDrag);
document.addEventListener("turn:changed", ({ detail: taps }) => drag?.clone && taps[0] !== drag.cell && endDrag());
document.addEventListener("turn:new", endDrag);
document.addEventListener("keydown", ({ key }) => key === "Escape" && endDrag());
document.addEventListener(
  "click",
  (event) => {
    if (!wasDragged || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
