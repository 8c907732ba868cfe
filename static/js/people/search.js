// Polls for an opponent. Each poll renews the player's place in the queue, so the place lapses when the page closes.
import { request } from "../site/http.js";

const POLL_INTERVAL = 1000;
let isStopped = false;

export const stopPolling = () => (isStopped = true);

// `onAnswer` gets null if this device may no longer search. If the server was not reached, the answer has only `looking`.
export async function ask(query, onAnswer) {
  const response = await request(`/play/ask?${new URLSearchParams(query)}`, { method: "POST" });
  const answer = response?.ok ? JSON.parse(response.html) : { looking: true };
  if (!isStopped) onAnswer([401, 403].includes(response?.status) ? null : answer);
  return answer;
}

// `rejoins` says whether to join again after the place in the queue was lost.
export async function poll(onAnswer, rejoins, join = false) {
  const { looking } = await ask({ join }, onAnswer);
  setTimeout(() => isStopped || poll(onAnswer, rejoins, rejoins && !looking), POLL_INTERVAL);
}

export function leave() {
  if (!isStopped) navigator.sendBeacon("/play/leave");
  stopPolling();
}
