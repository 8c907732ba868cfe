// Registers the service worker. It closes this page's notifications, and has the worker close those that are out of date.
async function closeNotifications(registration) {
  if (!document.hidden) for (const notification of await registration.getNotifications({ tag: location.pathname })) notification.close();
  registration.active?.postMessage("close-stale");
}

addEventListener("load", async () => {
  try {
    const registration = await navigator.serviceWorker.register(`/service-worker.js?language=${document.documentElement.lang}`);
    if (window.Notification?.permission !== "granted") return;
    const close = () => closeNotifications(registration);
    document.addEventListener("visibilitychange", close);
    // The badge changes when a move is made on another device.
    new MutationObserver(close).observe(document.querySelector(".badge-slot"), { subtree: true, childList: true, characterData: true });
    await close();
  } catch {}
});
