// Soft sounds, made on the spot so that there is nothing to download.
import { remember } from "./remembered.js";

const wanted = remember(document.getElementById("sound"));
const myMove = () => document.getElementById("status").classList.contains("mine");
const turns = () => document.getElementById("heard").dataset.turns;
let audio;
let before = { turns: turns(), myMove: myMove() };
let warned = false;

function tone(pitch, delay, length, volume) {
  // Browsers allow no sound before the first click or key.
  if (!wanted.checked || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const [oscillator, gain] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  oscillator.connect(gain).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

document.addEventListener("htmx:after:swap", () => {
  if (turns() !== before.turns) {
    tone(210, 0.28, 0.1, 0.3);
    tone(760, 0.28, 0.04, 0.12);
  }
  if (myMove() && !before.myMove) tone(660, 0.42, 0.45, 0.06);
  before = { turns: turns(), myMove: myMove() };
});

document.addEventListener("low-time", () => {
  if (warned || !myMove()) return;
  warned = true;
  for (const delay of [0, 0.18]) tone(880, delay, 0.14, 0.1);
});

// Safari lets sound start only inside a gesture.
document.addEventListener("pointerup", () => tone(1, 0, 0.01, 0.001), { once: true });
document.getElementById("sound-switch").hidden = false;
