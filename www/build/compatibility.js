// Fails the build if the bundle, with its dependencies, uses something that the oldest supported browsers lack.
// Vite rewrites newer syntax for them, but adds no missing function or CSS property. So this looks up each name
// in the bundle in MDN's compatibility data. It goes by names alone, and passes one that any old feature has too.
import { createRequire } from "node:module";
import { parseAst } from "vite";

const { api, css, javascript, webassembly } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Newer features that the bundle may name, because it works without them. */
const OPTIONAL = new Set([
  // wasm-bindgen and Floating UI test for these first.
  "Symbol.dispose",
  ".currentCSSZoom",
  // React uses these for view transitions, which the page has none of, or tests for them first.
  ".startViewTransition",
  ".skipTransition",
  "navigation",
  ".canIntercept",
  ".currentEntry",
  ".fromElement",
  // Copying falls back on `writeText`.
  "ClipboardItem",
  // These only refine the looks.
  "font-family: ui-monospace",
  "scrollbar-width:",
  "scrollbar-width: thin",
]);

/** The same for the chunk that holds CodeMirror, and for no other. */
const OPTIONAL_IN_EDITOR = new Set([
  // CodeMirror tests for these first.
  ".getComposedRanges",
  "requestIdleCallback",
  "cancelIdleCallback",
  ".timeRemaining",
  ".isInputPending",
  // It uses these only where there is an `EditContext`.
  ".EditContext",
  ".updateRangeStart",
  ".updateRangeEnd",
  ".rangeStart",
  ".rangeEnd",
  ".updateCharacterBounds",
  ".updateSelectionBounds",
  ".updateText",
  ".getTextFormats",
  ".underlineStyle",
  ".underlineThickness",
  // It reads this only of a touch event, which Safari has wherever there is a touch screen.
  ".targetTouches",
  // This is the old property of an element's style, which MDN's data has only as `margin-right`.
  ".marginRight",
]);

const holdsEditor = ({ moduleIds = [] }) => moduleIds.some((id) => id.includes("/@codemirror/"));

/** The features directly under a node of MDN's data, each with its name as it is written in code. */
const featuresOf = (node = {}) =>
  Object.entries(node)
    .filter(([key]) => key !== "__compat")
    .map(([key, feature]) => [key.replace(/_static$/, ""), feature]);

const descendantsOf = (node) => featuresOf(node).flatMap((entry) => [entry, ...descendantsOf(entry[1])]);

/** Every feature, under each of the spellings that `namesInScripts` and `namesInStyles` give. */
function* spellings() {
  const { builtins } = javascript;
  for (const [owner, feature] of [api, builtins, builtins.Intl, webassembly.api].flatMap((it) =>
    featuresOf(it),
  )) {
    yield [owner, feature];
    for (const [name, member] of featuresOf(feature)) {
      yield [`${owner}.${name}`, member];
      yield [`.${name}`, member];
      if (owner === "Window") yield [name, member];
    }
    // A global is also a member of `window`.
    yield [`.${owner}`, feature];
  }
  for (const [property, feature] of featuresOf(css.properties)) {
    yield [`${property}:`, feature];
    for (const [value, it] of featuresOf(feature)) yield [`${property}: ${value}`, it];
  }
  for (const [name, feature] of featuresOf(css.selectors)) yield [`:${name}`, feature];
  for (const [name, feature] of featuresOf(css["at-rules"])) yield [`@${name}`, feature];
  for (const [name, feature] of descendantsOf(css.types)) yield [`${name}()`, feature];
}

function hasFeature([browser, version], feature) {
  const statements = [feature.__compat?.support[browser] ?? []].flat();
  return statements.some(({ version_added: added, version_removed: removed, flags, alternative_name }) => {
    const since = Number.parseFloat(String(added).replace("≤", ""));
    return !flags && !alternative_name && since <= version && !(Number.parseFloat(removed) <= version);
  });
}

/** For each name, the browsers that have no feature of that name. */
function missingByName(browsers) {
  const missing = new Map();
  for (const [name, feature] of spellings()) {
    const lacking = (missing.get(name) ?? Object.entries(browsers)).filter((it) => !hasFeature(it, feature));
    missing.set(name, lacking);
  }
  return missing;
}

function visit(node, onNode) {
  if (node.type) onNode(node);
  for (const child of Object.values(node)) if (child instanceof Object) visit(child, onNode);
}

/** Globals, their static members, and the methods that scripts call without defining them. */
function namesInScripts(scripts) {
  const used = new Set();
  const defined = new Set();
  // A call such as `element.method?.()` works without the method.
  const guarded = new Set();
  const onNode = (node) => {
    const { type, key, left, object, property, computed, callee, optional } = node;
    if (key?.name) defined.add(`.${key.name}`);
    if (type === "AssignmentExpression" && left.property) defined.add(`.${left.property.name}`);
    if (callee?.type === "Identifier") used.add(callee.name);
    if (callee?.property && optional) guarded.add(callee);
    else if (callee?.property && !callee.computed) used.add(`.${callee.property.name}`);
    if (type !== "MemberExpression" || computed || guarded.has(node)) return;
    if (object.type === "Identifier") used.add(object.name).add(`${object.name}.${property.name}`);
    // A property of one plain word is more likely a field of the page's own data.
    if (/[A-Z]/.test(property.name)) used.add(`.${property.name}`);
  };
  for (const script of scripts) visit(parseAst(script), onNode);
  return [...used].filter((name) => !defined.has(name));
}

/** The properties, keywords, pseudo-classes, at-rules and functions that a style sheet uses. */
function namesInStyles(styles) {
  const declarations = [...styles.matchAll(/[{;]\s*([a-z-]+):\s*([a-z-]*)[^{};]*(?=[;}])/g)];
  const selectors = styles.match(/[^{};]+(?=\{)/g)?.join(" ") ?? "";
  return [
    ...declarations.flatMap(([, property, value]) => [`${property}:`, `${property}: ${value}`]),
    ...(selectors.match(/[:@][a-z][a-z-]*/g) ?? []),
    ...(styles.match(/[a-z-]+(?=\()/g) ?? []).map((name) => `${name}()`),
  ];
}

/** A Vite plugin. `browsers` gives the oldest version of each, under its name in MDN's data. */
export function compatibility(browsers) {
  const missing = missingByName(browsers);
  return {
    name: "compatibility",
    enforce: "post",
    generateBundle(_, bundle) {
      const files = Object.values(bundle);
      const namesIn = (chunks) => namesInScripts(chunks.flatMap(({ code }) => code ?? []));
      const styles = files.filter(({ fileName }) => fileName.endsWith(".css")).map(({ source }) => source);
      const used = new Set([
        ...namesIn(files.filter((it) => !holdsEditor(it))),
        ...namesIn(files.filter(holdsEditor)).filter((name) => !OPTIONAL_IN_EDITOR.has(name)),
        ...namesInStyles(styles.join("\n")),
      ]);
      const problems = [];
      for (const name of used) {
        const lacking = (missing.get(name) ?? []).map(([browser, version]) => `${browser} ${version}`);
        if (lacking.length > 0 && !OPTIONAL.has(name))
          problems.push(`${name} is not in ${lacking.join(", ")}`);
      }
      if (problems.length > 0)
        this.error(`The oldest supported browsers lack these:\n${problems.join("\n")}`);
    },
  };
}
