import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const folder = mkdtempSync(join(tmpdir(), "inarow-test-"));
after(() => rmSync(folder, { recursive: true }));

/** Writes a proof, and returns the server's option for it. */
export function proof(name, ...position) {
  execFileSync(process.env.INAROW, ["prove", "--threads", "1", "--output", join(folder, name), ...position]);
  return ["--proof", join(folder, name)];
}
