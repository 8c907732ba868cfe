// Keeps the address bar in step with the page. WebKit throws after 100 changes in 10 seconds, so writes are throttled.
const THROTTLE = 250;
let pageUrl = new URL(location);
let isThrottled = false;

function write() {
  isThrottled = pageUrl.href !== location.href;
  if (!isThrottled) return;
  history.replaceState(null, "", pageUrl);
  setTimeout(write, THROTTLE);
}

export function withQuery(url, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url;
}

export const currentUrl = () => new URL(pageUrl);

export function setUrl(url) {
  pageUrl = new URL(url, location);
  if (!isThrottled) write();
}

export const updateQuery = (values) => setUrl(withQuery(pageUrl, values));
