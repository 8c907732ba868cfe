// Fits the boards and the standings to the wall. What would be too small to read takes turns.
import { byId } from "../site/http.js";
import { keepUp } from "./countdowns.js";

const TURN = 8000;
const TILE = 1.22; // a board with its two names is this much taller than wide

function takeTurns(list) {
  const leaders = Math.min(list.dataset.leaders ?? 0, list.children.length); // they stay on every page
  const items = [...list.children].slice(leaders);
  const pages = Math.ceil(items.length / (list.dataset.most - leaders)) || 1;
  const each = Math.ceil(items.length / pages);
  const page = Math.floor(Date.now() / TURN) % pages;
  items.forEach((item, at) => (item.hidden = Math.floor(at / each) !== page));
  for (const leader of [...list.children].slice(0, leaders)) leader.hidden = false;
  return each + leaders;
}

function fit() {
  const [boards, roll] = [byId("boards"), document.querySelector(".roll ol")];
  const [count, names] = [takeTurns(boards), takeTurns(roll)];
  const { width, height } = boards.getBoundingClientRect();
  const widths = Array.from({ length: count }, (_, at) => Math.min(width / (at + 1), height / Math.ceil(count / (at + 1)) / TILE));
  const widest = Math.max(0, ...widths);
  const columns = widths.indexOf(widest) + 1 || 1;
  const figures = { columns, rows: Math.ceil(count / columns) || 1, tile: `${widest}px`, names };
  for (const [name, value] of Object.entries(figures)) document.body.style.setProperty(`--${name}`, value);
}

keepUp();
document.addEventListener("htmx:after:swap", fit);
addEventListener("resize", fit);
setInterval(fit, 1000);
fit();

const full = byId("full");
full.hidden = !document.fullscreenEnabled;
full.addEventListener("click", () => document.documentElement.requestFullscreen());
// A projector's computer is left alone, and would dim.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
