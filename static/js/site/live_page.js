// Keeps a page up to date over one WebSocket. The server sends HTML parts, or a heartbeat {"now": seconds}. It closes
// with 4404 when the page must reload, because its subject was deleted or the site was upgraded.
// The page sends only "hidden" and "shown".
import { clearNotice, enableAlerts, hideOffline, showNotice, showOffline } from "./alerts.js";
import { byId, siteName, swapParts } from "./dom.js";
import { saveFormsOnUnload } from "./form_restore.js";
import { backoff, headers, isFromSite, request } from "./http.js";
import { syncTime } from "./server_time.js";
import { load, save } from "./storage.js";

// A phone that slept has often lost its socket without a sign.
const SILENCE_ON_RETURN = 6000;
const CLOSE_NOT_FOUND = 4404;
const IN_A_TIMED_GAME = ".room:not(.alone, .slow):has(.clock) .seated[data-phase=playing]";
const defaultTitle = document.title;
let page;
let socket;
let lastMessageAt;
let reportedHidden;
let failures = 0;

// The options are:
//   path        The socket's path.
//   whole       The URL of all the page's parts, which are fetched before each reconnection.
//   swap        Puts parts in the page.
//   version     Returns the version that the page shows. `swap` gets it as `minVersion` with a fresh copy of the page.
//   titleAlert  Selects an element whose text becomes the tab's title for as long as it exists.
//   maxSilence  After this many milliseconds with no message, the socket is replaced. It must cover two heartbeats.
//   redirects   Whether to take a player to their tournament game.
//   background  The page works without its socket, so it expects no heartbeat and never reports being offline.
// `path` and `whole` default to the data attributes of #socket.
export function connect(options) {
  page = { swap: swapParts, version: () => 0, redirects: true, maxSilence: 12_000, ...byId("socket")?.dataset, ...options };
  openSocket();
  updateTitle();
  if (page.redirects) watchRedirects();
  if (!page.background) watchConnection();
}

function openSocket() {
  const url = new URL(page.path, location.origin.replace("http", "ws"));
  url.searchParams.set("release", document.querySelector("meta[name=release]").content);
  let minVersion = page.version();
  reportedHidden = document.hidden;
  if (reportedHidden && !page.background) url.searchParams.set("hidden", "");
  lastMessageAt = Date.now();
  socket = new WebSocket(url.href);
  socket.onopen = reportVisibility;
  socket.onmessage = ({ data }) => {
    receive(data, minVersion);
    minVersion = 0;
  };
  socket.onclose = ({ code }) => (code === CLOSE_NOT_FOUND ? reload() : reconnect());
}

async function receive(message, minVersion) {
  [lastMessageAt, failures] = [Date.now(), 0];
  if (!page.background) {
    // This tells the server that its responses can leave out what the socket will bring.
    headers["Pylos-Live"] = "yes";
    hideOffline();
  }
  if (message.startsWith("{")) return syncTime(JSON.parse(message).now);
  await page.swap(message, { minVersion });
  updateTitle();
}

function reload() {
  saveFormsOnUnload();
  location.reload();
}

export async function reconnect() {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  delete headers["Pylos-Live"];
  if (page.background) return setTimeout(openSocket, Math.min(30_000, 1000 * 2 ** failures++));
  if (!failures) showOffline(2500);
  // Firefox delays each new socket after a failed one, so none is opened until a plain request succeeds.
  do await backoff(failures++);
  while (!(await probe()));
  openSocket();
}

// Fetching the parts also keeps the page working, slowly, on a network that blocks sockets.
async function probe() {
  if (!page.whole) return request(document.querySelector("[rel=icon]").href, { method: "HEAD", cache: "no-store" });
  const minVersion = page.version();
  const response = await request(page.whole);
  if ([403, 404].includes(response?.status)) location.reload();
  if (response?.ok) await page.swap(response.html, { minVersion });
  return response?.ok;
}

// For a hidden tab, the server leaves the chat unread and sends push notifications.
function reportVisibility() {
  if (page.background || socket?.readyState !== WebSocket.OPEN || reportedHidden === document.hidden) return;
  reportedHidden = document.hidden;
  socket.send(reportedHidden ? "hidden" : "shown");
}

function watchConnection() {
  const reconnectIfSilent = (limit) => Date.now() - lastMessageAt > limit && reconnect();
  const showUnreachable = () => showNotice(byId("notice").dataset.unreachable);
  enableAlerts();
  setInterval(() => reconnectIfSilent(page.maxSilence), 1000);
  document.addEventListener("visibilitychange", () => document.hidden || reconnectIfSilent(SILENCE_ON_RETURN));
  document.addEventListener("visibilitychange", reportVisibility);
  addEventListener("online", reconnect);
  addEventListener("pagehide", () => socket?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
  document.addEventListener("htmx:error", showUnreachable);
  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (isFromSite(ctx.response.status, ctx.text)) clearNotice();
    else showUnreachable();
  });
}

function updateTitle() {
  if (!page.titleAlert) return;
  const text = document.querySelector(page.titleAlert)?.textContent;
  document.title = text ? `● ${text} · ${siteName()}` : defaultTitle;
}

// Returns whether this tab had not been to `url` before.
const markVisited = (url) => !load("sessionStorage", url) && save("sessionStorage", url, true);

// The badge names the player's tournament game. A tab goes there only once, so that the player can leave again.
function watchRedirects() {
  const redirect = () => {
    const url = byId("badge").dataset.redirect;
    if (!url || document.querySelector(IN_A_TIMED_GAME) || !markVisited(url)) return;
    const [path] = url.split("#");
    if (path === location.pathname) scrollTo(0, 0);
    else location.assign(path);
  };
  if (document.querySelector(".seated")) markVisited(location.pathname);
  new MutationObserver(redirect).observe(byId("badge").parentElement, { subtree: true, childList: true, attributes: true });
  redirect();
}
