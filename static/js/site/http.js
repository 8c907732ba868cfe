// Requests to the server, with retries. The offline banner shows while they fail.
import { hasNotice, hideOffline, showOffline } from "./alerts.js";

export const headers = { "HX-Request": "true" };

// The site's own 5xx responses hold a notice. Any other comes from a proxy that could not reach the site.
export const isFromSite = (status, html) => status < 500 || hasNotice(html);

// Resolves to null if the server could not be reached.
export async function request(url, options = {}) {
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(8000), ...options });
    const html = await response.text();
    if (isFromSite(response.status, html)) {
      hideOffline();
      return { ok: response.ok, status: response.status, headers: response.headers, html };
    }
  } catch {}
  showOffline();
  return null;
}

export function backoff(failures) {
  return new Promise((resolve) => {
    setTimeout(resolve, Math.min(2000, 200 * 2 ** failures) * (0.5 + Math.random() / 2));
    addEventListener("online", resolve, { once: true });
  });
}

// Calls `send` until the server responds, so the request must be safe to repeat.
export async function retry(send, isStillWanted) {
  for (let failures = 1; isStillWanted(); failures++) {
    const response = await send();
    if (response) return response;
    await backoff(failures);
  }
  return null;
}
