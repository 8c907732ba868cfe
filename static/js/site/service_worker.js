// Shows push notifications and an offline page, and caches nothing. The server prepends the definition of `SITE`.
addEventListener("install", (event) => {
  self.skipWaiting();
  // Where the browser supports it, requests other than navigations bypass this worker, so a move never waits for it.
  const routes = ["cors", "no-cors", "same-origin"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.waitUntil(event.addRoutes?.(routes).catch(() => {}));
});
// Navigation preload sends the right cookies. A fetch from here may lack them after a link from another site.
addEventListener("activate", (event) => event.waitUntil(Promise.all([self.registration.navigationPreload?.enable(), self.clients.claim()])));

// The page whose notification was tapped a moment ago.
let tapped = null;

async function navigate(event) {
  const response = await event.preloadResponse.then((preloaded) => preloaded ?? fetch(event.request)).catch(() => null);
  // The site's own pages have a content security policy, and a proxy's error page has none.
  const isDown = !response || (response.status >= 502 && !response.headers.has("content-security-policy"));
  return isDown ? new Response(SITE.offline, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } }) : response;
}

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  // An iPhone may open the app's start page instead of the notification's.
  if (tapped?.until > Date.now() && event.request.url.endsWith("/?installed")) event.respondWith(Response.redirect(tapped.url));
  else if (self.registration.navigationPreload) event.respondWith(navigate(event));
});

// A push can't be silent, so a "Your move" that was answered elsewhere is closed at the next push or page view.
async function closeStale(but) {
  const shown = (await self.registration.getNotifications()).filter(({ tag }) => tag !== but);
  const response = shown.length && (await fetch("/me/notifications").catch(() => null));
  if (!response?.ok) return;
  const { waiting } = await response.json();
  for (const notification of shown) if (!waiting.includes(notification.tag)) notification.close();
}

addEventListener("message", (event) => event.waitUntil(closeStale()));

async function show(title, options) {
  // Safari doesn't replace a notification by its tag.
  for (const older of await self.registration.getNotifications({ tag: options.tag })) older.close();
  await self.registration.showNotification(title, options);
  await closeStale(options.tag);
}

// Every push must show a notification, or the browser cancels the subscription.
addEventListener("push", (event) => {
  let message = { title: SITE.name, url: "/" };
  try {
    message = { ...message, ...event.data.json() };
  } catch {}
  const { title, body, url, lang } = message;
  const options = { body, lang, tag: url, renotify: true, icon: SITE.icon, badge: SITE.badge, data: { url } };
  event.waitUntil(show(title, options));
});

async function openPage(path) {
  const url = new URL(path, location);
  if (url.origin !== location.origin) return;
  tapped = { url, until: Date.now() + 5000 };
  const pages = await self.clients.matchAll({ type: "window" });
  const page = pages.find((each) => new URL(each.url).pathname === url.pathname);
  await (page ? page.focus() : self.clients.openWindow(url));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

// A browser may give neither the old subscription nor the new one.
async function resubscribe({ newSubscription }) {
  const { key } = await (await fetch("/api/push-key")).json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const body = JSON.stringify(newSubscription ?? (await self.registration.pushManager.subscribe(options)));
  await fetch("/me/push-subscriptions", { method: "POST", headers: { "content-type": "application/json" }, body });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe(event)));
