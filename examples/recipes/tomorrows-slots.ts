export default function handler(input) {
  // `now` is in the agent's timezone, so its first ten characters are the local day.
  const day = new Date(input.system_vars.now.slice(0, 10));
  day.setUTCDate(day.getUTCDate() + 1);
  return { tomorrow: day.toISOString().slice(0, 10) };
}
