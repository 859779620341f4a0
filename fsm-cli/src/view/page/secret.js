// The secret comes in the address's fragment. It is kept for this tab, since a cookie would go to every port.

const KEY = "fsm-secret";
let secret = "";

function adopt() {
  const given = location.hash.slice(1);
  secret = given;
  try {
    if (given) sessionStorage.setItem(KEY, given);
    secret = sessionStorage.getItem(KEY) ?? "";
    // Out of screenshots and bookmarks.
    history.replaceState(null, "", location.pathname);
  } catch {
    // With storage blocked it stays in the address, so that a reload still works.
  }
}

adopt();
// Another address on the same port is another run, and a browser does not load the page again for it.
addEventListener("hashchange", () => {
  adopt();
  location.reload();
});

/** A header takes only ASCII, and a mistyped address may hold anything. */
export const secretHeader = () => ({ [KEY]: encodeURIComponent(secret) });
