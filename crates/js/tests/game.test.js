import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { startServer } from "../../../tests/browser/helper.js";

test("a strict TypeScript client plays a game", async (context) => {
  const server = await startServer();
  context.after(server.stop);
  const game = `${process.env.NINEFOLD_INSTALLED}/game.js`;
  execFileSync(process.execPath, [game, server.url], { stdio: "inherit" });
});
