// A Vite plugin that lets the bundler drop the parts of React Flow that the page does not use, such as its
// minimap. The package is one file, in which naming a component or wrapping it in `memo` counts as a side effect.

const DISPLAY_NAME = /(?<=[;}])[\w$]+\.displayName=`\w+`;/g;

/**
 * The page never animates a viewport, so React Flow gets this in place of d3's transitions and interpolators.
 * All that d3-zoom then does with them is to interrupt a transition that is not there.
 */
const NO_ANIMATION = `
import { selection } from "d3-selection";
selection.prototype.interrupt = function () { return this; };
selection.prototype.transition = () => { throw new Error("See www/build/trimReactFlow.js."); };
export const interrupt = () => {};
export const interpolate = undefined;
export const interpolateZoom = undefined;`;
const NO_ANIMATION_ID = "\0no-animation";

export const trimReactFlow = {
  name: "trim-react-flow",
  resolveId: {
    order: "pre",
    filter: { id: /^d3-(transition|interpolate)$/ },
    handler: () => NO_ANIMATION_ID,
  },
  load: (id) => (id === NO_ANIMATION_ID ? NO_ANIMATION : undefined),
  transform: {
    filter: { id: /@xyflow\/react\/dist\/index\.js$/ },
    handler(code) {
      const memo = code.match(/\bmemo as (\w+)/)?.[1];
      if (!memo) this.error("React Flow is no longer packaged as www/build/trimReactFlow.js expects.");
      return (
        code
          .replace(DISPLAY_NAME, "")
          .replaceAll(`=${memo}(`, `=/* @__PURE__ */ ${memo}(`)
          // This package only stands in for what React has had since version 19.
          .replace('"react-compiler-runtime"', '"react/compiler-runtime"')
      );
    },
  },
};
