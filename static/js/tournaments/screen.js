// Fits the boards and the standings to a projector screen. A list that is too long to read is shown a page at a time.
import "./countdowns.js";
import { byId } from "../site/dom.js";
import { connect } from "../site/live_page.js";

const PAGE_DURATION = 8000;
// A board with its names and reserves is this much taller than it is wide.
const TILE_RATIO = 1.05;
const ENLARGED_FOR = 15_000;
// Once only a few games are on, a finished one leaves the screen after its result has been seen.
const [FEW_GAMES, RESULT_SHOWN_FOR] = [6, 6000];
const endedAt = new Map();
let enlarged = null;
let hasFitted = false;

function boardsToShow() {
  const all = [...byId("boards").children];
  const on = all.filter((board) => !board.querySelector("[data-over]"));
  for (const board of all) if (!on.includes(board) && !endedAt.has(board.id)) endedAt.set(board.id, hasFitted ? Date.now() : 0);
  hasFitted = true;
  const chosen = enlarged?.until > Date.now() && byId(enlarged.id);
  if (chosen) return [chosen];
  if (!on.length || on.length > FEW_GAMES) return all;
  // Once a game has ended, the pairings for wooden boards have been read, and they give way to games that can be watched.
  const live = on.filter((board) => board.querySelector("[data-game]"));
  const kept = live.length && on.length < all.length ? live : on;
  return all.filter((board) => kept.includes(board) || Date.now() - endedAt.get(board.id) < RESULT_SHOWN_FOR);
}

// A word that is wider than its place is set smaller, so that no name breaks inside a word.
function shrinkNames() {
  const names = [...document.querySelectorAll(".wall-name, .podium bdi")];
  for (const name of names) name.style.fontSize = "";
  const sizes = names.map((name) => name.scrollWidth > name.clientWidth + 1 && (0.98 * Number.parseFloat(getComputedStyle(name).fontSize) * name.clientWidth) / name.scrollWidth);
  for (const [index, size] of sizes.entries()) if (size) names[index].style.fontSize = `${size}px`;
}

// Shows the current page of a list, and returns how many items a page has. The leaders stay on every page.
function paginate(list, most = list.dataset.most, shown = [...list.children]) {
  const leaders = Math.min(list.dataset.leaders ?? 0, list.children.length);
  const items = shown.slice(leaders);
  for (const item of list.children) if (!shown.includes(item)) item.hidden = true;
  const pages = Math.ceil(items.length / (most - leaders)) || 1;
  const perPage = Math.ceil(items.length / pages);
  const page = Math.floor(Date.now() / PAGE_DURATION) % pages;
  for (const [index, item] of items.entries()) item.hidden = Math.floor(index / perPage) !== page;
  for (const leader of [...list.children].slice(0, leaders)) leader.hidden = false;
  return perPage + leaders;
}

// A long name takes two lines, so a page has as many rows as would fit if they were the tallest.
function rowsThatFit(list) {
  for (const row of list.children) row.hidden = false;
  const heights = [...list.children].map((row) => row.getBoundingClientRect().height).sort((a, b) => b - a);
  let [rows, left] = [0, list.clientHeight * 0.98];
  while (heights[rows] <= left) left -= heights[rows++];
  return Math.max(5, Math.min(rows, list.dataset.most));
}

function shrinkToFit(list) {
  for (const scale of [1, 0.85, 0.72, 0.62, 0.54, 0.46, 0.4]) {
    document.body.style.setProperty("--fit", scale);
    if (list.scrollHeight <= list.clientHeight) return;
  }
}

function fit() {
  const [boards, standings] = [byId("boards"), document.querySelector(".roll ol")];
  const count = paginate(boards, undefined, boardsToShow());
  boards.classList.toggle("single", count === 1);
  const isWaiting = standings.closest("[data-status=waiting]");
  paginate(standings, isWaiting ? standings.dataset.most : rowsThatFit(standings));
  if (isWaiting) shrinkToFit(standings);
  const { width, height } = boards.getBoundingClientRect();
  const widths = Array.from({ length: count }, (_, index) => Math.min(width / (index + 1), height / Math.ceil(count / (index + 1)) / TILE_RATIO));
  const widest = Math.max(0, ...widths);
  const columns = widths.indexOf(widest) + 1 || 1;
  const properties = { columns, rows: Math.ceil(count / columns) || 1, tile: `${widest}px` };
  for (const [name, value] of Object.entries(properties)) document.body.style.setProperty(`--${name}`, value);
  shrinkNames();
}

document.addEventListener("click", ({ target }) => {
  const board = target.closest("#boards li");
  if (!board) return;
  enlarged = byId("boards").classList.contains("single") ? null : { id: board.id, until: Date.now() + ENLARGED_FOR };
  fit();
});

connect({ redirects: false });
document.addEventListener("htmx:after:swap", fit);
document.addEventListener("htmx:after:swap", () => byId("next").dataset.path && location.replace(byId("next").dataset.path));
addEventListener("resize", fit);
setInterval(fit, 1000);
fit();

const fullscreenButton = byId("full");
fullscreenButton.hidden = !document.fullscreenEnabled;
fullscreenButton.addEventListener("click", () => document.documentElement.requestFullscreen());
// Nobody touches the projector's computer, so its screen would otherwise dim.
const keepAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
