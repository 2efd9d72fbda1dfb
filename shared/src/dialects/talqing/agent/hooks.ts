export const TURN_HOOK = "on_user_turn_completed";
export const HOOK_NAMES = ["on_enter", "on_exit", TURN_HOOK] as const;
export type Hook = (typeof HOOK_NAMES)[number];

export const TURN_ARGUMENT = "user_message";

/** The arguments that the platform gives a tool, by the hook that runs it. */
export const HOOK_ARGUMENTS: ReadonlyMap<string, readonly string[]> = new Map([[TURN_HOOK, [TURN_ARGUMENT]]]);
