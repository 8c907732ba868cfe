// Loads the values of the moves in the current position, and the game's review. The server takes a while over both.
import "../board/sharing.js";
import { position } from "../board/render.js";
import { isStepping } from "../board/stepping.js";
import { isSending } from "../board/turn.js";
import { byId, swapParts } from "../site/dom.js";
import { backoff, headers, request } from "../site/http.js";
import { persistCheckbox } from "../site/saved_checkbox.js";
import { withQuery } from "../site/url.js";
import { navigate, refresh } from "./navigation.js";

const SHOWS_A_POSITION = "[data-visit], [data-move], #moves button, .graph, #note .button";
const valuesCheckbox = persistCheckbox(byId("show-values"));
const urlWith = (query) => withQuery(new URL(byId("line").dataset.address, location), query);
let taps = byId("verdict").dataset.taps;
let isLoading = false;
let hasInteracted = !document.querySelector("[data-unplaced]");

const wantedKey = () => `${position().key} ${taps}`;
const valuesAreCurrent = () => `${byId("verdict").dataset.key} ${byId("verdict").dataset.taps}` === wantedKey();
const lacksValues = () => valuesCheckbox.checked && !isSending() && !isStepping() && !(valuesAreCurrent() && !("pending" in byId("verdict").dataset));

// Only one request runs at a time, so that stepping quickly doesn't queue up searches on the server.
async function loadValues() {
  byId("values").classList.toggle("stale", !valuesAreCurrent() || isSending());
  if (isLoading) return;
  isLoading = true;
  for (let failures = 0; lacksValues(); ) {
    const requestedKey = wantedKey();
    const response = await request(urlWith({ part: "values", taps }));
    if (response && requestedKey === wantedKey() && !isSending() && (response.ok || !failures)) await swapParts(response.html);
    if (response?.status === 403) break;
    if (response?.ok) continue;
    failures += 2;
    await backoff(failures);
  }
  isLoading = false;
}

// The page goes to the leading mistake once, unless the visitor is busy.
async function pollReview() {
  for (let stage = byId("review")?.dataset.stage; stage && stage !== "complete"; ) {
    const response = await request(urlWith({ part: "review" }));
    if (response?.status === 403) return;
    const [latest, progress, ply] = ["stage", "progress", "ply"].map((name) => response?.headers.get(`pylos-${name}`));
    if (!response?.ok || !Number(progress)) await backoff(response?.ok ? 1 : 4);
    if (!response?.ok) continue;
    if (byId("progress")) byId("progress").value = progress;
    if (latest === stage) continue;
    stage = latest;
    if (ply && !hasInteracted) navigate(urlWith({ ply }));
    else refresh();
  }
}

// The server sends the list of moves only when it differs from the one that the page has.
function markCurrentMove() {
  headers["pylos-list"] = byId("lines-of-play").dataset.key;
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("moves").querySelector(`[form=this-line][value="${position().at}"]`)?.setAttribute("aria-current", "step");
}

function scrollToCurrentMove() {
  markCurrentMove();
  const [move, pane] = [byId("moves").querySelector("[aria-current]"), byId("moves").parentElement];
  const [item, frame] = [move ?? byId("moves"), pane].map((element) => element.getBoundingClientRect());
  pane.scrollTop += Math.min(0, item.top - frame.top) + (move ? Math.max(0, item.bottom - frame.bottom) : 0);
}

document.addEventListener("turn:changed", ({ detail }) => {
  taps = detail.join(" ");
  setTimeout(loadValues);
  byId("values").classList.toggle("stale", !valuesAreCurrent() || isSending());
});
document.addEventListener("htmx:after:swap", markCurrentMove);
document.addEventListener("ply:changed", loadValues);
document.addEventListener("turn:new", scrollToCurrentMove);
for (const type of ["turn:tapped", "turn:new"]) document.addEventListener(type, () => (hasInteracted = true));
document.addEventListener("turn:new", () => document.querySelector(".fault")?.remove());
// On a phone these links lie below the board, and what they show would be off the screen.
document.addEventListener("click", ({ target }) => target.closest(SHOWS_A_POSITION) && byId("board").scrollIntoView({ block: "nearest" }));
document.addEventListener("click", ({ target, clientX }) => {
  const graph = target.closest(".graph");
  if (!graph) return;
  const { left, width } = graph.getBoundingClientRect();
  navigate(graph.dataset.url + Math.round(((clientX - left) / width) * graph.viewBox.baseVal.width));
});
valuesCheckbox.addEventListener("change", loadValues);
scrollToCurrentMove();
loadValues();
pollReview();
