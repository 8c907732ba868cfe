// Soft sounds, made on the spot so that there is nothing to download.
import { byId } from "../site/http.js";
import { remember } from "../site/saved_checkbox.js";
import { room } from "./sync.js";

const wanted = remember(byId("sound"));
const has = (selector) => document.querySelector(selector);
const look = () => ({ ...room(), myMove: has("#standing.mine"), offer: has("[data-action=accept]")?.id, claim: has("#claim button") });
let audio;
let before = look();
let warned = false;
let wasHeard = false;

// iOS stops the context for a call or a locked screen. It may start again only inside a gesture, and sometimes never.
function wake() {
  if (!wanted.checked || audio?.state === "running") return;
  if (audio?.state === "suspended") return audio.resume().catch(() => {});
  audio?.close().catch(() => {});
  audio = new AudioContext();
}

function tone(pitch, delay, length, volume) {
  // Browsers allow no sound before the first click or key.
  if (!wanted.checked || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) wake();
  if (audio.state !== "running") audio.resume().catch(() => {});
  const start = audio.currentTime + delay;
  const [oscillator, gain] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  oscillator.connect(gain).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

function knock(delay) {
  tone(210, delay, 0.1, 0.3);
  tone(760, delay, 0.04, 0.12);
}

const tune = (delay, ...pitches) => pitches.forEach((pitch, index) => tone(pitch, delay + index * 0.13, 0.45, 0.07));

document.addEventListener("turn:tapped", ({ detail: kind }) => (kind === "place" || kind === "land" ? knock(0) : tone(520, 0, 0.05, 0.08)));
document.addEventListener("turn:new", ({ detail }) => (wasHeard = detail.wasShown));
document.addEventListener("htmx:after:swap", () => {
  const now = look();
  if (now.ply > before.ply && !wasHeard) knock(0.28);
  if (now.myMove && !before.myMove) tune(0.42, 660);
  if ((now.offer && now.offer !== before.offer) || (now.claim && !before.claim)) tune(0, 587, 784);
  if (now.phase === "finished" && before.phase !== "finished") {
    tune(0.5, ...(has("#standing.won") ? [523, 659, 784, 1047] : has("#standing.lost") ? [392, 330] : [440, 440]));
  }
  [before, wasHeard] = [now, false];
});

document.addEventListener("low-time", () => {
  if (warned || !has("#standing.mine")) return;
  warned = true;
  for (const delay of [0, 0.18]) tone(880, delay, 0.14, 0.1);
});

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);
// The first context takes longer to make than a tap may take to show.
setTimeout(wake);
byId("sound-switch").hidden = false;
