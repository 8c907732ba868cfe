// Offers push notifications. The browser's permission prompt opens only after a tap.
const box = document.getElementById("notify");
const [enableButton, dismissButton, message] = box.children;
const { owner } = box.dataset;
const isSwitch = "switch" in box.dataset;
const WEEK = 7 * 86_400_000;

function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {}
}

const isOn = () => stored("pylos-push") === owner && window.Notification?.permission === "granted";
const loadPush = () => import("./push.js");

function showState(state) {
  message.textContent = message.dataset[state] ?? "";
  enableButton.hidden = state === "on";
  dismissButton.hidden = isSwitch !== (state === "on");
}

function whyUnavailable() {
  if (!isSecureContext) return "insecure";
  if ("PushManager" in window && "Notification" in window && navigator.serviceWorker) return null;
  return navigator.standalone === false ? "homeScreen" : "unable";
}

async function subscribe() {
  const state = await loadPush().then(({ subscribe }) => subscribe()).catch(() => "failed");
  if (state === "on") stored("pylos-push", owner);
  return state;
}

enableButton.addEventListener("click", async () => {
  showState(whyUnavailable() ?? ((await Notification.requestPermission()) === "granted" ? await subscribe() : "denied"));
});

dismissButton.addEventListener("click", async () => {
  stored("pylos-not-now", Date.now());
  box.hidden = !isSwitch;
  if (!isSwitch) return;
  const isOff = await loadPush().then(({ unsubscribe }) => unsubscribe()).catch(() => false);
  if (isOff) showState(stored("pylos-push", ""));
  else message.textContent = message.dataset.failed;
});

// The device has changed hands since it subscribed. After a merge the server still has its subscription.
async function followMerge() {
  const { on } = await (await fetch("/me/notifications")).json();
  stored("pylos-push", on ? owner : "");
  stored("pylos-push-at", 0);
}

function start() {
  box.hidden = !isSwitch && (isOn() || Date.now() - stored("pylos-not-now") < WEEK);
  showState(isOn() ? "on" : isSwitch && whyUnavailable());
  // Subscribe again now and then, because the server may drop a subscription and a browser may silently replace one.
  if (isOn() && (isSwitch || Date.now() - stored("pylos-push-at") > WEEK / 7)) {
    stored("pylos-push-at", Date.now());
    subscribe().then(showState);
  }
}

if (stored("pylos-push") && stored("pylos-push") !== owner) followMerge().then(start, start);
else start();
