/**
 * Keeps one whole version of the site for offline play. Every file that the page names has its
 * hash in its name, so the page alone decides the version, and versions cannot mix.
 */

import { addressOf, hostCompresses, readWhole, request } from "./download.js";

/**
 * Defined by game/site/page.py.
 * @type {{version: string, probe: string, audio: string, files: import("./download.js").Download[]}}
 */
// @ts-expect-error the build declares it ahead of this script
const site = SITE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

const PAGE_PATIENCE_MS = 2000;
const PAGE = `${scope}index.html`;
const HASHED = /-[0-9a-f]{16}\b/;
const UNHASHED = [`${scope}manifest.webmanifest`, `${scope}licenses.txt`];
// Several sites may share an origin, so each cache is named after its scope.
const VERSIONS = `nullroute ${scope} version `;
const CURRENT = VERSIONS + site.version;
const SOUNDS = `nullroute ${scope} sounds`;
/** Fetched by a page of a newer version that cannot be downloaded, just before it reloads. */
const USE_KEPT = `${scope}use-kept-version`;
let useKept = false;

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("message", (event) => event.waitUntil(keepSounds(event.data)));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !url.startsWith(scope)) return;
  if (url === USE_KEPT) {
    useKept = true;
    event.respondWith(new Response(site.version));
  } else if (url === scope || url === PAGE) event.respondWith(newestPage(event.request));
  else if (HASHED.test(url) || UNHASHED.includes(url)) event.respondWith(file(event.request));
});

/** Fails, and leaves the last version in charge, unless every file of this one arrives. */
async function keepThisVersion() {
  const probe = (await kept(site.probe)) ?? (await request(site.probe));
  const html = await (await request(PAGE, "no-cache")).text();
  if (!html.includes(site.version)) throw new Error("the page is of another version");
  const files = await Promise.all(site.files.map((file) => whole(file, hostCompresses(probe))));
  const cache = await caches.open(CURRENT);
  await Promise.all([cache.addAll(UNHASHED), cache.put(site.probe, probe)]);
  await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
  // A new response, because a host may have redirected, and a navigation refuses such a one.
  await cache.put(PAGE, new Response(html, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/**
 * @param {import("./download.js").Download} file
 * @param {boolean} compresses
 */
async function whole(file, compresses) {
  const url = addressOf(file, compresses);
  const response = (await kept(url)) ?? (await request(url));
  await readWhole(response.clone(), file.size);
  return { url, response };
}

/** The version before this one stays, for a page that is still running it. */
async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(VERSIONS) && name !== CURRENT);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
  const sounds = await caches.open(SOUNDS);
  const stale = (await sounds.keys()).filter(({ url }) => !url.startsWith(scope + site.audio));
  await Promise.all(stale.map((sound) => sounds.delete(sound)));
  await worker.clients.claim();
}

/** @param {string[]} urls */
async function keepSounds(urls) {
  const cache = await caches.open(SOUNDS);
  for (const url of urls) {
    if (url.startsWith(scope + site.audio) && !(await cache.match(url))) await cache.add(url);
  }
}

/** @param {string | Request} wanted */
function kept(wanted) {
  return caches.match(wanted, { ignoreVary: true });
}

/** @param {Request} wanted */
async function file(wanted) {
  const copy = await kept(wanted);
  if (!copy) return fetch(wanted);
  if (!HASHED.test(wanted.url)) return fetch(wanted).catch(() => copy);
  // The machine code of the first visit is kept with the browser's own copy, not with this one.
  if (wanted.url.endsWith(".wasm") && wanted.cache !== "reload") {
    const own = await fetch(wanted.url, { cache: "only-if-cached", mode: "same-origin" }).catch(
      () => {},
    );
    if (own?.ok) return own;
  }
  // A retry distrusts every copy, but the host may no longer have what is kept here.
  const known = site.files.find(({ url }) => wanted.url.startsWith(scope + url));
  if (wanted.cache !== "reload" || !known) return copy;
  return readWhole(copy.clone(), known.size).then(
    () => copy,
    () => fetch(wanted),
  );
}

/** @param {Request} wanted */
async function newestPage(wanted) {
  const copy = await caches.match(PAGE, { cacheName: CURRENT });
  const asked = useKept;
  useKept = false;
  if (copy && asked) return copy;
  const fresh = fetch(new Request(wanted, { cache: "no-cache" }));
  if (!copy) return fresh;
  const usable = fresh.then((page) => (page.status < 400 ? page : copy)).catch(() => copy);
  const patience = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS, copy));
  return Promise.race([usable, patience]);
}
