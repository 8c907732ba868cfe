// Moves the wooden board that the server drew to where another camera sees it.
import { byId } from "../site/dom.js";
import { centreOf, flatAt, project, transformAt, unproject } from "./camera.js";

const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);
const pathOf = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ")}Z`;

// All boards on a page share the wood's drawing, so the one that turns needs a copy.
export function copyWood(svg, home, occupied) {
  const [layer, id] = [svg.querySelector(".turned"), svg.querySelector(":scope > use").getAttribute("href").slice(1)];
  layer.innerHTML = byId(id).innerHTML.replaceAll(id, `${id}-turned`) + (svg.querySelector(":scope > .labels")?.outerHTML ?? "");
  const all = (selector) => [...layer.querySelectorAll(selector)];
  const isCovered = (_, index) => occupied.has(`1${"abcdefgh"[Math.floor(index / home.size)]}${(index % home.size) + 1}`);
  for (const unseen of [...all("use"), ...all(".hollows > *").filter(isCovered)]) unseen.remove();
  const onTheWood = (element) => [element, unproject(home, numbersIn(element.getAttribute("transform")), 0)];
  const edges = new Map();
  for (const path of all("[data-z]")) edges.set(path.getAttribute("d"), [...(edges.get(path.getAttribute("d")) ?? []), path]);
  return {
    edges: [...edges].map(([d, paths]) => [paths, d.split(" ").map((point) => unproject(home, numbersIn(point), Number(paths[0].dataset.z)))]),
    side: all(".side-face")[0],
    grain: all("image")[0],
    hollows: all(".hollows > *").map(onTheWood),
    labels: all(".labels > *").map(onTheWood),
  };
}

export function fitted(camera, { edges: [bottom, top] }, frame) {
  const points = [...bottom[1], ...top[1]].map((corner) => project(camera, corner));
  const [, apexY, apexScale] = project(camera, centreOf(camera, `${camera.size}a1`));
  const [xs, ys] = [points.map(([x]) => x), [...points.map(([, y]) => y), apexY - 50 * apexScale]];
  const [left, right, high, low] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const zoom = Math.min(1, frame.width / (right - left), frame.height / (low - high));
  return { ...camera, zoom, left: frame.x + (frame.width - zoom * (left + right)) / 2, top: frame.y + (frame.height - zoom * (high + low)) / 2 };
}

// A board in motion has no labels. A bare one has only its top, its sides and its hollows.
export function drawWood({ edges, side, grain, hollows, labels }, camera, isMoving, isBare) {
  const [bottom, top] = edges.slice(0, isBare ? 2 : 3).map(([paths, corners], index) => {
    const points = corners.map((corner) => project(camera, corner));
    for (const path of isBare ? paths.slice(0, index) : paths) path.setAttribute("d", pathOf(points));
    return points;
  });
  const faces = top.map((a, index) => [a, top.at(index - 1), bottom.at(index - 1), bottom[index]]);
  const isInSight = ([a, b, c]) => (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]);
  side.setAttribute("d", faces.filter(isInSight).map(pathOf).join(""));
  if (!isBare) grain.setAttribute("transform", flatAt(camera, [0, 0, 0], 0.8 * camera.size));
  for (const [hollow, point] of hollows) hollow.setAttribute("transform", `${transformAt(camera, point)}scale(1 ${Math.cos(camera.tilt).toFixed(2)})`);
  for (const [label, point] of isMoving ? [] : labels) label.setAttribute("transform", `translate(${project(camera, point).slice(0, 2)})`);
}
