export default function handler(input) {
  const fields = { To: input.system_vars.human_phone_number, From: input.vars.sender, Body: input.args.text };
  const pairs = Object.entries(fields).map(([name, value]) => name + "=" + encodeURIComponent(value ?? ""));
  return { form: pairs.join("&") };
}
