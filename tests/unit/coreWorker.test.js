// How a session gets on when its thread ends while a call waits for a program. Scripted threads stand in for
// the Web Workers, and a promise for the sandbox.
import { beforeEach, expect, test, vi } from "vitest";
import { smallScenario } from "./support/tab.js";

const { threads, sandbox } = vi.hoisted(() => ({ threads: [], sandbox: {} }));
vi.mock("../../www/core/worker?worker&inline", () => ({
  default: class {
    messages = [];
    terminate = vi.fn();
    constructor() {
      threads.push(this);
    }
    postMessage(message) {
      this.messages.push(message);
    }
  },
}));
vi.mock("../../www/core/modules", () => ({ compiledModule: async () => "compiled" }));
vi.mock("../../www/core/programRuns", () => ({
  answerRuns: () => new Promise((resolve) => Object.assign(sandbox, { answer: resolve })),
}));

beforeEach(() => {
  threads.length = 0;
  sandbox.answer = undefined;
});

/** Waits until a thread has been sent a message. */
const sent = (thread, message) => vi.waitUntil(() => threads[thread]?.messages[message]);
const post = (thread, data) => threads[thread].onmessage({ data });

const ENDINGS = {
  crashes: () => post(0, { crash: "unreachable" }),
  "is interrupted": (worker, controller) => {
    controller.abort();
    worker.interruptAfter(0);
    vi.runAllTimers();
  },
};

test.each(Object.keys(ENDINGS))("a call that waits for a program outlives a thread that %s", async (how) => {
  const { CoreWorker } = await import("../../www/core/CoreWorker");
  const worker = new CoreWorker();
  const setting = { scenario: smallScenario(), what_if: {} };
  const onShare = vi.fn();
  const waiting = worker.call("place", "program:mine", { setting, onShare });
  await sent(0, 0);
  post(0, { wanted: "[]", opened: "{}", memoryBytes: 0 });
  await vi.waitUntil(() => sandbox.answer);

  const controller = new AbortController();
  const other = worker.call("place", "da", { setting, signal: controller.signal });
  expect((await sent(0, 1)).setting).toBeUndefined();
  ENDINGS[how](worker, controller);
  await expect(other).rejects.toThrow();
  expect(threads[0].terminate).toHaveBeenCalledOnce();

  // The new thread knows nothing, so it gets the module, the whole scenario and the answers.
  sandbox.answer("the answers");
  const repeated = await sent(1, 0);
  expect(repeated).toMatchObject({
    request: '"program:mine"',
    answers: "the answers",
    wasm: { name: "full" },
  });
  expect(JSON.parse(repeated.setting)).toEqual(setting);
  post(1, 0.5);
  post(1, { reply: '"placed"', opened: "{}", memoryBytes: 0 });
  expect(await waiting).toBe("placed");
  expect(onShare).toHaveBeenCalledExactlyOnceWith(0.5);
});
