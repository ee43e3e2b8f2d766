// Keeps one whole release of the page for use without a network, and answers from it first (cache first).
// Each release has a cache of its own. A replaced one stays for as long as a tab may still load a view from it.
// Python is large and few need it, so it is kept only once it is used, in a cache that releases share.

// The build replaces this with the release's hash, the list of its files, and Pyodide's folder and files.
const { version, files, pyodide } = self.RELEASE;
const CACHE_PREFIX = `edgewater ${self.registration.scope} `;
const OWN_CACHE = CACHE_PREFIX + version;
const PYTHON_PREFIX = `edgewater-python ${self.registration.scope} `;
const PYTHON_CACHE = PYTHON_PREFIX + pyodide.folder;
const PYTHON_SIZES = new Map(
  Object.entries(pyodide.sizes).map(([name, size]) => [`${pyodide.folder}/${name}`, size]),
);
const addressOf = (file) => new URL(file, self.registration.scope).href;
/** In a replaced release's cache, this entry lists the tabs that may still load a view from it. */
const OPEN_TABS = addressOf("open-tabs.json");

async function otherCaches() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== OWN_CACHE);
}

async function download(file) {
  // Assets are named by their content, so only the other files could be stale in the browser's cache.
  const response = await fetch(addressOf(file), { cache: file.startsWith("assets/") ? "default" : "reload" });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // Browsers refuse a redirected response as a page, and many hosts redirect `index.html` to `./`.
  return response.redirected ? new Response(response.body, response) : response;
}

async function install() {
  const cache = await caches.open(OWN_CACHE);
  // A host may go back to a release that had been replaced.
  await cache.delete(OPEN_TABS);
  await Promise.all(files.map(async (file) => cache.put(addressOf(file), await download(file))));
}

async function openTabs() {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  return tabs.filter(({ url }) => url.startsWith(self.registration.scope)).map(({ id }) => id);
}

/** Any tab that is open when a release is replaced may be running it, and no tab that opens later is. */
async function markAsReplaced(cacheName) {
  const cache = await caches.open(cacheName);
  if (await cache.match(OPEN_TABS)) return;
  await cache.put(OPEN_TABS, Response.json(await openTabs()));
  // Only its assets are still of use.
  await cache.delete(addressOf("index.html"), { ignoreVary: true });
}

async function activate() {
  const others = await otherCaches();
  // One of the others may be a still newer release, which marks the rest when its turn comes.
  const isNewest = !self.registration.installing && !self.registration.waiting;
  if (isNewest) await Promise.all(others.map(markAsReplaced));
  await self.clients.claim();
}

/** Deletes each replaced release whose tabs have all been closed or reloaded, and with the last one its Python. */
async function deleteUnused() {
  const open = await openTabs();
  for (const cacheName of await otherCaches()) {
    const tabs = await (await caches.match(OPEN_TABS, { cacheName }))?.json();
    if (tabs && !tabs.some((id) => open.includes(id))) await caches.delete(cacheName);
  }
  if ((await otherCaches()).length > 0) return;
  for (const cacheName of await caches.keys())
    if (cacheName.startsWith(PYTHON_PREFIX) && cacheName !== PYTHON_CACHE) await caches.delete(cacheName);
}

/** A file of another size is a host's page of errors, which must not be kept in Python's place. */
async function storePython(file, response) {
  const body = await response.blob();
  if (body.size !== PYTHON_SIZES.get(file)) return;
  await (await caches.open(PYTHON_CACHE)).put(addressOf(file), new Response(body));
}

/** The page reads the response while it is being stored, and so can show the progress. */
async function pythonFile(file, event) {
  const stored = await caches.match(addressOf(file), { cacheName: PYTHON_CACHE });
  if (stored) return stored;
  const response = await fetch(addressOf(file));
  event.waitUntil(storePython(file, response.clone()));
  return response;
}

/** A file that this release lacks may belong to a replaced one, which an open tab is still running. */
async function respond(request, file) {
  const own = await caches.match(addressOf(file), { cacheName: OWN_CACHE, ignoreVary: true });
  return own ?? (await caches.match(addressOf(file), { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
  if (event.data === "delete unused") event.waitUntil(deleteUnused());
  if (event.data === "keep Python")
    event.waitUntil(Promise.all([...PYTHON_SIZES.keys()].map((file) => pythonFile(file, event))));
});
self.addEventListener("fetch", (event) => {
  const [path] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !path.startsWith(self.registration.scope)) return;
  const file = path.slice(self.registration.scope.length) || "index.html";
  if (PYTHON_SIZES.has(file)) event.respondWith(pythonFile(file, event));
  else if (files.includes(file) || /^(assets|pyodide-[^/]+)\//.test(file))
    event.respondWith(respond(event.request, file));
});
