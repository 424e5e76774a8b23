import { expect, onTestFinished, test, vi } from "vitest";
import { memoryBudget } from "./memory.js";

vi.mock("node:os", () => ({ freemem: () => 100e6, totalmem: () => 1.8e9 }));

test.each([
  ["darwin", 450e6],
  ["linux", 50e6],
])("with little memory called free, %s gets %d bytes", (platform, budget) => {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
  expect(memoryBudget()).toBe(budget);
});
