// The two messages above the page: the offline banner, and a notice that clears itself.
import { byId, setText } from "./dom.js";

const NOTICE_DURATION = 8000;
let offlineTimer;
let noticeTimer;

export function hideOffline() {
  clearTimeout(offlineTimer);
  // A notice is out of sight while the banner shows, so its time begins now.
  if (!byId("offline").hidden) restartNoticeTimer();
  byId("offline").hidden = true;
}

// Leaving the page also makes its requests fail. The delay keeps the banner from flashing when that happens.
export function showOffline(delay = 300) {
  clearTimeout(offlineTimer);
  offlineTimer = setTimeout(() => (byId("offline").hidden = false), delay);
}

export function showNotice(text) {
  setText(byId("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("offline").hidden && clearNotice(), NOTICE_DURATION);
}

export const clearNotice = () => setText(byId("notice"), "");
export const hasNotice = (html) => html.includes('id="notice"');
const restartNoticeTimer = () => showNotice(byId("notice").textContent);
const onSwap = ({ detail: { ctx } }) => hasNotice(ctx.text) && restartNoticeTimer();
const onOffline = () => showOffline();

// Pages that send requests from scripts call this, once or more. Other pages keep their notice and show no banner.
export function enableAlerts() {
  document.addEventListener("htmx:after:swap", onSwap);
  addEventListener("offline", onOffline);
  addEventListener("online", hideOffline);
  restartNoticeTimer();
}
