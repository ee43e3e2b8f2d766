// Runs a script where it can reach neither the network nor the page: in a worker of a sandboxed frame. The
// frame's opaque origin has no storage, and the worker inherits the frame's content security policy. A worker,
// unlike a frame, cannot navigate or use WebRTC, which no policy would stop.
import frameScript from "./frameScript.js?raw";

/** The frame inherits the page's policy as well, so www/build/config.js has to allow what this does. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";

export interface Frame {
  /** The worker gets the other end with its first message. */
  port: MessagePort;
  /** Ends the worker, even in the middle of a loop. */
  close(): void;
}

export function openFrame(workerScript: string): Frame {
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`;
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(workerScript, "*", [port2]), {
    once: true,
  });
  document.body.append(frame);
  return {
    port: port1,
    close() {
      port1.close();
      frame.remove();
    },
  };
}
