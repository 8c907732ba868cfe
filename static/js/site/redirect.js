// Takes a player to their tournament game, once, from whatever page they are waiting on.
const post = document.querySelector(".sign-post");
const IN_A_TIMED_GAME = ".room:not(.alone, .slow):has(.clock) .seated[data-phase=playing]";

function isNew(address) {
  try {
    return !sessionStorage.getItem(address) && !sessionStorage.setItem(address, "been");
  } catch {
    return false;
  }
}

function heed() {
  const { summons } = post.firstElementChild.dataset;
  if (!summons || document.querySelector(IN_A_TIMED_GAME) || !isNew(summons)) return;
  const [path] = summons.split("#");
  if (path === location.pathname) scrollTo(0, 0);
  else location.assign(path);
}

if (document.querySelector(".seated")) isNew(location.pathname);
new MutationObserver(heed).observe(post, { subtree: true, childList: true, attributes: true });
heed();
