// Keep one whole edition of the book. The build puts EDITION above this line.
//
// A page comes from the network if that answers soon, and from the cache if not. All that a page
// loads has its version in its address, so a page of one edition never gets a part of another.

const root = registration.scope;
const family = `sfbkit ${root} `; // other books on this host have caches too
const current = family + EDITION.id;
const onLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const LEFTOVERS = `${root}_live/leftovers`;
const PATIENCE_MS = 1200;

const isVersioned = (url) => url.href.startsWith(`${root}_live/`) || /^\?(v|digest)=/.test(url.search);

async function download(cache, path) {
  const url = new URL(path, root);
  const kept = isVersioned(url) && (await caches.match(url));
  const options = { cache: isVersioned(url) ? "default" : "no-cache", integrity: EDITION.integrity[path] };
  const response = kept || (await fetch(url, options));
  const body = await response.blob();
  const stale = EDITION.pages.includes(path) && !(await body.text()).includes(EDITION.app);
  if (!response.ok || stale) throw new Error(`${path} is missing, or is from another edition`);
  // A new Response, as one that was redirected cannot answer a navigation.
  await cache.put(url, new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
}

async function install() {
  const cache = await caches.open(current);
  await Promise.all(EDITION.files.map((path) => download(cache, path)));
  for (const path of EDITION.onRequest) {
    const kept = await caches.match(root + path);
    if (kept) await cache.put(root + path, kept);
  }
  await skipWaiting();
}

async function activate() {
  const cache = await caches.open(current);
  const outdated = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  await cache.put(LEFTOVERS, new Response(JSON.stringify({ outdated, tabs: await openTabs() })));
  // Pages look for this before they say that the book works offline.
  await cache.put(`${root}${EDITION.app}/complete`, new Response(""));
  await clients.claim();
  // Not awaited, as pages' requests are held back until this function ends.
  Promise.allSettled(EDITION.onRequest.map((path) => keepIfUsed(cache, root + path)));
  for (const page of await clients.matchAll()) page.postMessage("complete");
}

// What a reader imported on a first visit, before this worker was there to see it, is in the browser's own cache.
async function keepIfUsed(cache, url) {
  if (await cache.match(url)) return;
  const response = await fetch(url, { cache: "only-if-cached", mode: "same-origin" });
  if (response.ok) await cache.put(url, response);
}

async function openTabs() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  return tabs.filter(({ url }) => url.startsWith(root)).map(({ id }) => id);
}

// A tab may need its own edition's files at any time, so they stay until all such tabs have gone.
async function dropOldEditions() {
  const cache = await caches.open(current);
  const { outdated, tabs } = (await (await cache.match(LEFTOVERS))?.json()) ?? {};
  if (!tabs || (await openTabs()).some((id) => tabs.includes(id)) || registration.installing) return;
  await Promise.all([...outdated.map((name) => caches.delete(name)), cache.delete(LEFTOVERS)]);
}

async function cacheFirst(request, url) {
  const kept = await caches.match(url);
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && EDITION.onRequest.includes(url.href.slice(root.length))) {
    await (await caches.open(current)).put(url, response.clone()).catch(() => {}); // it may be full
  }
  return response;
}

async function networkFirst(request, url) {
  const path = url.origin + url.pathname;
  const options = { cacheName: current, ignoreSearch: true };
  const kept =
    (await caches.match(path.endsWith("/") ? `${path}index.html` : path, options)) ??
    (await caches.match(`${path}.html`, options));
  if (!kept) return fetch(request);
  const fresh = fetch(url, { cache: "no-cache", redirect: request.redirect }).then(
    (response) => (response.status < 500 || onLoopback ? response : kept),
    () => kept,
  );
  // An author's own server may be rebuilding the page, which is worth any wait.
  if (onLoopback) return fresh;
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(dropOldEditions()));
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(root)) return;
  event.respondWith(isVersioned(url) ? cacheFirst(event.request, url) : networkFirst(event.request, url));
});
