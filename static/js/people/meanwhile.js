// Keeps the search going during a game against the computer, and offers an opponent who turns up.
import { byId } from "../site/dom.js";
import { lock } from "../site/tap_guard.js";
import { leave, poll, stopPolling } from "./search.js";

function offer(isOffered) {
  const box = byId("opponent");
  if (isOffered === box.hasChildNodes()) return;
  box.replaceChildren(...(isOffered ? [byId("opponent-found").content.cloneNode(true)] : []));
  for (const button of box.querySelectorAll("button")) lock(button);
  box.dispatchEvent(new CustomEvent("opponent:offered", { bubbles: true, detail: isOffered }));
}

function stop() {
  stopPolling();
  offer(false);
  byId("searching").hidden = true;
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-action=stop]")) return;
  leave();
  stop();
});
document.addEventListener("submit", ({ target }) => target.id === "searching" && stopPolling());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
byId("searching").hidden = false;
poll((answer) => (answer?.looking && !answer.room ? offer(answer.company ?? false) : stop()), false);
