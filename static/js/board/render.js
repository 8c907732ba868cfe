// Lays a half-made turn over the stored position, from the server's own pieces. Painting twice changes nothing.
import { byId } from "../site/http.js";

const SPHERE = 102; // in a reserve's groove
const kit = (name) => byId("kit").content.querySelector(`[data-kit="${name}"]`).cloneNode(true);
export const facts = () => byId("position").dataset;
export const colourOf = (seat) => byId("board").dataset.colours.split(" ")[seat];

export function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function paintSpheres({ source, added, taken }) {
  const colour = colourOf(facts().mover);
  for (const place of byId("pieces").children) {
    const cell = place.id.slice(3);
    place.classList.toggle("lifted", cell === source && !added.length);
    place.classList.toggle("gone", taken.includes(cell) || (cell === source && added.length > 0));
    const pending = place.querySelector(".pending");
    if (!added.includes(cell)) pending?.remove();
    else if (!pending) {
      const looks = [cell[0] > 1 ? "shadow-high" : "shadow", `ball-${colour}`, `level-${cell[0]}`];
      const sphere = place.appendChild(drawn("g", { class: `pending ${colour}` }));
      sphere.append(...looks.map((look) => drawn("use", { href: `#${look}` })));
    }
  }
}

function paintReserves({ source, added, taken }) {
  for (const reserve of document.querySelectorAll(".reserve")) {
    const change = reserve.id === `reserve-${facts().mover}` ? taken.length - (source ? 0 : added.length) : 0;
    const count = Number(reserve.dataset.count) + change;
    reserve.querySelector(".count").firstChild.data = count;
    reserve.querySelector("rect").setAttribute("width", Math.min(count, reserve.dataset.room) * SPHERE);
  }
}

function newTarget(cell, kind) {
  const target = kit(kind);
  const [button, frame, place] = [target.querySelector("button"), target.lastElementChild, byId(`on-${cell}`)];
  const isDot = kind === "place" || kind === "land";
  target.id = `to-${cell}`;
  target.setAttribute("transform", (isDot && place.dataset.hollow) || place.getAttribute("transform"));
  button.value = button.dataset.target = cell;
  if (button.hasAttribute("aria-label")) button.setAttribute("aria-label", button.getAttribute("aria-label").replace("#", cell));
  if (!isDot) return target;
  target.children[0].setAttribute("href", `#ball-${colourOf(facts().mover)}`);
  target.children[1].setAttribute("href", `#cue-${cell[0]}`);
  if (cell[0] > 1) {
    const reach = byId("board").dataset.reachAbove;
    for (const [name, times] of Object.entries({ x: -1, y: -1, width: 2, height: 2 })) frame.setAttribute(name, times * reach);
  }
  return target;
}

// A target that stays as it is keeps its node, and with it the focus and a press that has begun.
let paintedFor = facts().mover;
function paintTargets({ targets }) {
  const layer = byId("targets");
  for (const target of [...layer.children]) {
    if (paintedFor !== facts().mover || targets.get(target.id.slice(3)) !== target.dataset.kit) target.remove();
  }
  paintedFor = facts().mover;
  let next = null;
  for (const cell of [...targets.keys()].sort().reverse()) {
    next = byId(`to-${cell}`) ?? layer.insertBefore(newTarget(cell, targets.get(cell)), next);
  }
}

function paintStage(stage) {
  const box = byId("step");
  if (box && (box.firstElementChild?.dataset.kit ?? null) !== stage) box.replaceChildren(...(stage ? [kit(stage)] : []));
}

export function paint(turn, isSent) {
  byId("board").dataset.ply = facts().at;
  byId("board").classList.toggle("sent", isSent);
  paintSpheres(turn);
  paintReserves(turn);
  paintTargets(isSent ? { targets: new Map() } : turn);
  paintStage(isSent ? "sent" : turn.stage);
  document.dispatchEvent(new Event("painted"));
}
