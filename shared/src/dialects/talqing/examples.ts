// Short Talqing files for the examples of rules.
import { inlineJson } from "../../syntax/insert";

export const say = (text: string): string => inlineJson({ kind: "say", config: { text } });

export const get = (url: string, config: object = {}): string =>
  inlineJson({ kind: "http", config: { method: "GET", url, ...config } });

export const chain = (...operations: string[]): string => `[\n  ${operations.join(",\n  ")}\n]`;

export const tool = (properties: object, operation: string): string =>
  `{\n  "name": "book",\n  "json_schema": ${inlineJson({ properties })},\n  "operations": [${operation}]\n}`;

export const API = "https://api.example.com";
