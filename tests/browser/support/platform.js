// A course platform on this computer. It serves a SCORM package under scorm-again, which is an independent runtime
// of the standard, and stores what that commits.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { inflateRawSync } from "node:zlib";
import { host } from "./host.js";

const RUNTIME = readFileSync("node_modules/scorm-again/dist/scorm12.min.js");
const LOCAL_FILE_HEADER = 0x04034b50;

/** The files of a zip archive, by name. */
export function unzip(archive) {
  const files = new Map();
  let at = 0;
  while (archive.readUInt32LE(at) === LOCAL_FILE_HEADER) {
    const nameEnd = at + 30 + archive.readUInt16LE(at + 26);
    const start = nameEnd + archive.readUInt16LE(at + 28);
    const end = start + archive.readUInt32LE(at + 18);
    files.set(archive.toString("utf8", at + 30, nameEnd), inflateRawSync(archive.subarray(start, end)));
    at = end;
  }
  return files;
}

/** This runs in the platform's page. */
function startRuntime(commitUrl, values) {
  const sent = {};
  window.API = new window.Scorm12API({
    lmsCommitUrl: commitUrl,
    dataCommitFormat: "flattened",
    logLevel: 5,
    // As Moodle does, it sends a value only once, even if that request fails.
    requestHandler(all) {
      const changed = Object.fromEntries(Object.entries(all).filter(([name, value]) => sent[name] !== value));
      Object.assign(sent, all);
      return changed;
    },
  });
  window.API.loadFromFlattenedJSON(values);
  window.refused = [];
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const call = window.API[name];
    window.API[name] = (...parameters) => {
      const answer = call.apply(window.API, parameters);
      if (window.API.LMSGetLastError() !== "0") window.refused.push([name, ...parameters].join(" "));
      return answer;
    };
  }
}

/** What a platform gives back in a later session. The other elements can only be written. */
const READABLE = ["cmi.suspend_data", "cmi.core.lesson_status", "cmi.core.score.raw"];

export async function startPlatform(files) {
  const stored = new Map();
  const platform = {
    /** While this is set, every commit fails. */
    isDown: false,
    requests: [],
    /** The stored values of a student for one of the package's content objects. */
    valuesOf: (student, sco = "index.html") => stored.get(`${student} ${sco}`) ?? {},
    /** Without `framed`, the page only offers the runtime. */
    launch: (student, { sco = "index.html", mode = "normal", framed = true } = {}) =>
      `${platform.url}play?${new URLSearchParams({ student, sco, mode, framed })}`,
    /** A table of every student's responses, as a platform's report has it. */
    report: () =>
      [...stored]
        .map(([row, values]) => {
          const responses = Object.keys(values).filter((it) => it.endsWith("student_response"));
          return [row, values["cmi.core.score.raw"], ...responses.map((it) => values[it])].join("\t");
        })
        .join("\n"),
  };
  function player({ student, sco, mode, framed }, search) {
    const earlier = Object.entries(platform.valuesOf(student, sco));
    const values = {
      ...Object.fromEntries(earlier.filter(([name]) => READABLE.includes(name))),
      "cmi.core.student_id": student,
      "cmi.core.lesson_mode": mode,
      "cmi.core.credit": mode === "normal" ? "credit" : "no-credit",
    };
    const frame = `<iframe src="package/${sco}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`;
    return `<!doctype html><link rel="icon" href="data:,"><script>${RUNTIME}</script>
      <script>(${startRuntime})("/commit${search}", ${JSON.stringify(values)})</script>${framed === "true" ? frame : ""}`;
  }
  const server = await host(async (request, response) => {
    const { pathname, search, searchParams } = new URL(request.url, platform.url);
    const query = Object.fromEntries(searchParams);
    platform.requests.push(pathname);
    if (pathname === "/commit") {
      const values = await json(request).catch(() => undefined);
      if (platform.isDown || !values) return response.writeHead(503).end('{"result":false}');
      stored.set(`${query.student} ${query.sco}`, {
        ...platform.valuesOf(query.student, query.sco),
        ...values,
      });
      return response.end('{"result":true}');
    }
    const page = pathname === "/play" ? player(query, search) : files.get(pathname.replace("/package/", ""));
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page);
  });
  return Object.assign(platform, server);
}
