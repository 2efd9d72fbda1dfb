// As much of the stand-in as the tests in TypeScript use.
export const KEY: string;

export class StandIn {
  url: string;
  start(): Promise<this>;
  stop(): void;
  save(content: object): unknown;
  tool(name: string): { description: string; published_version: number | null } | undefined;
  lines(pattern?: RegExp): string[];
}
