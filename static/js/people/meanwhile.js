// Keeps the search going during a game against the computer, and offers an opponent who turns up.
import { showNotice } from "../site/alerts.js";
import { byId } from "../site/dom.js";
import { lock } from "../site/tap_guard.js";
import { ask, leave, poll, stopPolling } from "./search.js";

// Somebody is waiting for the answer, so a player who has walked away must not keep them.
const OFFER_LASTS = 30_000;
// It is "offered", or "accepted" while an opponent who also plays the computer has yet to answer.
let state = "";
let lapse;

function show(next) {
  if (state === next) return;
  state = next;
  const box = byId("opponent");
  box.replaceChildren(...(state ? [byId(`opponent-${state}`).content.cloneNode(true)] : []));
  for (const button of box.querySelectorAll("button")) lock(button);
  box.dispatchEvent(new CustomEvent("opponent:offered", { bubbles: true, detail: state === "offered" }));
  clearTimeout(lapse);
  if (state === "offered") lapse = setTimeout(() => stop(byId("searching").dataset.lapsed), OFFER_LASTS);
}

function stop(notice) {
  leave();
  show("");
  byId("searching").hidden = true;
  if (notice) showNotice(notice);
}

function onAnswer(answer) {
  if (answer?.room && state === "accepted") {
    stopPolling();
    return location.assign(`/r/${answer.room}`);
  }
  if (!answer?.looking || answer.room) return stop();
  if (answer.company === undefined) return;
  if (state === "accepted" && !answer.company) ask({ busy: true }, () => {});
  show(answer.company ? state || "offered" : "");
}

document.addEventListener("click", ({ target }) => {
  const stopper = target.closest("[data-action=stop]");
  if (stopper) stop(stopper.dataset.notice);
  if (!target.closest("#opponent [data-action=accept]")) return;
  show("accepted");
  ask({ busy: false }, (answer) => (answer?.company === undefined && state === "accepted" ? show("offered") : onAnswer(answer)));
});
addEventListener("pagehide", () => state === "accepted" && leave());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
byId("searching").hidden = false;
poll(onAnswer, false);
