export default function handler(input) {
  const fields = {
    amount: Math.round(input.userdata.balance * 100),
    to: input.userdata.client.mobile,
    key: input.secrets.PAYLINK_KEY,
  };
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return { form: pairs.join("&") };
}
