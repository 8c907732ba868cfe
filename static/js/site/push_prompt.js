// Offers notifications. The browser is asked for its permission only on a tap.
const box = document.getElementById("notify");
const [turnOn, other, said] = box.children;
const { owner } = box.dataset;
const isSwitch = "switch" in box.dataset;
const WEEK = 7 * 86_400_000;

function kept(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {}
}

const isOn = () => kept("pylos-push") === owner && window.Notification?.permission === "granted";
const push = () => import("./push.js");

function show(state) {
  said.textContent = said.dataset[state] ?? "";
  turnOn.hidden = state === "on";
  other.hidden = isSwitch !== (state === "on");
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  if ("PushManager" in window && "Notification" in window && navigator.serviceWorker) return null;
  return navigator.standalone === false ? "homeScreen" : "unable";
}

async function subscribe() {
  const state = await push().then(({ subscribe }) => subscribe()).catch(() => "failed");
  if (state === "on") kept("pylos-push", owner);
  return state;
}

turnOn.addEventListener("click", async () => {
  show(obstacle() ?? ((await Notification.requestPermission()) === "granted" ? await subscribe() : "denied"));
});

other.addEventListener("click", async () => {
  kept("pylos-not-now", Date.now());
  if (!isSwitch) return (box.hidden = true);
  const isOff = await push().then(({ unsubscribe }) => unsubscribe()).catch(() => false);
  if (isOff) show(kept("pylos-push", ""));
  else said.textContent = said.dataset.failed;
});

box.hidden = !isSwitch && (isOn() || Date.now() - kept("pylos-not-now") < WEEK);
show(isOn() ? "on" : isSwitch && obstacle());
// The server may have dropped it, and a browser may replace one without a word.
if (isOn() && (isSwitch || Date.now() - kept("pylos-push-at") > WEEK / 7)) {
  kept("pylos-push-at", Date.now());
  subscribe().then(show);
}
