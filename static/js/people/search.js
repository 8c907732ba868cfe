// Polls for an opponent. Each poll renews the player's place in the queue, so the place lapses when the page closes.
import { request } from "../site/http.js";

const POLL_INTERVAL = 1000;
let isStopped = false;

export const stopPolling = () => (isStopped = true);

// `onAnswer` gets the server's answer, or null if this device may no longer search.
// `rejoins` says whether to join again after the place in the queue was lost.
export async function poll(onAnswer, rejoins, join = false) {
  const response = await request(`/play/ask?join=${join}`, { method: "POST" });
  if (isStopped) return;
  if ([401, 403].includes(response?.status)) return onAnswer(null);
  const answer = response?.ok ? JSON.parse(response.html) : { looking: true };
  onAnswer(answer);
  setTimeout(() => isStopped || poll(onAnswer, rejoins, rejoins && !answer.looking), POLL_INTERVAL);
}

export function leave() {
  if (!isStopped) navigator.sendBeacon("/play/leave");
  stopPolling();
}
