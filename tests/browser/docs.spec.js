// Runs the commands and examples in the README and the docs, and follows their links.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { BINARY_FOLDER, edgewater } from "./support/binary.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs", { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (path) => readFileSync(path, "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map((it) => it[1]);

/** The files that the commands name. Where a page shows such a file, that one is used. */
function layOutFiles(folder) {
  const scenario = {
    ...JSON.parse(blocks("docs/reference/scenario.md", "json")[0]),
    ...JSON.parse(`{${blocks("docs/reference/rules.md", "json")[0]}}`),
  };
  const written = {
    "scenario.json": JSON.stringify(scenario),
    "placement.json": "{}",
    "solution.json": "{}",
    "trace.csv": "time,factor\n0:00,0.5\n8:30,2",
    "links.csv": "Start,End,Ping\nLeeds,York,400",
    "network.csv": "from,to,latency\nLeeds,York,2",
    "sites.csv": "name,lat,lon,cores\nLeeds,53.8,-1.5,8\nYork,54,-1.1,4",
    "thin-links.json": blocks("docs/reference/sweep-file.md", "json")[0].replace('"front:knee"', '"efda"'),
    "big.json": '{"version": 1, "vary": [{"parameter": "apps", "values": [5]}]}',
    "runs.csv": "operator,replicas,delay_ms,time_s\nparse,1,0,90\nparse,2,5,50\nparse,4,30,33\nscore,1,0,40",
    "topology.yaml":
      "spouts: [{id: in}]\nbolts: [{id: work, parallelism: 2}]\nstreams: [{from: in, to: work}]",
  };
  const copied = {
    "network.json": "tests/cases/paper-size.json",
    "network.graphml": "tests/files/backbone.graphml",
    "Abilene.graphml": "tests/files/backbone.graphml",
    "exercise.json": "tests/frozen/exercise-v1.json",
    "hand-ins/one.json": "tests/frozen/hand-in-v1.json",
    "computing.json": "tests/flink-answers/computing.json",
    "taskmanagers.json": "tests/flink-answers/taskmanagers.json",
    "computing-vertices.jsonl": "tests/flink-answers/computing-vertices.jsonl",
    "links.txt": "tests/frozen/hand-in-v1.txt",
    "report.txt": "tests/frozen/scorm-record-1.txt",
  };
  mkdirSync(join(folder, "hand-ins"), { recursive: true });
  for (const [name, text] of Object.entries(written)) writeFileSync(join(folder, name), text);
  for (const [name, source] of Object.entries(copied)) copyFileSync(source, join(folder, name));
}

/** Sweeps and searches are cut short, a job array becomes a loop, and a stand-in for a link becomes a link. */
function runnable(command) {
  const sweep = { version: 1, vary: [{ parameter: "apps", values: [5] }] };
  const document = { version: 1, scenario: { version: 1, sites: [] }, view: {}, attachments: { sweep } };
  const line = command
    .replace(/edgewater sweep (?!--merge)/, "$&--runs 2 ")
    .replace("edgewater front ", "$&--budget 20000 ")
    .replace("https://…/#…", () => edgewater(["link", "-"], JSON.stringify(document)).trim());
  return line.includes("$SLURM_ARRAY_TASK_ID")
    ? `for SLURM_ARRAY_TASK_ID in $(seq 50); do ${line}; done`
    : line;
}

for (const page of PAGES) {
  const lines = [
    ...blocks(page, "sh").join("\n").split("\n"),
    ...(read(page).match(/^ {4}edgewater .*/gm) ?? []),
  ];
  const commands = lines.filter((line) => /(^|\| |do )edgewater /.test(line.trim()));
  if (commands.length === 0) continue;
  test(`the commands in ${page} run`, () => {
    const cwd = test.info().outputDir;
    layOutFiles(cwd);
    const env = { ...process.env, PATH: BINARY_FOLDER + delimiter + process.env.PATH };
    for (const command of commands) {
      expect(
        () =>
          execFileSync("bash", ["-eo", "pipefail", "-c", runnable(command)], {
            cwd,
            env,
            stdio: "pipe",
            maxBuffer: 1 << 26,
          }),
        command,
      ).not.toThrow();
    }
  });
}

test("every link in the docs leads to a file, and to a heading in it", () => {
  const anchors = (page) =>
    (read(page).match(/^#+ .*/gm) ?? []).map((it) =>
      it
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...PAGES, "tests/cases/README.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => [
      file ? join(dirname(page), file) : page,
      anchor,
    ]),
  );
  expect(links.length).toBeGreaterThan(30);
  expect(
    links.filter(([file, anchor]) => !existsSync(file) || (anchor && !anchors(file).includes(anchor))),
  ).toEqual([]);
});

test("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});
