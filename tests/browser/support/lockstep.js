// Takes the timing out of the page, so that a seed gives the same run of random actions on any machine.
// The page's clock stands still, and its workers' replies are held back, until the test lets them on.
import { readdirSync } from "node:fs";

/** How far the page's clock moves before each delivery of replies. */
const TICK_MS = 200;

/** Runs in the page, before its own scripts and before its clock is replaced. */
function instrument() {
  const nextFrame = requestAnimationFrame.bind(window);
  const unfinished = new Set();
  const replies = [];
  let hasChanged = false;
  const untilFinished = (target, events) => {
    unfinished.add(target);
    for (const event of events) target.addEventListener(event, () => unfinished.delete(target));
    return target;
  };
  new MutationObserver((changes) => {
    hasChanged = true;
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (node.rel === "stylesheet" && !node.sheet) untilFinished(node, ["load", "error"]);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  let state = 1;
  Math.random = () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
  // Only the core asks for single seeds. The ids of drafts must stay unique across reloads.
  const getRandomValues = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) =>
    array.byteLength > 4 ? getRandomValues(array) : array.fill(Math.floor(Math.random() * 256));

  for (const [owner, name] of [
    [window, "fetch"],
    [Response.prototype, "arrayBuffer"],
    [Response.prototype, "text"],
    [Blob.prototype, "arrayBuffer"],
    [WebAssembly, "compile"],
  ]) {
    const original = owner[name];
    owner[name] = function (...parameters) {
      const promise = original.apply(this, parameters);
      unfinished.add(promise);
      return promise.finally(() => unfinished.delete(promise));
    };
  }
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...parameters) {
    return untilFinished(transaction.apply(this, parameters), ["complete", "abort"]);
  };
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...parameters) {
    return untilFinished(open.apply(this, parameters), ["success", "error"]);
  };

  window.Worker = class extends Worker {
    #awaited = [];

    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", (event) => {
        const reply = event.isTrusted && this.#awaited.shift();
        if (!reply || !window.lockstep.isOn) return void unfinished.delete(reply);
        event.stopImmediatePropagation();
        reply.deliver = () => this.dispatchEvent(new MessageEvent("message", { data: event.data }));
        unfinished.delete(reply);
      });
    }

    postMessage(...parameters) {
      const reply = { worker: this };
      this.#awaited.push(reply);
      replies.push(reply);
      unfinished.add(reply);
      super.postMessage(...parameters);
    }

    terminate() {
      for (const reply of replies.filter(({ worker }) => worker === this)) {
        reply.deliver = undefined;
        unfinished.delete(reply);
      }
      super.terminate();
    }
  };

  window.lockstep = {
    isOn: false,
    /** Waits for a frame in which nothing was drawn, stored or computed. */
    async rest() {
      do {
        hasChanged = false;
        await new Promise(nextFrame);
        // React renders in tasks of its own, which may take several before the document changes.
        for (let task = 0; task < 4; task++) await scheduler.postTask(() => {}, { priority: "background" });
      } while (hasChanged || unfinished.size > 0);
    },
    /** In the order of their requests. */
    deliver() {
      for (const reply of replies.splice(0)) {
        if (unfinished.has(reply)) replies.push(reply);
        else reply.deliver?.();
      }
    },
  };
}

/** Call it before the page is opened. The page runs freely until `start`, and again after `stop`. */
export async function lockstep(page) {
  await page.addInitScript(instrument);
  await page.clock.install();

  const rest = () => page.evaluate(() => window.lockstep.rest());
  const turn = (isOn) => page.evaluate((isOn) => void Object.assign(window.lockstep, { isOn }), isOn);
  return {
    async start() {
      // Nothing tells when a script that loads on demand has been compiled, so all are loaded now.
      const scripts = readdirSync("dist/assets").filter((name) => name.endsWith(".js"));
      await page.evaluate(async (names) => {
        await Promise.all(names.map((name) => import(`./assets/${name}`)));
      }, scripts);
      await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
      await rest();
      await turn(true);
    },
    /** Delivers one reply from each worker. Longer work goes on during the next steps. */
    async step() {
      await rest();
      await page.clock.fastForward(TICK_MS);
      await page.evaluate(() => window.lockstep.rest().then(window.lockstep.deliver));
      await rest();
    },
    async stop() {
      await turn(false);
      await page.evaluate(() => window.lockstep.deliver());
      await page.clock.resume();
    },
  };
}
