import { readFileSync } from "node:fs";
import { freemem, totalmem } from "node:os";

const BYTES_PER_WORKER = 32 * 2 ** 20;
/** A worker reserves far more than it uses, and if it can't, the whole process dies. */
const ADDRESS_SPACE_PER_WORKER = 768 * 2 ** 20;

/** The bytes that the exact engine may use: half of what the machine has free, or of what this process is allowed. */
export function memoryBudget(): number {
  // Not `process.availableMemory()`: in a container it counts the disk cache as taken, so it sinks to nothing.
  const allowed = (process.constrainedMemory() || Number.POSITIVE_INFINITY) - process.memoryUsage.rss();
  return Math.floor(Math.min(freeMemory(), allowed, addressSpaceLeft()) / 2);
}

/** How many worker threads fit beside the engine. */
export function roomForWorkers(): number {
  return Math.floor(Math.min(memoryBudget() / BYTES_PER_WORKER, addressSpaceLeft() / ADDRESS_SPACE_PER_WORKER));
}

/** macOS counts its disk cache as taken, and may call 100 MB of 18 GB free. */
function freeMemory(): number {
  return process.platform === "darwin" ? Math.max(freemem(), totalmem() / 2) : freemem();
}

/** What `ulimit -v` leaves. Only Linux enforces it, and Node 20 doesn't count it as a constraint. */
function addressSpaceLeft(): number {
  try {
    const limit = /^Max address space +(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8"));
    const kilobytesUsed = limit && /^VmSize:\s+(\d+)/m.exec(readFileSync("/proc/self/status", "utf8"));
    return limit && kilobytesUsed ? Number(limit[1]) - 1024 * Number(kilobytesUsed[1]) : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
