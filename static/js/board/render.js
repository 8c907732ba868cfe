// Draws an unfinished turn over the stored position, with the server's templates. Rendering twice changes nothing.
import { byId } from "../site/dom.js";
import { cameraOf, centreOf, transformAt } from "./camera.js";

const RESERVE_SPHERE_WIDTH = 102;
const cloneTemplate = (name) => byId("kit").content.querySelector(`[data-kit="${name}"]`).cloneNode(true);
export const position = () => byId("position").dataset;
export const colourOf = (seat) => byId("board").dataset.colours.split(" ")[seat];

export function createSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function renderSpheres({ source, added, taken }) {
  const colour = colourOf(position().mover);
  for (const cellGroup of byId("pieces").children) {
    const cell = cellGroup.id.slice(3);
    cellGroup.classList.toggle("lifted", cell === source && !added.length);
    cellGroup.classList.toggle("gone", taken.includes(cell) || (cell === source && added.length > 0));
    const pending = cellGroup.querySelector(".pending");
    if (!added.includes(cell)) pending?.remove();
    else if (!pending) {
      const symbols = [cell[0] > 1 ? "shadow-high" : "shadow", `ball-${colour}`, `lit-${cell[0]}`];
      const sphere = cellGroup.appendChild(createSvg("g", { class: `pending ${colour}` }));
      sphere.append(...symbols.map((symbol) => createSvg("use", { href: `#${symbol}` })));
    }
  }
}

function renderReserves({ source, added, taken }) {
  for (const reserve of document.querySelectorAll(".reserve")) {
    const change = reserve.id === `reserve-${position().mover}` ? taken.length - (source ? 0 : added.length) : 0;
    const count = Number(reserve.dataset.count) + change;
    reserve.classList.toggle("changed", change !== 0 || taken.length > 0);
    reserve.querySelector(".count").firstChild.data = count;
    reserve.querySelector("rect").setAttribute("width", Math.min(count, reserve.dataset.room) * RESERVE_SPHERE_WIDTH);
  }
}

// A square's outline shows from the tap that makes it, and the last turn's outline goes with that tap.
function renderOutlines({ source, added }) {
  for (const outline of document.querySelectorAll("#outlines > :not(.threat)")) {
    const { cells, madeBy } = outline.dataset;
    if (madeBy === added[0] && !(madeBy && cells.includes(source))) outline.dataset.square = cells;
    else delete outline.dataset.square;
  }
}

function newTarget(cell, kind) {
  const target = cloneTemplate(kind);
  const [button, frame, camera] = [target.querySelector("button"), target.lastElementChild, cameraOf(byId("board"))];
  const [x, y, z] = centreOf(camera, cell);
  const isDot = kind === "place" || kind === "land";
  target.id = `to-${cell}`;
  target.setAttribute("transform", transformAt(camera, [x, y, isDot && cell[0] === "1" ? 0 : z]));
  button.value = button.dataset.target = cell;
  if (button.hasAttribute("aria-label")) button.setAttribute("aria-label", button.getAttribute("aria-label").replace("#", cell));
  if (!isDot) return target;
  target.children[0].setAttribute("href", `#ball-${colourOf(position().mover)}`);
  target.children[1].setAttribute("href", `#cue-${cell[0]}`);
  if (cell[0] > 1) {
    const reach = byId("board").dataset.reachAbove;
    for (const [name, times] of Object.entries({ x: -1, y: -1, width: 2, height: 2 })) frame.setAttribute(name, times * reach);
  }
  return target;
}

// An unchanged target keeps its element, so that it doesn't lose the focus or a press that has begun.
let renderedMover = position().mover;
function renderTargets({ targets }) {
  const layer = byId("targets");
  for (const target of [...layer.children]) {
    if (renderedMover !== position().mover || targets.get(target.id.slice(3)) !== target.dataset.kit) target.remove();
  }
  renderedMover = position().mover;
  let next = null;
  for (const cell of [...targets.keys()].sort().reverse()) {
    next = byId(`to-${cell}`) ?? layer.insertBefore(newTarget(cell, targets.get(cell)), next);
  }
}

function renderStage(stage) {
  const box = byId("step");
  if (box && (box.firstElementChild?.dataset.kit ?? null) !== stage) box.replaceChildren(...(stage ? [cloneTemplate(stage)] : []));
}

export function render(turn, isSending) {
  byId("board").dataset.ply = position().at;
  byId("board").classList.toggle("sent", isSending);
  renderSpheres(turn);
  renderReserves(turn);
  renderOutlines(turn);
  renderTargets(isSending ? { targets: new Map() } : turn);
  renderStage(isSending ? "sent" : turn.stage);
  document.dispatchEvent(new Event("board:rendered"));
}
