// On every page: have the service worker keep the whole book, and say when it has.

const root = new URL("../..", document.currentScript.src);
const app = new URL(".", document.currentScript.src).href;
const needs = document.currentScript.dataset.needs?.split(" ") ?? [];
const QUIET_MS = 1500; // the first answers come first
const WORDS = { saving: "Saving for offline use…", ready: "Works offline", failed: "Not saved for offline use" };

function say(state) {
  document.documentElement.dataset.offline = state;
  document.getElementById("offline-status").textContent = WORDS[state];
}

// What this page needs beyond the kept book, or null if its edition is not kept.
async function missing() {
  const { shipped } = JSON.parse(document.getElementById("live-page")?.textContent ?? "{}");
  const own = Object.values(shipped?.files ?? {}).flatMap(({ url }) => (url ? `${root}_live/${url}` : []));
  for (const url of [`${app}complete`, ...own]) if (!(await caches.match(url))) return null;
  const urls = needs.map((path) => new URL(path, root));
  const kept = await Promise.all(urls.map((url) => caches.match(url)));
  return urls.filter((_, at) => !kept[at]);
}

async function sayIfKept(otherwise) {
  if ((await missing())?.length === 0) say("ready");
  else if (otherwise) say(otherwise);
}

async function keepTheRest() {
  const urls = await missing();
  if (!urls) return;
  await sayIfKept("saving");
  await Promise.allSettled(urls.map(async (url) => (await fetch(url)).blob())); // the service worker keeps them
  await sayIfKept("failed");
}

async function keepOffline() {
  try {
    await sayIfKept();
    navigator.serviceWorker.addEventListener("message", keepTheRest);
    await pythonSettled();
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    navigator.serviceWorker.controller?.postMessage("tidy");
    await keepTheRest();
    const registration = await navigator.serviceWorker.register(new URL("service-worker.js", root));
    const watch = () => {
      const worker = registration.installing;
      if (!worker) return;
      say("saving");
      worker.onstatechange = () => worker.state === "redundant" && sayIfKept("failed");
    };
    registration.onupdatefound = watch;
    watch();
    if (registration.active) await registration.update();
  } catch {
    // No HTTPS, a private window, or no network.
    if (document.documentElement.dataset.offline !== "ready") say("failed");
  }
}

function pythonSettled() {
  return new Promise((resolve) => {
    const check = () => document.documentElement.dataset.python !== "loading" && resolve();
    addEventListener("live-python", check);
    check();
  });
}

addEventListener("load", keepOffline);
