// Takes a player to their tournament game, once, from whatever page they are waiting on.
const post = document.querySelector(".sign-post");

function isNew(room) {
  try {
    return !sessionStorage.getItem(room) && !sessionStorage.setItem(room, "been");
  } catch {
    return false;
  }
}

function heed() {
  const { summons } = post.firstElementChild.dataset;
  if (summons && !document.querySelector(".seated[data-phase=playing]") && isNew(summons)) location.assign(`/r/${summons}`);
}

if (document.querySelector(".seated")) isNew(location.pathname.split("/")[2]);
new MutationObserver(heed).observe(post, { subtree: true, childList: true, attributes: true });
heed();
