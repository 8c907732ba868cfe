// Moves what the server drew of a board to where another camera sees it.
// Each changed element costs the browser about 50 µs a frame, so this changes as few as it can.
import { cameraOf, centreOf, flatAt, project, rotated, transformAt } from "./camera.js";
import { copyWood, drawWood, fitted } from "./wood.js";

const QUARTER = Math.PI / 2;
const NEIGHBOURS = [[0.5, 0.5, Math.SQRT1_2], [1, 0, 0]].flatMap(([x, y, z]) => [[x, y, z], [-y, x, z], [-x, -y, z], [y, -x, z]]);
// The key of a cell's neighbour is its own key plus that of the step there.
const keyOf = ([x, y, z]) => Math.round(2 * x + 80 * y) + 2000 * Math.floor(z * Math.SQRT2 + 0.1);
const cellOf = (group) => group.dataset.on ?? group.id.slice(3);
const ballIn = (group) => !group.matches(".gone") && group.querySelector("[href^='#ball-']:not(.ghost)");

// Which of two neighbours is in front changes only four times in a full turn.
const quarterOf = ({ yaw }) => (Math.floor(yaw / QUARTER) + 0.5) * QUARTER;

function farToNear(pieces, yaw) {
  const [across, away] = rotated(0.01, -1, -yaw);
  const rank = ({ centre }) => across * centre[0] + away * centre[1] + 1000 * centre[2];
  return [...pieces].sort((a, b) => rank(a) - rank(b));
}

// Moving an element makes the browser build its sphere anew, so only those that are out of order are moved.
function arrange(layer, pieces) {
  const moving = new Set(pieces.map(({ group }) => group));
  const inPage = [...layer.children].filter((group) => moving.has(group));
  for (const group of moving) {
    if (group !== inPage[0]) layer.insertBefore(group, inPage[0]);
    inPage.splice(inPage.indexOf(group), 1);
  }
}

// A sphere is out of sight if all its neighbours on the camera's side are there.
function inSight(spheres, taken, { size, tilt, yaw }) {
  const toCamera = [...rotated(0, -Math.sin(tilt), -yaw), Math.cos(tilt)];
  const inFront = NEIGHBOURS.filter((step) => step.reduce((sum, length, axis) => sum + length * toCamera[axis], 0) > 0.35).map(keyOf);
  // From above, it also shows through the gap between them, unless there is a sphere on that.
  const isUnderAGap = ({ key, centre: [x, y, z] }) => tilt < 0.7 && Math.max(Math.abs(x), Math.abs(y)) + z / Math.SQRT2 < size / 2 - 1 && !taken.has(key + keyOf([0, 0, Math.SQRT2]));
  return spheres.filter((sphere) => isUnderAGap(sphere) || !inFront.every((step) => taken.has(sphere.key + step)));
}

// In motion, a large board or a slow device shows plain circles in the server's colours. They trade places, and keep their order.
function drawCircles(circles, seen, camera) {
  circles.forEach((circle, index) => {
    const fill = seen[index]?.fill ?? "none";
    if (circle.getAttribute("fill") !== fill) circle.setAttribute("fill", fill);
    if (!seen[index]) return;
    const [x, y, scale] = project(camera, seen[index].centre);
    circle.cx.baseVal.value = x;
    circle.cy.baseVal.value = y;
    circle.r.baseVal.value = 49.5 * scale;
  });
}

function drawOutlines(outlines, camera) {
  for (const outline of outlines) {
    const cells = outline.dataset.cells.split(" ");
    const [first, last] = [cells[0], cells.at(-1)].map((cell) => centreOf(camera, cell));
    outline.setAttribute("transform", flatAt(camera, first.map((value, axis) => (value + last[axis]) / 2), 0.01));
  }
}

// Reads a board as it is now, and returns a function that draws it at a tilt and a yaw, or with none as the server did.
export function sceneOf(svg) {
  const [home, layer, copies] = [cameraOf(svg), svg.querySelector(".pieces"), svg.querySelector(".turned")];
  const pieces = [...layer.children].map((group) => ({ group, centre: centreOf(home, cellOf(group)) }));
  const spheres = pieces.filter(({ group }) => ballIn(group));
  const [drawn, outlines] = [pieces.filter(({ group }) => group.firstElementChild), svg.querySelectorAll(".outline")];
  for (const sphere of spheres) {
    sphere.fill = `url(${ballIn(sphere.group).getAttribute("href").replace("ball", "paint")})`;
    sphere.key = keyOf(sphere.centre);
  }
  const taken = new Set(spheres.map(({ key }) => key));
  let wood;
  let circles;
  let arrangedFor;

  function begin() {
    wood = copyWood(svg, home, new Set(spheres.map(({ group }) => cellOf(group))));
    copies.insertAdjacentHTML("beforeend", `<g class="circles">${"<circle/>".repeat(spheres.length)}</g>`);
    circles = [...copies.lastElementChild.children];
  }

  return (angles, isMoving, isSlow) => {
    if (!angles) [wood, copies.innerHTML] = [null, ""];
    else if (!wood) begin();
    const isPlain = isMoving && (isSlow || home.size > 4);
    for (const [name, isOn] of Object.entries({ moving: isMoving, plain: isPlain, bare: isMoving && isSlow })) svg.classList.toggle(name, isOn);
    const camera = angles ? fitted({ ...home, ...angles }, wood, svg.viewBox.baseVal) : home;
    if (wood) drawWood(wood, camera, isMoving, isMoving && isSlow);
    drawOutlines(outlines, camera);
    if (isPlain) return drawCircles(circles, farToNear(inSight(spheres, taken, camera), quarterOf(camera)), camera);
    const [moved, yaw] = isMoving ? [drawn, quarterOf(camera)] : [pieces, camera.yaw];
    if (!isMoving || yaw !== arrangedFor) arrange(layer, farToNear(moved, yaw));
    arrangedFor = yaw;
    for (const { group, centre } of moved) group.setAttribute("transform", transformAt(camera, centre));
  };
}
