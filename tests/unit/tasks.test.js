// How the tasks of a search's round are shared among workers.
import { expect, test, vi } from "vitest";
import { runTasks } from "../../www/core/tasks";

vi.mock("../../www/core/CoreWorker", () => ({}));

test.each([1, 2, 7])("%i workers give the outcomes in the order of the tasks", async (count) => {
  const tasks = Array.from({ length: 45 }, (_, at) => `task ${at}`);
  const used = new Set();
  // The later a worker is in the list, the sooner it ends.
  const helpers = Array.from({ length: count }, (_, helper) => async (part) => {
    used.add(helper);
    for (let turn = 0; turn < 3 * (count - helper); turn++) await Promise.resolve();
    return part.tasks.map((task) => `${part.searched} ${task}`);
  });
  expect(await runTasks({ searched: "front", tasks }, helpers)).toEqual(tasks.map((task) => `front ${task}`));
  expect(used.size).toBe(count);
});
