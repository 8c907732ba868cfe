// It keeps nothing: every page and script comes from the server. `SITE` is put before this when it is served.
addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser allows it, a move doesn't wait for this worker to wake.
  const routes = ["cors", "no-cors", "same-origin"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.waitUntil(event.addRoutes?.(routes).catch(() => {}));
});
// The browser's own request has the right cookies, which one made from here may lack after a link from elsewhere.
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET" || !registration.navigationPreload) return;
  const offline = () => new Response(SITE.offline, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
  event.respondWith(event.preloadResponse.then((response) => response ?? fetch(event.request)).catch(offline));
});

// Every push must show something, or the browser ends the subscription.
addEventListener("push", (event) => {
  let message = { title: "Pylos", url: "/" };
  try {
    message = { ...message, ...event.data.json() };
  } catch {}
  const { title, body, url, lang } = message;
  const looks = { body, lang, tag: url, renotify: true, icon: SITE.icon, badge: SITE.badge, data: { url } };
  event.waitUntil(registration.showNotification(title, looks));
});

async function open(path) {
  const url = new URL(path, location);
  if (url.origin !== location.origin) return;
  const pages = await clients.matchAll({ type: "window" });
  const page = pages.find((each) => new URL(each.url).pathname === url.pathname);
  await (page ? page.focus() : clients.openWindow(url));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});

async function renew({ oldSubscription, newSubscription }) {
  const body = JSON.stringify(newSubscription ?? (await registration.pushManager.subscribe(oldSubscription.options)));
  await fetch("/me/push-subscriptions", { method: "POST", headers: { "content-type": "application/json" }, body });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
