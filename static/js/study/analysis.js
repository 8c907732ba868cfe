// Loads the values of the moves in the current position, and the game's review. The server takes a while over both.
import { position } from "../board/render.js";
import { isStepping } from "../board/stepping.js";
import { isSending } from "../board/turn.js";
import { byId, swapParts } from "../site/dom.js";
import { backoff, request } from "../site/http.js";
import { persistCheckbox } from "../site/saved_checkbox.js";
import { withQuery } from "../site/url.js";
import { navigate, refresh } from "./navigation.js";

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

async function pollReview() {
  while (byId("review")?.hasAttribute("data-pending")) {
    const response = await request(urlWith({ part: "review" }));
    const ply = response?.headers.get("pylos-ply");
    if (ply) return hasInteracted ? refresh() : navigate(urlWith({ ply }));
    if (!response?.ok) await backoff(4);
  }
}

function scrollToCurrentMove() {
  const [move, pane] = [byId("moves").querySelector("[aria-current]"), byId("moves").parentElement];
  const [item, frame] = [move ?? byId("moves"), pane].map((element) => element.getBoundingClientRect());
  pane.scrollTop += Math.min(0, item.top - frame.top) + (move ? Math.max(0, item.bottom - frame.bottom) : 0);
}

document.addEventListener("turn:changed", ({ detail }) => {
  taps = detail.join(" ");
  setTimeout(loadValues);
  byId("values").classList.toggle("stale", !valuesAreCurrent() || isSending());
});
document.addEventListener("ply:changed", loadValues);
document.addEventListener("turn:new", scrollToCurrentMove);
for (const type of ["turn:tapped", "turn:new"]) document.addEventListener(type, () => (hasInteracted = true));
document.addEventListener("turn:new", () => document.querySelector(".fault")?.remove());
valuesCheckbox.addEventListener("change", loadValues);
scrollToCurrentMove();
loadValues();
pollReview();
