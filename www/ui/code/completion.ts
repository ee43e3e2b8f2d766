// Completes the names that a program gets from Edgewater. They and their descriptions are read from the source of
// the Python package, so there is no second list to keep.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import source from "../../../python/edgewater/_deployment.py?raw";
import types from "../../../python/edgewater/_types.py?raw";

type SyntaxNode = ReturnType<typeof syntaxTree>["topNode"];

const textOf = (node?: SyntaxNode | null): string => (node ? source.slice(node.from, node.to) : "");

/** The first paragraph of a statement that is only a docstring. */
function docstring(statement?: SyntaxNode | null): string | undefined {
  if (statement?.name !== "ExpressionStatement" || statement.firstChild?.name !== "String") return undefined;
  const [paragraph = ""] = textOf(statement.firstChild).slice(3, -3).split("\n\n");
  return paragraph.replace(/\s+/g, " ").replaceAll("`", "");
}

const docstringIn = (definition: SyntaxNode): string | undefined =>
  docstring(definition.getChild("Body")?.getChild("Statement"));

const statementsIn = (definition: SyntaxNode): SyntaxNode[] =>
  definition.getChild("Body")?.getChildren("Statement") ?? [];

/** A function's parameters without their types, as in `(app, bolt)`. */
function parametersOf(definition: SyntaxNode): string {
  const list = definition.getChild("ParamList")?.getChildren("VariableName") ?? [];
  const names = list.filter((it) => it.prevSibling?.name !== "AssignOp").map(textOf);
  return `(${names.filter((it) => it !== "self").join(", ")})`;
}

/** The methods and the attributes that a statement in a class declares. */
function membersOf(statement: SyntaxNode): Completion[] {
  if (statement.name === "AssignStatement") {
    const label = textOf(statement.firstChild).replace("self.", "");
    const type = textOf(statement.getChild("TypeDef"));
    return [{ label, detail: type, info: docstring(statement.nextSibling) }];
  }
  const definition = statement.getChild("FunctionDefinition") ?? statement;
  if (definition.name !== "FunctionDefinition") return [];
  const label = textOf(definition.getChild("VariableName"));
  if (label === "__init__") return statementsIn(definition).flatMap(membersOf);
  const isProperty = textOf(statement).startsWith("@property");
  return [{ label, detail: isProperty ? "" : parametersOf(definition), info: docstringIn(definition) }];
}

const isPublic = ({ label, info }: Completion): boolean => !label.startsWith("_") && info !== undefined;

/** The package's classes for programs, each with its members. */
export const CLASSES: (Completion & { members: Completion[] })[] = pythonLanguage.parser
  .parse(source)
  .topNode.getChildren("Statement")
  .map((statement) => statement.getChild("ClassDefinition") ?? statement)
  .filter(({ name }) => name === "ClassDefinition")
  .map((definition) => ({
    label: textOf(definition.getChild("VariableName")),
    info: docstringIn(definition),
    members: statementsIn(definition).flatMap(membersOf).filter(isPublic),
  }))
  .filter(isPublic);

const metricsBody = types.split(/^class /m).find((it) => it.startsWith("Metrics(")) ?? "";

/** The keys of what `metrics` and `try_move` return. */
const METRICS: Completion[] = [...metricsBody.matchAll(/^ {4}(\w+): /gm)].map(([, label = ""]) => ({
  label,
}));

/** A key that is being typed after a variable or a call. Attributes, such as `problem.apps`, have other keys. */
const KEY = /((^|[^.\w])[A-Za-z_]\w*|\))\[["']\w*/;

const NOT_CODE = ["String", "FormatString", "Comment"];

export function completeOurNames(context: CompletionContext): CompletionResult | null {
  const { name } = syntaxTree(context.state).resolveInner(context.pos, -1);
  const validFor = /^\w*$/;
  if (name !== "Comment" && context.matchBefore(KEY))
    return { from: context.matchBefore(/\w+/)?.from ?? context.pos, options: METRICS, validFor };
  if (NOT_CODE.includes(name)) return null;
  const access = context.matchBefore(/(\b[A-Za-z_]\w*|[\])])\.\w*/);
  if (!access) {
    const word = context.matchBefore(/\w+/);
    return word || context.explicit ? { from: word?.from ?? context.pos, options: CLASSES, validFor } : null;
  }
  // Types are not inferred. A variable that is named after a class gets its members, and any other gets them all.
  const [receiver = ""] = access.text.split(".");
  const named = CLASSES.filter(({ label }) => label.toLowerCase() === receiver);
  const options = (named.length > 0 ? named : CLASSES).flatMap(({ members }) => members);
  return { from: access.from + receiver.length + 1, options, validFor };
}
