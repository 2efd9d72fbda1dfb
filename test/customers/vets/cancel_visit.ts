export default function handler(input) {
  const hours = (Date.parse(input.userdata.visit_starts) - Date.parse(input.system_vars.now)) / 3_600_000;
  return { fee: hours < 24 ? 15 : 0, hours: Math.round(hours) };
}
