// Calls every tool through the official TypeScript client, which checks each message against the protocol's schema.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command: "git-claw", args: ["mcp", "-C", process.argv[1], "--as", "coordinator"] }));
assert.match(client.getInstructions(), /memory_context/);

const uncalled = new Set((await client.listTools()).tools.map((tool) => tool.name));
async function call(name, args = {}) {
  const result = await client.callTool({ name: `memory_${name}`, arguments: args });
  assert.ok(!result.isError, result.content[0].text);
  assert.equal(result.content[0].text, JSON.stringify(result.structuredContent, null, 2));
  uncalled.delete(`memory_${name}`);
  return result.structuredContent;
}

await call("log", { text: "Restart the worker <always> & 再起動 after a migration", kind: "lesson" });
const [lesson] = (await call("distill")).proposals;
const wish = await call("propose", { text: "Reports go out as PDF", kind: "preference" });
assert.equal((await call("proposals")).total, 2);
await call("accept", { ids: [wish.id] });
await call("reject", { ids: [lesson.id] });
const [hit] = (await call("search", { query: "reports", maxResults: 1 })).results;
assert.match((await call("get", { path: hit.path, from: hit.line, lines: 1 })).text, /as PDF/);
await call("loop", { action: "open", title: "Renew the certificate" });
await call("summary", { section: "state", text: "Checkout works" });
await call("record_put", { type: "skill", slug: "deploy", fields: { description: "Deploy the shop" }, body: "Run make" });
await call("enable_skill", { name: "deploy" });
assert.equal((await call("records", { action: "list", type: "skill" })).total, 1);
await call("session", { action: "open", text: "Release" });
assert.equal((await call("status")).open_loops, 1);
assert.match((await call("context")).text, /as PDF.*Checkout works.*Renew the certificate/s);
assert.ok((await client.callTool({ name: "memory_get", arguments: { path: ".git/config" } })).isError);

assert.deepEqual([...uncalled], []);
await client.close();
console.log("every tool answered");
