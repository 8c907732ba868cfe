// Deadlines and the times of chat lines, in the viewer's own zone.
import { now } from "./server_time.js";

const { lang } = document.documentElement;
const language = navigator.languages.find((tag) => tag.startsWith(lang) && /^[a-z-]+$/i.test(tag)) ?? lang;
const HOUR = { hour: "numeric", minute: "2-digit" };
const DAY = { day: "numeric", month: "short", ...HOUR };

export function showDates() {
  for (const time of document.querySelectorAll("time[data-until], time[datetime]")) {
    // A deadline is in the site's time, which stands still during an outage.
    const date = new Date(time.dateTime || Date.now() + (time.dataset.until - now()) * 1000);
    const form = time.dataset.until ? { weekday: "short", ...DAY } : date.toDateString() === new Date().toDateString() ? HOUR : DAY;
    const words = date.toLocaleString(language, form);
    if (time.textContent !== words) time.textContent = words;
  }
}
