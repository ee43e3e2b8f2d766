// Reaches the sandbox of the built page directly. Each helper takes a page of Playwright or of Puppeteer.
import { readdirSync } from "node:fs";

/** Runs in the page. It lets a test watch the sandbox's output and clock, and replace its worker's script. */
async function install(chunk) {
  window.sandbox = { ...(await import(new URL(chunk, location.href).href)), timers: new Map() };
  const { sandbox, MessageChannel, setInterval, clearInterval } = window;
  window.MessageChannel = function watched() {
    const channel = new MessageChannel();
    channel.port1.addEventListener("message", ({ data }) => data === "waiting\n" && sandbox.onWaiting?.());
    return channel;
  };
  window.setInterval = (tick, delay) => {
    const id = setInterval(tick, delay);
    sandbox.timers.set(id, tick);
    return id;
  };
  window.clearInterval = (id) => {
    sandbox.timers.delete(id);
    clearInterval(id);
  };
  const { get } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "contentWindow");
  Object.defineProperty(HTMLIFrameElement.prototype, "contentWindow", {
    get() {
      return {
        postMessage: (script, ...rest) => get.call(this).postMessage(sandbox.script ?? script, ...rest),
      };
    },
  });
}

export const reachSandbox = (page) =>
  page.evaluate(
    install,
    `assets/${readdirSync("dist/assets").find((name) => name.startsWith("runProgram-"))}`,
  );

/** `whenWaiting` says what happens once the program prints "waiting": an `abort`, or `a minute passes`. */
export const run = (page, request, whenWaiting) =>
  page.evaluate(
    ([request, whenWaiting]) => {
      const stopping = new AbortController();
      const passMinute = () => {
        for (let second = 0; second < 60; second++) for (const tick of sandbox.timers.values()) tick();
      };
      sandbox.onWaiting = () => setTimeout(whenWaiting === "abort" ? () => stopping.abort() : passMinute);
      return sandbox.runProgram(request, stopping.signal).catch(({ name, message }) => ({ name, message }));
    },
    [request, whenWaiting],
  );

let scriptsRun = 0;

/**
 * Runs `act(port, argument)` in the place of a program, with all of the worker's JavaScript at hand. No Python
 * starts, so a page on which this comes first cannot run real programs.
 */
export async function runAsWorker(page, act, argument) {
  const script = `onmessage = ({ ports: [port] }) => {
    port.onmessage = ({ data }) => data.files ? port.postMessage({}) : (${act})(port, ${JSON.stringify(argument)});
  };`;
  await page.evaluate((text) => Object.assign(sandbox, { script: text }).script, script);
  return run(page, { source: `# ${++scriptsRun}`, scenario: "{}" });
}
