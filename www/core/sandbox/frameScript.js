// The only script of the sandbox's frame. It starts the worker, and hands it the port to the page. It never
// listens to the worker, so no program can make the frame do anything.
self.onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  self.worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  self.worker.postMessage(null, ports);
};
