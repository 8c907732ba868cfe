// Starts the service worker, and takes away the notification for a page that is now being looked at.
async function clear(registration) {
  if (!document.hidden) for (const each of await registration.getNotifications({ tag: location.pathname })) each.close();
}

addEventListener("load", async () => {
  try {
    const registration = await navigator.serviceWorker.register(`/service-worker.js?language=${document.documentElement.lang}`);
    if (window.Notification?.permission !== "granted") return;
    document.addEventListener("visibilitychange", () => clear(registration));
    await clear(registration);
  } catch {}
});
