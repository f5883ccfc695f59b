/** Added by `nullroute serve --watch`: reloads the page when the site has been built again. */

const POLL_MS = 300;
const { version } = JSON.parse(document.getElementById("site")?.textContent ?? "");

async function poll() {
  // This file names the version too, and no service worker ever answers for it.
  const text = await fetch("service-worker.js")
    .then((response) => response.text())
    .catch(() => version);
  if (text.includes(version)) setTimeout(poll, POLL_MS);
  else location.reload();
}

void poll();

export {};
