// Keep one whole edition of the book. The build puts EDITION above this line.
//
// A page comes from the network if that answers soon, and from the cache if not. All that a page
// loads has its version in its address, so a page of one edition never gets a part of another.

const root = registration.scope;
const family = `sfbkit ${root} `; // other books on this host have caches too
const current = family + EDITION.id;
const onLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const PATIENCE_MS = 1200;

const isVersioned = (url) => url.href.startsWith(`${root}_live/`) || /^\?(v|digest)=/.test(url.search);

async function download(cache, path) {
  const url = new URL(path, root);
  const kept = isVersioned(url) && (await caches.match(url));
  const options = { cache: isVersioned(url) ? "default" : "no-cache", integrity: EDITION.integrity[path] };
  const response = kept || (await fetch(url, options));
  const body = await response.blob();
  const stale = path.endsWith(".html") && !(await body.text()).includes(EDITION.app);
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
  const outdated = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  // Pages look for this before they say that the book works offline.
  await (await caches.open(current)).put(`${root}${EDITION.app}/complete`, new Response());
  await clients.claim();
  for (const page of await clients.matchAll()) page.postMessage("complete");
}

async function cacheFirst(event, url) {
  const kept = await caches.match(url, { cacheName: current });
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok && EDITION.onRequest.includes(url.href.slice(root.length))) {
    const copy = response.clone();
    event.waitUntil(caches.open(current).then((cache) => cache.put(url, copy)));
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
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(root)) return;
  event.respondWith(isVersioned(url) ? cacheFirst(event, url) : networkFirst(event.request, url));
});
