export default function handler(input) {
  const client = input.tooldata.results[0] ?? null;
  return { client, client_id: client?.id ?? null, salutation: client?.first_name ?? "there" };
}
