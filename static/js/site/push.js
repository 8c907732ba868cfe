// Manages this browser's push subscription and the server's copy of it.
const PATH = "/me/push-subscriptions";
const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

export async function subscribe() {
  const [manager, { key }] = await Promise.all([pushManager(), fetch("/api/push-key").then((response) => response.json())]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  // Subscribing fails if there is a subscription with another key, as after a database restore, so that one is removed.
  const subscription = await manager.subscribe(options).catch(async (error) => {
    if (!(await (await manager.getSubscription())?.unsubscribe())) throw error;
    return manager.subscribe(options);
  });
  const response = await fetch(PATH, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(subscription) });
  return response.ok ? "on" : "failed";
}

export async function unsubscribe() {
  const { ok } = await fetch(PATH, { method: "DELETE" });
  if (ok) await (await (await pushManager()).getSubscription())?.unsubscribe();
  return ok;
}
