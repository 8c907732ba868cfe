// Keeps a place in the queue for as long as this page is open, and no longer.
import { ask, byId } from "../site/http.js";
import { hold } from "../site/tap_guard.js";

const ASK_EVERY = 1000;
const OFFER_AFTER = 10_000;
let isOver = false;

async function look(join = false) {
  const reply = await ask(`/play/ask?join=${join}`, { method: "POST" });
  if (isOver) return;
  if (reply?.status === 401) return location.replace("/");
  const { looking = true, room } = reply?.ok ? JSON.parse(reply.html) : {};
  if (!room) return setTimeout(() => isOver || look(!looking), ASK_EVERY);
  isOver = true;
  location.replace(`/r/${room}`);
}

function offerTheComputer() {
  byId("meanwhile").classList.add("offered");
  hold(byId("meanwhile").elements.computer);
}

if (byId("looking")) {
  look();
  setTimeout(offerTheComputer, OFFER_AFTER);
  document.addEventListener("submit", ({ target }) => (isOver ||= target.id !== "language"));
  addEventListener("pagehide", () => {
    if (!isOver) navigator.sendBeacon("/play/leave");
    isOver = true;
  });
} else if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
  // Leaving the page for the reload gave up the place.
  byId("idle").requestSubmit();
}
addEventListener("pageshow", ({ persisted }) => persisted && location.replace("/play"));
