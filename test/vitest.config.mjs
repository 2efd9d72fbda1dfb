import { defineConfig } from "vitest/config";

// The limit is there to end a hang. No test measures speed.
export default defineConfig({ test: { include: ["test/**/*.test.mjs"], testTimeout: process.env.FUZZ ? 0 : 120_000 } });
