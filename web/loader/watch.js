/** Added by `nullroute serve --watch`: reloads the page when the site has been built again. */

const POLL_MS = 300;
const { version } = JSON.parse(document.getElementById("site")?.textContent ?? "");

async function poll() {
  const page = await fetch("index.html")
    .then((response) => response.text())
    .catch(() => version);
  if (page.includes(version)) setTimeout(poll, POLL_MS);
  else location.reload();
}

void poll();

export {};
