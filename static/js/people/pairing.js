// The page on which a player waits for an opponent.
import { enableAlerts } from "../site/alerts.js";
import { byId } from "../site/dom.js";
import { lock } from "../site/tap_guard.js";
import { leave, poll, stopPolling } from "./search.js";

const OFFER_COMPUTER_AFTER = 3000;

function onAnswer(answer) {
  byId("asked").hidden = !answer?.company;
  if (answer && !answer.room) return;
  stopPolling();
  location.replace(answer ? `/r/${answer.room}` : "/");
}

function offerTheComputer() {
  byId("meanwhile").classList.add("offered");
  lock(byId("meanwhile").elements.computer);
}

enableAlerts();
if (byId("looking")) {
  poll(onAnswer, true);
  setTimeout(offerTheComputer, OFFER_COMPUTER_AFTER);
  document.addEventListener("submit", ({ target }) => target.id === "language" || stopPolling());
  addEventListener("pagehide", leave);
} else if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
  // Reloading the page left the queue, so join it again.
  byId("idle").requestSubmit();
}
addEventListener("pageshow", ({ persisted }) => persisted && location.replace("/play"));
