/**
 * Keeps one whole version of the site for offline play. Every file that the page names has its
 * hash in its name, so the page alone decides the version, and versions cannot mix.
 */

import { addressOf, hostCompresses } from "./download.js";

/**
 * Defined by game/site/page.py.
 * @type {{version: string, probe: string, audio: string, files: import("./download.js").Download[]}}
 */
// @ts-expect-error the bundler puts the value in
const site = SITE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

const PAGE_PATIENCE_MS = 2000;
const PAGE = `${scope}index.html`;
// Several sites may share an origin, so each cache is named after its scope.
const VERSIONS = `nullroute ${scope} version `;
const CURRENT = VERSIONS + site.version;
const SOUNDS = `nullroute ${scope} sounds`;

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("message", (event) => event.waitUntil(keepSounds(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !url.startsWith(scope) || request.cache === "reload") return;
  if (url === scope || url === PAGE) event.respondWith(newestPage(request));
  else if (/-[0-9a-f]{16}\b/.test(url)) event.respondWith(keptOrFetched(url));
  else if (url === `${scope}licenses.txt` || url === `${scope}manifest.webmanifest`) {
    event.respondWith(fetch(request).catch(() => keptOrFetched(url)));
  }
});

/** Fails, and leaves the last version in charge, unless every file of this one arrives. */
async function keepThisVersion() {
  const probe = await keptOrFetched(site.probe);
  const urls = site.files.map((file) => addressOf(file, hostCompresses(probe)));
  const page = await fetch(PAGE, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(site.version)) throw new Error("the page is of another version");
  const files = await Promise.all(urls.map(async (url) => ({ url, body: await whole(url) })));
  const cache = await caches.open(CURRENT);
  await cache.put(site.probe, probe);
  await Promise.all(files.map(({ url, body }) => cache.put(url, body)));
  // A new response, because a host may have redirected, and a navigation refuses such a one.
  await cache.put(PAGE, new Response(html, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/** @param {string} url */
async function whole(url) {
  const response = await (url.includes("-") ? keptOrFetched(url) : fetch(url));
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Response(await response.blob());
}

/** The version before this one stays, for a page that is still running it. */
async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(VERSIONS) && name !== CURRENT);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
  const sounds = await caches.open(SOUNDS);
  const stale = (await sounds.keys()).filter(({ url }) => !url.startsWith(scope + site.audio));
  await Promise.all(stale.map((request) => sounds.delete(request)));
  await worker.clients.claim();
}

/** @param {string[]} urls */
async function keepSounds(urls) {
  const cache = await caches.open(SOUNDS);
  for (const url of urls) {
    if (url.startsWith(scope + site.audio) && !(await cache.match(url))) await cache.add(url);
  }
}

/** @param {string} url */
async function keptOrFetched(url) {
  return (await caches.match(url, { ignoreVary: true })) ?? fetch(url);
}

/** @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(PAGE, { cacheName: CURRENT });
  const fresh = fetch(new Request(request, { cache: "no-cache" }));
  if (!kept) return fresh;
  const usable = fresh.then((page) => (page.status < 400 ? page : kept)).catch(() => kept);
  const patience = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS, kept));
  return Promise.race([usable, patience]);
}
