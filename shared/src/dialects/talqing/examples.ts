// Short Talqing files for the examples of rules.
import { inlineJson } from "../../syntax/insert";

export const say = (text: string): string => inlineJson({ kind: "say", config: { text } });

export const get = (url: string, config: object = {}): string =>
  inlineJson({ kind: "http", config: { method: "GET", url, ...config } });

export const code = (source_ts: string) => inlineJson({ kind: "code", config: { source_ts } });
export const handler = (body: string) => code(`export default async function handler(input) { ${body} }`);

export const chain = (...operations: string[]): string => `[\n  ${operations.join(",\n  ")}\n]`;

export const post = (body: unknown, headers?: object): string =>
  get(API, { method: "POST", ...(headers && { headers }), body });

export const tool = (properties: object, operation: string, more: object = {}): string =>
  `{\n  "name": "book",\n  "json_schema": ${inlineJson({ properties, ...more })},\n  "operations": [${operation}]\n}`;

export const requiring = (properties: object, operation: string): string =>
  tool(properties, operation, { required: Object.keys(properties) });

export const API = "https://api.example.com";

export const agentExample = (config: object) => inlineJson({ name: "Desk", ...config });
export const AGENT_EXAMPLE = "a.agent.json";
