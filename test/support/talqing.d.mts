// As much of the stand-in as the tests in TypeScript use.
export const KEY: string;

interface Stored {
  id: string;
  published_version: number | null;
}

export class StandIn {
  url: string;
  key: string;
  verdict: { errors: string[]; warnings: string[] };
  start(): Promise<this>;
  stop(): void;
  save(content: object): Stored;
  saveAgent(config: object): Stored;
  publish(thing: Stored | undefined): unknown;
  tool(name: string): (Stored & { description: string; operations: { config: { text: string } }[] }) | undefined;
  agent(name: string): Stored | undefined;
  on(pattern: RegExp, fault: (real: () => unknown) => unknown): void;
  lines(pattern?: RegExp): string[];
}
