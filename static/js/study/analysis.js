// The values for the position and its half-made turn, and the review, each arrive when they are ready.
import { refresh, visit } from "./navigation.js";
import { facts } from "../board/render.js";
import { isStepping } from "../board/stepping.js";
import { isSent } from "../board/turn.js";
import { withQuery } from "../site/url.js";
import { ask, byId, pause, show } from "../site/http.js";
import { remember } from "../site/saved_checkbox.js";

const box = remember(byId("show-values"));
const shownAddress = (more) => withQuery(new URL(byId("line").dataset.address, location), more);
let taps = byId("verdict").dataset.taps;
let isAsking = false;
let isTouched = !document.querySelector("[data-unplaced]");

const wish = () => `${facts().key} ${taps}`;
const fits = () => `${byId("verdict").dataset.key} ${byId("verdict").dataset.taps}` === wish();
const lacksValues = () => box.checked && !isSent() && !isStepping() && !(fits() && !("pending" in byId("verdict").dataset));

// One request at a time, so that stepping quickly leaves no queue of searches behind.
async function keepUp() {
  byId("values").classList.toggle("stale", !fits() || isSent());
  if (isAsking) return;
  isAsking = true;
  for (let failures = 0; lacksValues(); ) {
    const asked = wish();
    const reply = await ask(shownAddress({ part: "values", taps }));
    if (reply && asked === wish() && !isSent() && (reply.ok || !failures)) await show(reply.html);
    if (reply?.status === 403) break;
    if (!reply?.ok) await pause((failures += 2));
  }
  isAsking = false;
}

async function awaitTheReview() {
  while (byId("review")?.hasAttribute("data-pending")) {
    const reply = await ask(shownAddress({ part: "review" }));
    const ply = reply?.headers.get("pylos-ply");
    if (ply) return isTouched ? refresh() : visit(shownAddress({ ply }));
    if (!reply?.ok) await pause(4);
  }
}

function showCurrentMove() {
  const [move, pane] = [byId("moves").querySelector("[aria-current]"), byId("moves").parentElement];
  const [line, frame] = [move ?? byId("moves"), pane].map((element) => element.getBoundingClientRect());
  pane.scrollTop += Math.min(0, line.top - frame.top) + (move ? Math.max(0, line.bottom - frame.bottom) : 0);
}

document.addEventListener("turn:changed", ({ detail }) => {
  taps = detail.join(" ");
  setTimeout(keepUp);
  byId("values").classList.toggle("stale", !fits() || isSent());
});
document.addEventListener("stepped", keepUp);
document.addEventListener("turn:new", showCurrentMove);
for (const type of ["turn:tapped", "turn:new"]) document.addEventListener(type, () => (isTouched = true));
document.addEventListener("turn:new", () => document.querySelector(".fault")?.remove());
box.addEventListener("change", keepUp);
showCurrentMove();
keepUp();
awaitTheReview();
