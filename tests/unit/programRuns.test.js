// How the runs that the core wants are shared, kept and given up. A list of requests stands in for the sandbox.
import { beforeEach, expect, test, vi } from "vitest";
import { allowPrograms } from "../../www/core/consent";
import { answerRuns } from "../../www/core/programRuns";

const requests = vi.hoisted(() => []);
vi.mock("../../www/core/sandbox/runProgram", () => ({
  runProgram: (request, signal) =>
    new Promise((resolve, reject) => {
      requests.push({ ...request, signal, answer: (more) => resolve({ output: "", work: 1, ...more }) });
      signal.addEventListener("abort", () => reject(signal.reason));
    }),
}));

const wanted = (key, source = "allowed") => [{ key, source, scenario: "{}", options: { work_budget: 5 } }];
const answerOf = async (reply) => JSON.parse(await reply)[0].answer;
const sent = (count) => vi.waitFor(() => expect(requests).toHaveLength(count));

beforeEach(() => {
  requests.length = 0;
  allowPrograms(["allowed"]);
});

test("calls that want the same run share it, even if one of them gives up", async () => {
  const first = new AbortController();
  const [left, stayed] = [answerRuns(wanted("a"), [first.signal]), answerRuns(wanted("a"), [])];
  await sent(1);
  first.abort(new Error("replaced"));
  await expect(left).rejects.toThrow("replaced");
  expect(requests).toMatchObject([{ workBudget: 5, signal: { aborted: false } }]);
  requests[0].answer({ output: "half a pair: \ud83d, and a whole one: 😀" });
  const answer = await answerOf(stayed);
  expect(answer.output).toBe("half a pair: \ufffd, and a whole one: 😀");
  expect(await answerOf(answerRuns(wanted("a"), []))).toEqual(answer);
  expect(requests).toHaveLength(1);
});

test("a run that nobody wants any more is ended", async () => {
  const only = new AbortController();
  const reply = answerRuns(wanted("b"), [only.signal]);
  await sent(1);
  only.abort(new Error("replaced"));
  await expect(reply).rejects.toThrow("replaced");
  await vi.waitFor(() => expect(requests[0].signal.aborted).toBe(true), 5000);
});

test("a run that the clock ended is made again", async () => {
  const late = answerRuns(wanted("c"), []);
  await sent(1);
  requests[0].answer({ failure: { kind: "time", message: "It took too long." } });
  expect((await answerOf(late)).is_transient).toBe(true);
  void answerRuns(wanted("c"), []);
  await sent(2);
});

test("a source reaches the sandbox only after consent", async () => {
  void answerRuns([...wanted("d", "a stranger's"), ...wanted("e")], []);
  await sent(1);
  expect(requests[0].source).toBe("allowed");
  allowPrograms(["a stranger's"]);
  await sent(2);
});
