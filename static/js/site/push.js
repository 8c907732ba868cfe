// This browser's subscription, and the server's copy of it.
const PATH = "/me/push-subscriptions";
const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

export async function subscribe() {
  const [manager, { key }] = await Promise.all([pushManager(), fetch("/api/push-key").then((reply) => reply.json())]);
  const wish = { userVisibleOnly: true, applicationServerKey: key };
  // One that was made with another key, before a restore or on another database, is in the way.
  const subscription = await manager.subscribe(wish).catch(async (error) => {
    if (!(await (await manager.getSubscription())?.unsubscribe())) throw error;
    return manager.subscribe(wish);
  });
  const reply = await fetch(PATH, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(subscription) });
  return reply.ok ? "on" : "failed";
}

export async function unsubscribe() {
  const { ok } = await fetch(PATH, { method: "DELETE" });
  if (ok) await (await (await pushManager()).getSubscription())?.unsubscribe();
  return ok;
}
