// Polls for an opponent. Each poll renews the player's place in the queue, so the place lapses when the page closes.
import { enableAlerts } from "../site/alerts.js";
import { byId } from "../site/dom.js";
import { request } from "../site/http.js";
import { lock } from "../site/tap_guard.js";

const POLL_INTERVAL = 1000;
const OFFER_COMPUTER_AFTER = 10_000;
let isStopped = false;

async function poll(join = false) {
  const response = await request(`/play/ask?join=${join}`, { method: "POST" });
  if (isStopped) return;
  if (response?.status === 401) return location.replace("/");
  const { looking = true, room } = response?.ok ? JSON.parse(response.html) : {};
  if (!room) return setTimeout(() => isStopped || poll(!looking), POLL_INTERVAL);
  isStopped = true;
  location.replace(`/r/${room}`);
}

function offerTheComputer() {
  byId("meanwhile").classList.add("offered");
  lock(byId("meanwhile").elements.computer);
}

enableAlerts();
if (byId("looking")) {
  poll();
  setTimeout(offerTheComputer, OFFER_COMPUTER_AFTER);
  document.addEventListener("submit", ({ target }) => (isStopped ||= target.id !== "language"));
  addEventListener("pagehide", () => {
    if (!isStopped) navigator.sendBeacon("/play/leave");
    isStopped = true;
  });
} else if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
  // Reloading the page left the queue, so join it again.
  byId("idle").requestSubmit();
}
addEventListener("pageshow", ({ persisted }) => persisted && location.replace("/play"));
