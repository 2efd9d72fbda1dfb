const OF_OTHERS = {
  human_phone_number: ["customer.number", "user_number", "system__caller_id"],
  agent_phone_number: ["phoneNumber.number", "agent_number", "system__called_number"],
  now: ["current_time", "system__time"],
};

/** Tokens of Vapi, Retell and ElevenLabs, with what Talqing has for each. */
export const FOREIGN_TOKENS: ReadonlyMap<string, string> = new Map(
  Object.entries(OF_OTHERS).flatMap(([key, tokens]) => tokens.map((token) => [token, `system_vars.${key}`] as const)),
);
