// Asking the server, and saying so when it can't be reached or refuses.
export const byId = (id) => document.getElementById(id);
export const headers = { "HX-Request": "true" };
let announcing;
let fading;

export function reached() {
  announcing = clearTimeout(announcing);
  byId("offline").hidden = true;
}

// Not at once: leaving the page breaks its requests too.
export function unreached(delay = 300) {
  clearTimeout(announcing);
  announcing = setTimeout(() => (byId("offline").hidden = false), delay);
}

export function notify(text = "") {
  if (byId("notice").textContent !== text) byId("notice").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byId("notice").textContent = ""), 8000);
}

// A proxy's error page is no answer of ours.
export const isOurs = (status, html) => status < 500 || html.includes('id="notice"');

export async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(8000), ...options });
    const html = await response.text();
    if (isOurs(response.status, html)) {
      reached();
      return { ok: response.ok, status: response.status, headers: response.headers, html };
    }
  } catch {}
  unreached();
  return null;
}

export function pause(failures) {
  return new Promise((resume) => {
    setTimeout(resume, Math.min(2000, 200 * 2 ** failures) * (0.5 + Math.random() / 2));
    addEventListener("online", resume, { once: true });
  });
}

// Only for requests that may be repeated safely.
export async function insist(request, isStillWanted) {
  for (let failures = 1; isStillWanted(); failures++) {
    const reply = await request();
    if (reply) return reply;
    await pause(failures);
  }
  return null;
}

export function show(html, more = {}) {
  return htmx.swap({ text: html, sourceElement: document.body, target: document.body, swap: "none", ...more });
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.text.includes('id="notice"')) notify(byId("notice").textContent);
});
addEventListener("offline", () => unreached());
addEventListener("online", reached);
notify(byId("notice").textContent);
