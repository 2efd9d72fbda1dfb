export default async function handler(input) {
  const { surname, town } = input.args;
  const filter = town ? `&town=${encodeURIComponent(town)}` : "";
  const response = await fetch(
    `https://${input.vars.api_host}/clients?surname=${encodeURIComponent(surname)}${filter}`,
    {
      headers: { Authorization: `Bearer ${input.secrets.VETBASE_KEY}` },
    },
  );
  if (!response.ok) throw new Error(`VetBase answered ${response.status}`);
  const { results } = await response.json();
  if (results.length !== 1) return { matches: results.length, client: null, client_id: null };
  return { matches: 1, client: results[0], client_id: results[0].id };
}
