// Shows push notifications and an offline page, and caches nothing. The server prepends the definition of `SITE`.
addEventListener("install", (event) => {
  self.skipWaiting();
  // Where the browser supports it, requests other than navigations bypass this worker, so a move never waits for it.
  const routes = ["cors", "no-cors", "same-origin"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.waitUntil(event.addRoutes?.(routes).catch(() => {}));
});
// Navigation preload sends the right cookies. A fetch from here may lack them after a link from another site.
addEventListener("activate", (event) => event.waitUntil(Promise.all([self.registration.navigationPreload?.enable(), self.clients.claim()])));

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET" || !self.registration.navigationPreload) return;
  const offline = () => new Response(SITE.offline, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
  event.respondWith(event.preloadResponse.then((response) => response ?? fetch(event.request)).catch(offline));
});

// Every push must show a notification, or the browser cancels the subscription.
addEventListener("push", (event) => {
  let message = { title: "Pylos", url: "/" };
  try {
    message = { ...message, ...event.data.json() };
  } catch {}
  const { title, body, url, lang } = message;
  const options = { body, lang, tag: url, renotify: true, icon: SITE.icon, badge: SITE.badge, data: { url } };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function openPage(path) {
  const url = new URL(path, location);
  if (url.origin !== location.origin) return;
  const pages = await self.clients.matchAll({ type: "window" });
  const page = pages.find((each) => new URL(each.url).pathname === url.pathname);
  await (page ? page.focus() : self.clients.openWindow(url));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

async function resubscribe({ oldSubscription, newSubscription }) {
  const body = JSON.stringify(newSubscription ?? (await self.registration.pushManager.subscribe(oldSubscription.options)));
  await fetch("/me/push-subscriptions", { method: "POST", headers: { "content-type": "application/json" }, body });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe(event)));
