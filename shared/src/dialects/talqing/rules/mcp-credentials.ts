import type { Rule } from "../../../analysis/rule";
import { HARDCODED_CREDENTIAL, reportCredentials } from "../../../rules/credentials";
import { field, itemsOf } from "../../../syntax/node";
import { configOfAgent } from "../agent/structure";

/** An inline MCP server may read secrets, as a request may. */
export const mcpCredential: Rule = {
  ...HARDCODED_CREDENTIAL,
  tool(scope, report) {
    const { role, node } = scope.tool;
    if (role !== "prose") return;
    const servers = itemsOf(field(configOfAgent(node), "mcps")).map((entry) => field(entry, "mcp"));
    const parts = servers.flatMap((server) => [field(server, "url"), field(server, "headers")]);
    reportCredentials(parts, "token", scope, report);
  },
};
