// Shows deadlines and the times of chat messages in the viewer's time zone.
import { setText } from "./dom.js";
import { serverNow } from "./server_time.js";

const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang) && /^[a-z-]+$/i.test(tag)) ?? lang;
const TIME = { hour: "numeric", minute: "2-digit" };
const DATE_AND_TIME = { day: "numeric", month: "short", ...TIME };

export function showDates() {
  for (const time of document.querySelectorAll("time[data-until], time[datetime]")) {
    // The server's time stops during an outage, so a deadline is converted by how far away it is.
    const date = new Date(time.dateTime || Date.now() + (time.dataset.until - serverNow()) * 1000);
    const isToday = date.toDateString() === new Date().toDateString();
    const format = time.dataset.until ? { weekday: "short", ...DATE_AND_TIME } : isToday ? TIME : DATE_AND_TIME;
    setText(time, date.toLocaleString(locale, format));
  }
}
