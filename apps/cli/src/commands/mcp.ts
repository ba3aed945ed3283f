import type { Command } from "commander";
import type { McpFlags } from "../actions/mcp.js";
import { addCommand } from "../usage.js";
import { addGameOptions } from "./runs.js";

export function addMcpCommand(program: Command): void {
  const command = addCommand(
    program,
    "mcp",
    "an MCP server on stdio, whose client plays scored games",
  )
    .option("--name <name>", "the name that the results go under", "mcp/client")
    .option(
      "--agent-version <text>",
      "the version of the client and its model: another plays anew",
    );
  addGameOptions(command).action(async (flags: McpFlags) => {
    const { mcp } = await import("../actions/mcp.js");
    await mcp(flags);
  });
}
