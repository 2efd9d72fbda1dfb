export const TURN_HOOK = "on_user_turn_completed";
export const TURN_ARGUMENT = "user_message";

/** The arguments that the platform gives a tool, by the hook that runs it. */
export const HOOK_ARGUMENTS: ReadonlyMap<string, readonly string[]> = new Map([[TURN_HOOK, [TURN_ARGUMENT]]]);
