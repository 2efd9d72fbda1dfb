const tidy = (text: string) => text.replace(/\s/g, "").toUpperCase();

export default function handler(input) {
  const { client } = input.userdata;
  if (!client) return { status: "unverified", reason: "No client has been found yet." };
  const status = tidy(client.postcode) === tidy(input.args.postcode) ? "verified" : "unverified";
  return { status };
}
