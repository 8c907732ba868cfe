// Sounds are synthesized, so that there is nothing to download.
import { byId } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";
import { room } from "./sync.js";

const soundCheckbox = persistCheckbox(byId("sound"));
const query = (selector) => document.querySelector(selector);
const snapshot = () => ({ ...room(), myMove: query("#headline.mine"), offer: query("[data-action=accept]")?.id, claim: query("#claim button") });
let audio;
let before = snapshot();
let warned = false;
let playedOnTap = false;

// iOS stops the audio context for a call or a locked screen. Only a gesture can resume it, and sometimes it must be replaced.
function startAudio() {
  if (!soundCheckbox.checked || audio?.state === "running") return;
  if (audio?.state === "suspended") return audio.resume().catch(() => {});
  audio?.close().catch(() => {});
  audio = new AudioContext();
}

function tone(pitch, delay, length, volume) {
  // Browsers allow no sound before the first click or key.
  if (!soundCheckbox.checked || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) startAudio();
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

function melody(delay, ...pitches) {
  for (const [index, pitch] of pitches.entries()) tone(pitch, delay + index * 0.13, 0.45, 0.07);
}

document.addEventListener("turn:tapped", ({ detail: kind }) => (kind === "place" || kind === "land" ? knock(0) : tone(520, 0, 0.05, 0.08)));
document.addEventListener("turn:new", ({ detail }) => (playedOnTap = detail.wasShown));
document.addEventListener("htmx:after:swap", () => {
  const current = snapshot();
  if (current.ply > before.ply && !playedOnTap) knock(0.28);
  if (current.myMove && !before.myMove) melody(0.42, 660);
  if ((current.offer && current.offer !== before.offer) || (current.claim && !before.claim)) melody(0, 587, 784);
  if (current.phase === "finished" && before.phase !== "finished") {
    melody(0.5, ...(query("#headline.won") ? [523, 659, 784, 1047] : query("#headline.lost") ? [392, 330] : [440, 440]));
  }
  [before, playedOnTap] = [current, false];
});

document.addEventListener("opponent:offered", ({ detail: isOffered }) => isOffered && melody(0, 587, 784));
document.addEventListener("low-time", () => {
  if (warned || !query("#headline.mine")) return;
  warned = true;
  for (const delay of [0, 0.18]) tone(880, delay, 0.14, 0.1);
});

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, startAudio, true);
// Creating the first audio context is slow, so it is done now rather than during the first tap.
setTimeout(startAudio);
byId("sound-switch").hidden = false;
