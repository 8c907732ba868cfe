// Registers the service worker, and closes a page's notifications when the page becomes visible.
async function closeNotifications(registration) {
  if (!document.hidden) for (const notification of await registration.getNotifications({ tag: location.pathname })) notification.close();
}

addEventListener("load", async () => {
  try {
    const registration = await navigator.serviceWorker.register(`/service-worker.js?language=${document.documentElement.lang}`);
    if (window.Notification?.permission !== "granted") return;
    document.addEventListener("visibilitychange", () => closeNotifications(registration));
    await closeNotifications(registration);
  } catch {}
});
